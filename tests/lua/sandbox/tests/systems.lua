-- What C libraries differ in. The suites also run in a browser and under Wine.

gw.test("NaN has no sign in any text", function()
  gw.expect({ tostring(0 / 0), tostring(-(0 / 0)), ("%5.1f|%G"):format(0 / 0, 0 / 0) }, { "nan", "nan", "  nan|NAN" })
end)

gw.test("numbers are written alike", function()
  local text = ("%g %e %q %.3a %s"):format(1e-5, 1e100, 1.5, 1 / 3, -1 / 0)
  gw.expect(text, "1e-05 1.000000e+100 0x1.8p+0 0x1.555p-2 -inf")
end)

gw.test("powers and logarithms that can be exact are", function()
  gw.expect({ 10 ^ 15, 2 ^ -1074, 9 ^ 0.5, math.log(1024, 2), math.log(1000, 10) }, { 1e15, 5e-324, 3, 10, 3 })
end)

gw.test("a long and a size have eight bytes", function()
  gw.expect({ string.packsize("lLT"), string.packsize("!bl"), #string.pack("s s2", "ab", "c") }, { 24, 16, 13 })
  gw.expect((string.unpack("<l", ("<l"):pack(math.mininteger))), math.mininteger)
end)

gw.test("dates have every format, before 1970 too", function()
  local day = os.time { year = 1955, month = 1, day = 2, hour = 0, min = 4, sec = 5 }
  gw.expect(os.date("%c", day), "Sun Jan  2 00:04:05 1955")
  gw.expect(os.date("%F %T|%e %j|%r|%x", day), "1955-01-02 00:04:05| 2 002|12:04:05 AM|01/02/55")
  gw.expect(os.date("!%G-W%V-%u %U %W %Ey %z %%", day), "1954-W52-7 01 00 55 +0000 %")
  gw.expect(os.date("%A %d %B", 951782400), "Tuesday 29 February")
  gw.expect_error("invalid conversion specifier '%Ez'", function() os.date("a%Ez") end)
  gw.expect_error("cannot be represented", function() os.date("%Y", math.maxinteger) end)
end)

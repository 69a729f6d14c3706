local fails = require("fails")
local storage = gw.storage

local function round_trip(value)
  storage.write("slot", value)
  return storage.read("slot")
end

local function nested(levels, innermost)
  local value = innermost
  for _ = 1, levels do value = { value } end
  return value
end

gw.test("numbers keep their type and every bit", function()
  local numbers = { 0, -1, 63, 64, 3, 3.0, -0.0, 0.1, 5e-324, 2 ^ 63, 1 / 0, -1 / 0, math.maxinteger, math.mininteger }
  for _, number in ipairs(numbers) do
    gw.expect(("%q"):format(round_trip(number)), ("%q"):format(number))
    gw.expect(math.type(round_trip({ number })[1]), math.type(number))
  end
  local nan = round_trip(0 / 0)
  gw.expect(nan ~= nan, true)
  gw.expect(round_trip(false), false)
end)

gw.test("any bytes survive as a value or a key", function()
  local bytes = ""
  for byte = 0, 255 do bytes = bytes .. string.char(byte) end
  local value = { [bytes] = bytes, [""] = "", ["1"] = "text", [1] = "number" }
  gw.expect(round_trip(value), value)
end)

gw.test("mixed and sparse tables survive", function()
  local value = { 1, 2, nil, 4, name = "x", [0] = 0, [-3] = {}, [1.5] = true, [false] = 1, [math.maxinteger] = 2 }
  gw.expect(round_trip(value), value)
  gw.expect({ next(round_trip({ [{ 7 }] = 8 })) }, { { 7 }, 8 })
end)

gw.test("a table that is held twice is saved once", function()
  local value = {}
  for _ = 1, 100 do value = { value, value } end
  local copy = round_trip(value)
  gw.expect(rawequal(copy[1], copy[2]) and not rawequal(copy[1], value[1]), true)
end)

gw.test("what cannot be saved is named, and leaves the old save", function()
  local cycle, deep, long = {}, nested(100, 1), {}
  cycle.list = { cycle }
  local megabyte = ("x"):rep(1 << 20)
  for index = 1, 5000 do long[index] = megabyte end
  gw.expect(#round_trip(nested(128, 1)), 1)
  storage.write("slot", "old")
  for text, value in pairs {
    ["value.hero[2] is a function"] = { hero = { 1, print } },
    ["value[a key] is a function"] = { [print] = 1 },
    ["value.view is an engine object"] = { view = gw.view },
    ["value is an engine object"] = gw.solid("#ffffff", 1, 1),
    ["value is a coroutine"] = coroutine.create(print),
    ["value.list[1] is a table that contains itself"] = cycle,
    ["nested deeper than the limit of 128"] = nested(129, 1),
    ["value[2][1][1]"] = { deep, nested(28, deep) },
    ["past the limit of 64 MiB"] = long,
  } do
    fails(text, function() storage.write("slot", value) end)
  end
  fails("value is nil", function() storage.write("slot") end)
  gw.expect(storage.read("slot"), "old")
end)

gw.test("each test starts with no saves, and names are exact", function()
  gw.expect(storage.list(), {})
  local names = { "Slot 1", "a.b", "con", "slot 1", ("x"):rep(80), "é?" }
  for index, name in ipairs(names) do storage.write(name, index) end
  gw.expect(storage.list(), names)
  storage.delete("Slot 1")
  storage.delete("Slot 1")
  gw.expect({ storage.read("slot 1"), storage.read("Slot 1") }, { 4 })
  gw.expect(#storage.list(), 5)
end)

gw.test("a name is never a path", function()
  for _, name in ipairs { "", "..", "../x", "/x", "a\\b", "a\0b", ".hidden", ("x"):rep(81) } do
    fails("a name is", function() storage.write(name, 1) end)
    fails("a name is", function() storage.read(name) end)
    fails("a name is", function() storage.delete(name) end)
  end
end)

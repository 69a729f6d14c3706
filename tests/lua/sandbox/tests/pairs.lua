-- Libraries such as luafun keep the first result of one call of pairs, and use it as they would next.

gw.test("the iterator reads the table that it is given", function()
  for _, first in ipairs { { a = 0 }, { 1, 2 }, {} } do
    local step = pairs(first)
    gw.expect({ step({ hp = 3 }, nil) }, { "hp", 3 })
    gw.expect({ step({ b = 2, a = 1, 7 }, 1) }, { "a", 1 })
    gw.expect_error("table expected, got number", function() step(5) end)
  end
end)

gw.test("the iterator goes on from the key that it is given", function()
  local step, state, start = pairs({ a = 1, b = 2 })
  gw.expect({ step(state, start), step(state, start), (step(state, "a")) }, { "a", "a", "b" })
  gw.expect(step(state, "b"), nil)
end)

gw.test("an iterator that is given no table goes through its own", function()
  for _, case in ipairs { { { a = 1, b = 2 }, { "a", "b" } }, { { 7, 8 }, { 1, 2 } }, { {}, {} } } do
    local seen = {}
    for key in (pairs(case[1])) do seen[#seen + 1] = key end
    gw.expect(seen, case[2])
  end
  local step = pairs { a = 1, b = 2 }
  gw.expect({ (step()), (step()), (step()) }, { "a", "b" })
  local list = { 7, 8 }
  gw.expect({ pairs(list)(list, 0) }, { 1, 7 })
end)

gw.test("a walk that starts again sees the keys that were added since", function()
  local step, stats = pairs {}, { a = 1, c = 3 }
  gw.expect((step(stats, (step(stats)))), "c")
  gw.expect((step(stats)), "a")
  stats.b = 2
  gw.expect((step(stats, (step(stats)))), "b")
end)

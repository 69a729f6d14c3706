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

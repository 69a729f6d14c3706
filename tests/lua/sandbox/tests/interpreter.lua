-- The interpreter has short cuts for these. A call through pcall takes Lua's own way, which they must agree with.
local NUMBERS = {
  0, 1, -1, 7, -7, math.mininteger, math.maxinteger, 0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 2.75, -2.75, 1e15 + 0.5,
  2.0 ^ 62, -2.0 ^ 62, 2.0 ^ 63, -2.0 ^ 63, 1e300, math.huge, -math.huge, 0 / 0, "2.5",
}

local function spelt(value) return string.format("%q", value) end

gw.test("the maths functions give the same results by either way", function()
  for _, name in ipairs({ "floor", "ceil", "abs", "sqrt", "sin", "cos", "min", "max" }) do
    local f = math[name]
    for _, x in ipairs(NUMBERS) do
      local one = f(x)
      assert(spelt(one) == spelt(select(2, pcall(f, x))), name .. " of " .. x)
      assert(select("#", f(x)) == 1)
      for _, y in ipairs(NUMBERS) do
        local is_valid, expected = pcall(f, x, y)
        assert(not is_valid or spelt(f(x, y)) == spelt(expected), name .. " of " .. x .. " and " .. y)
      end
    end
  end
end)

gw.test("a remainder has the sign of its divisor", function()
  local cases = { { 3.5, 8, 3.5 }, { 8.0, 8, 0.0 }, { -0.5, 8, 7.5 }, { 3.5, -8, -4.5 }, { 3.5, math.huge, 3.5 } }
  for _, case in ipairs(cases) do
    assert(spelt(case[1] % case[2]) == spelt(case[3]))
  end
end)

gw.test("a list's length and its walk follow it as it grows and shrinks", function()
  local list, count = {}, 0
  for step = 1, 3000 do
    if count > 0 and step * 7919 % 11 < 5 then
      list[count], count = nil, count - 1
    else
      list[count + 1], count = step % 2 == 0, count + 1
    end
    if step == 1500 then list.name = "mixed" end
    local walked = 0
    for index, item in ipairs(list) do
      walked = walked + 1
      assert(index == walked and item == list[index])
    end
    assert(#list == count and walked == count)
  end
end)

gw.test("ipairs asks __index about a hole", function()
  local list = setmetatable({ "a", nil, "c" }, { __index = function(_, index) return index == 2 and "b" or nil end })
  local letters = ""
  for _, letter in ipairs(list) do letters = letters .. letter end
  assert(letters == "abc")
end)

gw.test("a method is the object's own, its class's, or an ancestor's, as they are now", function()
  local function saying(word) return function(_, extra) return word, extra end end
  local base = { say = saying("base") }
  local class = setmetatable({}, { __index = base })
  local object = setmetatable({}, { __index = class })
  assert(object:say() == "base")
  class.say = saying("class")
  assert(object:say() == "class" and select(2, object:say()) == nil)
  object.say = saying("own")
  assert(object:say() == "own")
  object.say, class.say = nil, nil
  assert(object:say() == "base")
end)

gw.test("a variadic function gets what it is given, however it is called and however it returns", function()
  local function count(_, second, ...)
    local third, fourth = ...
    assert(fourth == nil)
    return select("#", ...), second, third
  end
  local function passing(first, ...) return count(first, ...) end
  local function pausing(first, ...) return first + coroutine.yield(...) end
  for _, call in ipairs({ count, passing, setmetatable({}, { __call = function(_, ...) return count(...) end }) }) do
    assert(call() == 0 and call(1) == 0 and call(1, 2) == 0 and call(1, 2, nil) == 1)
    assert(select(2, call(1, 2)) == 2 and select(3, call(1, 2, 3)) == 3 and select("#", call()) == 3)
  end
  local resume = coroutine.wrap(function() return pausing(1) end)
  assert(select("#", resume()) == 0 and resume(2) == 3)
end)

gw.test("a method of an engine object is the function that indexing it gives", function()
  local sprite = gw.scene:add_layer { size = { 4, 4 } }:spawn {}
  sprite:set_position(1, 2)
  local x, y, more = sprite:position()
  assert(x == 1 and y == 2 and more == nil and select("#", sprite.position(sprite)) == 2)
  assert(select(2, pcall(function() sprite:opacity() end)):find("attempt to call a number value"))
  assert(select(2, pcall(function() sprite:set_positon() end)):find("set_position"))
end)

gw.test("a table that is made with fields holds them all, and takes more", function()
  for count = 0, 300, 3 do
    local fields = {}
    for i = 1, count do fields[i] = ("f%d = %d"):format(i, i) end
    local made = load("return { " .. table.concat(fields, ", ") .. " }")()
    for i = 1, count, 2 do made["f" .. i], made["g" .. i] = nil, -i end
    collectgarbage("step")
    for i = 1, count do
      assert(made["f" .. i] == (i % 2 == 0 and i or nil) and made["g" .. i] == (i % 2 == 1 and -i or nil))
    end
  end
end)

gw.test("a missing coroutine is described as Lua describes it", function()
  assert(select(2, pcall(coroutine.resume)):find("got no value"))
end)

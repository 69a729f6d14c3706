-- A way through each level.
local player = require("tests.support.player")

local walk, jump, fly, pass, wait_for = player.walk, player.jump, player.fly, player.pass, player.wait_for
local climb = player.climb

-- Walks to the first column, and jumps for the second.
local function leap(from, to)
  walk(from)
  jump(to)
end

local routes = {}

function routes.to_the_first_lantern()
  leap(18, 23)
  leap(30, 33)
  jump(39)
  leap(42, 45)
  leap(48, 51)
end

function routes.fernwood()
  routes.to_the_first_lantern()
  leap(53, 58)
  leap(63, 66)
  fly(70)
  pass("beetle", 84)
  walk(90)
  wait_for("raft", 92, 14)
  walk(92)
  wait_for("raft", 100, 14)
  jump(103)
  pass("beetle", 112)
  jump(115)
  jump(118)
  walk(121)
end

function routes.amber_falls()
  walk(9)
  jump(10)
  pass("burr", 16)
  leap(16, 21)
  leap(24, 29)
  leap(34, 39)
  walk(41)
  wait_for("raft", 43, 14)
  walk(43)
  wait_for("raft", 57, 14)
  jump(60)
  walk(65)
  wait_for("raft", 67, 13)
  jump(67)
  wait_for("raft", 67, 6)
  jump(71)
  walk(72)
  wait_for("burr", 74.5, 6)
  leap(73, 78)
  leap(79, 83)
  walk(88)
  for _ = 1, 2 do
    player.tap("down")
    fly(88)
  end
  pass("beetle", 94)
  leap(94, 98)
  leap(100, 104)
  leap(106, 110)
  jump(113)
  fly(117)
  walk(127)
end

function routes.moon_ruins()
  leap(11, 16)
  leap(17, 22)
  leap(23, 28)
  leap(39, 43)
  pass("burr", 48)
  leap(48, 53)
  walk(60)
  wait_for("raft", 62, 14)
  walk(62.5)
  wait_for("raft", 69, 14)
  jump(74)
  wait_for("raft", 81, 8)
  jump(85)
  leap(90, 95)
  fly(101)
  fly(107)
  fly(114)
  pass("beetle", 124)
  walk(125)
end

function routes.to_the_ladder()
  walk(15)
  pass("beetle", 26)
  leap(42, 46)
  wait_for("wasp", 47, 18)
  walk(58)
end

function routes.up_the_ladders()
  climb(16)
  walk(61)
  climb(10)
  walk(66)
end

function routes.to_the_summit()
  walk(74)
  pass("beetle", 85)
  leap(86, 91)
  walk(102)
end

function routes.dawn_hills()
  routes.to_the_ladder()
  routes.up_the_ladders()
  routes.to_the_summit()
  walk(104)
end

return routes

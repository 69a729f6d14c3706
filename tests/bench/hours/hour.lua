-- A test that plays one of the example games over and over for an hour of game time, drawing every tick. It prints
-- the minutes played after each round, when the runner reads the process's memory.

local rounds = {}

function rounds.platformer()
  local player, routes = require("tests.support.player"), require("tests.support.routes")
  player.choose(1)
  player.wait_for_screen("playing")
  for _, map in ipairs(require("level").maps) do
    routes[map]()
    player.wait_for_screen("changing")
    player.wait_until(function() return require("screens").current ~= "changing" end)
  end
  player.choose(1)
  player.wait_for_screen("title")
end

function rounds.adventure()
  local player, quest = require("tests.support.player"), require("tests.support.quest")
  quest.begin()
  quest.earn_the_lantern()
  quest.enter_the_cave()
  player.talk_to("cave_chest")
  quest.push_the_stones()
  quest.light_the_fires()
  quest.win_the_star()
  player.talk_to("lighthouse")
  player.choose("Back to the title")
end

function rounds.tactics()
  local mouse = require("tests.support.mouse")
  for _, battle in ipairs { "1. Miller's Bridge", "2. The Barrow" } do
    mouse.start(battle)
    mouse.finish(mouse.play_turn)
    mouse.choose("Back to title")
    mouse.wait_until(function() return require("screens").current == "title" end)
  end
end

gw.test("an hour", function()
  local round = rounds[gw.read("tests/game.txt")]
  gw.add_plugin { name = "draw every tick", on_error = "stop", before_draw = function() gw.pixel(0, 0) end }
  repeat
    local began = gw.time
    round()
    print(gw.time / 60)
  until began >= 3600
end)

local player = require("tests.support.player")
local progress = require("progress")
local quest = require("tests.support.quest")

local function position(name) return { gw.sprites.find(name):position() } end

local function play_to_the_end()
  quest.begin()
  quest.earn_the_lantern()
  gw.expect({ progress.done.sword, progress.done.lantern, progress.max_hearts }, { true, true, 5 })
  quest.enter_the_cave()
  player.talk_to("cave_chest")
  quest.push_the_stones()
  assert(progress.done.stones)
  quest.light_the_fires()
  assert(progress.done.fires)
  quest.win_the_star()
  gw.expect(gw.scene.name, "village")
  assert(player.talk_to("lighthouse"):find("Well done"))
  gw.expect(player.menu().title, "The End")

  player.choose("Back to the title")
  quest.begin()
  gw.expect({ progress.done, progress.hearts }, { {}, 4 })
end

gw.test("the game is won from the title with the keyboard", play_to_the_end)

gw.test("the game is won from the title with a pad", function()
  player.uses_pad = true
  play_to_the_end()
end)

gw.test("the slimes can win, and trying again keeps what was found", function()
  quest.begin()
  local start = position("hero")
  player.talk_to("keeper")
  player.is_peaceful = true
  quest.cross_the_bridge()
  player.walk_to(9.5, 19.5)
  player.keep("losing", player.menu, function() player.steer(0, 0) end)
  gw.expect({ progress.hearts, player.menu().title }, { 0, "Your light has gone out" })
  player.choose("Try again")
  player.read()
  gw.expect({ progress.hearts, progress.done.sword }, { 4, true })
  gw.expect(position("hero"), start)
end)

gw.test("the hero slips past the corner of a fence, but not through it", function()
  quest.begin()
  player.walk_to(27.1, 21)
  for _ = 1, 45 do player.steer(0, 9) end
  assert(position("hero")[2] > 21.9)
  player.walk_to(28.5, 21)
  player.walk_to(24, 21)
  for _ = 1, 40 do player.steer(0, 9) end
  gw.expect(position("hero"), { 23.5, 21.3 }, 0.3)
end)

gw.test("water and cliffs block on the layers that show them, until their tiles go", function()
  quest.begin()
  local hero = gw.sprites.find("hero")
  for name, start in pairs { ground = { 26, 30.5, way = 1 }, walls = { 30, 8, way = -1 } } do
    local function walk_on()
      for _ = 1, 60 do player.steer(0, 9 * start.way) end
      return hero.y
    end
    hero:set_position(start[1], start[2])
    local stopped_at = walk_on()
    gw.expect(walk_on(), stopped_at)
    gw.scene:layer(name):fill(nil)
    assert(math.abs(walk_on() - stopped_at) > 1, name)
  end
end)

gw.test("the cave turns back a hero with no lantern", function()
  quest.begin()
  player.talk_to("keeper")
  player.walk_to(43, 8.3)
  for _ = 1, 40 do player.steer(0, -9) end
  assert(player.read():find("need a lantern"))
  gw.expect(gw.scene.name, "village")
end)

gw.test("the cave is dark, its puzzles can be failed, and its king can win", function()
  quest.begin()
  quest.earn_the_lantern()
  quest.enter_the_cave()
  local beside_the_hero, far_from_her = gw.pixel(204, 160), gw.pixel(20, 200)
  assert(beside_the_hero > 120 and far_from_her < 20)

  local start = position("stone_1")
  player.push(8, 31, 0, 1)
  gw.expect(position("stone_1"), { start[1], start[2] + 1 })
  player.talk_to("bell")
  gw.expect(position("stone_1"), start)

  quest.push_the_stones()
  local brazier = gw.sprites.find("brazier_1")
  player.chase(brazier, function() return brazier.animation == "brazier_lit" end)
  local function is_out() return brazier.animation == "brazier" end
  player.keep("waiting", is_out, function() player.head_for(168, 312) end, 10)
  assert(not progress.done.fires)

  quest.light_the_fires()
  player.walk_to(37, 13)
  player.keep("losing", player.menu, player.read)
  player.choose("Try again")
  player.read()
  gw.expect(position("hero"), position("lair"))
  gw.expect(position("stone_1"), position("plate_1"))
  quest.win_the_star()
end)

gw.test("the pause menu stops the world, mutes the music, and closes with the key that opened it", function()
  quest.begin()
  player.tap("pause")
  local before = position("hen_1")
  gw.step(200)
  gw.expect(position("hen_1"), before)
  player.choose("Music: on")
  gw.expect({ player.menu().item, gw.audio.bus("music").muted }, { "Music: off", true })
  player.tap("pause")
  gw.step(200)
  assert(not gw.paused and not player.menu() and position("hen_1")[1] ~= before[1])

  player.tap("pause")
  player.choose("Quit to title")
  gw.step(60)
  gw.expect({ player.menu().item, gw.paused }, { "Play", false })
end)

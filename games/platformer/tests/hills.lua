-- Slopes, ladders and rooms, in the level that has all three.
local hero = require("hero")
local level = require("level")
local player = require("tests.support.player")
local routes = require("tests.support.routes")

local function start()
  gw.storage.write("progress", { level = 4, found = 0, embers = 0 })
  require("screens").title()
  player.choose(1)
  player.wait_for_screen("playing")
  gw.step(2)
end

local function each_tick(check) gw.add_plugin { name = "check", on_error = "stop", after_tick = check } end

local function count(class)
  local total = 0
  for _, sprite in ipairs(gw.sprites.all()) do
    if sprite.class == class then total = total + 1 end
  end
  return total
end

gw.test("the hero runs over hills and back with its feet on the ground, and stands on a slope", function()
  start()
  player.nearest("beetle"):remove()
  local highest = math.huge
  each_tick(function()
    assert(hero.sprite.on_ground, ("in the air at %.2f"):format(hero.sprite.x))
    highest = math.min(highest, hero.sprite.y)
  end)
  player.walk(35)
  player.walk(31)
  gw.step(20)
  local x, y = hero.sprite:position()
  gw.step(60)
  gw.expect({ hero.sprite.x, hero.sprite.y, hero.sprite.animation }, { x, y, "idle" })
  player.walk(4)
  gw.expect({ highest, hero.sprite.y }, { 20, 23 }, 0.1)
end)

gw.test("a beetle walks up a gentle slope, and turns at steep ones", function()
  start()
  local beetle, left, right, top, bottom = player.nearest("beetle"), math.huge, 0, math.huge, 0
  each_tick(function()
    left, right = math.min(left, beetle.x), math.max(right, beetle.x)
    top, bottom = math.min(top, beetle.y), math.max(bottom, beetle.y)
  end)
  gw.step(1500)
  gw.expect({ left, right }, { 18, 29 }, 0.6)
  gw.expect({ top, bottom }, { 20, 22 }, 0.15)
end)

gw.test("the hero hangs on a ladder, stands on its top, climbs down and jumps off", function()
  start()
  routes.to_the_ladder()
  player.climb(20)
  local y = hero.sprite.y
  gw.step(30)
  gw.expect({ hero.sprite.y, hero.sprite.animation }, { y, "cling" })
  player.climb(16)
  gw.expect({ hero.sprite.on_ground, hero.sprite.animation }, { true, "idle" })
  player.climb(19)
  gw.expect({ hero.legs.climbing, hero.sprite.animation }, { true, "cling" })
  player.tap("jump")
  player.fly(61)
  gw.expect({ hero.legs.climbing, hero.sprite.y }, { false, 23 }, 0.1)
end)

gw.test("a room that comes back has its enemies and its lantern, but not the embers that were taken", function()
  start()
  local meadow, entered = level.world.room, {}
  level.world:on("room_entered", function(event) table.insert(entered, event.room.name) end)
  routes.to_the_ladder()
  local lantern = hero.checkpoint
  routes.up_the_ladders()
  routes.to_the_summit()
  gw.expect(entered, { "dawn_hills_hollow", "dawn_hills_crag", "dawn_hills_summit" })
  gw.expect({ meadow.loaded, hero.hearts }, { false, 3 })

  hero.checkpoint = lantern
  hero.sink()
  player.wait_until(function() return hero.sprite.visible and hero.sprite.on_ground end)
  gw.expect({ level.world.room.name, hero.sprite.x }, { meadow.name, 36 })
  gw.expect(player.nearest("lantern").animation, "lit_lantern")
  assert(player.nearest("beetle").x < 30)

  hero.sprite:set_position(61, 10) -- from here, every room is near
  gw.step(30)
  assert(level.embers_found > 0)
  gw.expect(level.embers_found + count("ember"), level.embers)
end)

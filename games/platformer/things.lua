-- What each class of object or tile in the maps does. To add a kind, give it a class in Tiled and an entry here.
local audio = require("audio")
local effects = require("effects")
local hero = require("hero")
local hud = require("hud")
local level = require("level")
local motion = require("motion")

---@class Thing
---@field start? fun(sprite: gw.Sprite) When it appears.
---@field touch? fun(piece: gw.Sprite) In each tick that the hero overlaps it.

---@type table<string, Thing>
local things = {}

---@param sprite gw.Sprite
---@param sound string
local function pick_up(sprite, sound)
  local x, y, width, height = sprite:collision_rect()
  effects.burst("sparks", 10, x + width / 2, y + height / 2)
  audio.play(sound)
  sprite:remove()
end

---Landing on an enemy beats it. Any other touch hurts.
---@param enemy gw.Sprite
local function fight(enemy)
  local _, feet = hero.feet()
  local _, top, _, height = enemy:collision_rect()
  if hero.sprite.vy <= 0 or feet > top + height then return hero.hurt() end
  hero.sprite.vy = gw.input.down("jump") and -18 or -12
  audio.play("stomp")
  effects.burst("poof", 10, hero.feet())
  enemy:clone { collision = "none", flip_y = true, velocity = { 0, -5 }, acceleration = { 0, 50 }, lifetime = 1.5 }
  enemy:remove()
end

things.beetle = { start = motion.patrol, touch = fight }
things.wasp = { start = motion.follow_route, touch = fight }
things.burr = { start = motion.patrol, touch = hero.hurt }
things.thorns = { touch = hero.hurt }
things.water = { touch = hero.sink }
things.sign = { touch = function(sign) hud.say(sign.properties.text) end }

things.raft = {
  start = function(raft)
    raft.immovable = true -- so it carries what stands on it
    motion.follow_route(raft)
  end,
}

things.ember = {
  start = function(ember)
    -- A world's rooms come and go, so its first has the total as a property.
    if not level.world then level.embers = level.embers + 1 end
    effects.glow(ember, 20)
  end,
  touch = function(ember)
    level.embers_found = level.embers_found + 1
    pick_up(ember, "ember")
  end,
}

things.heart = {
  touch = function(heart)
    hero.hearts = math.min(hero.hearts + 1, hero.most_hearts)
    pick_up(heart, "chime")
  end,
}

things.mushroom = {
  touch = function(mushroom)
    if hero.sprite.vy <= 0 then return end
    hero.sprite.vy = -26
    mushroom:play("bounce", { restart = true })
    audio.play("spring")
  end,
}

---@param lantern gw.Sprite
local function light(lantern)
  lantern:play("lit_lantern")
  effects.glow(lantern, 56)
end

things.lantern = {
  start = function(lantern) -- again, when its room comes back
    if lantern.x == hero.checkpoint[1] and lantern.y - 1 == hero.checkpoint[2] then light(lantern) end
  end,
  touch = function(lantern)
    if lantern.animating then return end
    hero.checkpoint = { lantern.x, lantern.y - 1 }
    light(lantern)
    audio.play("chime")
    effects.burst("sparks", 16, lantern:center())
  end,
}

things.beacon = {
  start = function(beacon)
    if beacon.properties.lit then effects.kindle(beacon) end
  end,
  touch = function(beacon)
    if beacon.animating or not hero.sprite.on_ground then return end
    level.is_won = true
    audio.play("beacon")
    effects.kindle(beacon)
  end,
}

---@param event gw.TriggerEvent
local function touch(event)
  local thing = things[event.other.class]
  if thing and thing.touch and hero.sprite.visible and hero.hearts > 0 then
    thing.touch(event.other --[[@as gw.Sprite]])
  end
end

things.hero = {
  start = function(sprite)
    effects.glow(sprite, 40)
    sprite:on("trigger_enter", touch)
    sprite:on("trigger_stay", touch)
  end,
}

-- This also hears of a room's objects as it comes in, and of one that is added in Tiled while the game runs.
gw.on("sprite_created", function(event)
  local sprite = event.target
  local thing = things[sprite.class]
  if thing and thing.start and sprite.collision ~= "none" then thing.start(sprite) end
end)

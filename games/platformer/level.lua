-- Opens the maps and worlds, which are made in Tiled.
-- Their "Things" layer has the property sprite_layer = "Ground", so its objects collide with the ground's tiles.
local audio = require("audio")
local effects = require("effects")
local framing = require("framing")
local hero = require("hero")

local level = {
  maps = { "fernwood", "amber_falls", "moon_ruins", "dawn_hills" }, -- in the order that they are played
  world = nil, ---@type gw.World? If the level is made of rooms.
  embers = 0,
  embers_found = 0,
  is_won = false,
}

---Where the camera looks: a little ahead of the hero.
---@return number x
---@return number y
local function gaze()
  local x, y = hero.sprite:center()
  return x + (hero.sprite.flip_x and -28 or 28), y
end

local function follow_gaze()
  local _, _, width = gw.view:rect()
  gw.view.camera:follow(gaze, { rate = 5, dead_zone = { width / 2 - 16, 60, 32, 36 } })
end

gw.on("resize", follow_gaze)

---@param name string
function level.open(name)
  local path = "maps/" .. name
  level.world = gw.exists(path .. ".world") and gw.open_world(path .. ".world") or nil
  local scene = level.world and level.world.scene or gw.open_scene(path .. ".tmx")
  level.embers, level.embers_found, level.is_won = scene.properties.embers or 0, 0, false
  audio.play_music(scene.properties.music)
  hero.start(assert(gw.sprites.find("hero"), name .. " has no object named hero"))
  if level.world then level.world.follow = hero.sprite end
  effects.start(hero.sprite.layer)
  framing.start(hero.sprite.layer)

  local camera = gw.view.camera
  camera.layer = hero.sprite.layer -- and not the sky, which repeats without end
  camera:set_bounds(hero.sprite.layer:bounds())
  camera:center_on(gaze())
  follow_gaze()
end

return level

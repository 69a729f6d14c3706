-- Fallen Stars: walk around the island and pick them all up.
-- The map, the sprites, their animations and what they collide with are in the definition files beside this one.
local hud = require("hud")

local speed = 5 -- cells a second
local wind = 0.3

local hero ---@type gw.Sprite
local facing = "down"
local found, total = 0, 0

local function start()
  gw.open_scene("island", { sprites = { "hero", "scenery" } })
  for _, cloud in ipairs(gw.load_sprites("clouds")) do
    cloud:set_velocity(wind, 0)
  end
  facing, found, total = "down", 0, #gw.load_sprites("stars")
  hud.show(found, total)

  hero = assert(gw.sprites.find("hero"))
  gw.view.camera:follow(hero)
  hero:on("trigger_enter", function(event)
    local star = event.other -- nothing else on the island is a trigger
    star.layer:spawn {
      position = { star:position() },
      size = { star:size() },
      animation = "sparkle",
      z = 2,
      lifetime = 0.36,
    }
    star:remove()
    found = found + 1
    hud.show(found, total)
  end)
end

---@param dx number from -1 (left) to 1 (right)
---@param dy number from -1 (up) to 1 (down)
local function walk(dx, dy)
  local length = math.max(1, math.sqrt(dx * dx + dy * dy)) -- no faster on a diagonal
  hero:set_velocity(dx / length * speed, dy / length * speed)
  if dx ~= 0 then
    facing = dx < 0 and "left" or "right"
  elseif dy ~= 0 then
    facing = dy < 0 and "up" or "down"
  end
  hero:play((dx == 0 and dy == 0 and "stand_" or "walk_") .. facing)
end

function gw.load()
  start()
end

function gw.update()
  if found == total and gw.input.pressed("restart") then start() end
  walk(gw.input.axis("left", "right"), gw.input.axis("up", "down"))
end

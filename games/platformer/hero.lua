-- The fox: running, jumping, climbing and getting hurt.
local audio = require("audio")
local effects = require("effects")

---@class Hero
---@field sprite gw.Sprite
---@field legs gw.Platformer
---@field hearts integer
---@field checkpoint [number, number] Where it comes back after a fall, in cells.
local hero = { most_hearts = 3 }

---In cells and seconds. Try other numbers while you play.
local feel = { speed = 7.5, jump_height = 3.3, jump_time = 0.38, fall_gravity = 1.35, air_braking = 55 }

local stunned, safe = 0, 0 -- seconds left

---@return number x
---@return number y
function hero.feet()
  local x, y, width, height = hero.sprite:collision_rect()
  return x + width / 2, y + height
end

---@param sprite gw.Sprite
function hero.start(sprite)
  hero.sprite, hero.legs = sprite, gw.platformer(sprite, feel)
  hero.hearts, hero.checkpoint = hero.most_hearts, { sprite:position() }
  stunned, safe, sprite.z = 0, 0, 2
  sprite:on("jumped", function()
    audio.play("jump")
    effects.burst("dust", 4, hero.feet())
  end)
  sprite:on("landed", function(event)
    if event.speed < 8 then return end
    audio.play("land")
    effects.burst("dust", 7, hero.feet())
  end)
end

---Gives the running game any edit to `feel`.
function hero.retune()
  for name, value in pairs(feel) do
    hero.legs[name] = value
  end
end

---@return string
local function pose()
  if stunned > 0 then return "hurt" end
  if hero.legs.climbing then return hero.sprite.vy == 0 and "cling" or "climb" end
  if hero.sprite.on_ground then return hero.sprite.vx == 0 and "idle" or "run" end
  return hero.sprite.vy < 0 and "jump" or "fall"
end

---@param dt number
function hero.update(dt)
  local sprite, legs = hero.sprite, hero.legs
  stunned, safe = stunned - dt, safe - dt
  local axis = stunned > 0 and 0 or gw.input.axis("left", "right")
  legs:run(axis)
  legs:climb(stunned > 0 and 0 or gw.input.axis("up", "down"))
  if gw.input.pressed("jump") then legs:jump() end
  if not gw.input.down("jump") then legs:release_jump() end
  if gw.input.pressed("down") then legs:drop() end

  local columns, rows = sprite.layer:size()
  sprite.x = math.max(0, math.min(sprite.x, columns - 1))
  if sprite.y > rows and sprite.visible then hero.sink() end

  if axis ~= 0 then sprite.flip_x = axis < 0 end
  sprite.opacity = safe > 0 and safe % 0.2 < 0.1 and 0.4 or 1
  sprite:play(pose())
  if sprite.animation == "run" and gw.tick % 9 == 0 then effects.burst("dust", 1, hero.feet()) end
end

---Takes away control, and holds a pose.
---@param animation string
function hero.halt(animation)
  safe, hero.sprite.opacity = math.huge, 1
  hero.legs:run(0)
  hero.legs:climb(0)
  hero.sprite:play(animation)
end

local function lose_heart()
  hero.hearts, stunned, safe = math.max(hero.hearts - 1, 0), 0.25, 1.5
  gw.view:shake { duration = 0.25, intensity = 3 }
  gw.input.rumble { duration = 0.15 }
end

---Takes a heart and throws the hero back, unless it has just been hurt.
function hero.hurt()
  if safe > 0 then return end
  lose_heart()
  hero.sprite:flash { duration = 0.3 }
  audio.play("hurt")
  effects.burst("poof", 6, hero.sprite:center())
  hero.sprite:set_velocity(hero.sprite.flip_x and 6 or -6, -11)
end

---Takes a heart, and brings the hero back at its checkpoint if it has any left.
function hero.sink()
  local sprite = hero.sprite
  lose_heart()
  audio.play("splash")
  effects.burst("splash", 24, hero.feet())
  sprite.visible, sprite.collision = false, "none"
  sprite:move_by(0, 1, { duration = 0.7 }):on_complete(function()
    if hero.hearts == 0 then return end
    sprite:teleport(table.unpack(hero.checkpoint))
    sprite.visible, sprite.collision, stunned = true, "blocking", 0.4
    effects.burst("poof", 10, sprite:center())
  end)
end

return hero

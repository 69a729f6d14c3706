-- entity.flipbook: the sprite's animation. A frame's name is its place in the animation, from "0".

local checks = require("behaviours.checks")
local classes = require("behaviours.components.class")
local native = require("behaviours.native")

local Flipbook = classes.new("Flipbook")

---@param sprite gw.Sprite
---@return boolean
local function is_playing(sprite) return sprite.valid and sprite.animating and not sprite.animation_paused end

---Adds a method that does nothing once the sprite is gone.
---@param name string
---@param body fun(sprite: gw.Sprite, ...)
local function command(name, body)
  Flipbook:method(name, function(flipbook, ...)
    local sprite = flipbook[classes.SPRITE]
    if sprite.valid then body(sprite, ...) end
  end)
end

---Rewinds without going on to the animation's `next`, as stopping it would.
---@param sprite gw.Sprite
local function stop(sprite)
  if sprite.animation then sprite.animation_paused, sprite.animation_frame = true, 0 end
end

function Flipbook.getters.isPlaying(flipbook) return is_playing(flipbook[classes.SPRITE]) end

Flipbook:value("speed", "number", native.animation_speed, native.set_animation_speed)

Flipbook:value("flipbookFileName", "string", function(sprite)
  return sprite.valid and sprite.animation or ""
end, function(sprite, name)
  if not sprite.valid or name == (sprite.animation or "") then return end
  local was_playing = is_playing(sprite)
  sprite.animation = name ~= "" and name or nil
  if not was_playing then stop(sprite) end
end)

command("Play", function(sprite, name, restart)
  if name == nil then return sprite:play() end
  sprite:play(checks.expect(name, "string", "Play"), { restart = restart == true or not is_playing(sprite) })
  sprite.animation_paused = false
end)

command("Pause", function(sprite) sprite.animation_paused = true end)
command("Resume", function(sprite) sprite.animation_paused = false end)
command("Stop", stop)

command("SetFrame", function(sprite, name)
  local index = math.tointeger(tonumber(name))
  if index and sprite.animation and index >= 0 and index < #gw.animation(sprite.animation):frames() then
    sprite.animation_frame = index
  else
    native.warn(string.format("SetFrame: the animation '%s' has no frame '%s'", sprite.animation or "", name))
  end
end)

Flipbook:method("GetFrame", function(flipbook)
  local sprite = flipbook[classes.SPRITE]
  return tostring(sprite.valid and sprite.animation_frame or "")
end)

return Flipbook

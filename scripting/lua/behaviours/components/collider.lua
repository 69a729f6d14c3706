-- entity.collider: the sprite's collision type and rectangle.

local classes = require("behaviours.components.class")

local Collider = classes.new("Collider")

---The type that each inactive collider will have when it is active again.
---@type table<gw.Sprite, gw.CollisionType>
local resting_types = setmetatable({}, { __mode = "k" })

---@param sprite gw.Sprite
---@return gw.CollisionType
local function type_of(sprite)
  return sprite.collision ~= "none" and sprite.collision or resting_types[sprite] or "blocking"
end

Collider:value("isActive", "boolean", function(sprite)
  return sprite.valid and sprite.collision ~= "none"
end, function(sprite, is_active)
  if not sprite.valid then return end
  resting_types[sprite] = type_of(sprite)
  sprite.collision = is_active and resting_types[sprite] or "none"
end)

Collider:value("isTrigger", "boolean", function(sprite)
  return sprite.valid and type_of(sprite) == "trigger"
end, function(sprite, is_trigger)
  if not sprite.valid then return end
  resting_types[sprite] = is_trigger and "trigger" or "blocking"
  if sprite.collision ~= "none" then sprite.collision = resting_types[sprite] end
end)

Collider:vector("scale", "Vector3", function(sprite)
  if not sprite.valid then return nil end
  local _, _, width, depth = sprite:collision_rect()
  return width + 0.0, 0.0, depth + 0.0
end, function(sprite, width, _, depth)
  if not sprite.valid then return end
  local full_width, full_height = sprite:size()
  local left = (full_width - width) // 2
  sprite:set_insets { left = left, right = full_width - width - left, top = full_height - depth, bottom = 0 }
end, classes.SPRITE)

return Collider

-- entity.rigidbody

local checks = require("behaviours.checks")
local classes = require("behaviours.components.class")
local native = require("behaviours.native")
local SPRITE = classes.SPRITE

local Rigidbody = classes.new("Rigidbody")
Rigidbody:vector("velocity", "Vector3", native.velocity, native.set_velocity)
Rigidbody:value("mass", "number", native.mass, native.set_mass)
Rigidbody:value("gravityScale", "number", native.gravity_scale, native.set_gravity_scale)
Rigidbody:value("friction", "number", native.friction, native.set_friction)
Rigidbody:value("isStatic", "boolean", function(sprite)
  return sprite.valid and sprite.immovable
end, function(sprite, is_static)
  if sprite.valid then sprite.immovable = is_static end
end)

function Rigidbody.getters.isGrounded(body)
  local _, height = native.position(body[SPRITE])
  return height == 0
end

---@param body table
---@param by Vector3
---@param mass number
local function push(body, by, mass)
  local x, y, z = native.velocity(body[SPRITE])
  if x then native.set_velocity(body[SPRITE], x + by.x / mass, y + by.y / mass, z + by.z / mass) end
end

Rigidbody:method("AddVelocity", function(body, by)
  push(body, checks.expect(by, "Vector3", "AddVelocity"), 1)
end)

Rigidbody:method("AddImpulse", function(body, by)
  local mass = body.mass or 1
  push(body, checks.expect(by, "Vector3", "AddImpulse"), mass > 0 and mass or 1)
end)

Rigidbody:method("Stop", function(body)
  if body[SPRITE].valid then body[SPRITE]:stop() end
  native.set_velocity(body[SPRITE], 0, 0, 0)
end)

return Rigidbody

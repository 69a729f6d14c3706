-- entity.transform

local checks = require("behaviours.checks")
local classes = require("behaviours.components.class")
local native = require("behaviours.native")
local quaternions = require("behaviours.math.quaternions")
local Vector3 = require("behaviours.vectors").Vector3
local ID, atan, sin, cos, sqrt = classes.ID, math.atan, math.sin, math.cos, math.sqrt

local Transform = classes.new("Transform")
Transform:vector("position", "Vector3", native.position, native.set_position)
Transform:vector("rotation", "Vector4", native.rotation, native.set_rotation)
Transform:vector("scale", "Vector3", native.scale, native.set_scale)

for name, axis in pairs { right = Vector3(1, 0, 0), up = Vector3(0, 1, 0), forward = Vector3(0, 0, 1) } do
  Transform.getters[name] = function(transform)
    local rotation = transform.rotation
    return rotation and quaternions.QuaternionRotate(rotation, axis)
  end
end

Transform:method("AddPosition", function(transform, by)
  if getmetatable(by) ~= "Vector3" then checks.expect(by, "Vector3", "AddPosition") end
  native.add_position(transform[ID], by.x, by.y, by.z)
end)

---@param transform table
---@param x number
---@param y number
---@param z number
---@param yaw_only? boolean
local function look(transform, x, y, z, yaw_only)
  if yaw_only ~= false then y = 0 end
  local flat = sqrt(x * x + z * z)
  if y == 0 and flat > 0 then
    -- The half-angle identities spare the trigonometry. The larger of the two comes from the root, to keep precision.
    local larger = sqrt((1 + (z < 0 and -z or z) / flat) / 2)
    local sine, cosine = x / flat / (2 * larger), larger
    if z < 0 then sine, cosine = x < 0 and -larger or larger, x < 0 and -sine or sine end
    native.set_rotation(transform[ID], 0, sine, 0, cosine)
    return
  end
  if x == 0 and y == 0 and z == 0 then return end
  local yaw, pitch = atan(x, z) / 2, -atan(y, flat) / 2
  local sy, cy, sp, cp = sin(yaw), cos(yaw), sin(pitch), cos(pitch)
  native.set_rotation(transform[ID], cy * sp, sy * cp, -sy * sp, cy * cp)
end

---From a transform to a point, an entity or another transform. It is zero if either is gone.
---@param transform table
---@param target any
---@param where string
---@return number x, number y, number z
local function toward(transform, target, where)
  local kind = getmetatable(target)
  if kind == "Entity" then
    target = target.transform and checks.expect(target.transform, "Transform", where)
  elseif kind ~= "Vector3" and kind ~= "Transform" then
    checks.fail(string.format("%s: expected Entity or Vector3, got %s", where, checks.type_of(target)))
  end
  local point, x, y, z = kind == "Vector3" and target or target and target.position, native.position(transform[ID])
  if not (point and x) then return 0, 0, 0 end
  return point.x - x, point.y - y, point.z - z
end

Transform:method("LookDirection", function(transform, direction, yaw_only)
  if getmetatable(direction) ~= "Vector3" then checks.expect(direction, "Vector3", "LookDirection") end
  look(transform, direction.x, direction.y, direction.z, yaw_only)
end)

Transform:method("LookAt", function(transform, target, yaw_only)
  local x, y, z = toward(transform, target, "LookAt")
  look(transform, x, y, z, yaw_only)
end)

for suffix, height_share in pairs { [""] = 1, ["2D"] = 0 } do
  local distance, direction = "DistanceTo" .. suffix, "DirectionTo" .. suffix
  Transform:method(distance, function(transform, target)
    local x, y, z = toward(transform, target, distance)
    return sqrt(x * x + y * y * height_share + z * z)
  end)
  Transform:method(direction, function(transform, target)
    local x, y, z = toward(transform, target, direction)
    return Vector3(x, y * height_share, z).normalized
  end)
end

return Transform

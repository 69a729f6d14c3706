-- mathT's rotations, which are Vector4s. Angles are degrees, and Euler angles turn about x, then y, then z.

local checks = require("behaviours.checks")
local vectors = require("behaviours.vectors")
local cross = require("behaviours.math.vectors").Vector3Cross
local Vector3, Vector4 = vectors.Vector3, vectors.Vector4

local M = {}

function M.QuaternionAngleAxis(axis, degrees)
  degrees = checks.number(degrees, "QuaternionAngleAxis")
  local unit, half = checks.expect(axis, "Vector3", "QuaternionAngleAxis").normalized, math.rad(degrees) / 2
  if unit.lengthSquared == 0 then return Vector4(0, 0, 0, 1) end
  local sin = math.sin(half)
  return Vector4(unit.x * sin, unit.y * sin, unit.z * sin, math.cos(half))
end

function M.QuaternionMultiply(a, b)
  checks.expect(a, "Vector4", "QuaternionMultiply")
  checks.expect(b, "Vector4", "QuaternionMultiply")
  return Vector4(
    a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z
  )
end

function M.QuaternionRotate(q, v)
  checks.expect(q, "Vector4", "QuaternionRotate")
  local axis = Vector3(q.x, q.y, q.z)
  local twice = cross(axis, checks.expect(v, "Vector3", "QuaternionRotate")) * 2
  return v + twice * q.w + cross(axis, twice)
end

function M.QuaternionFromEuler(x, y, z)
  local about, times = M.QuaternionAngleAxis, M.QuaternionMultiply
  return times(about(Vector3(0, 0, 1), z), times(about(Vector3(0, 1, 0), y), about(Vector3(1, 0, 0), x)))
end

-- Every rotation has two sets of angles. This gives the one with less x and z, so a plain facing reads back as y.
function M.QuaternionToEuler(q)
  checks.expect(q, "Vector4", "QuaternionToEuler")
  local x, y, z, w = q.x, q.y, q.z, q.w
  local sine = 2 * (w * y - z * x)
  if math.abs(sine) > 1 - 1e-12 then
    local turn = math.atan(2 * (w * x - y * z), 1 - 2 * (x * x + z * z))
    return Vector3(math.deg(turn), sine > 0 and 90 or -90, 0)
  end
  local about_x = math.deg(math.atan(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)))
  local about_y = math.deg(math.asin(sine))
  local about_z = math.deg(math.atan(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)))
  if math.abs(about_x) + math.abs(about_z) <= 180 then return Vector3(about_x, about_y, about_z) end
  local function opposite(degrees) return degrees > 0 and degrees - 180 or degrees + 180 end
  return Vector3(opposite(about_x), (about_y >= 0 and 180 or -180) - about_y, opposite(about_z))
end

return M

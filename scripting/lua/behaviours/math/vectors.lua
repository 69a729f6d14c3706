-- mathT's Vector2, Vector3 and Vector4 functions. Angles are degrees.

local checks = require("behaviours.checks")
local vectors = require("behaviours.vectors")
local Vector2, Vector3 = vectors.Vector2, vectors.Vector3

local M = {}

---Adds a function whose first `count` arguments must be vectors of one kind.
---@param kind string
---@param name string
---@param count integer
---@param body function
local function add(kind, name, count, body)
  name = kind .. name
  M[name] = function(a, b, c)
    if getmetatable(a) ~= kind then checks.expect(a, kind, name) end
    if count > 1 and getmetatable(b) ~= kind then checks.expect(b, kind, name) end
    return body(a, b, c)
  end
end

for _, kind in ipairs { "Vector2", "Vector3", "Vector4" } do
  add(kind, "Add", 2, function(a, b) return a + b end)
  add(kind, "Sub", 2, function(a, b) return a - b end)
  add(kind, "Mul", 1, function(a, b) return a * b end)
  add(kind, "Scale", 1, function(v, factor) return v * factor end)
  add(kind, "Lerp", 2, function(a, b, t) return a + (b - a) * t end)
end

---Adds what both sizes that have a length have.
---@param kind string
---@param dot fun(a: table, b: table): number
---@param each fun(pick: function, a: table, b: table): table
local function add_geometry(kind, dot, each)
  add(kind, "Dot", 2, dot)
  add(kind, "Div", 1, function(a, b) return a / b end)
  add(kind, "Negate", 1, function(v) return -v end)
  add(kind, "Length", 1, function(v) return v.length end)
  add(kind, "LengthSquared", 1, function(v) return v.lengthSquared end)
  add(kind, "Normalize", 1, function(v) return v.normalized end)
  add(kind, "Distance", 2, function(a, b) return (a - b).length end)
  add(kind, "DistanceSquared", 2, function(a, b) return (a - b).lengthSquared end)
  add(kind, "Min", 2, function(a, b) return each(math.min, a, b) end)
  add(kind, "Max", 2, function(a, b) return each(math.max, a, b) end)
  add(kind, "Reflect", 2, function(v, normal) return v - normal * (2 * dot(v, normal)) end)
  add(kind, "ClampLength", 1, function(v, most)
    most = checks.number(most, "ClampLength")
    return v.length > most and v.normalized * most or v * 1
  end)
  add(kind, "Project", 2, function(v, onto)
    return onto * (onto.lengthSquared > 0 and dot(v, onto) / onto.lengthSquared or 0)
  end)
  add(kind, "MoveTowards", 2, function(current, target, max_delta)
    max_delta = checks.number(max_delta, "MoveTowards")
    local gap = target - current
    return gap.length <= max_delta and target * 1 or current + gap.normalized * max_delta
  end)
  add(kind, "Angle", 2, function(a, b)
    local lengths = a.length * b.length
    return lengths > 0 and math.deg(math.acos(math.max(-1, math.min(1, dot(a, b) / lengths)))) or 0
  end)
end

add_geometry("Vector2", function(a, b)
  return a.x * b.x + a.y * b.y
end, function(pick, a, b)
  return Vector2(pick(a.x, b.x), pick(a.y, b.y))
end)

add_geometry("Vector3", function(a, b)
  return a.x * b.x + a.y * b.y + a.z * b.z
end, function(pick, a, b)
  return Vector3(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z))
end)

add("Vector2", "Cross", 2, function(a, b) return a.x * b.y - a.y * b.x end)
add("Vector2", "Perpendicular", 1, function(v) return Vector2(-v.y, v.x) end)
add("Vector2", "ToAngle", 1, function(v) return math.deg(math.atan(v.y, v.x)) end)
add("Vector2", "SignedAngle", 2, function(a, b)
  return math.deg(math.atan(M.Vector2Cross(a, b), M.Vector2Dot(a, b)))
end)
add("Vector2", "Rotate", 1, function(v, degrees)
  local turn = M.Vector2FromAngle(degrees)
  return Vector2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x)
end)

function M.Vector2FromAngle(degrees)
  local radians = math.rad(checks.number(degrees, "Vector2FromAngle"))
  return Vector2(math.cos(radians), math.sin(radians))
end

add("Vector3", "ProjectOnPlane", 2, function(v, normal) return v - M.Vector3Project(v, normal) end)
add("Vector3", "Cross", 2, function(a, b)
  return Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
end)

return M

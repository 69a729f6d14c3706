-- Vector2, Vector3 and Vector4. Each is a plain table of floats, so reading a component costs no call.
--
-- Scripts make several in every Update, which is why each size has its own code.

local checks = require("behaviours.checks")
local setmetatable, getmetatable, sqrt = setmetatable, getmetatable, math.sqrt

local two, three, four = { __metatable = "Vector2" }, { __metatable = "Vector3" }, { __metatable = "Vector4" }

---For a call that does not have each of its numbers, which is right only with no arguments.
---@param size integer
---@param ... any
local function check_empty(size, ...)
  local count = select("#", ...)
  if count == size then checks.fail(string.format("Vector%d: expected %d numbers, but one is nil", size, size)) end
  if count > 0 then checks.fail(string.format("Vector%d takes %d numbers, or none", size, size)) end
end

---@param ... number
---@return Vector2
local function new2(...)
  local x, y, extra = ...
  if not (x and y) or extra ~= nil then
    check_empty(2, ...)
    x, y = 0, 0
  end
  return setmetatable({ x = x + 0.0, y = y + 0.0 }, two)
end

---@param ... number
---@return Vector3
local function new3(...)
  local x, y, z, extra = ...
  if not (x and y and z) or extra ~= nil then
    check_empty(3, ...)
    x, y, z = 0, 0, 0
  end
  return setmetatable({ x = x + 0.0, y = y + 0.0, z = z + 0.0 }, three)
end

---@param ... number
---@return Vector4
local function new4(...)
  local x, y, z, w, extra = ...
  if not (x and y and z and w) or extra ~= nil then
    check_empty(4, ...)
    x, y, z, w = 0, 0, 0, 0
  end
  return setmetatable({ x = x + 0.0, y = y + 0.0, z = z + 0.0, w = w + 0.0 }, four)
end

---@param operator string
---@param a any
---@param b any
local function refuse(operator, a, b)
  checks.fail(string.format("cannot work out %s %s %s", checks.type_of(a), operator, checks.type_of(b)))
end

function two.__add(a, b)
  if getmetatable(a) ~= getmetatable(b) then refuse("+", a, b) end
  return setmetatable({ x = a.x + b.x, y = a.y + b.y }, two)
end

function three.__add(a, b)
  if getmetatable(a) ~= getmetatable(b) then refuse("+", a, b) end
  return setmetatable({ x = a.x + b.x, y = a.y + b.y, z = a.z + b.z }, three)
end

function four.__add(a, b)
  if getmetatable(a) ~= getmetatable(b) then refuse("+", a, b) end
  return setmetatable({ x = a.x + b.x, y = a.y + b.y, z = a.z + b.z, w = a.w + b.w }, four)
end

function two.__sub(a, b)
  if getmetatable(a) ~= getmetatable(b) then refuse("-", a, b) end
  return setmetatable({ x = a.x - b.x, y = a.y - b.y }, two)
end

function three.__sub(a, b)
  if getmetatable(a) ~= getmetatable(b) then refuse("-", a, b) end
  return setmetatable({ x = a.x - b.x, y = a.y - b.y, z = a.z - b.z }, three)
end

function four.__sub(a, b)
  if getmetatable(a) ~= getmetatable(b) then refuse("-", a, b) end
  return setmetatable({ x = a.x - b.x, y = a.y - b.y, z = a.z - b.z, w = a.w - b.w }, four)
end

---@class behaviours.Arithmetic
---@field axes string[]
---@field scaled fun(v: table, n: number): table
---@field divided fun(v: table, n: number): table
---@field product fun(a: table, b: table): table
---@field quotient fun(a: table, b: table): table
---@field square? fun(v: table): number The square of the length, for the sizes that have one.

---Adds the operators and members that every size has alike.
---@param meta table
---@param arithmetic behaviours.Arithmetic
local function complete(meta, arithmetic)
  local name, axes, scaled, square = meta.__metatable, arithmetic.axes, arithmetic.scaled, arithmetic.square
  local type, divided = type, arithmetic.divided

  function meta.__mul(a, b)
    if type(b) == "number" then return scaled(a, b) end
    if type(a) == "number" then return scaled(b, a) end
    if getmetatable(a) ~= getmetatable(b) then refuse("*", a, b) end
    return arithmetic.product(a, b)
  end

  function meta.__div(a, b)
    if type(b) == "number" then return divided(a, b) end
    if getmetatable(a) ~= getmetatable(b) then refuse("/", a, b) end
    return arithmetic.quotient(a, b)
  end

  function meta.__unm(v) return scaled(v, -1) end

  function meta.__eq(a, b)
    if getmetatable(a) ~= getmetatable(b) then return false end
    for _, axis in ipairs(axes) do
      if a[axis] ~= b[axis] then return false end
    end
    return true
  end

  function meta.__tostring(v)
    local parts = {}
    for index, axis in ipairs(axes) do
      parts[index] = string.format("%.14g", v[axis] + 0.0)
    end
    return string.format("%s(%s)", name, table.concat(parts, ", "))
  end

  local getters = {}
  if square then
    getters.lengthSquared = square
    function getters.length(v) return sqrt(square(v)) end
    function getters.normalized(v)
      local length = sqrt(square(v))
      return divided(v, length == 0 and 1 or length)
    end
  end

  function meta.__index(v, key)
    local getter = getters[key]
    if not getter then checks.unknown(name, key, getters, v) end
    return getter(v)
  end

  function meta.__newindex(v, key)
    if getters[key] then checks.fail(string.format("%s.%s is read-only", name, key)) end
    checks.unknown(name, key, v)
  end
end

complete(two, {
  axes = { "x", "y" },
  scaled = function(v, n) return setmetatable({ x = v.x * n, y = v.y * n }, two) end,
  divided = function(v, n) return new2(v.x / n, v.y / n) end,
  product = function(a, b) return new2(a.x * b.x, a.y * b.y) end,
  quotient = function(a, b) return new2(a.x / b.x, a.y / b.y) end,
  square = function(v) return v.x * v.x + v.y * v.y end,
})

complete(three, {
  axes = { "x", "y", "z" },
  scaled = function(v, n) return setmetatable({ x = v.x * n, y = v.y * n, z = v.z * n }, three) end,
  divided = function(v, n) return new3(v.x / n, v.y / n, v.z / n) end,
  product = function(a, b) return new3(a.x * b.x, a.y * b.y, a.z * b.z) end,
  quotient = function(a, b) return new3(a.x / b.x, a.y / b.y, a.z / b.z) end,
  square = function(v) return v.x * v.x + v.y * v.y + v.z * v.z end,
})

complete(four, {
  axes = { "x", "y", "z", "w" },
  scaled = function(v, n) return new4(v.x * n, v.y * n, v.z * n, v.w * n) end,
  divided = function(v, n) return new4(v.x / n, v.y / n, v.z / n, v.w / n) end,
  product = function(a, b) return new4(a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w) end,
  quotient = function(a, b) return new4(a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w) end,
})

local metatables = { Vector2 = two, Vector3 = three, Vector4 = four }

return { Vector2 = new2, Vector3 = new3, Vector4 = new4, metatables = metatables }

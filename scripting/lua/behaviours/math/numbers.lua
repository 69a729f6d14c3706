-- The part of mathT that works on plain numbers. `stubs/behaviours/math.lua` has each function's types.

local GameTime = require("behaviours.globals.time").GameTime
local number = require("behaviours.checks").number
local abs, floor, ceil, exp, huge = math.abs, math.floor, math.ceil, math.exp, math.huge

local M = {
  Pi = math.pi, Tau = 2 * math.pi, HalfPi = math.pi / 2, E = exp(1), Sqrt2 = math.sqrt(2), Epsilon = 1e-6,
  Infinity = huge, NegativeInfinity = -huge, MaxInteger = math.maxinteger, MinInteger = math.mininteger,
  Floor = floor, Ceil = ceil, Abs = abs, Sqrt = math.sqrt, Exp = exp, Log = math.log, Min = math.min, Max = math.max,
  Sin = math.sin, Cos = math.cos, Tan = math.tan, Asin = math.asin, Acos = math.acos, Atan = math.atan,
  Atan2 = math.atan, DegToRad = math.rad, RadToDeg = math.deg,
}

function M.Sign(x) return x > 0 and 1 or x < 0 and -1 or 0 end
function M.Trunc(x) return x < 0 and ceil(x) or floor(x) end
function M.Frac(x) return x - M.Trunc(x) end

function M.Round(x, digits)
  if digits then return M.Round(x * 10 ^ digits) / 10 ^ digits end
  local whole = M.Trunc(x)
  return abs(x - whole) >= 0.5 and whole + M.Sign(x) or whole
end

function M.Pow(x, y) return x ^ y end
function M.Log10(x) return math.log(x, 10) end
function M.Log2(x) return math.log(x, 2) end
function M.Hypot(x, y) return math.sqrt(x * (x + 0.0) + y * (y + 0.0)) end
function M.Mod(x, y) return x % (y == 0 and 0.0 or y) end
function M.Fmod(x, y) return math.fmod(x, y == 0 and 0.0 or y) end

function M.Sinh(x) return (exp(x) - exp(-x)) / 2 end
function M.Cosh(x) return (exp(x) + exp(-x)) / 2 end
function M.Tanh(x) return 1 - 2 / (exp(2 * x) + 1) end

function M.Clamp(x, low, high) return x < low and low or x > high and high or x end
function M.Clamp01(x) return M.Clamp(x, 0, 1) end
function M.Lerp(a, b, t) return a + (b - a) * t end
function M.LerpClamped(a, b, t) return M.Lerp(a, b, M.Clamp01(t)) end
function M.InverseLerp(a, b, x) return a == b and 0 or (x - a) / (b - a) end
function M.Remap(x, low, high, new_low, new_high) return M.Lerp(new_low, new_high, M.InverseLerp(low, high, x)) end
function M.Repeat(x, length) return length > 0 and x % length or 0 end
function M.PingPong(x, length) return length > 0 and length - abs(x % (2 * length) - length) or 0 end
function M.Wrap(x, low, high) return low + M.Repeat(x - low, high - low) end
function M.Snap(x, step) return step == 0 and x or M.Round(x / step) * step end

function M.SmoothStep(a, b, t)
  t = M.Clamp01(t)
  return M.Lerp(a, b, t * t * (3 - 2 * t))
end

function M.MoveTowards(current, target, max_delta)
  if abs(target - current) <= max_delta then return target end
  return current + M.Sign(target - current) * max_delta
end

-- A critically damped spring, solved exactly, that stops at the target.
function M.SmoothDamp(current, target, velocity, time, dt)
  dt = dt or GameTime.deltaTime
  local rate, gap = 2 / math.max(time, 1e-4), current - target
  local decay, pull = exp(-rate * dt), (velocity + rate * gap) * dt
  local new_gap = (gap + pull) * decay
  if gap * new_gap < 0 then return target, 0 end
  return target + new_gap, (velocity - rate * pull) * decay
end

function M.NormalizeAngle(degrees)
  degrees = degrees % 360
  return degrees > 180 and degrees - 360 or degrees
end

function M.DeltaAngle(from, to) return M.NormalizeAngle(to - from) end
function M.LerpAngle(from, to, t) return from + M.DeltaAngle(from, to) * M.Clamp01(t) end

function M.MoveTowardsAngle(current, target, max_delta)
  local delta = M.DeltaAngle(current, target)
  return abs(delta) <= max_delta and target or current + M.Sign(delta) * max_delta
end

function M.Approximately(a, b, epsilon) return a == b or abs(a - b) <= (epsilon or M.Epsilon) end
function M.IsNaN(x) return x ~= x end
function M.IsInfinite(x) return abs(x) == huge end
function M.IsFinite(x) return abs(x) < huge end

-- By how many numbers they need. The rest are Lua's own functions, which check theirs.
local NEEDS = {
  "Sign Trunc Frac Round Log10 Log2 Sinh Cosh Tanh Clamp01 NormalizeAngle IsInfinite IsFinite",
  "Pow Hypot Mod Fmod Repeat PingPong Snap DeltaAngle Approximately",
  "Clamp Lerp LerpClamped InverseLerp Wrap SmoothStep MoveTowards LerpAngle MoveTowardsAngle",
  "SmoothDamp",
  "Remap",
}

-- The functions above call one another unchecked.
local checked = {}
for name, member in pairs(M) do checked[name] = member end

for count, names in ipairs(NEEDS) do
  for name in string.gmatch(names, "%w+") do
    local body = M[name]
    checked[name] = function(a, b, c, d, e)
      if type(a) ~= "number" then a = number(a, name) end
      if (b or count > 1) and type(b) ~= "number" then b = number(b, name) end
      if (c or count > 2) and type(c) ~= "number" then c = number(c, name) end
      if (d or count > 3) and type(d) ~= "number" then d = number(d, name) end
      if (e or count > 4) and type(e) ~= "number" then e = number(e, name) end
      return body(a, b, c, d, e)
    end
  end
end

for _, name in ipairs { "Min", "Max" } do
  local body = M[name]
  checked[name] = function(best, ...)
    best = number(best, name)
    for index = 1, select("#", ...) do best = body(best, number((select(index, ...)), name)) end
    return best
  end
end

return checked

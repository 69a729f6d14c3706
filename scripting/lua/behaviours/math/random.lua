-- mathT's random numbers: one generator for all scripts, apart from `math.random`, which starts alike in every run.

local checks = require("behaviours.checks")
local vectors = require("behaviours.vectors")
local sin, cos, sqrt, TAU = math.sin, math.cos, math.sqrt, 2 * math.pi

local STEP, TABLE_SIZE = 0x9e3779b97f4a7c15, 512
local state, table_place = 0, 0

---The finaliser of SplitMix64.
---@param bits integer
---@return integer
local function mix(bits)
  bits = (bits ~ bits >> 30) * 0xbf58476d1ce4e5b9
  bits = (bits ~ bits >> 27) * 0x94d049bb133111eb
  return bits ~ bits >> 31
end

---@return integer bits 63 of them.
local function draw()
  state = state + STEP
  return mix(state) >> 1
end

---@return number share From 0 up to 1.
local function share() return (draw() >> 10) * 0x1p-53 end

---@param value any
---@param where string
---@return integer
local function whole(value, where)
  return math.tointeger(math.floor(checks.expect(value, "number", where)))
    or checks.fail(string.format("%s: %s is not within the range of integers", where, value))
end

local M = {}

function M.RandomSeed(seed) state = mix(whole(seed, "RandomSeed")) end

function M.Random(low, high)
  low = whole(low, "Random")
  if high == nil then return low > 0 and draw() % low or 0 end
  high = whole(high, "Random")
  if high < low then low, high = high, low end
  local count = high - low + 1
  -- A range of more than 2^63 numbers has overflowed.
  return low + (count > 0 and draw() % count or draw())
end

function M.RandomF(low, high)
  if high == nil then low, high = 0, low or 1 end
  low, high = checks.number(low, "RandomF"), checks.number(high, "RandomF")
  return low + (high - low) * share()
end

function M.RandomBool() return draw() & 1 == 1 end

function M.RandomFast()
  table_place = table_place % TABLE_SIZE + 1
  return mix(table_place * STEP) & 0xff
end

function M.RandomOnUnitCircle()
  local angle = TAU * share()
  return vectors.Vector2(cos(angle), sin(angle))
end

function M.RandomOnUnitSphere()
  local y, angle = 2 * share() - 1, TAU * share()
  local radius = sqrt(1 - y * y)
  return vectors.Vector3(radius * cos(angle), y, radius * sin(angle))
end

function M.RandomInsideUnitCircle() return M.RandomOnUnitCircle() * sqrt(share()) end
function M.RandomInsideUnitSphere() return M.RandomOnUnitSphere() * share() ^ (1 / 3) end

return M

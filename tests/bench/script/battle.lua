-- Objects with no engine call: 1,000 units with classes, vectors, states, status effects, events and a log.
local UNITS, REACH = 1000, 40

local seed = 12345
---@param most integer
---@return integer
local function random(most)
  seed = seed * 16807 % 2147483647
  return seed % most + 1
end

---@class BattleVector
---@field x number
---@field y number
---@operator add(BattleVector): BattleVector
---@operator sub(BattleVector): BattleVector
---@operator mul(number): BattleVector
local Vector = {}
Vector.__index = Vector

---@param x number
---@param y number
---@return BattleVector
local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end

function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector.__sub(a, b) return vector(a.x - b.x, a.y - b.y) end
function Vector.__mul(a, factor) return vector(a.x * factor, a.y * factor) end

---@return number
function Vector:length() return math.sqrt(self.x * self.x + self.y * self.y) end

local units, log, totals = {}, {}, {}
local listeners = {
  hit = {
    function(unit, _, damage) totals[unit.name] = (totals[unit.name] or 0) + damage end,
    function(unit, target, damage)
      table.insert(log, string.format("%s hits %s for %d", unit.name, target.name, damage))
    end,
  },
}

---@param event string
---@param ... any
local function emit(event, ...)
  for _, listener in ipairs(listeners[event]) do
    listener(...)
  end
end

---@class BattleUnit
---@field name string
---@field state string
---@field position BattleVector
---@field target BattleUnit
---@field health integer
---@field rest integer
---@field effects table<string, integer>
local Unit = { effect = "stunned" }
Unit.__index = Unit

local Mage = setmetatable({ effect = "burning" }, Unit)
Mage.__index = Mage

function Unit:choose() self.target, self.state = units[random(UNITS)], "chase" end

function Unit:chase()
  local way = self.target.position - self.position
  local distance = way:length()
  if distance < REACH then
    self.state = "attack"
  else
    self.position = self.position + way * (math.min(distance, 3.0) / distance)
  end
end

function Unit:attack()
  self.rest = self.rest - 1
  if self.rest > 0 then return end
  local target, damage = self.target, random(20)
  target.health, target.effects[self.effect] = math.max(target.health - damage, 0), 20
  self.rest, self.state = 10, random(3) == 1 and "choose" or "chase"
  emit("hit", self, target, damage)
end

function Unit:update()
  for effect, left in pairs(self.effects) do
    self.effects[effect] = left > 1 and left - 1 or nil
  end
  if self.health == 0 then self.health, self.position = 100, vector(random(1280) + 0.5, random(720) + 0.5) end
  self[self.state](self)
end

for i = 1, UNITS do
  local unit = { name = "unit " .. i, state = "choose", health = 0, rest = 0, effects = {} }
  units[i] = setmetatable(unit, i % 3 == 0 and Mage or Unit)
  units[i].position = vector(0, 0)
end

return function()
  log = {}
  for _, unit in ipairs(units) do
    unit:update()
  end
end

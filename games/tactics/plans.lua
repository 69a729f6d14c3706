-- What a unit could do, and what would come of it. Nothing is left to chance, so a preview is exact.
local board = require("board")
local rules = require("rules")
local units = require("units")

---@class Plan
---@field unit Unit
---@field cell Cell Where it goes first.
---@field target? Unit
---@field change? integer To the target's health.
---@field counter? integer The damage that comes back.

local plans = {}

---@param unit Unit
---@param from Cell
---@param to Cell
---@return boolean
function plans.in_range(unit, from, to)
  local distance = board.distance(from, to)
  return distance >= unit.kind.range[1] and distance <= unit.kind.range[2]
end

---@param striker Unit
---@param from Cell
---@param victim Unit
---@param to Cell
---@return integer
local function damage(striker, from, victim, to)
  local force = striker.kind.attack + (board.terrain(from).vantage or 0)
  return math.max(1, force - (victim.kind.armor or 0) - (board.terrain(to).cover or 0))
end

---The plan to strike or heal a target from a cell, if that can be done.
---@param unit Unit
---@param cell Cell
---@param target Unit
---@return Plan?
local function forecast(unit, cell, target)
  if target == unit or not plans.in_range(unit, cell, target.cell) then return nil end
  local change ---@type integer
  local counter = 0
  if target.kind.side == unit.kind.side then
    change = math.min(unit.kind.heal or 0, target.kind.health - target.health)
  else
    change = -math.min(target.health, damage(unit, cell, target, target.cell))
    if target.health + change > 0 and plans.in_range(target, target.cell, cell) then
      counter = math.min(unit.health, math.ceil(damage(target, target.cell, unit, cell) * rules.counter))
    end
  end
  return change ~= 0 and { unit = unit, cell = cell, target = target, change = change, counter = counter } or nil
end

---How good a plan with a target is. It favours finishing a foe, surviving, and ending in cover or far away.
---@param plan Plan
---@return number
function plans.worth(plan)
  local target = assert(plan.target)
  local left = target.health + plan.change
  local ending = (left == 0 and 8 or 0) - (plan.counter == plan.unit.health and 8 or 0)
  local safety = (board.terrain(plan.cell).cover or 0) + board.distance(plan.cell, target.cell) / 2
  return math.abs(plan.change) - left / 4 - plan.counter / 2 + ending + safety / 2
end

---A unit's best plan for each target that it can get at this turn.
---@param unit Unit
---@return table<Cell, Plan> by_target_cell
function plans.for_targets(unit)
  local best = {}
  for _, cell in ipairs(units.reach(unit)) do
    for _, target in ipairs(units.all) do
      local plan, rival = forecast(unit, cell, target), best[target.cell]
      if plan and (not rival or plans.worth(plan) > plans.worth(rival)) then best[target.cell] = plan end
    end
  end
  return best
end

return plans

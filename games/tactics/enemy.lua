-- How the computer plays a unit: the best blow that it has, or else a march on the nearest foe.
local board = require("board")
local plans = require("plans")
local rules = require("rules")
local units = require("units")

local enemy = {}

---@param unit Unit
---@return Unit foe
---@return number distance
local function nearest_foe(unit)
  local nearest, least = unit, math.huge
  for _, other in ipairs(units.all) do
    local distance = board.distance(unit.cell, other.cell)
    if other.kind.side ~= unit.kind.side and distance < least then nearest, least = other, distance end
  end
  return nearest, least
end

---What a step costs on a long march. Units are no walls, since they will have moved, but a crowd is worth avoiding.
---@param column integer
---@param row integer
---@return integer?
local function march_cost(column, row)
  local cell = board.cell(column, row)
  return board.terrain(cell).cost + (units.at(cell) and 2 or 0)
end

---As far along the way to a goal as a unit can get this turn.
---@param unit Unit
---@param goal Cell
---@return Cell
local function advance(unit, goal)
  local from, furthest, can_reach = unit.cell, unit.cell, {}
  for _, cell in ipairs(units.reach(unit)) do
    can_reach[cell] = true
  end
  local way = board.ground:find_path(from.column, from.row, goal.column, goal.row, { cost = march_cost, min_cost = 1 })
  for _, cell in ipairs(board.cells(way or {})) do
    if can_reach[cell] then furthest = cell end
  end
  return furthest
end

---What a unit of either side had best do, or nil if it should stay put.
---@param unit Unit
---@param turn integer
---@return Plan?
function enemy.choose(unit, turn)
  local best
  for _, plan in pairs(plans.for_targets(unit)) do
    if not best or plans.worth(plan) > plans.worth(best) then best = plan end
  end
  local foe, distance = nearest_foe(unit)
  unit.is_alert = unit.is_alert or best ~= nil or distance <= rules.sight + turn
  if best or not unit.is_alert then return best end
  local cell = advance(unit, foe.cell)
  return cell ~= unit.cell and { unit = unit, cell = cell } or nil
end

return enemy

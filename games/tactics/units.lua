-- The units on the board, and where they can go.
local art = require("art")
local board = require("board")

---@class Unit
---@field kind Kind
---@field cell Cell
---@field health integer
---@field state "ready"|"moved"|"done" In a turn it may move once, and then strike or heal.
---@field is_alert? boolean Whether an enemy has joined the fight.
---@field sprite gw.Sprite
---@field bar gw.ui.HealthBar

local units = {
  all = {}, ---@type Unit[]
}

local spent = gw.shader("grayscale", { amount = 0.8 }) -- A little colour is left, to tell the sides apart.

---Stands a unit's picture on ground of this height.
---@param unit Unit
---@param height integer
function units.lift(unit, height)
  unit.sprite:set_nudge(0, -7 - height)
end

---@param kind Kind
---@param cell Cell
---@return Unit
local function spawn(kind, cell)
  local sprite = board.pieces:spawn {
    frame = art.units:frame(0, kind.row),
    position = { cell:position() },
    flip_x = kind.side == "enemy",
    animation = kind.name .. " stands",
    animation_frame = cell.row % 4,
  }
  local bar = gw.ui.health_bar {
    target = sprite,
    max = kind.health,
    size = { 20, 4 },
    offset = { 0, 58 },
    color = art.side_colors[kind.side],
    track_color = art.ink,
  }
  local unit = { kind = kind, cell = cell, health = kind.health, state = "ready", sprite = sprite, bar = bar }
  units.lift(unit, board.terrain(cell).height or 0)
  return unit
end

---Puts the level's units on the board.
function units.deploy()
  units.all = {}
  for _, entry in ipairs(board.read(board.level)) do
    if entry.kind then table.insert(units.all, spawn(entry.kind, board.cell(entry.column, entry.row))) end
  end
end

---Takes a unit out of play. Its sprite is left to the caller.
---@param unit Unit
function units.retire(unit)
  for index, other in ipairs(units.all) do
    if other == unit then table.remove(units.all, index) end
  end
  unit.bar:remove()
end

---@param unit Unit
---@param state "ready"|"moved"|"done"
function units.set_state(unit, state)
  unit.state = state
  unit.sprite.shader = state == "done" and spent or nil
  unit.sprite.animation_paused = state == "done"
end

---@param side Side
---@return Unit[]
function units.of(side)
  local found = {}
  for _, unit in ipairs(units.all) do
    if unit.kind.side == side then table.insert(found, unit) end
  end
  return found
end

---@param cell Cell?
---@return Unit?
function units.at(cell)
  for _, unit in ipairs(units.all) do
    if unit.cell == cell then return unit end
  end
end

---What it costs a unit to enter each cell. It may pass its friends, but not its foes.
---@param unit Unit
---@return gw.PathOptions
local function prices(unit)
  return {
    min_cost = 1,
    cost = function(column, row)
      local cell = board.cell(column, row)
      local other = units.at(cell)
      if other and other.kind.side ~= unit.kind.side then return nil end
      return board.terrain(cell).cost
    end,
  }
end

---The cells where a unit could stop this turn, nearest first, beginning with its own.
---@param unit Unit
---@return Cell[]
function units.reach(unit)
  local moves, free = unit.state == "ready" and unit.kind.moves or 0, {}
  for _, cell in ipairs(board.cells(board.ground:reachable(unit.cell.column, unit.cell.row, moves, prices(unit)))) do
    if cell == unit.cell or not units.at(cell) then table.insert(free, cell) end
  end
  return free
end

---The cheapest way to a cell within a unit's reach, as a list of `{ column, row }`.
---@param unit Unit
---@param goal Cell
---@return integer[][]
function units.path(unit, goal)
  return assert(board.ground:find_path(unit.cell.column, unit.cell.row, goal.column, goal.row, prices(unit)))
end

return units

-- Turns the player's pointing and clicking into plans.
local audio = require("audio")
local board = require("board")
local camera = require("camera")
local hud = require("hud")
local marks = require("marks")
local plans = require("plans")
local units = require("units")

local orders = {
  is_listening = false,
  selected = nil, ---@type Unit?
}

local choices = {} ---@type table<Cell, Plan> What a click on each cell would have the selected unit do.
local outline = gw.shader("outline")
local hovered ---@type Cell?
local given ---@type Plan?

---@return string
local function hint()
  if not orders.selected then return "Defeat every foe. Click a blue unit, or drag the map." end
  if orders.selected.state == "moved" then return "Click a target, or another of your units." end
  return "Click a blue cell to move, or a red one to attack."
end

local function refresh()
  local cell = orders.is_listening and hovered or nil
  local unit, plan = units.at(cell), choices[cell]
  marks.clear()
  if orders.selected then
    marks.show_choices(orders.selected, choices)
  elseif unit and unit.kind.side == "enemy" then
    marks.show_threat(unit)
  end
  if plan then marks.show_path(units.path(plan.unit, plan.cell)) end
  if cell then marks.show_cursor(cell) end
  hud.show_details(unit or orders.selected, cell and board.terrain(cell))
  hud.show_forecast(plan)
  hud.show_hint(orders.is_listening and hint() or nil)
end

---@param unit? Unit
local function select_unit(unit)
  if orders.selected and orders.selected.sprite.valid then orders.selected.sprite.shader = nil end
  orders.selected, choices = unit, {}
  if unit then
    unit.sprite.shader = outline
    choices = plans.for_targets(unit)
    for _, cell in ipairs(units.reach(unit)) do
      if cell ~= unit.cell then choices[cell] = { unit = unit, cell = cell } end
    end
  end
  refresh()
end

---@param plan? Plan
local function give(plan)
  if not orders.is_listening then return end
  orders.is_listening, given = false, plan
  select_unit(nil)
end

function orders.end_turn()
  give(nil)
end

function orders.reset()
  orders.is_listening, hovered = false, nil
  select_unit(nil)
end

---Waits, inside a task, for the player's next plan. Nil ends the turn.
---@param unit? Unit One to start with selected.
---@return Plan?
function orders.await(unit)
  orders.is_listening = true
  select_unit(unit)
  repeat
    gw.wait()
  until not orders.is_listening
  return given
end

---@param x number
---@param y number
---@return Cell?
local function cell_under(x, y)
  return board.ground:tile(gw.view:cell_at(x, y, board.ground))
end

function orders.update()
  local cell = not hud.has_pointer() and cell_under(gw.input.pointer()) or nil
  if cell ~= hovered then
    hovered = cell
    refresh()
  end
  if gw.input.pressed("end_turn") then orders.end_turn() end
end

-- Presses on the HUD and on menus never come here.
gw.on("pointer_up", function(event)
  if not orders.is_listening or gw.paused or event.cancelled or camera.was_dragged() then return end
  local cell = event.button == "mouse_left" and cell_under(event.x, event.y) or nil
  local unit = units.at(cell)
  if choices[cell] then
    give(choices[cell])
  elseif unit and unit ~= orders.selected and unit.kind.side == "player" and unit.state ~= "done" then
    audio.play("select")
    select_unit(unit)
  else
    select_unit(nil)
  end
end)

return orders

-- Acts out plans. These run inside the battle's task, and return when the action is over.
local audio = require("audio")
local board = require("board")
local effects = require("effects")
local units = require("units")

local actions = {}

local walking_speed = 6 -- Cells a second.

---@param unit Unit
---@param from Cell
---@param to Cell
local function face(unit, from, to)
  local across = board.center(to) - board.center(from)
  if across ~= 0 then unit.sprite.flip_x = across < 0 end
end

---@param unit Unit
---@param goal Cell
local function walk(unit, goal)
  local path = units.path(unit, goal)
  local cells = board.cells(path)
  local steps = unit.sprite:on("waypoint", function(event)
    local here, ahead = cells[event.index], cells[event.index + 1] or goal
    face(unit, here, ahead)
    units.lift(unit, ((board.terrain(here).height or 0) + (board.terrain(ahead).height or 0)) // 2)
    effects.burst("dust", here)
    audio.play("step")
  end)
  unit.sprite:play(unit.kind.name .. " walks")
  gw.wait(unit.sprite:follow_path(path, { speed = walking_speed }))
  unit.sprite:play(unit.kind.name .. " stands")
  steps:cancel()
  unit.cell = goal
end

---@param unit Unit
local function fall(unit)
  units.retire(unit)
  audio.play("fall")
  local dissolve = gw.shader("dissolve", { amount = 0, size = 4 })
  unit.sprite.shader = dissolve
  gw.wait(gw.tween(dissolve, { amount = 1 }, { duration = 0.4 }))
  effects.burst("smoke", unit.cell)
  unit.sprite:remove()
end

---Heals or hurts a unit.
---@param unit Unit
---@param change integer
function actions.change_health(unit, change)
  unit.health = unit.health + change
  gw.tween(unit.bar, { value = unit.health }, { duration = 0.25 })
  effects.number(unit.cell, change)
  effects.burst(change > 0 and "glitter" or "sparks", unit.cell)
  audio.play(change > 0 and "heal" or "hit")
  if change < 0 then
    unit.sprite:flash()
    unit.sprite:jiggle_once { intensity = { 4, 1 }, speed = 50, duration = 0.3 }
    gw.view:shake { intensity = -change, duration = 0.2 }
  end
  gw.wait(0.35)
  if unit.health == 0 then fall(unit) end
end

---@param unit Unit
---@param target Unit
---@param change integer
local function strike(unit, target, change)
  face(unit, unit.cell, target.cell)
  unit.sprite:play(unit.kind.name .. " strikes")
  gw.wait(0.24)
  if unit.kind.missile then
    audio.play("shoot")
    effects.shoot(unit.kind.missile, unit.cell, target.cell)
  end
  actions.change_health(target, change)
end

---@param plan Plan
function actions.carry_out(plan)
  local unit, target = plan.unit, plan.target
  if plan.cell ~= unit.cell then walk(unit, plan.cell) end
  if target then strike(unit, target, plan.change) end
  if target and plan.counter > 0 then strike(target, unit, -plan.counter) end
  if unit.health > 0 then units.set_state(unit, target and "done" or "moved") end
end

return actions

-- The order of play. One task takes the turns, and waits for the player and for each action.
local actions = require("actions")
local audio = require("audio")
local board = require("board")
local camera = require("camera")
local enemy = require("enemy")
local hud = require("hud")
local orders = require("orders")
local plans = require("plans")
local units = require("units")

local battle = {
  turn = 1,
  winner = nil, ---@type Side?
}

---@return Side?
local function find_winner()
  return #units.of("enemy") == 0 and "player" or #units.of("player") == 0 and "enemy" or nil
end

---@param side Side
local function begin_turn(side)
  for _, unit in ipairs(units.all) do
    units.set_state(unit, "ready")
  end
  audio.play(side .. "_turn")
  hud.announce(side == "player" and "Your turn" or "Enemy turn", side)
  for _, unit in ipairs(units.of(side)) do
    local rest = math.min(board.terrain(unit.cell).rest or 0, unit.kind.health - unit.health)
    if rest > 0 then
      camera.show(unit.cell)
      actions.change_health(unit, rest)
    end
  end
end

---@return Unit?
local function next_to_act()
  for _, unit in ipairs(units.of("player")) do
    if unit.state ~= "done" then return unit end
  end
end

---A unit that has moved is done if it has nothing to strike or heal.
local function dismiss_idle_units()
  for _, unit in ipairs(units.of("player")) do
    if unit.state == "moved" and not next(plans.for_targets(unit)) then units.set_state(unit, "done") end
  end
end

local function player_turn()
  begin_turn("player")
  camera.show(assert(next_to_act()).cell)
  local unfinished ---@type Unit?
  while next_to_act() and not find_winner() do
    local plan = orders.await(unfinished)
    if not plan then return end
    actions.carry_out(plan)
    dismiss_idle_units()
    unfinished = plan.unit.health > 0 and plan.unit.state == "moved" and plan.unit or nil
  end
end

local function enemy_turn()
  begin_turn("enemy")
  for _, unit in ipairs(units.of("enemy")) do
    local plan = not find_winner() and enemy.choose(unit, battle.turn)
    if plan then
      camera.show(unit.cell, plan.target and plan.target.cell or plan.cell)
      actions.carry_out(plan)
    end
  end
end

---Starts play on the open board. The task ends with the scene.
function battle.start()
  battle.turn, battle.winner = 0, nil
  orders.reset()
  gw.run(function()
    repeat
      battle.turn = battle.turn + 1
      player_turn()
      if not find_winner() then enemy_turn() end
    until find_winner()
    battle.winner = find_winner()
  end, { owner = gw.scene })
end

return battle

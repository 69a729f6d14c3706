-- A player who has only a mouse. It looks at the game to decide, and acts through injected input alone.
local battle = require("battle")
local board = require("board")
local enemy = require("enemy")
local menus = require("menus")
local minimap = require("minimap")
local orders = require("orders")
local screens = require("screens")
local units = require("units")

local mouse = {}

function mouse.wait_until(is_done)
  for _ = 1, 3600 do
    if is_done() then return end
    gw.step()
  end
  error("waited a minute in vain", 2)
end

function mouse.point(x, y)
  gw.input.set_pointer(x, y)
  gw.step()
end

function mouse.click(x, y, button)
  mouse.point(x, y)
  gw.input.press(button or "mouse_left")
  gw.step()
  gw.input.release(button or "mouse_left")
  gw.step(2)
end

--- Clicks the open menu's item with this text.
function mouse.choose(text)
  gw.step(20)
  for _, widget in ipairs(menus.current:children()) do
    if widget.kind ~= "panel" and widget.text == text then
      local x, y, width, height = widget:rect()
      return mouse.click(x + width / 2, y + height / 2)
    end
  end
  error("the menu has no " .. text, 2)
end

function mouse.pause() mouse.click(925, 25) end
function mouse.end_turn() mouse.click(850, 400) end

--- Waits until the game wants an order, or is over.
function mouse.wait_for_turn()
  mouse.wait_until(function()
    return screens.current == "battle" and orders.is_listening or screens.current == "won" or screens.current == "lost"
  end)
end

function mouse.start(text)
  mouse.choose(text)
  mouse.wait_for_turn()
end

--- Where a cell is on the screen, after a click on the minimap has brought it to the middle.
function mouse.look_at(cell)
  mouse.click(minimap.view:world_to_screen(board.center(cell)))
  return gw.view:world_to_screen(board.center(cell))
end

function mouse.point_at(cell) mouse.point(mouse.look_at(cell)) end
function mouse.click_on(cell) mouse.click(mouse.look_at(cell)) end

--- Plays a turn as the computer would.
function mouse.play_turn()
  local turn = battle.turn
  for _, unit in ipairs(units.of("player")) do
    local plan = screens.current == "battle" and battle.turn == turn and enemy.choose(unit, math.huge)
    if plan then
      mouse.click_on(unit.cell)
      mouse.click_on(plan.target and plan.target.cell or plan.cell)
      mouse.wait_for_turn()
    end
  end
  if screens.current == "battle" and battle.turn == turn then mouse.end_turn() end
  mouse.wait_for_turn()
end

--- Takes turns until the battle is over, and gives the screen that follows.
function mouse.finish(take_turn)
  for _ = 1, 40 do
    take_turn()
    if screens.current ~= "battle" then return screens.current end
  end
  error("the battle does not end", 2)
end

return mouse

-- Hexhold: drive the restless dead from two islands, a turn at a time.
-- Edit a script or an image while the game runs: each save shows at once.
local battle = require("battle")
local board = require("board")
local camera = require("camera")
local hud = require("hud")
local minimap = require("minimap")
local orders = require("orders")
local screens = require("screens")

function gw.load()
  screens.title()
end

function gw.update(dt)
  if screens.current ~= "battle" then return end

  camera.update(dt)
  orders.update()
  minimap.update()
  hud.show_battle(board.level.name, battle.turn, orders.is_listening)
  if battle.winner then
    screens.finish(battle.winner)
  elseif gw.input.pressed("pause") then
    screens.pause()
  end
end

function gw.reloaded(path)
  if path == "levels.lua" then board.paint() end
end

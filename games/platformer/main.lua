-- Foxfire: run from one morning to the next, and light four beacons.
-- Edit a script, or a map in Tiled, while the game runs: each save shows at once.
require("things")
local hero = require("hero")
local hud = require("hud")
local level = require("level")
local screens = require("screens")

function gw.load()
  screens.title()
  gw.view:fade_in { duration = 0.5 }
end

function gw.update(dt)
  if gw.input.pressed("pause") then screens.toggle_pause() end
  if screens.current ~= "playing" then return end

  hero.update(dt)
  hud.show(hero.hearts, level.embers_found, level.embers)
  if hero.hearts == 0 then
    screens.lose()
  elseif level.is_won then
    screens.finish_level()
  end
end

function gw.reloaded()
  hero.retune()
end

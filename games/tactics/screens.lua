-- The title, the pause menu and the endings, and what leads from one to the next.
local art = require("art")
local audio = require("audio")
local battle = require("battle")
local board = require("board")
local camera = require("camera")
local effects = require("effects")
local hud = require("hud")
local levels = require("levels")
local menus = require("menus")
local orders = require("orders")
local units = require("units")

local screens = {
  current = "title", ---@type "title"|"battle"|"paused"|"won"|"lost"|"changing"
}

local level_number = 1

---Fades out, calls `open`, and fades in.
---@param open fun()
local function change_to(open)
  if screens.current == "changing" then return end
  screens.current, gw.paused = "changing", true
  gw.run(function()
    gw.wait(menus.view:fade_out { duration = 0.3, color = art.ink })
    gw.paused, orders.is_listening = false, false
    menus.close()
    hud.close()
    open()
    menus.view:fade_in { duration = 0.5 }
  end, { unscaled = true })
end

---@param level Level
local function set_stage(level)
  board.open(level)
  effects.open()
  audio.play_music(level.season)
end

---@param number integer
local function play(number)
  change_to(function()
    screens.current, level_number = "battle", number
    set_stage(levels[number])
    units.deploy()
    camera.reset(board.cell(table.unpack(board.level.focus)))
    hud.open(screens.pause, orders.end_turn)
    battle.start()
  end)
end

local function restart() play(level_number) end
local function leave() change_to(screens.title) end

function screens.title()
  screens.current = "title"
  set_stage(levels[1])
  camera.tour()
  local column = {
    gw.ui.panel { image = gw.image("images/logo.png"), size = { 588, 144 } },
    menus.note("The dead are up. Send them back to bed."),
    gw.ui.panel { size = { 1, 110 }, filled = false }, -- A gap.
  }
  for number, level in ipairs(levels) do
    table.insert(column, menus.button(("%d. %s"):format(number, level.name), function() play(number) end))
  end
  table.insert(column, menus.button("Quit", function() gw.quit() end))
  menus.open(column, false)
end

local function resume()
  if screens.current ~= "paused" then return end
  screens.current, gw.paused = "battle", false
  menus.close()
end

function screens.pause()
  if screens.current ~= "battle" then return end
  screens.current, gw.paused = "paused", true
  hud.show_forecast(nil)
  local music = gw.audio.bus("music")
  menus.open({
    menus.heading("Paused"),
    menus.button("Resume", resume),
    menus.button("Restart battle", restart),
    menus.button("Back to title", leave),
    gw.ui.check_box {
      text = "Music",
      checked = not music.muted,
      on_change = function(event) music.muted = not event.checked end,
    },
    menus.note("Wheel: zoom\nRight click: let go of a unit\nPoint at a foe: see its reach"),
  }, true):on("cancel", resume)
end

local function win()
  screens.current = "won"
  audio.play("victory")
  local has_more = levels[level_number + 1] ~= nil
  local column = {
    menus.heading("Victory!"),
    menus.note(has_more and "The island is safe." or "The dead sleep again, for good."),
    menus.note(("Turns: %d · Still standing: %d"):format(battle.turn, #units.all)),
    menus.button("Back to title", leave),
  }
  if has_more then table.insert(column, #column, menus.button("Next battle", function() play(level_number + 1) end)) end
  menus.open(column, true)
  effects.celebrate(menus.view)
end

local function lose()
  screens.current = "lost"
  audio.play("defeat")
  menus.open({
    menus.heading("Defeat", art.side_colors.enemy),
    menus.note("Your company has fallen."),
    menus.button("Try again", restart),
    menus.button("Back to title", leave),
  }, true)
end

---@param winner Side
function screens.finish(winner)
  audio.play_music(nil)
  if winner == "player" then
    win()
  else
    lose()
  end
end

return screens

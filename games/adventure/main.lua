-- The Stolen Star: a small adventure. Edit any file while it runs, and the game changes.
--
--   maps/         each area's tiles (GSCN) and sprites (GSPR), which name the behaviours that they carry
--   behaviours/   what sprites do: the hero, creatures, doors and puzzles
--   story.lua     what everyone says, and what comes of it
--   progress.lua  what the player has and has done
--   screens.lua   the title, the pause menu and the two endings
local cutscene = require("cutscene")
local hud = require("hud")
local progress = require("progress")
local screens = require("screens")

gw.ui.theme = {
  panel_frame = { frame = gw.sheet("ui"):frame(0, 0, "panel"), slices = 6 },
  padding = 6,
  corner_radius = 0,
  text_color = "#f8ecd0",
  focus_color = "#ffe87a",
  accent_color = "#f8c83f",
  accent_text_color = "#2e2240",
}
gw.ui.bind("up", { "up", "w", "pad_up", "left_stick_up" })
gw.ui.bind("down", { "down", "s", "pad_down", "left_stick_down" })
gw.ui.bind("accept", { "space", "enter", "pad_south", "pad_west" })
gw.ui.bind("cancel", { "escape", "pad_east", "pad_start" })

function gw.load()
  cutscene.play(screens.title)
end

function gw.update(dt)
  hud.update()
  if cutscene.playing then return end
  progress.seconds = progress.seconds + dt
  if gw.input.pressed("pause") then cutscene.play(screens.pause) end
end

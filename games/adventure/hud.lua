-- The hearts and the next goal. They are drawn on the view, so they outlast a change of area.
local progress = require("progress")

local hud = {}

local ui = gw.sheet("ui")
local empty, full = ui:frame(0, 0, "hearts"), ui:frame(1, 0, "hearts")

local group = gw.view:add_group()
local hearts = {} ---@type gw.Image[]
local goal = group:add(gw.view:add_text {
  position = { 128, 4 }, size = { 250, 12 }, align_x = "right", color = "#fffbd6", outline = { color = "#2e2240" },
})

function hud.update()
  group.visible = gw.sprites.find("hero") ~= nil and not progress.done.lighthouse
  goal.text = progress.goal()
  for index = 1, math.max(#hearts, progress.max_hearts) do
    hearts[index] = hearts[index] or group:add(gw.view:add_image { frame = full, position = { index * 10 - 4, 5 } })
    hearts[index].visible = index <= progress.max_hearts
    hearts[index].frame = index <= progress.hearts and full or empty
  end
end

return hud

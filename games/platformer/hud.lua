-- The hearts, the count of embers, and a caption. They are drawn on the view, so they outlast a change of scene.
local framing = require("framing")

local hud = {}

local icons = gw.new_sheet { image = "images/icons.png", tile = { 12, 12 } }
local full_heart, empty_heart, ember = icons:frame(0, 0), icons:frame(1, 0), icons:frame(2, 0)

local panel = gw.view:add_group { position = { 6, 5 } }
local hearts = {} ---@type gw.Image[]
for index = 1, 3 do
  hearts[index] = gw.view:add_image { frame = full_heart }
  panel:add(hearts[index], { offset = { (index - 1) * 12, 0 } })
end
panel:add(gw.view:add_image { frame = ember }, { offset = { 44, -1 } })
local count = gw.view:add_text { color = "#fff3a8", outline = { color = "#241a33" } }
panel:add(count, { offset = { 58, 0 } })

local caption = gw.view:add_text {
  position = { 0, 192 },
  align_x = "center",
  color = "#fffdf0",
  outline = { color = "#241a33" },
}
framing.span(caption, 14)

---@param hearts_left integer
---@param found integer
---@param embers integer
function hud.show(hearts_left, found, embers)
  panel.visible = true
  count.text = found .. " / " .. embers
  for index, heart in ipairs(hearts) do
    heart.frame = index <= hearts_left and full_heart or empty_heart
  end
end

function hud.hide()
  panel.visible, caption.visible = false, false
end

---Shows a line until a moment after the last call.
---@param text string
function hud.say(text)
  caption.text, caption.visible = text, true
  gw.after(1, function() caption.visible = false end, { name = "caption" }) -- the name replaces an older timer
end

return hud

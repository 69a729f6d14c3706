-- The star count and the win message. They are drawn on the view, so they outlast a change of scene.
local hud = {}

local panel, cream, gold = "#1c2848d0", "#f8ecd0", "#ffe87a"
local width = gw.screen_size()

---@param text string
---@param y number
---@param font_size number
---@param color string
local function centered(text, y, font_size, color)
  local line = gw.view:add_text { text = text, font_size = font_size, color = color, z = 1 }
  line:set_position((width - line:size()) // 2, y)
  return line
end

gw.view:add_rect { position = { 6, 6 }, size = { 92, 19 }, color = panel }
gw.view:add_image { frame = gw.sheet("sprites"):frame(0, 0, "icon"), position = { 10, 9 }, size = { 13, 13 }, z = 1 }
local count = gw.view:add_text { text = "", position = { 27, 9 }, font_size = 11, color = cream, z = 1 }

local win_message = {
  gw.view:add_rect { position = { 0, 52 }, size = { width, 52 }, color = panel },
  centered("You found every star!", 59, 18, gold),
  centered("Press Space to play again", 84, 11, cream),
}

---@param found integer
---@param total integer
function hud.show(found, total)
  count.text = ("%d of %d stars"):format(found, total)
  for _, drawing in ipairs(win_message) do
    drawing.visible = found == total
  end
end

return hud

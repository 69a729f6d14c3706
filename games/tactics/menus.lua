-- How widgets look, and the one menu that is open.
local art = require("art")
local audio = require("audio")

local menus = {
  current = nil, ---@type gw.ui.StackPanel?
  -- In front of the board and the minimap, so that dimming or fading it covers both.
  view = gw.add_view { z = 2, layers = {} },
}

gw.ui.theme = {
  font_size = 16,
  padding = 10,
  spacing = 8,
  corner_radius = 0,
  text_color = "#fffaf0",
  muted_color = "#8f95c4",
  focus_color = art.gold,
  panel_frame = { frame = art.skins:frame(0, 0), slices = 4, slice_scale = 2 },
  button_frame = { frame = art.skins:frame(1, 0), slices = 4, slice_scale = 2 },
  hover_frame = { frame = art.skins:frame(2, 0), slices = 4, slice_scale = 2 },
}

function menus.close()
  if menus.current then menus.current:remove() end
  menus.current, menus.view.background = nil, nil
end

---@param text string
---@param color? string
---@return gw.ui.Label
function menus.heading(text, color)
  return gw.ui.label { text = text, color = color or art.gold, font_size = 32, align_x = "center" }
end

---@param text string
---@return gw.ui.Label
function menus.note(text)
  return gw.ui.label { text = text, align_x = "center", outline = { color = art.ink } }
end

---@param text string
---@param action fun()
---@return gw.ui.Button
function menus.button(text, action)
  return gw.ui.button {
    text = text,
    size = { 260, 0 },
    on_click = function()
      audio.play("click")
      action()
    end,
  }
end

---Shows a column of widgets in the middle of the screen, in place of any other.
---@param children gw.ui.Widget[]
---@param filled boolean Whether it has a panel behind it, and dims the game.
---@return gw.ui.StackPanel
function menus.open(children, filled)
  menus.close()
  menus.current = gw.ui.stack_panel {
    surface = menus.view, children = children, filled = filled, modal = true,
    anchor = "center", align = "center", padding = 24, opacity = 0, offset = { 0, 16 },
  }
  menus.view.background = filled and "#221c3570" or nil
  local risen = { opacity = 1, y = menus.current.y - 16 }
  gw.tween(menus.current, risen, { duration = 0.25, easing = "out_cubic", unscaled = true })
  return menus.current
end

return menus

-- A second view of the same scene, which shows only the board's chart. Press on it to go there.
local art = require("art")
local board = require("board")
local units = require("units")

local minimap = {
  view = nil, ---@type gw.View?
}

local outline ---@type gw.Rect
local pad ---@type gw.ui.Panel Clear, and there to take the pointer.
local is_held = false

---@param event gw.ui.WidgetEvent
local function jump(event)
  gw.view.camera:center_on(event.view:screen_to_world(event.x, event.y))
end

---Fills a rectangle of the screen.
---@param x number
---@param y number
---@param width number
---@param height number
function minimap.open(x, y, width, height)
  local left, top, map_width, map_height = board.chart:bounds()
  local view = gw.add_view { rect = { x, y, width, height }, z = 1, layers = { board.chart }, background = "#24578c" }
  view.zoom = math.min(width / map_width, height / map_height) * 0.94
  view.camera:center_on(left + map_width / 2, top + map_height / 2)
  outline = view:add_rect { filled = false, color = "#fffaf0", stroke_width = 2, stroke_align = "inside" }

  is_held = false
  pad = gw.ui.panel {
    surface = view,
    size = { width, height },
    filled = false,
    pointer_input = true,
    on_pointer_down = function(event)
      is_held = true
      jump(event)
    end,
    on_pointer_move = function(event)
      if is_held then jump(event) end
    end,
    on_pointer_up = function() is_held = false end,
  }

  for _, unit in ipairs(units.all) do
    local color = art.side_colors[unit.kind.side]
    local dot = board.chart:add_ellipse { size = { 30, 30 }, color = color, border_color = art.ink, stroke_width = 7 }
    dot:follow(unit.sprite, { pixel_offset = { 0, 15 } })
    unit.sprite:on("removed", function() dot:remove() end)
  end
  minimap.view = view
end

function minimap.close()
  if minimap.view then minimap.view:remove() end
  minimap.view = nil
end

---@return boolean
function minimap.has_pointer()
  return pad.hovered or is_held
end

---Fits the outline to what the main view sees.
function minimap.update()
  local view = assert(minimap.view)
  local x, y = view:world_to_screen(gw.view.camera:position())
  local left, top = view:rect()
  local width, height = gw.screen_size()
  outline:set_position(x - left, y - top)
  outline:set_size(width * view.zoom / gw.view.zoom, height * view.zoom / gw.view.zoom)
end

return minimap

-- Fits the view to a frame that follows the window. A wide window shows more of the level, and a tall one has bars.
local framing = {}

local height = 216 -- The backdrops are no taller.
local widest = 384
local spanning = {} ---@type table<gw.Drawing, number> The height of each.

local function fit()
  local frame_width, frame_height = gw.screen_size()
  local width = math.min(frame_width, widest)
  gw.view:set_rect((frame_width - width) // 2, (frame_height - height) // 2, width, height)
  for drawing, own_height in pairs(spanning) do
    if drawing.valid then drawing:set_size(width, own_height) else spanning[drawing] = nil end
  end
end

---Lets the view grow to the width of a newly opened map.
---@param layer gw.Layer
function framing.start(layer)
  local _, _, map_width = layer:bounds()
  widest = math.min(map_width, 512) -- Any wider, and the sky would show a second sun.
  fit()
end

---Keeps a drawing as wide as the view.
---@generic T: gw.Drawing
---@param drawing T
---@param own_height? number Default: the view's.
---@return T
function framing.span(drawing, own_height)
  spanning[drawing] = own_height or height
  fit()
  return drawing
end

gw.on("resize", fit)

return framing

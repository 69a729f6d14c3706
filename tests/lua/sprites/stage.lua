-- A layer whose cells are one pixel, so that a sprite's position is its top-left in pixels.
local stage = {}

function stage.layer(options)
  options = options or {}
  options.size, options.tile = { 128, 128 }, { 1, 1 }
  return gw.scene:add_layer(options)
end

-- A picture of 16 x 16 px: red on the left, and on the right, green above blue.
function stage.knight(layer, x, y, options)
  options = options or {}
  options.frame = options.frame or gw.sheet("level/knight.json"):frame(0, 0)
  options.position, options.align_x, options.align_y = { x, y }, "left", "top"
  return layer:spawn(options)
end

function stage.square(layer, color, side, options)
  options.frame = gw.solid(color, side, side)
  return stage.knight(layer, 32, 32, options)
end

local LETTERS = { ["0 0 0"] = ".", ["255 0 0"] = "r", ["0 255 0"] = "g", ["0 0 255"] = "b", ["255 255 255"] = "w" }

-- A letter for the colour at each x, y.
function stage.colors(...)
  local points, letters = { ... }, ""
  for index = 1, #points, 2 do
    letters = letters .. (LETTERS[("%d %d %d"):format(gw.pixel(points[index], points[index + 1]))] or "?")
  end
  return letters
end

-- The colours just inside the corners of a rectangle, in reading order, after checking that nothing is just outside.
function stage.corners(x, y, w, h)
  local right, bottom = x + w - 1, y + h - 1
  gw.expect(stage.colors(x - 1, y, x, y - 1, right + 1, bottom, right, bottom + 1), "....")
  return stage.colors(x, y, right, y, x, bottom, right, bottom)
end

return stage

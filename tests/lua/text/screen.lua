--- Reads the frame in tests.
local screen = {}

--- Every pixel as 0xRRGGBB, row by row.
---@return integer[]
function screen.capture()
  local width, height = gw.screen_size()
  local pixels = {}
  for index = 0, width * height - 1 do
    local r, g, b = gw.pixel(index % width, index // width)
    pixels[index + 1] = r << 16 | g << 8 | b
  end
  return pixels
end

--- The frame with one more text on the view.
---@param options gw.TextOptions
---@return integer[]
function screen.with(options)
  local text = gw.view:add_text(options)
  local pixels = screen.capture()
  text:remove()
  return pixels
end

--- The least rectangle, as { x, y, w, h }, that holds a colour, or else all that is not black.
---@param pixels integer[]
---@param wanted? integer
---@return integer[]?
function screen.ink(pixels, wanted)
  local width = gw.screen_size()
  local left, top, right, bottom = math.huge, math.huge, -1, -1
  for index, color in ipairs(pixels) do
    if color == wanted or (not wanted and color ~= 0) then
      local x, y = (index - 1) % width, (index - 1) // width
      left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
    end
  end
  return right >= 0 and { left, top, right - left + 1, bottom - top + 1 } or nil
end

--- The colours that occur, in order.
---@param pixels integer[]
---@return integer[]
function screen.colors(pixels)
  local seen, colors = {}, {}
  for _, color in ipairs(pixels) do seen[color] = true end
  for color in pairs(seen) do colors[#colors + 1] = color end
  table.sort(colors)
  return colors
end

--- Whether two frames are alike.
---@param a integer[]
---@param b integer[]
---@return boolean
function screen.same(a, b) return table.concat(a, " ") == table.concat(b, " ") end

--- Zooms the view to 3, and expects each pixel to become nine.
function screen.expect_exact_zoom()
  local view, width = gw.view, gw.screen_size()
  view.camera:set_position(0, 0)
  local small = screen.capture()
  view.zoom = 3
  view.camera:set_position(0, 0)
  for index, color in ipairs(screen.capture()) do
    gw.expect(color, small[(index - 1) // width // 3 * width + (index - 1) % width // 3 + 1])
  end
end

return screen

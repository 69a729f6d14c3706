--- Reads the frame in tests.
local screen = {}

--- Expects a pixel to have a colour, within 1 a channel.
---@param x integer
---@param y integer
---@param color string "#rrggbb"
function screen.expect(x, y, color)
  local value = tonumber(color:sub(2), 16)
  local ok, message = pcall(gw.expect, { gw.pixel(x, y) }, { value >> 16, value >> 8 & 255, value & 255 }, 1)
  if not ok then error(("pixel (%d, %d): %s"):format(x, y, message), 2) end
end

--- Which pixel of ramp.png is shown here: its (x, y) has the colour (8x, 8y, 100).
---@param x integer
---@param y integer
---@return integer[]?
function screen.source(x, y)
  local r, g, b = gw.pixel(x, y)
  return b == 100 and { r // 8, g // 8 } or nil
end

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

--- The least rectangle that holds all that is not black, as { x, y, w, h }.
---@return integer[]?
function screen.ink()
  local width = gw.screen_size()
  local left, top, right, bottom = math.huge, math.huge, -1, -1
  for index, color in ipairs(screen.capture()) do
    if color ~= 0 then
      local x, y = (index - 1) % width, (index - 1) // width
      left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
    end
  end
  return right >= 0 and { left, top, right - left + 1, bottom - top + 1 } or nil
end

return screen

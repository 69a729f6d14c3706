-- What this suite's tests start from.
local stage = {}

--- A layer under a camera that goes anywhere.
function stage.layer(options)
  options = options or {}
  options.size, options.tile = options.size or { 40, 40 }, { 8, 8 }
  gw.view.camera:set_bounds()
  return gw.scene:add_layer(options)
end

--- The strength of a light or a hole at a share of its radius.
function stage.falloff(inner, midpoint, strength)
  return function(distance)
    if distance >= 1 then return 0 end
    if distance <= inner then return 1 end
    if distance <= midpoint then return 1 + (strength - 1) * (distance - inner) / (midpoint - inner) end
    return strength * (1 - distance) / (1 - midpoint)
  end
end

stage.LIGHT, stage.HOLE = stage.falloff(0.06, 0.55, 0.35), stage.falloff(0.2, 0.62, 0.45)

--- How far the centre of a pixel is from a point.
function stage.distance(column, row, x, y)
  return math.sqrt((column + 0.5 - x) ^ 2 + (row + 0.5 - y) ^ 2)
end

--- Expects the red of pixels all over the frame to be within 2 of what `level(column, row)` rounds to.
function stage.expect_levels(level)
  for index = 0, 199 do
    -- Every other one is near the middle, where the small lights are.
    local column, row = index * 37 % 160, index * 53 % 120
    if index % 2 == 0 then column, row = 72 + index % 17, 52 + index // 13 end
    local actual, expected = gw.pixel(column, row), level(column, row)
    if math.abs(actual - expected) > 2.5 then
      error(("pixel (%d, %d) is %d, not %.1f"):format(column, row, actual, expected), 2)
    end
  end
end

--- `color` is { r, g, b } or one level of grey.
function stage.expect_pixel(x, y, color)
  local channels = type(color) == "table" and color or { color, color, color }
  local ok, message = pcall(gw.expect, { gw.pixel(x, y) }, channels, 2)
  if not ok then error(("pixel (%d, %d): %s"):format(x, y, message), 2) end
end

return stage

--- Reads the frame in tests.
local screen = {}

--- Expects a pixel to have a colour, within 3 a channel.
function screen.expect(x, y, r, g, b)
  local ok, message = pcall(gw.expect, { gw.pixel(x, y) }, { r, g, b }, 3)
  if not ok then error(("pixel (%d, %d): %s"):format(x, y, message), 2) end
end

--- Expects effects/turn.wgsl on `target` to turn each pixel's channels round, and to change nothing else.
function screen.expect_turned(target)
  local before, is_coloured = {}, false
  for at = 0, 64 * 64 - 1 do before[at] = { gw.pixel(at % 64, at // 64) } end
  target.shader = gw.shader("effects/turn.wgsl")
  for at = 0, 64 * 64 - 1 do
    local r, g, b = table.unpack(before[at])
    is_coloured = is_coloured or r ~= g
    screen.expect(at % 64, at // 64, g, b, r)
  end
  target.shader = nil
  assert(is_coloured, "nothing shows")
end

--- A sprite of ramp.png, whose (x, y) has the colour (8x, 8y, 100), at (16, 16).
function screen.ramp(options)
  local layer = gw.scene:add_layer{ size = { 2, 2 }, tile = { 32, 32 } }
  local sprite = gw.sprites.create(layer, gw.image("ramp.png"))
  sprite:set_position(0.5, 0.5)
  sprite.visible = true
  for key, value in pairs(options or {}) do sprite[key] = value end
  return sprite
end

return screen

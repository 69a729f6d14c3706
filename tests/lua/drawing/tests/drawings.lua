local screen = require("screen")

local view = gw.view
local layer = gw.scene:add_layer{ size = { 20, 20 }, tile = { 8, 8 } }

gw.test("a layer's drawing follows the camera, and a view's does not", function()
  view.zoom = 2
  view.camera:set_position(5, 5)
  local on_layer = layer:add_rect{ position = { 10, 10 }, size = { 4, 3 }, z = 99 }
  gw.expect(screen.ink(), { 10, 10, 8, 6 })
  view:add_rect{ position = { 10, 10 }, size = { 4, 3 }, color = "#ff0000", z = -99 }
  screen.expect(10, 10, "#ff0000")
  on_layer:remove()
  gw.expect(screen.ink(), { 10, 10, 4, 3 })
end)

gw.test("rectangles are filled, stroked and rounded", function()
  local rect = view:add_rect{ position = { 10, 10 }, size = { 20, 20 }, color = "#ff0000", filled = false }
  rect.stroke_width = 2
  for align, grown in pairs{ inside = 0, center = 1, outside = 2 } do
    rect.stroke_align = align
    gw.expect(screen.ink(), { 10 - grown, 10 - grown, 20 + 2 * grown, 20 + 2 * grown })
    screen.expect(11 - grown, 20, "#ff0000")
    screen.expect(12 - grown, 20, "#000000")
  end
  rect.filled, rect.border_color, rect.stroke_align, rect.opacity = true, "#0000ff", "inside", 0.5
  for _, radius in ipairs{ 0, 8 } do
    rect.corner_radius = radius
    screen.expect(20, 20, "#800000")
    screen.expect(10, 20, "#000080")
    screen.expect(10, 10, radius == 0 and "#000080" or "#000000")
  end
end)

gw.test("an image fits its box by its scale mode, and turns about its anchor", function()
  local frame = gw.new_sheet{ image = "ramp.png", tile = { 8, 4 } }:frame(0, 0)
  local image = view:add_image{ frame = frame, position = { 20, 20 } }
  gw.expect(screen.ink(), { 20, 20, 8, 4 })
  image:set_anchor(0, 0)
  image.rotation = 90
  gw.expect(screen.ink(), { 16, 20, 4, 8 })
  image.rotation = 0
  image:set_size(20, 20)
  for mode, ink in pairs{
    stretch = { 20, 20, 20, 20 }, fit = { 20, 25, 20, 10 }, fill = { 20, 20, 20, 20 }, center = { 26, 28, 8, 4 },
    pixel_perfect = { 22, 26, 16, 8 },
  } do
    image.scale_mode = mode
    gw.expect({ screen.ink(), screen.source(ink[1], ink[2]) }, { ink, { mode == "fill" and 2 or 0, 0 } })
  end
end)

gw.test("text takes the room it needs, and is redrawn when it changes", function()
  local text = view:add_text{ text = "H", position = { 4, 4 }, color = "#ff0000" }
  local width, height = text:size()
  local one = screen.ink()
  assert(one[1] >= 4 and one[2] >= 4 and one[1] + one[3] <= 4 + width and one[2] + one[4] <= 4 + height)
  for _, color in ipairs(screen.capture()) do gw.expect(color & 0xffff, 0) end
  text.text = "HH\nH"
  gw.expect({ text:size() }, { 2 * width, 2 * height }, 2)
  gw.expect(screen.ink(), { one[1], one[2], one[3] + width, one[4] + height }, 2)
  text.text, text.font_size = "H", 32
  gw.expect(screen.ink()[4], 2 * one[4], 2)
  text.text = ""
  gw.expect(screen.ink(), nil)
end)

gw.test("text aligns and wraps in a box, and is sharp under zoom", function()
  local text = layer:add_text{ text = "H", size = { 64, 48 }, align_x = "center", align_y = "middle" }
  local x, y, w, h = table.unpack(screen.ink())
  gw.expect({ x + w / 2, y + h / 2 }, { 32, 24 }, 1.5)
  text.text = "HHHH HHHH"
  assert(screen.ink()[4] > 2 * h)
  text:remove()
  local large = view:add_text{ text = "H", font_size = 32 }
  local unzoomed = screen.ink()
  large:remove()
  layer:add_text{ text = "H", font_size = 8 }
  view.zoom = 4
  gw.expect(screen.ink(), unzoomed, 1)
end)

gw.test("a lifetime of 0 shows a drawing for one frame, even while paused", function()
  gw.paused = true
  function gw.update() layer:add_rect{ position = { gw.tick * 4, 0 }, size = { 2, 2 }, lifetime = 0 } end
  for tick = 1, 3 do
    gw.step()
    gw.expect(screen.ink(), { tick * 4, 0, 2, 2 })
  end
end)

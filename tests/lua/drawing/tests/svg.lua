local fails, screen = require("fails"), require("screen")

local view = gw.view
local layer = gw.scene:add_layer{ size = { 20, 20 }, tile = { 8, 8 } }

gw.test("an SVG has its own size, and is sharp at any zoom", function()
  local svg = layer:add_svg{ path = "art/flag.svg" }
  gw.expect({ { svg:size() }, screen.ink(), svg.path }, { { 8, 4 }, { 0, 0, 8, 4 }, "art/flag.svg" })
  view.zoom = 4
  screen.expect(8, 5, "#ff0000")
  screen.expect(9, 5, "#0000ff")
  view.zoom = 1
  svg:set_size(8e5, 4e5)
  svg:set_position(30 - 2.25e5, -1000)
  screen.expect(29, 5, "#ff0000")
  screen.expect(30, 5, "#0000ff")
  svg:set_size(0.1, 0.1)
  svg:set_position(3, 3)
  gw.expect(screen.ink(), { 3, 3, 1, 1 })
end)

gw.test("an SVG is fitted, turned and tinted as an image is", function()
  local svg = view:add_svg{ resource = "art/flag.svg", position = { 10, 10 }, size = { 16, 16 }, scale_mode = "fit" }
  gw.expect(screen.ink(), { 10, 14, 16, 8 })
  svg.rotation, svg.tint = 90, "#808080"
  gw.expect(screen.ink(), { 14, 10, 8, 16 })
  screen.expect(18, 11, "#800000")
end)

gw.test("an SVG shows the game's images, and text in the built-in font", function()
  view:add_svg{ path = "art/label.svg" }
  gw.expect(screen.source(43, 2), { 3, 2 })
  local white = 0
  for _, color in ipairs(screen.capture()) do white = white + (color == 0xffffff and 1 or 0) end
  assert(white > 40)
end)

gw.test("a file that is missing or is no SVG is refused", function()
  local svg = view:add_svg{ path = "art/flag.svg" }
  fails("art/flg.svg", function() svg.path = "art/flg.svg" end)
  fails("ramp.png: expected an SVG", function() view:add_svg{ path = "ramp.png" } end)
  fails("option 'path'", function() view:add_svg{} end)
  gw.expect(screen.ink(), { 0, 0, 8, 4 })
end)

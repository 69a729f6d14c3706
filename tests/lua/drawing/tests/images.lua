local fails, screen = require("fails"), require("screen")

local view = gw.view
local layer = gw.scene:add_layer{ size = { 20, 20 }, tile = { 8, 8 } }
local frame = gw.new_sheet{ image = "ramp.png", tile = { 8, 8 } }:frame(1, 0)

--- The frame's columns that a row of the screen shows.
local function columns(y, from, to)
  local digits = ""
  for x = from, to do digits = digits .. screen.source(x, y)[1] - 8 end
  return digits
end

gw.test("a source rectangle picks part of the frame, and gives the size", function()
  local image = view:add_image{ frame = frame, source = { 2, 1, 4, 3 } }
  gw.expect({ screen.ink(), screen.source(0, 0), { image:source() } }, { { 0, 0, 4, 3 }, { 10, 1 }, { 2, 1, 4, 3 } })
  fails("inside the frame of 8 x 8", function() image:set_source(6, 0, 4, 4) end)
  image.frame = gw.solid("#ffffff", 2, 2)
  gw.expect(screen.ink(), nil)
  image:set_source()
  gw.expect(screen.ink(), { 0, 0, 2, 2 })
  image.frame = gw.solid("#ffffff", 1000, 1000)
  image:set_source(990, 990, 5, 6)
  gw.expect(screen.ink(), { 0, 0, 5, 6 })
end)

gw.test("a nine-slice keeps its corners, and stretches or tiles the rest", function()
  local slices = { left = 2, top = 1, right = 3, bottom = 1 }
  local image = view:add_image{ frame = frame, size = { 14, 20 }, slices = slices }
  gw.expect({ columns(0, 0, 13), columns(9, 0, 13) }, { "01222333444567", "01222333444567" })
  gw.expect({ screen.source(0, 0)[2], screen.source(0, 1)[2], screen.source(0, 19)[2] }, { 0, 1, 7 })
  image.slice_edges = "tile"
  gw.expect({ columns(0, 0, 13), columns(9, 0, 13) }, { "01234234234567", "01222333444567" })
  image.slice_edges, image.slice_center, image.slice_scale = "stretch", "tile", 2
  image:set_size(18, 20)
  gw.expect(columns(9, 0, 17), "001122334422556677")
  image.slices, image.slice_scale = 4, 1
  gw.expect(columns(9, 0, 17), "012344444444444567")
  image:set_size(4, 4)
  gw.expect({ screen.ink(), columns(0, 0, 3) }, { { 0, 0, 4, 4 }, "1357" })
  fails("fit in 8 x 8", function() image.slices = { left = 5, right = 4 } end)
  gw.expect(image.slices, { left = 4, top = 4, right = 4, bottom = 4 })
end)

gw.test("a nine-slice has no seam at any zoom, filter or angle", function()
  local image = layer:add_image{ frame = gw.solid("#ffffff", 9, 9), slices = 3, size = { 23, 17 }, opacity = 0.5 }
  for trial = 1, 12 do
    view.zoom = 0.7 + math.random() * 1.3
    image:set_position(3 + math.random(), 3 + math.random())
    image.filter, image.slice_center = trial % 2 == 0 and "linear" or "nearest", trial % 3 == 0 and "tile" or "stretch"
    image.rotation = trial > 8 and math.random(360) or 0
    image.slices = nil
    local unsliced = screen.capture()
    image.slices = 3
    local differing = 0
    for index, color in ipairs(screen.capture()) do differing = differing + (color ~= unsliced[index] and 1 or 0) end
    gw.expect(differing, 0, trial > 8 and 2 or 0)
  end
end)

gw.test("a vast tiled nine-slice is made only where it is seen", function()
  local side = 2 ^ 22
  view:add_image{
    frame = frame, slices = 2, slice_edges = "tile", slice_center = "tile", size = { side, side },
    position = { 12 - side, 12 - side },
  }
  gw.expect({ screen.ink(), columns(3, 0, 11) }, { { 0, 0, 12, 12 }, "452345234567" })
end)

local screen = require("screen")

local layer = gw.scene:add_layer{ size = { 8, 6 }, tile = { 8, 8 } }
local ramp = gw.new_sheet{ image = "ramp.png", tile = { 8, 4 } }:frame(0, 0)

gw.test("a sprite is flipped, scaled and turned about its centre", function()
  local sprite = layer:spawn{ frame = ramp, position = { 2, 2 }, align_y = "top" }
  for _, case in ipairs{ { false, false, 1, 0 }, { true, false, 6, 0 }, { false, true, 1, 3 }, { true, true, 6, 3 } } do
    sprite.flip_x, sprite.flip_y = case[1], case[2]
    gw.expect(screen.source(17, 16), { case[3], case[4] })
  end
  sprite.flip_x, sprite.flip_y, sprite.rotation = false, false, 90
  gw.expect({ screen.ink(), screen.source(21, 14) }, { { 18, 14, 4, 8 }, { 0, 0 } })
  sprite.flip_x = true
  gw.expect(screen.source(21, 14), { 7, 0 })
  sprite.flip_x, sprite.rotation = false, 0
  sprite:set_size(24, 8)
  gw.expect({ screen.ink(), screen.source(31, 23) }, { { 8, 16, 24, 8 }, { 7, 3 } })
  sprite.visible = false
  gw.expect(screen.ink(), nil)
end)

gw.test("a sprite out of view shows where its turn brings it in", function()
  layer:spawn{ frame = ramp, size = { 4, 40 }, center = { -10, 20 }, rotation = 90 }
  gw.expect(screen.ink(), { 0, 18, 10, 4 })
end)

gw.test("tint, opacity and blend modes mix as named", function()
  layer:fill(gw.solid("#804020", 8, 8))
  local sprite = layer:spawn{ frame = gw.solid("#ff80ff", 8, 8), tint = "#80ff00" }
  for blend, color in pairs{ normal = "#808000", add = "#ffc020", multiply = "#402000", screen = "#c0a020" } do
    sprite.blend = blend
    screen.expect(4, 4, color)
  end
  sprite.blend, sprite.opacity = "normal", 0.5
  screen.expect(4, 4, "#806010")
  sprite.blend = "multiply"
  screen.expect(4, 4, "#603010")
  sprite:remove()
  screen.expect(4, 4, "#804020")
end)

gw.test("a split screen shows each view through its own camera, clipped", function()
  local marks = gw.scene:add_layer{ size = { 1, 1 }, tile = { 8, 8 } }
  marks:fill(gw.solid("#00ff00", 8, 8))
  layer:set(4, 0, gw.solid("#ff0000", 8, 8))
  gw.view:set_rect(0, 0, 32, 48)
  screen.expect(34, 4, "#000000")
  local right = gw.add_view{ rect = { 32, 0, 32, 48 }, zoom = 2, background = "#000080" }
  right.camera:set_position(4, 0)
  screen.expect(31, 4, "#000000")
  screen.expect(39, 15, "#00ff00")
  screen.expect(40, 15, "#000080")
  right.layers = { layer }
  right:add_rect{ position = { -2, 40 }, size = { 4, 4 }, color = "#ffffff" }
  screen.expect(39, 15, "#000080")
  screen.expect(33, 40, "#ffffff")
  screen.expect(31, 40, "#000000")
  gw.view:set_rect(0, 0, 64, 48)
  right.z = -1
  screen.expect(34, 4, "#ff0000")
  right.visible = false
  screen.expect(50, 30, "#000000")
end)

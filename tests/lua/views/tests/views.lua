local fails = require("fails")

local layer = gw.scene:add_layer{ size = { 100, 100 }, tile = { 10, 10 } }

gw.test("conversions follow the rectangle, zoom, camera and parallax", function()
  local view = gw.add_view{ rect = { 20, 10, 100, 50 }, zoom = 2 }
  local far = gw.scene:add_layer{ size = { 9, 9 }, tile = { 10, 10 }, parallax = 0.5 }
  view.camera:set_position(40, 20)
  gw.expect({ view:world_to_screen(50, 25) }, { 40, 20 })
  gw.expect({ view:world_to_screen(50, 25, far) }, { 80, 40 })
  gw.expect({ view:screen_to_world(80, 40, far) }, { 50, 25 })
  gw.expect({ view:cell_at(79, 40, far) }, { 4, 2 })
  local sprite = far:spawn{ position = { 5, 2 } }
  gw.expect({ { sprite:screen_rect(view) }, { sprite:screen_rect() } }, { { 80, 30, 20, 20 }, { 50, 20, 10, 10 } })
end)

gw.test("picking lists the topmost sprite first, hidden ones too", function()
  local above = gw.scene:add_layer{ tile = { 10, 10 }, z = 1 }
  local top, high = above:spawn{ visible = false }, layer:spawn{ z = 2 }
  local lower, old, young = layer:spawn{ position = { 0, 0.2 } }, layer:spawn{}, layer:spawn{}
  gw.view.zoom = 2
  gw.expect(gw.view:sprites_at(5, 5), { top, high, lower, young, old })
  gw.expect(gw.view:sprites_at(0, 0, above), { top })
  gw.expect({ gw.view:sprites_at(20, 5), gw.view:sprites_at(5, 20) }, { {}, { lower } })
  gw.expect(gw.view:sprites_in(0, 20, 50, 50), { lower })
  gw.view.layers = { above }
  gw.expect(gw.view:sprites_at(5, 5), { top })
end)

gw.test("picking finds a wrapped copy, once", function()
  local ring = gw.scene:add_layer{ size = { 3, 1 }, tile = { 10, 10 }, wrap_x = true }
  local sprite = ring:spawn{ position = { 1, 0 } }
  gw.expect({ gw.view:sprites_at(75, 5), gw.view:sprites_at(65, 5) }, { { sprite }, {} })
  gw.expect(gw.view:sprites_in(0, 0, 200, 100), { sprite })
end)

gw.test("views come and go, but the first stays", function()
  local view = gw.add_view{ rect = { 0, 0, 10, 10 }, z = 3, layers = { layer } }
  local camera, label = view.camera, view:add_text{}
  gw.expect({ gw.views(), view.z, view.layers, gw.view:rect() }, { { gw.view, view }, 3, { layer }, 0, 0, 200, 100 })
  view:remove()
  gw.expect({ gw.views(), camera.valid, label.valid }, { { gw.view }, false, false })
  gw.step()
  assert(gw.add_view{}.camera ~= camera)
  fails("has been removed", function() camera:position() end)
  fails("cannot be removed", function() gw.view:remove() end)
  fails("negative", function() gw.view:set_rect(0, 0, -1, 1) end)
  fails("not both", function() gw.view:zoom_to(2, { rate = 1, duration = 1 }) end)
end)

gw.test("screen_rect gives the copy in sight after laps of a layer that repeats", function()
  local ring = gw.scene:add_layer{ size = { 1000, 4 }, tile = { 10, 10 }, wrap_x = true }
  local sprite = ring:spawn{ position = { 2, 1 } }
  gw.view.camera:set_bounds()
  for _, laps in ipairs{ 0, 1, -3 } do
    gw.view.camera:set_position(laps * 10000 + 5, 0)
    gw.expect({ sprite:screen_rect() }, { 15, 10, 10, 10 })
  end
end)

local view, camera = gw.view, gw.view.camera
local layer = gw.scene:add_layer{ size = { 100, 100 }, tile = { 10, 10 } }

local function expect_camera(x, y) gw.expect({ camera:position() }, { x, y }, 1e-6) end

local function share(rate, ticks) return 1 - math.exp(-rate * ticks / 60) end

gw.test("the camera stays in the scene as it grows, until it is given bounds", function()
  camera:set_position(-5, 5000)
  expect_camera(0, 900)
  gw.scene:add_layer{ size = { 1, 1 }, origin = { 50, 0 }, visible = false }
  camera:pan_by(-80, -100)
  expect_camera(-50, 800)
  camera:center_on(500, 500)
  expect_camera(400, 450)
  camera:set_bounds(10, 20, 50, 50)
  expect_camera(10, 20)
  camera:set_bounds()
  camera:set_position(-1e6, 0.25)
  gw.step()
  expect_camera(-1e6, 0.25)
  local added = gw.add_view{}.camera
  added:set_position(-7, -7)
  gw.expect({ added:position() }, { -7, -7 })
end)

gw.test("a pan approaches its goal, lands, and ends following", function()
  camera:follow(layer:spawn{ position = { 90, 90 } })
  camera:pan_to(300, -100, { rate = 6 })
  gw.step(10)
  expect_camera(300 * share(6, 10), 0)
  gw.step(120)
  gw.expect({ camera:position() }, { 300, 0 })
  camera:pan_to(300, 500, { duration = 0.5 })
  gw.step(30)
  expect_camera(300, 495)
  camera:pan_to(1, 2, { rate = 0 })
  expect_camera(1, 2)
end)

gw.test("following holds the centre of the target's cell", function()
  local hero = layer:spawn{ position = { 50, 50 }, size = { 90, 3 }, nudge = { 7, 7 } }
  camera:follow(hero)
  gw.step()
  expect_camera(405, 455)
  camera:follow(hero, { anchor = { 0, 1 }, rate = 8 })
  gw.step(5)
  expect_camera(405 + 100 * share(8, 5), 455 - 50 * share(8, 5))
  camera:set_position(0, 7)
  camera:follow(hero, { axis = "x" })
  function gw.update() hero.x = hero.x + 1 end
  gw.step()
  expect_camera(415, 7)
  camera:unfollow()
  gw.step()
  expect_camera(415, 7)
end)

gw.test("a dead zone moves the camera no more than it must", function()
  local hero = layer:spawn{ position = { 6, 3 } }
  camera:follow(hero, { dead_zone = { 50, 20, 30, 20 } })
  for _, case in ipairs{ { 7, 3, 0, 0 }, { 20, 10, 125, 65 }, { 18, 9, 125, 65 }, { 10, 5, 55, 35 } } do
    hero:set_position(case[1], case[2])
    gw.step()
    expect_camera(case[3], case[4])
  end
  camera:follow(hero, { dead_zone = { 0, 0, 5, 5 }, axis = "x" })
  gw.step(9)
  expect_camera(100, 35)
end)

gw.test("following ends with its target, and waits while its scene is not open", function()
  local level, hero = gw.scene, layer:spawn{ position = { 50, 50 } }
  camera:follow(hero)
  gw.open_scene(gw.new_scene{}, { keep = true })
  gw.step()
  expect_camera(0, 0)
  gw.open_scene(level)
  gw.step()
  expect_camera(405, 455)
  hero:remove()
  layer:spawn{}
  gw.step(2)
  expect_camera(405, 455)
end)

gw.test("across a seam the camera follows the nearest copy, and only the other axis is bound", function()
  layer.wrap_x = true
  local hero = layer:spawn{ position = { 0, 0 } }
  camera:follow(hero)
  for tick = 1, 250 do
    hero.x = -tick % 100
    gw.step()
    expect_camera(-95 - tick * 10, 0)
  end
end)

gw.test("a slanted wrapping layer frees the camera along its period", function()
  layer.system, layer.wrap_x = "isometric_rhombic", true
  camera:set_position(-100, 400)
  camera:pan_by(5000, 5000)
  expect_camera(4900, 5400)
  camera:pan_by(-5000, 5000)
  local x, y = camera:position()
  assert(y - x < 2000)
end)

gw.test("zoom has limits, and zooming out clamps the camera again", function()
  view.zoom = 1000
  gw.expect(view.zoom, 64)
  camera:set_position(5000, 5000)
  view.zoom = 0.5
  expect_camera(600, 800)
  view.zoom = 0
  gw.expect(view.zoom, 0.01)
end)

gw.test("a zoom takes its duration or its rate", function()
  view:zoom_to(3, { duration = 0.5 })
  gw.step(15)
  gw.expect(view.zoom, 1 + 2 * 0.9 / 0.99, 1e-9)
  gw.step(15)
  gw.expect(view.zoom, 3)
  view:zoom_to(1, { rate = 10 })
  gw.step(6)
  gw.expect(view.zoom, 3 - 2 * share(10, 6), 1e-9)
  gw.step(60)
  gw.expect(view.zoom, 1)
end)

gw.test("a zoom about a point holds it still, and following waits", function()
  camera:set_position(300, 300)
  camera:follow(layer:spawn{ position = { 70, 70 } })
  view:zoom_to(4, { duration = 0.2, around = { 150, 20 } })
  for _ = 1, 12 do
    gw.step()
    gw.expect({ view:screen_to_world(150, 20) }, { 450, 320 }, 1e-6)
  end
  gw.step()
  expect_camera(680, 692.5)
  layer.parallax = 0
  view:zoom_to(2, { around = { 9, 9 }, layer = layer })
  expect_camera(680, 692.5)
end)

gw.test("a camera's x and y can be tweened", function()
  camera:set_bounds()
  camera.y = 5
  gw.tween(camera, { x = 60 }, { duration = 1 })
  gw.step(30)
  expect_camera(30, 5)
end)

gw.test("a camera with a layer of its own is not freed by a repeating sky", function()
  local scene, own = gw.open_scene(gw.new_scene {}), gw.view.camera
  scene:add_layer { size = { 1, 1 }, wrap_x = true, parallax = 0.2 }
  local ground = scene:add_layer { size = { 100, 100 } }
  own.x = -500
  gw.expect({ own.x, own.layer }, { -500 })
  own.layer = ground
  gw.expect({ own.x, own.layer == ground }, { 0, true })
  own:follow(function() return 900, 0 end)
  gw.step()
  gw.expect(own.x, 900 - gw.screen_size() / 2)
  ground:remove()
  own.x = -500
  gw.expect({ own.x, own.layer }, { -500 })
end)

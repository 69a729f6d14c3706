local stage, fails = require("stage"), require("fails")

local UNSEEN = gw.solid("#00000000", 8, 8)

--- Full white to its very rim, so that a pixel shows only how much of the flame it sees.
local function lamp(surface, layer, x, y, radius)
  return surface:add_light {
    position = { x, y }, radius = radius or 70, color = "#ffffff", hotspot = 0.98, midpoint = 0.99, shadows = layer,
  }
end

local function wall(layer, column, row, shape)
  layer:set(column, row, UNSEEN, { collision = "blocking", shape = shape })
end

local function body(layer, column, row, shape)
  return layer:spawn { frame = UNSEEN, position = { column, row }, collision = "blocking", shape = shape }
end

local function level(x, y) return (gw.pixel(gw.view:world_to_screen(x, y))) end

--- Each point is in the world, and is followed by its level.
local function expect_levels(...)
  for _, point in ipairs { ... } do
    local actual = level(point[1], point[2])
    if math.abs(actual - point[3]) > 3 then
      error(("(%g, %g) is %d, not %d"):format(point[1], point[2], actual, point[3]), 2)
    end
  end
end

-- Of a light at (68, 60) and a body that fills cell (10, 7).
local function expect_square_shadow()
  expect_levels({ 74, 60, 255 }, { 84, 60, 255 }, { 91, 60, 0 }, { 104, 69, 0 }, { 104, 51, 0 })
  expect_levels({ 104, 75, 255 }, { 104, 45, 255 }, { 50, 60, 255 })
end

for name, put in pairs { tile = wall, sprite = body } do
  gw.test("a " .. name .. " is lit, and its shadow is what its shape hides", function()
    local layer = stage.layer()
    lamp(layer, layer, 68, 60)
    put(layer, 10, 7)
    expect_square_shadow()
    put(layer, 6, 7, "circle")
    expect_levels({ 52, 60, 255 }, { 20, 60, 0 }, { 20, 69, 0 }, { 20, 74, 255 })
    -- Not convex: a bracket that opens towards the light.
    put(layer, 8, 10, { { 0, 0 }, { 2, 0 }, { 2, 6 }, { 6, 6 }, { 6, 0 }, { 8, 0 }, { 8, 8 }, { 0, 8 } })
    expect_levels({ 68, 83, 255 }, { 68, 87, 255 }, { 68, 100, 0 }, { 80, 100, 255 })
    put(layer, 8, 4, { { 0, 0 }, { 4, 8 }, { 0, 8 } })
    expect_levels({ 64, 10, 0 }, { 71, 10, 255 })
  end)
end

gw.test("shadows follow what changes", function()
  local layer = stage.layer()
  local light, sprite = lamp(layer, layer, 68, 60), body(layer, 10, 7)
  expect_levels { 100, 60, 0 }
  sprite.collision = "trigger"
  expect_levels { 100, 60, 255 }
  sprite.collision, sprite.x = "blocking", 6
  expect_levels({ 100, 60, 255 }, { 30, 60, 0 })
  sprite:remove()
  wall(layer, 10, 7)
  expect_levels({ 100, 60, 0 }, { 30, 60, 255 })
  light.x = 110
  expect_levels({ 100, 60, 255 }, { 70, 60, 0 })
  light.shadows = nil
  expect_levels { 70, 60, 255 }
  light.shadows = layer
  layer:set(10, 7, nil)
  expect_levels { 70, 60, 255 }
end)

gw.test("a body that holds the light casts none, and a turned one casts its own", function()
  local layer = stage.layer()
  lamp(layer, layer, 0, 0):follow(body(layer, 8, 7))
  local plank = layer:spawn { size = { 2, 24 }, center = { 90, 60 }, frame = UNSEEN, collision = "blocking" }
  gw.step()
  expect_levels({ 40, 60, 255 }, { 68, 30, 255 }, { 120, 75, 0 })
  plank.rotate_body, plank.rotation = true, 90
  expect_levels({ 120, 75, 255 }, { 120, 60, 0 })
end)

gw.test("no light leaks between the tiles of a wall", function()
  local layer = stage.layer()
  for row = 0, 14 do wall(layer, 10, row) end
  local light = lamp(layer, layer, 0, 0)
  for _, case in ipairs { { 68, 56, 0 }, { 64.5, 60.5, 0 }, { 79.9, 64, 0 }, { 68, 60, 6 }, { 77, 60, 8 } } do
    light.x, light.y, light.shadow_softness = table.unpack(case)
    for y = 50, 70, 2 do expect_levels { 100, y, 0 } end
  end
end)

gw.test("a light on a wall's face does not shine through it", function()
  local layer = stage.layer()
  wall(layer, 10, 7)
  local light = lamp(layer, layer, 88, 60)
  expect_levels({ 70, 60, 0 }, { 100, 60, 255 })
  light.x = 80
  expect_levels({ 70, 60, 255 }, { 100, 60, 0 })
end)

gw.test("a shadow is its light's alone", function()
  local layer = stage.layer()
  wall(layer, 10, 7)
  lamp(layer, layer, 68, 60).color = "#ff0000"
  lamp(layer, nil, 68, 60).color = "#00ff00"
  lamp(layer, layer, 110, 60).color = "#0000ff"
  stage.expect_pixel(100, 60, { 0, 255, 255 })
  stage.expect_pixel(70, 60, { 255, 255, 0 })
end)

gw.test("a soft shadow fades across its edge", function()
  local layer = stage.layer()
  wall(layer, 10, 7)
  lamp(layer, layer, 68, 60).shadow_softness = 3
  expect_levels({ 120, 60, 0 }, { 120, 92, 255 })
  gw.expect(level(120, 77), 128, 40)
  for y = 62, 90, 2 do assert(level(120, y + 2) >= level(120, y), y) end
end)

local SIGHTS = {
  { "as it is", 1, 0 }, { "zoomed in", 2, 0 }, { "zoomed out", 0.75, 0 }, { "turned", 1, 90 },
  { "zoomed and turned", 1.5, 217 },
}

for _, sight in ipairs(SIGHTS) do
  gw.test("a glow and the holes that it cuts have shadows, " .. sight[1], function()
    local layer = stage.layer()
    wall(layer, 10, 7)
    local light = lamp(layer, layer, 68, 60)
    gw.view.zoom, gw.view.camera.rotation = sight[2], sight[3]
    gw.view.camera:center_on(80, 62)
    expect_square_shadow()
    gw.background, light.color = "#ffffff", "#00000000"
    for _, surface in ipairs { layer, gw.view } do
      local darkness = surface:add_darkness { opacity = 1, inner_ratio = 0.98, midpoint_ratio = 0.99 }
      darkness:track(light)
      expect_square_shadow()
      darkness:remove()
    end
  end)
end

gw.test("a hole wider than its light has shadows all through", function()
  local layer = stage.layer()
  wall(layer, 10, 7)
  gw.background = "#ffffff"
  local darkness = gw.view:add_darkness { opacity = 1, inner_ratio = 0.98, midpoint_ratio = 0.99 }
  darkness:track(lamp(layer, layer, 68, 60, 7), { radius_scale = 10 })
  expect_square_shadow()
end)

gw.test("a light on a view or another layer has shadows where the bodies are seen", function()
  local layer, far = stage.layer(), stage.layer { parallax = 0.5 }
  wall(layer, 10, 7)
  gw.view.camera:set_position(20, 10)
  local light = lamp(gw.view, layer, 48, 50)
  expect_square_shadow()
  light:remove()
  lamp(far, layer, 58, 55)
  expect_square_shadow()
end)

gw.test("the layers that are solid to a layer cast shadows too", function()
  local layer, walls = stage.layer(), stage.layer()
  wall(walls, 10, 7)
  lamp(layer, layer, 68, 60)
  expect_levels { 100, 60, 255 }
  layer.solid_layers = { walls }
  expect_square_shadow()
  walls:remove()
  expect_levels { 100, 60, 255 }
end)

gw.test("shadows cross the seam of a wrapping layer, in each copy", function()
  local layer = stage.layer { size = { 10, 15 }, wrap_x = true }
  wall(layer, 0, 7)
  body(layer, 0, 9)
  lamp(layer, layer, 68, 60, 38)
  expect_levels({ 96, 60, 0 }, { 16, 60, 0 }, { 92, 84, 0 }, { 12, 84, 0 }, { 92, 44, 255 }, { 12, 44, 255 })
end)

gw.test("an isometric cell casts a diamond's shadow", function()
  local layer = gw.scene:add_layer { system = "isometric_rhombic", size = { 9, 9 }, tile = { 32, 16 } }
  layer:set(4, 4, gw.solid("#00000000", 32, 16), { collision = "blocking", shape = "cell" })
  local x, y = layer:cell_center(4, 4)
  gw.view.camera:set_bounds()
  gw.view.camera:center_on(x, y)
  lamp(layer, layer, x - 32, y, 100)
  expect_levels({ x + 8, y, 255 }, { x + 14, y + 6, 0 }, { x + 32, y - 13, 0 }, { x + 32, y - 19, 255 })
end)

gw.test("a vast light's shadows are as sharp as a small one's", function()
  local layer = stage.layer()
  wall(layer, 10, 7)
  local light = lamp(layer, layer, 68, 60)
  for _, radius in ipairs { 200, 600, 5000, 1e6 } do
    light.radius = radius
    local ok, message = pcall(expect_square_shadow)
    assert(ok, ("radius %d: %s"):format(radius, message))
  end
end)

gw.test("a light outlives the layer of its shadows", function()
  local layer = stage.layer()
  wall(layer, 10, 7)
  local light = lamp(gw.view, layer, 68, 60)
  fails("layer", function() light.shadows = gw.view end)
  layer:remove()
  gw.step()
  gw.expect({ light.shadows, level(100, 60) }, { nil, 255 })
end)

gw.test("extreme lights do no harm", function()
  local layer = stage.layer { size = { 2, 2 }, wrap_x = true, wrap_y = true }
  wall(layer, 0, 0, "circle")
  body(layer, 1, 0)
  local light = lamp(gw.view, layer, 12, 12)
  for _, case in ipairs { { 1, 1e50, 12, 1 }, { 40, 1e6, 1e50, 1 }, { 1e6, 0, 12, 64 }, { 70, 0, 12, 0.01 } } do
    light.radius, light.x, gw.view.zoom = case[1], case[3], case[4]
    pcall(function() light.shadow_softness = case[2] end)
    gw.pixel(0, 0)
  end
end)

gw.test("shadows on a canvas follow what changes between frames", function()
  local layer, canvas = stage.layer(), gw.new_canvas(160, 120)
  local function alphas()
    return { select(4, canvas.frame:pixel(100, 60)), select(4, canvas.frame:pixel(30, 60)),
      (select(4, canvas.frame:pixel(68, 100))) }
  end
  lamp(canvas, layer, 68, 60)
  wall(layer, 1, 1)
  local sprite = body(layer, 10, 7)
  gw.expect(alphas(), { 0, 255, 255 }, 3)
  sprite.x = 6
  -- A kind of tile that the first reads did not meet.
  layer:set(8, 10, gw.solid("#00ff00", 8, 8), { collision = "blocking", shape = "circle" })
  gw.expect(alphas(), { 255, 0, 0 }, 3)
  layer:set(10, 7, gw.solid("#0000ff", 8, 8), { collision = "blocking" })
  gw.view:add_image { frame = canvas.frame }
  expect_levels({ 100, 60, 0 }, { 30, 60, 0 }, { 68, 30, 255 })
end)

gw.test("darkness stays when shadows are past their limit", function()
  local layer = stage.layer { size = { 40, 23 } }
  for row = 0, 22, 2 do
    for column = 0, 39, 2 do wall(layer, column, row) end
  end
  gw.view.background = "#ffffff"
  local darkness = gw.view:add_darkness { opacity = 1 }
  for index = 1, 40 do
    darkness:track(layer:add_light {
      position = { 140 + index / 100, 92 }, radius = 120, shadows = layer, shadow_softness = 3,
    })
  end
  expect_levels({ 4, 4, 0 }, { 140, 92, 255 })
end)

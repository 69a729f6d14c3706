local stage = require("stage")

local function expect_pixel(x, y, color) gw.expect({ gw.pixel(x, y) }, color, 2) end

local function one(surface, options)
  local particles = surface:add_particles()
  options.position = options.position or { 20, 20 }
  particles:burst(stage.still(options), 1)
  return particles
end

--- The area and the centre of the white ink within `reach` of a point.
local function ink(x, y, reach)
  local area, across, down = 0, 0, 0
  for row = y - reach, y + reach do
    for column = x - reach, x + reach do
      local share = gw.pixel(column, row) / 255
      area, across, down = area + share, across + share * (column + 0.5), down + share * (row + 0.5)
    end
  end
  return area, across / area, down / area
end

gw.test("a circle has its radius, and a centre within a pixel", function()
  for _, case in ipairs {
    { 2, 20, 20 }, { 2, 20.25, 19.5 }, { 3.5, 20.7, 20.1 }, { 0.25, 20.5, 20.5 }, { 9, 20.5, 20 },
  } do
    local radius, x, y = table.unpack(case)
    local particles = one(gw.view, { particle_size = radius, position = { x, y } })
    local area, center_x, center_y = ink(20, 20, math.ceil(radius) + 1)
    gw.expect({ math.sqrt(area / math.pi), center_x, center_y }, case, 0.13)
    particles:remove()
  end
end)

gw.test("a large circle is stretched to its radius", function()
  for _, radius in ipairs { 40, 200, 1000 } do
    local particles = one(gw.view, { particle_size = radius, position = { 50 - radius, 32 } })
    expect_pixel(47, 32, { 255, 255, 255 })
    expect_pixel(50, 32, { 0, 0, 0 })
    particles:remove()
  end
  gw.view.zoom = 64
  one(stage.layer(), { particle_size = 1e9 })
  expect_pixel(95, 63, { 255, 255, 255 })
end)

gw.test("it fades, and grows by half", function()
  one(gw.view, { particle_size = 8, color = "#ff8040" })
  expect_pixel(20, 20, { 255, 128, 64 })
  expect_pixel(28, 20, { 0, 0, 0 })
  gw.step(30)
  expect_pixel(28, 20, { 128, 64, 32 })
  expect_pixel(30, 20, { 0, 0, 0 })
end)

gw.test("it goes to its end colour and size", function()
  one(gw.view, { particle_size = 12, end_size = 0, color = "#ff0000", end_color = "#0000ff", fade = false })
  gw.step(30)
  expect_pixel(24, 20, { 128, 0, 128 })
  expect_pixel(26, 20, { 0, 0, 0 })
end)

gw.test("tint, opacity and blend", function()
  gw.background = "#404040"
  local particles = one(gw.view, { color = "#c8c8c8", tint = "#ff800080" })
  expect_pixel(20, 20, { 164, 114, 64 })
  particles.opacity = 0.5
  expect_pixel(20, 20, { 114, 89, 64 })
  particles.visible = false
  expect_pixel(20, 20, { 64, 64, 64 })
  local painted = one(gw.view, { color = "#ff0000", blend = "normal" })
  painted:burst(stage.still { position = { 24, 20 }, color = "#00ff00", blend = "normal" }, 1)
  expect_pixel(18, 20, { 255, 0, 0 })
  expect_pixel(22, 20, { 0, 255, 0 })
end)

gw.test("a frame is a square that turns and keeps its size", function()
  one(gw.view, { frame = gw.solid("#ffffff", 3, 3), particle_size = 20, rotation = 0, spin = 90, color = "#00ff00" })
  expect_pixel(29, 29, { 0, 255, 0 })
  expect_pixel(30, 20, { 0, 0, 0 })
  gw.step(30)
  expect_pixel(29, 29, { 0, 0, 0 })
  expect_pixel(32, 20, { 0, 128, 0 })
  expect_pixel(34, 20, { 0, 0, 0 })
end)

gw.test("a frame keeps its proportions", function()
  one(gw.view, { frame = gw.solid("#ffffff", 1, 4), particle_size = 8, rotation = 0 })
  gw.expect({ ink(20, 20, 5) }, { 16, 20, 20 }, 1e-9)
  expect_pixel(20, 23, { 255, 255, 255 })
end)

gw.test("a layer's follow the camera, and a view's do not", function()
  one(stage.layer(), { color = "#ff0000" })
  one(gw.view, { color = "#0000ff", position = { 60, 20 } })
  gw.view.zoom = 2
  gw.view.camera:set_position(10, 5)
  expect_pixel(26, 30, { 255, 0, 0 })
  expect_pixel(29, 30, { 0, 0, 0 })
  expect_pixel(62, 20, { 0, 0, 255 })
  expect_pixel(65, 20, { 0, 0, 0 })
end)

gw.test("they are ordered by z among sprites and drawings", function()
  local layer = stage.layer()
  layer:spawn { frame = gw.solid("#0000ff", 8, 8), position = { 2, 2 } }
  local particles = one(layer, { color = "#ff0000", blend = "normal" })
  expect_pixel(20, 20, { 255, 0, 0 })
  local cover = one(layer, { color = "#00ff00", blend = "normal" })
  expect_pixel(20, 20, { 0, 255, 0 })
  particles.z, cover.z = 0, -1
  expect_pixel(20, 20, { 0, 0, 255 })
end)

gw.test("they repeat with a wrapping layer", function()
  one(stage.layer { size = { 4, 40 }, wrap_x = true }, { position = { 20 + 32 * 1000, 20 } })
  for x = 20, 95, 32 do expect_pixel(x, 20, { 255, 255, 255 }) end
  expect_pixel(36, 20, { 0, 0, 0 })
end)

gw.test("a group carries an emitter, and a clip cuts its particles", function()
  local particles, group = gw.view:add_particles(), gw.view:add_group()
  local emitter = group:add(particles:add_emitter(stage.still()))
  group:set_position(20, 20)
  particles:burst(emitter, 1)
  particles:set_clip(20, 0, 40, 40)
  expect_pixel(19, 20, { 0, 0, 0 })
  expect_pixel(20, 20, { 255, 255, 255 })
end)

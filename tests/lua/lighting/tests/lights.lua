local stage, fails = require("stage"), require("fails")
local expect_pixel = stage.expect_pixel

gw.test("the defaults", function()
  local light = stage.layer():add_light { position = { 10, 20 } }
  gw.expect({ light.kind, light.radius, light.color, light.blend, light.z }, { "light", 64, "#ffbe50b4", "screen", 1 })
  gw.expect({ light.intensity, light.hotspot, light.midpoint, light.midpoint_intensity }, { 1, 0.06, 0.55, 0.35 })
  gw.expect({ light.flicker, light.flicker_amount, light.flicker_rate }, { false, 0.08, 12 })
  gw.expect({ light:rect() }, { -54, -44, 128, 128 })
  light.radius, light.flicker_rate, light.intensity = 0, 0, 2
  gw.expect({ light.radius, light.flicker_rate, light.intensity }, { 1, 1, 1 })
end)

gw.test("the falloff holds at any radius and centre", function()
  local light = stage.layer():add_light { color = "#ffffff" }
  for _, case in ipairs {
    { 6, 80.37, 60.81 }, { 13.3, 79.9, 60.26 }, { 45, 80.13, 59.62 }, { 100, 80.24, 60.74 }, { 159, 40.7, 30.3 },
    { 200, 20.4, 10.6 }, { 1234.5, -300.5, 20.2 }, { 1e6, -4e5, 0 },
  } do
    local radius, x, y = table.unpack(case)
    light.radius, light.x, light.y = radius, x, y
    stage.expect_levels(function(column, row) return 255 * stage.LIGHT(stage.distance(column, row, x, y) / radius) end)
  end
end)

gw.test("the falloff can be changed, and follows the zoom", function()
  stage.layer():add_light {
    position = { 30, 22 }, radius = 20, color = "#ffffff", hotspot = 0.3, midpoint = 0.7, midpoint_intensity = 0.6,
  }
  gw.view.zoom = 2.5
  gw.view.camera:set_position(-2, -2)
  local falloff = stage.falloff(0.3, 0.7, 0.6)
  stage.expect_levels(function(column, row) return 255 * falloff(stage.distance(column, row, 80, 60) / 50) end)
end)

gw.test("a falloff may have a hard edge", function()
  gw.view:add_light { position = { 80, 60 }, radius = 20, color = "#ffffff", hotspot = 1, midpoint = 0 }
  expect_pixel(99, 60, 255)
  expect_pixel(95, 75, 0)
end)

gw.test("a size makes an ellipse", function()
  gw.view:add_light { position = { 80, 60 }, size = { 120, 40 }, color = "#ffffff" }
  stage.expect_levels(function(column, row)
    return 255 * stage.LIGHT(math.sqrt(((column - 79.5) / 60) ^ 2 + ((row - 59.5) / 20) ^ 2))
  end)
end)

gw.test("it screens its colour by alpha, intensity and opacity", function()
  gw.background = "#808080"
  local light = stage.layer():add_light { position = { 80, 60 }, color = "#ff800080" }
  expect_pixel(80, 60, { 192, 160, 128 })
  expect_pixel(0, 0, 128)
  light.intensity = 0.5
  expect_pixel(80, 60, { 160, 144, 128 })
  light.blend, light.opacity = "add", 0.5
  expect_pixel(80, 60, { 160, 144, 128 })
end)

gw.test("flicker follows its formula, at most at its rate, in the scene's time", function()
  local light = stage.layer():add_light {
    position = { 80, 60 }, color = "#ffffff", intensity = 0.6, flicker = true, flicker_amount = 0.5, flicker_rate = 7,
  }
  local function expected(time)
    local function wave(frequency) return (1 + math.sin(2 * math.pi * frequency * time)) / 2 end
    return 0.6 * (0.5 + 0.65 * wave(7) + 0.35 * wave(0.37 * 7 + 0.73))
  end
  for tick = 1, 40 do
    gw.step()
    gw.expect(light.current_intensity, expected(tick // 9 * 9 / 60), 1e-9)
  end
  gw.paused = true
  gw.step(20)
  expect_pixel(80, 60, 255 * expected(36 / 60))
  light.flicker_phase = 0.3
  gw.expect(light.current_intensity, expected(0.9), 1e-9)
  light.flicker = false
  gw.expect(light.current_intensity, 0.6)
end)

gw.test("it follows the centre of a sprite or a drawing", function()
  local layer = stage.layer()
  local sprite = layer:spawn { frame = gw.solid("#000000", 6, 14), position = { 2, 3 }, velocity = { 3, 1 } }
  local light = layer:add_light { follow = sprite }
  gw.expect({ light:position() }, { sprite:center() })
  gw.step(7)
  gw.expect({ light:position() }, { sprite:center() }, 1e-9)
  light:follow(layer:add_rect { position = { 10, 10 }, size = { 4, 8 } }, { pixel_offset = { 1, 0 } })
  gw.step()
  gw.expect({ light:position() }, { 13, 14 })
end)

gw.test("it repeats with a wrapping layer", function()
  local layer = stage.layer { size = { 8, 40 }, wrap_x = true }
  layer:add_light { position = { 10.5, 60.5 }, radius = 20, color = "#ffffff" }
  for x = 10, 159, 64 do expect_pixel(x, 60, 255) end
  expect_pixel(42, 60, 0)
end)

gw.test("a group owns its lights, and tells of them", function()
  local group, heard = stage.layer():add_light_group(), {}
  for _, name in ipairs { "light_added", "light_removing" } do
    group:on(name, function(event) heard[#heard + 1] = ("%s %d"):format(name, event.light.radius) end)
  end
  local torch, lamp = group:add_light { radius = 1 }, group:add_light { radius = 2, z = 5, color = "#0000ff" }
  gw.expect({ torch.z, torch.color, lamp.z, lamp.color }, { 10000, "#ffbe50b4", 5, "#0000ff" })
  fails("'radius'", function() group:add_light { radius = -1 } end)
  torch:remove()
  gw.expect(group:lights(), { lamp })
  gw.step()
  group:clear()
  local last = group:add_light { radius = 3 }
  gw.step()
  group:remove()
  gw.expect({ lamp.valid, last.valid }, { false, false })
  gw.step()
  gw.expect(heard, {
    "light_added 1", "light_added 2", "light_removing 1", "light_added 3", "light_removing 2", "light_removing 3",
  })
end)

gw.test("bad input is refused", function()
  fails("limits of 0 and 1000000", function() gw.view:add_light { radius = 1e7 } end)
  fails("'flicker'", function() gw.view:add_light { flickr = true } end)
  fails("a sprite, a composite or a drawing", function() gw.view:add_light { follow = gw.view } end)
  expect_pixel(0, 0, 0)
end)

local stage, fails = require("stage"), require("fails")
local expect_pixel = stage.expect_pixel

local UNSEEN = "#00000000"

--- Full darkness over white, so that a pixel shows how much has been taken away.
local function dark(surface, options)
  gw.background = "#ffffff"
  options = options or {}
  options.opacity = options.opacity or 1
  return surface:add_darkness(options)
end

gw.test("the defaults cover the view, under what has a higher z", function()
  gw.background = "#ffffff"
  local darkness = gw.view:add_darkness()
  gw.expect({ darkness.kind, darkness.color, darkness.z }, { "darkness", "#000000", 20000 })
  gw.expect(darkness.opacity, 190 / 255)
  gw.expect({ darkness.inner_ratio, darkness.midpoint_ratio, darkness.midpoint_strength }, { 0.2, 0.62, 0.45 })
  gw.view:add_rect { size = { 4, 4 }, z = 20001 }
  gw.view:add_rect { size = { 8, 8 } }
  expect_pixel(2, 2, 255)
  expect_pixel(6, 6, 65)
  expect_pixel(159, 119, 65)
  darkness.color = "#0000ff"
  gw.view:set_rect(40, 0, 40, 120)
  expect_pixel(79, 60, { 65, 65, 255 })
  expect_pixel(80, 60, 255)
end)

gw.test("a hole's falloff holds at any radius and centre, on a view and on a layer", function()
  for _, surface in ipairs { gw.view, stage.layer() } do
    local darkness = dark(surface)
    local source = darkness:add_reveal_source()
    for _, case in ipairs { { 7, 80.37, 60.81 }, { 45, 80.13, 59.62 }, { 100, 80.24, 60.74 }, { 300, -20.4, 10.6 } } do
      local radius, x, y = table.unpack(case)
      source.radius, source.x, source.y = radius, x, y
      stage.expect_levels(function(column, row) return 255 * stage.HOLE(stage.distance(column, row, x, y) / radius) end)
    end
    darkness:remove()
  end
end)

gw.test("holes multiply what is left", function()
  local darkness = dark(gw.view, { opacity = 0.8 })
  darkness:add_reveal_source { position = { 60, 60 }, radius = 50, intensity = 0.5 }
  local other = darkness:add_reveal_source { position = { 90, 50 }, radius = 60 }
  local function left(column, row) return 0.8 * (1 - 0.5 * stage.HOLE(stage.distance(column, row, 60, 60) / 50)) end
  stage.expect_levels(function(column, row)
    return 255 * (1 - left(column, row) * (1 - stage.HOLE(stage.distance(column, row, 90, 50) / 60)))
  end)
  other.enabled = false
  stage.expect_levels(function(column, row) return 255 * (1 - left(column, row)) end)
end)

gw.test("the midpoint is never below the inner ratio", function()
  local darkness = dark(gw.view, { inner_ratio = 0.5, midpoint_ratio = 0.1, midpoint_strength = 0.8 })
  darkness:add_reveal_source { position = { 80.5, 60.5 }, radius = 40 }
  expect_pixel(99, 60, 255)
  expect_pixel(110, 60, 102)
end)

gw.test("a view's holes are in world pixels, by its projection layer", function()
  local darkness, far = dark(gw.view), stage.layer { parallax = 0.5 }
  darkness:add_reveal_source { position = { 60, 30 }, radius = 10 }
  gw.view.zoom = 2
  gw.view.camera:set_position(40, 0)
  stage.expect_levels(function(column, row) return 255 * stage.HOLE(stage.distance(column, row, 40, 60) / 20) end)
  darkness.projection_layer = far
  stage.expect_levels(function(column, row) return 255 * stage.HOLE(stage.distance(column, row, 80, 60) / 20) end)
  far:remove()
  gw.step()
  gw.expect(darkness.projection_layer, nil)
  expect_pixel(40, 60, 255)
end)

gw.test("a layer's covers its rectangle, under higher layers, in every view", function()
  local layer, above = stage.layer(), stage.layer { z = 1 }
  local darkness = dark(layer, { bounds = { 10, 10, 40, 40 } })
  darkness:add_reveal_source { position = { 48, 30 }, radius = 10 }
  above:add_rect { position = { 20, 20 }, size = { 2, 2 } }
  gw.add_view { rect = { 80, 0, 80, 120 } }
  for _, left in ipairs { 0, 80 } do
    for _, case in ipairs {
      { 9, 10, 255 }, { 10, 10, 0 }, { 49, 49, 0 }, { 50, 49, 255 }, { 20, 20, 255 }, { 48, 30, 255 },
    } do
      expect_pixel(left + case[1], case[2], case[3])
    end
  end
  darkness:set_bounds()
  expect_pixel(70, 110, 0)
end)

gw.test("bounds and holes repeat with a wrapping layer", function()
  local layer = stage.layer { size = { 8, 40 }, wrap_x = true }
  local light = layer:add_light { position = { 10, 60 }, radius = 8, color = UNSEEN }
  for _, surface in ipairs { layer, gw.view } do
    local darkness = dark(surface, { bounds = surface == layer and { 0, 0, 40, 120 } or nil })
    darkness:track(light)
    for x = 10, 139, 64 do
      expect_pixel(x, 60, 255)
      expect_pixel(x + 20, 60, 0)
    end
    expect_pixel(114, 60, darkness:bounds() and 255 or 0)
    darkness:remove()
  end
end)

gw.test("a tracked hole mirrors its light at once, and goes with it", function()
  local darkness = dark(gw.view)
  local light = stage.layer { parallax = 0.5 }:add_light { position = { 20, 20 }, radius = 10, color = UNSEEN }
  local source = darkness:track(light)
  gw.expect({ darkness:track(light), source.light, source.darkness }, { source, light, darkness })
  gw.view.camera:set_position(20, 0)
  light.x, light.y, light.radius, light.intensity = 90, 60, 40, 0.5
  gw.expect({ source.x, source.y, source.radius, source.current_intensity }, { 90, 60, 40, 0.5 })
  stage.expect_levels(function(column, row) return 127.5 * stage.HOLE(stage.distance(column, row, 80, 60) / 40) end)
  light.flicker, light.flicker_amount = true, 1
  gw.step(5)
  assert(math.abs(light.current_intensity - 0.5) > 0.05)
  expect_pixel(80, 60, 255 * light.current_intensity)
  light:remove()
  gw.expect({ source.valid, darkness:reveal_sources() }, { false, {} })
  expect_pixel(80, 60, 0)
end)

gw.test("tracking scales, and may ignore the intensity", function()
  local darkness = dark(gw.view)
  local light = stage.layer():add_light { position = { 80, 60 }, radius = 20, intensity = 0.5, color = UNSEEN }
  local source = darkness:track(light, { radius_scale = 2, intensity_scale = 0.5 })
  stage.expect_levels(function(column, row) return 63.75 * stage.HOLE(stage.distance(column, row, 80, 60) / 40) end)
  darkness:track(light, { follow_intensity = false })
  gw.expect({ source.radius, source.current_intensity }, { 40, 0.5 })
  source.intensity_scale = 9
  expect_pixel(80, 60, 255)
end)

gw.test("a light that is not shown cuts no hole", function()
  local darkness, layer = dark(gw.view), stage.layer()
  local light = layer:add_light { position = { 80, 60 }, color = UNSEEN, opacity = 0.4 }
  darkness:track(light)
  expect_pixel(80, 60, 102)
  light.visible = false
  expect_pixel(80, 60, 0)
  light.visible, layer.visible = true, false
  expect_pixel(80, 60, 0)
  layer.visible = true
  gw.open_scene(gw.new_scene {}, { keep = true })
  expect_pixel(80, 60, 0)
end)

gw.test("a light on the view cuts its hole in the view's pixels", function()
  stage.layer()
  dark(gw.view):track(gw.view:add_light { position = { 80, 60 }, radius = 10, color = UNSEEN })
  gw.view.camera:set_position(500, 500)
  expect_pixel(80, 60, 255)
end)

gw.test("a tracked group includes later lights, until it is untracked", function()
  local darkness, group = dark(gw.view), stage.layer():add_light_group { color = UNSEEN }
  local first = group:add_light { position = { 20, 20 }, radius = 5 }
  darkness:track(group, { radius_scale = 2 })
  darkness:track(group, { radius_scale = 3 })
  local second = group:add_light { position = { 80, 60 }, radius = 6 }
  local a, b, c = table.unpack(darkness:reveal_sources())
  gw.expect({ a.light, a.radius, b.light, b.radius, c }, { first, 15, second, 18 })
  expect_pixel(82, 60, 255)
  darkness:untrack(first)
  gw.expect(darkness:reveal_sources(), { b })
  darkness:untrack(group)
  group:add_light()
  gw.expect(darkness:reveal_sources(), {})
  darkness:track(group)
  darkness:remove()
  gw.step()
  gw.expect({ group:add_light().valid, first.valid }, { true, true })
end)

gw.test("a source follows a sprite, and may have a lifetime", function()
  local sprite = stage.layer():spawn { position = { 9, 7 } }
  local source = dark(gw.view):add_reveal_source { follow = sprite, radius = 10, lifetime = 0.1 }
  expect_pixel(76, 60, 255)
  sprite.x = 2
  gw.step()
  expect_pixel(20, 60, 255)
  gw.step(6)
  gw.expect(source.valid, false)
end)

gw.test("bad input is refused, and changes nothing", function()
  local layer = stage.layer()
  local darkness, light = dark(layer), layer:add_light()
  fails("only the lights of that layer", function() darkness:track(stage.layer():add_light()) end)
  fails("another view", function() dark(gw.view):track(gw.add_view {}:add_light()) end)
  fails("a light or a light group", function() darkness:track(layer) end)
  fails("'radius_scale'", function() darkness:track(light, { radius_scale = -1 }) end)
  fails("'radius'", function() darkness:add_reveal_source { radius = "wide" } end)
  fails("only darkness on a view", function() darkness.projection_layer = layer end)
  gw.expect(darkness:reveal_sources(), {})
  local source = darkness:track(light)
  fails("change the light", function() source.x = 1 end)
  fails("change the light", function() source.radius = 1 end)
  fails("change the light", function() source:follow(light) end)
end)

gw.test("a group of drawings moves, fades and hides a light's hole", function()
  local darkness, layer = dark(gw.view), stage.layer()
  local lantern = layer:add_group { opacity = 0.4 }
  darkness:track(lantern:add(layer:add_light { radius = 10, color = UNSEEN }))
  lantern:set_position(80, 60)
  expect_pixel(80, 60, 102)
  lantern.visible = false
  expect_pixel(80, 60, 0)
  darkness:fade_out { duration = 0.1 }
  gw.step(3)
  expect_pixel(80, 60, 127.5)
end)

gw.test("holes keep to their lights as the view shakes", function()
  local layer = stage.layer()
  dark(gw.view):track(layer:add_light { position = { 80, 60 }, radius = 3, color = UNSEEN })
  layer:add_rect { position = { 79, 59 }, size = { 2, 2 }, color = "#ff0000" }
  gw.view:shake { duration = 1, intensity = 20 }
  gw.step(3)
  local x, y = gw.view:world_to_screen(80, 60)
  assert(x ~= 80 or y ~= 60)
  gw.expect(select(2, gw.pixel(math.floor(x + 0.5), math.floor(y + 0.5))), 0)
  assert(gw.pixel(math.floor(x + 0.5), math.floor(y + 0.5)) > 200)
end)

local fails = require("fails")

local RED, BLUE, GREEN, BLACK = { 255, 0, 0 }, { 0, 0, 255 }, { 0, 255, 0 }, { 0, 0, 0 }

-- A blue background, a red layer that fills the screen, and a green drawing in the view's corner.
gw.background = "#0000ff"
local layer = gw.scene:add_layer{ size = { 20, 10 }, tile = { 10, 10 } }
layer:fill(gw.solid("#ff0000", 10, 10))
gw.view:add_rect{ size = { 10, 10 }, color = "#00ff00" }

local function expect_pixel(x, y, color) gw.expect({ gw.pixel(x, y) }, color, 1) end

gw.test("a view fades to black with its background and drawings, stays, and fades back", function()
  local fade = gw.view:fade_out{ duration = 1 }
  gw.step(30)
  gw.expect(fade.progress, 0.5, 1e-9)
  expect_pixel(100, 50, { 127, 0, 0 })
  expect_pixel(5, 5, { 0, 127, 0 })
  gw.step(40)
  gw.expect({ fade.valid, fade.progress }, { false, 1 })
  expect_pixel(100, 50, BLACK)
  gw.open_scene(gw.new_scene{})
  expect_pixel(100, 50, BLACK)
  gw.view:fade_in{ duration = 0.1 }
  gw.step(6)
  expect_pixel(100, 50, BLUE)
end)

gw.test("a fade in keeps the colour faded to, and a clear colour shows what is behind", function()
  gw.view:fade_out{ duration = 0, color = "#ffffff" }
  expect_pixel(100, 50, { 255, 255, 255 })
  gw.view:fade_in{ duration = 1 }
  gw.step(30)
  expect_pixel(100, 50, { 255, 127, 127 })
  gw.view:fade_out{ duration = 1, color = "#00000000" }
  gw.step(30)
  expect_pixel(100, 50, { 64, 0, 191 })
end)

gw.test("a layer fades as one picture, and its fade multiplies with its view's", function()
  layer:spawn{ frame = gw.solid("#00ff00", 10, 10), position = { 5, 5 } }
  layer:fade_in{ duration = 1 }
  expect_pixel(55, 55, BLUE)
  gw.step(30)
  expect_pixel(55, 55, { 0, 128, 127 })
  gw.expect(layer.opacity, 1)
  layer:fade_out{ duration = 1e6 }
  gw.view:fade_out{ duration = 1 }
  gw.step(30)
  expect_pixel(55, 55, { 0, 64, 64 })
end)

gw.test("slides move one view along their direction, and a layer's adds to its view's", function()
  gw.view:slide_in{ duration = 1, direction = "right" }
  gw.step(30)
  -- Out-cubic has an eighth of the way to go.
  expect_pixel(174, 50, RED)
  expect_pixel(175, 50, BLUE)
  gw.view:slide_in{ duration = 0 }
  gw.view:slide_out{ duration = 1, direction = "down", easing = "linear" }
  layer:slide_out{ duration = 2, direction = "down_right", easing = "linear" }
  gw.step(30)
  expect_pixel(5, 49, BLUE)
  expect_pixel(5, 50, GREEN)
  expect_pixel(50, 75, RED)
  expect_pixel(49, 75, BLUE)
  expect_pixel(50, 74, BLUE)
  gw.step(90)
  expect_pixel(199, 99, BLUE)
end)

gw.test("a wipe in grows from its source corner, and a wipe out shrinks back to its source edge", function()
  layer:wipe_in{ duration = 1, direction = "up_left" }
  gw.step(15)
  expect_pixel(150, 75, RED)
  expect_pixel(149, 75, BLUE)
  expect_pixel(150, 74, BLUE)
  gw.step(45)
  gw.view:wipe_out{ duration = 1, direction = "left_to_right" }
  gw.step(15)
  expect_pixel(149, 99, RED)
  expect_pixel(150, 0, BLUE)
end)

gw.test("a shake moves the picture and world_to_screen, but not the camera, view drawings or picking", function()
  layer:spawn{ frame = gw.solid("#ffffff", 2, 2), position = { 10, 5 }, align_x = "left", align_y = "top" }
  gw.view:shake{ duration = 1, intensity = 6 }
  local farthest = 0
  for tick = 0, 59 do
    local x, y = gw.view:world_to_screen(101, 51)
    local reach = math.max(math.abs(x - 101), math.abs(y - 51))
    assert(reach > 0 and reach <= 6 * (1 - tick / 60) + 1e-9)
    farthest = math.max(farthest, reach)
    expect_pixel(math.floor(x), math.floor(y), { 255, 255, 255 })
    expect_pixel(0, 0, GREEN)
    expect_pixel(9, 9, GREEN)
    gw.expect({ { gw.view:screen_to_world(7, 8) }, { gw.view.camera:position() } }, { { 7, 8 }, { 0, 0 } })
    gw.step()
  end
  assert(farthest > 4)
  gw.expect({ gw.view:world_to_screen(101, 51) }, { 101, 51 })
end)

gw.test("a seed repeats a shake, and a shake leaves a slide running", function()
  local function jolt(seed)
    gw.view:shake{ seed = seed, decay = false }
    gw.step(3)
    return gw.view:world_to_screen(0, 0)
  end
  local slide = gw.view:slide_in()
  assert(jolt(5) == jolt(5) and jolt(5) ~= jolt(6) and jolt() ~= jolt())
  assert(slide.valid)
end)

gw.test("a newcomer goes on from where the old effect was, and cancelling goes back", function()
  local log = {}
  local function logged(name, effect)
    effect:on("cancelled", function(event) log[#log + 1] = event.target == effect and name .. " cancelled" end)
    return effect:on_complete(function() log[#log + 1] = name .. " complete" end)
  end
  logged("out", gw.view:fade_out{ duration = 1 })
  logged("wipe", layer:wipe_out{ duration = 1 })
  gw.step(30)
  local back = logged("in", gw.view:fade_in{ duration = 1 })
  gw.step(15)
  expect_pixel(20, 50, { 159, 0, 0 })
  back:cancel()
  back:cancel()
  expect_pixel(20, 50, { 127, 0, 0 })
  gw.step(15)
  logged("at once", gw.view:fade_in{ duration = 0 })
  gw.expect(log, { "out cancelled", "in cancelled", "wipe complete", "at once complete" })
end)

gw.test("a task waits for an effect, which goes on while the game is paused", function()
  local results = {}
  gw.paused = true
  gw.run(function()
    results[1] = gw.wait(gw.view:fade_out{ duration = 0 })
    results[2] = gw.wait(gw.view:fade_in{ duration = 0.1 })
    results[3] = gw.tick
    results[4] = gw.wait(layer:fade_out())
  end, { unscaled = true })
  gw.step(10)
  layer:remove()
  gw.expect(layer:fade_in().valid, false)
  gw.step()
  gw.expect(results, { true, true, 6, false })
end)

gw.test("a closed scene's effects wait for it", function()
  local scene, fade = gw.scene, layer:fade_out{ duration = 1 }
  gw.open_scene(gw.new_scene{}, { keep = true })
  gw.step(90)
  gw.open_scene(scene)
  gw.step(15)
  gw.expect(fade.progress, 0.25, 1e-9)
end)

gw.test("an easing may be a function, and may overshoot", function()
  gw.view:fade_out{ duration = 1, easing = function(t) return 4 * t * t end }
  gw.step(15)
  expect_pixel(100, 50, { 191, 0, 0 })
  gw.step(30)
  expect_pixel(100, 50, BLACK)
end)

gw.test("bad options are refused and change nothing", function()
  local fade = gw.view:fade_out()
  fails("'duration'", function() gw.view:fade_in{ duraton = 1 } end)
  fails("'left'", function() gw.view:slide_in{ direction = "lefft" } end)
  fails("direction", function() layer:wipe_in{ direction = "none" } end)
  fails("'color'", function() layer:fade_out{ color = "#ffffff" } end)
  fails("intensity", function() gw.view:shake{ intensity = -1 } end)
  fails("easing", function() gw.view:fade_in{ easing = function() return 0 / 0 end } end)
  fails("shake", function() layer:shake() end)
  fails("only a view", function() gw.view.shake(layer) end)
  assert(fade.valid)
end)

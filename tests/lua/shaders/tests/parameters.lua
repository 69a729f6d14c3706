local screen = require("screen")

local view = gw.view

local function expect_numbers(numbers)
  for column, number in ipairs(numbers) do screen.expect(column - 1, 0, number * 10, number * 10, number * 10) end
end

local function square(shader, color)
  return view:add_rect{ position = { 16, 16 }, size = { 8, 8 }, color = color, shader = shader }
end

gw.test("parameters of every type have defaults, and are written and read back", function()
  local shader = gw.shader("effects/typed.wgsl")
  view:add_rect{ size = { 12, 1 }, shader = shader }
  expect_numbers{ 1.5, 2, 3, 1, 5, 5, 0, 4, 9, 11, 1, 1 }
  local values = {
    float = 2.5, signed = -7, unsigned = 0xfffffff9, truth = false, pair = { -1, 12 }, rgb = { 0, 0.5, 0 },
    rgba = { 0, 0, 0, 0.75 }, matrix = { { 0, 0, 0 }, { 13, 0, 0 } }, list = { 0, 0, 14 }, truths = { true, false },
    spots = { { at = { 0, 0 }, is_on = true }, { at = { 0, 16 }, is_on = false } },
  }
  local other = gw.shader("effects/typed.wgsl", values)
  gw.expect(shader.float, 1.5)
  for key, value in pairs(values) do
    shader[key] = value
    gw.expect({ shader[key], other[key] }, { value, value })
  end
  expect_numbers{ 2.5, 7, 9, 0, 12, 10, 15, 13, 14, 16, 0, 0 }
  shader.rgb, shader.rgba = "#00ff00", "#00000033"
  gw.expect({ shader.rgb, shader.rgba }, { { 0, 1, 0 }, { 0, 0, 0, 0.2 } }, 1e-6)
end)

gw.test("parameters without defaults are zero, and tween", function()
  local shader = gw.shader("effects/affine.wgsl")
  square(shader, "#c80000")
  screen.expect(16, 16, 0, 0, 0)
  gw.tween(shader, { times = 1, plus = "#0000c8" }, { duration = 1, easing = "linear" })
  gw.step(30)
  screen.expect(16, 16, 100, 0, 100)
  gw.step(30)
  screen.expect(16, 16, 200, 0, 200)
end)

gw.test("a margin widens the picture, and uv and source_size leave it out", function()
  local shader = gw.shader("effects/places.wgsl")
  square(shader)
  screen.expect(15, 16, 0, 0, 0)
  shader.margin = 3
  screen.expect(13, 13, 8, 8, 16)
  screen.expect(26, 16, 112, 32, 16)
  screen.expect(12, 16, 0, 0, 0)
  screen.expect(27, 16, 0, 0, 0)
  gw.expect(gw.shader("blur", { radius = 5 }).margin, 5)
end)

gw.test("image samples a frame, and is clear without one", function()
  local shader = gw.shader("effects/lookup.wgsl")
  view:add_rect{ size = { 32, 32 }, shader = shader }
  screen.expect(5, 9, 0, 0, 0)
  shader.image = gw.image("ramp.png")
  screen.expect(5, 9, 40, 72, 132)
  shader.image = gw.new_sheet{ image = "ramp.png", tile = { 16, 16 } }:frame(1, 1)
  screen.expect(4, 8, 144, 160, 116)
  shader.image = nil
  screen.expect(5, 9, 0, 0, 0)
end)

gw.test("a list runs in order", function()
  local half = gw.shader("effects/affine.wgsl", { times = 0.5 })
  local raise = gw.shader("effects/affine.wgsl", { times = 1, plus = "#005000" })
  local rect = square({ half, raise }, "#c80000")
  screen.expect(16, 16, 100, 80, 0)
  rect.shader = { raise, half, half }
  screen.expect(16, 16, 50, 20, 0)
  assert(rect.shader[1] == raise)
  rect.shader = {}
  screen.expect(16, 16, 200, 0, 0)
end)

gw.test("time is game time", function()
  square(gw.shader("effects/clock.wgsl"))
  for tick = 0, 45, 15 do
    screen.expect(16, 16, tick / 60 * 255, 0, 0)
    gw.step(15)
  end
end)

gw.test("shaders that nothing holds are let go, and one that is in use is kept", function()
  square(gw.shader("flash", { color = "#00ff00" }))
  for _ = 1, 200000 do gw.shader("flash") end
  gw.step()
  screen.expect(16, 16, 0, 255, 0)
end)

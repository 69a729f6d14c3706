local screen = require("screen")

local function square(name, parameters, color)
  local shader = gw.shader(name, parameters)
  gw.view:add_rect{ position = { 16, 16 }, size = { 32, 32 }, color = color or "#c86400", shader = shader }
  return shader
end

gw.test("flash mixes toward its colour", function()
  square("flash", { color = "#0000c8", amount = 0.5 })
  screen.expect(16, 16, 100, 50, 100)
  screen.expect(15, 16, 0, 0, 0)
end)

gw.test("outline is as wide as asked", function()
  local shader = square("outline", { color = "#00ff00" })
  screen.expect(15, 15, 0, 0, 0)
  for width = 1, 4 do
    shader.width = width
    for out = 1, width do screen.expect(16 - out, 30, 0, 255, 0) end
    screen.expect(30, 47 + width, 0, 255, 0)
    screen.expect(15 - width, 30, 0, 0, 0)
    screen.expect(16, 30, 200, 100, 0)
  end
end)

gw.test("palette gives four shades, or swaps an image's colours", function()
  local shader = square("palette", { dark = "#000000", light = "#00ff00" }, "#280064")
  gw.view:add_rect{ size = { 4, 4 }, color = "#909090", shader = shader }
  screen.expect(0, 0, 0, 170, 0)
  shader.image, shader.row = gw.image("ramp.png"), 9
  screen.expect(20, 20, 40, 72, 100)
  screen.expect(0, 0, 144, 144, 144)
end)

gw.test("dissolve goes from whole to nothing", function()
  local shader, counts = square("dissolve"), {}
  for index, amount in ipairs{ 0, 0.5, 1 } do
    shader.amount, counts[index] = amount, 0
    for at = 0, 1023 do
      if gw.pixel(16 + at % 32, 16 + at // 32) > 0 then counts[index] = counts[index] + 1 end
    end
  end
  gw.expect({ counts[1], counts[3] }, { 1024, 0 })
  gw.expect(counts[2], 560, 250)
end)

gw.test("grayscale goes by brightness", function()
  square("grayscale")
  screen.expect(20, 20, 118, 118, 118)
end)

gw.test("blur softens edges, and keeps the middle", function()
  square("blur")
  screen.expect(30, 30, 200, 100, 0)
  gw.expect({ (gw.pixel(15, 30)), (gw.pixel(16, 30)) }, { 75, 125 }, 25)
  screen.expect(12, 30, 0, 0, 0)
end)

gw.test("bloom spreads only what is bright", function()
  local shader = square("bloom", {}, "#ffffff")
  assert(gw.pixel(14, 30) > 30)
  shader.threshold = 1
  screen.expect(14, 30, 0, 0, 0)
end)

gw.test("crt darkens corners and every other row", function()
  gw.view.background, gw.view.shader = "#808080", gw.shader("crt")
  screen.expect(0, 0, 0, 0, 0)
  screen.expect(32, 32, 141, 141, 141)
  screen.expect(32, 33, 103, 103, 103)
end)

gw.test("ripple sways with time", function()
  screen.ramp{ shader = gw.shader("ripple", { strength = 3, length = 2, speed = 1 }) }
  screen.expect(26, 26, 104, 88, 100)
  gw.step(30)
  screen.expect(26, 26, 56, 72, 100)
end)

gw.test("sprite:flash starts whole, and fades evenly", function()
  screen.ramp():flash{ color = "#ff0000", duration = 10 / 60 }
  screen.expect(16, 16, 255, 0, 0)
  local first = 0
  gw.step()
  if gw.pixel(16, 16) < 255 then first = 1 end
  for tick = first, 11 do
    local left = math.max(1 - tick / 10, 0)
    screen.expect(16, 16, 255 * left, 0, 100 * (1 - left))
    gw.step()
  end
end)

gw.test("sprite:flash lies over a shader, and is as strong as its alpha", function()
  screen.ramp{ shader = gw.shader("effects/turn.wgsl") }:flash{ color = "#ff000080" }
  screen.expect(16, 16, 128, 50, 0)
end)

for _, case in ipairs{ { "blur", { radius = 6 } }, { "ripple", { strength = 6 } } } do
  gw.test(case[1] .. " on a view leaves its edges whole", function()
    gw.view.background = "#c86400"
    gw.view.shader = gw.shader(case[1], case[2])
    for along = 0, 63 do
      for _, edge in ipairs{ 0, 63 } do
        screen.expect(along, edge, 200, 100, 0)
        screen.expect(edge, along, 200, 100, 0)
      end
    end
  end)
end

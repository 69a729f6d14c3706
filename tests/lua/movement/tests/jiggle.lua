local stage = require("stage")

local function state(sprite)
  local x, y = sprite:jiggle_offset()
  return { sprite.jiggling, x, y, sprite.jiggle_scale }
end

local LEVEL = { 0, 0, 0, 0, 0 }

gw.test("a jiggle follows its formula and then rests", function()
  local sprite = stage.layer():spawn{}
  sprite:jiggle_once{
    intensity = { 3, 2 }, speed = 14, duration = 0.2, affects_scale = true, scale_intensity = 0.02, phases = LEVEL,
  }
  gw.expect(state(sprite), { true, 0, 0, 1 })
  gw.step()
  gw.expect(state(sprite), { true, 0.905424, 1.655633, 1.007591 }, 1e-6)
  stage.step_to(6)
  gw.expect(state(sprite), { true, 0.897748, -0.206113, 1.004318 }, 1e-6)
  stage.step_to(11)
  gw.expect(sprite.jiggling, true)
  gw.step()
  gw.expect(state(sprite), { false, 0, 0, 1 })
end)

gw.test("the default durations are 11 and 15 ticks", function()
  local layer = stage.layer()
  local once, started = layer:spawn{}, layer:spawn{}
  once:jiggle_once()
  started:start_jiggle()
  for tick = 1, 16 do
    gw.step()
    gw.expect({ once.jiggling, started.jiggling }, { tick < 11, tick < 15 })
  end
end)

gw.test("drawn phases differ, stay within the intensity and leave math.random alone", function()
  local layer = stage.layer()
  local a, b = layer:spawn{}, layer:spawn{}
  math.randomseed(1)
  local first = math.random()
  math.randomseed(1)
  a:start_jiggle{ loop = true }
  b:start_jiggle{ duration = 0 }
  gw.expect(math.random(), first)
  for _ = 1, 300 do
    gw.step()
    local x, y = a:jiggle_offset()
    assert(math.abs(x) <= 2.0002 and math.abs(y) <= 2.0002 and x ~= b:jiggle_offset() and a.jiggle_scale == 1)
  end
  b:stop_jiggle()
  gw.expect(state(b), { false, 0, 0, 1 })
end)

gw.test("a jiggle moves and scales the picture alone", function()
  local sprite = stage.layer():spawn{ frame = gw.solid("#ff0000", 32, 32), position = { 2, 2 } }
  sprite:start_jiggle{ intensity = { 0, 40 }, speed = 0, loop = true, phases = LEVEL }
  gw.step()
  gw.expect({ (gw.pixel(70, 103)), (gw.pixel(70, 104)), (gw.pixel(70, 135)), (gw.pixel(70, 136)) }, { 0, 255, 255, 0 })
  gw.expect({ sprite:rect() }, { 64, 64, 32, 32 })
  sprite:start_jiggle{
    intensity = { 0, 0 }, speed = 0, loop = true, affects_scale = true, scale_intensity = 1 / 0.7407 / 0.35,
    phases = { 0, 0, 0, 0, math.pi },
  }
  gw.step()
  gw.expect({ (gw.pixel(47, 80)), (gw.pixel(48, 80)), (gw.pixel(111, 80)), (gw.pixel(112, 80)) }, { 0, 255, 255, 0 })
end)

gw.test("a jiggle that is far too strong still draws", function()
  local sprite = stage.layer{ wrap_x = true }:spawn{ frame = gw.solid("#ff0000", 32, 32), rotation = 30 }
  sprite:start_jiggle{ intensity = { 1e50, 1e50 }, speed = 1e50, affects_scale = true, scale_intensity = 1e50 }
  for _ = 1, 15 do
    gw.step()
    gw.pixel(16, 16)
  end
  gw.expect((gw.pixel(16, 16)), 255)
end)

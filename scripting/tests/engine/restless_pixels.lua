-- Changes shaders, canvases, shadows and the cameras a little each tick, over a map.
local random = math.random
local function pick(list) return list[random(#list)] end
local function chance(one_in) return random(one_in) == 1 end
local function color() return { random(), random(), random(), chance(2) and 1 or random() } end
local function point() return { random() * 200, random() * 136 } end

local sheet = gw.new_sheet { image = "noise.png", tile = { 8, 8 } }
local inner, outer = gw.new_canvas(8, 8), gw.new_canvas(24, 16)
local function frame()
  return chance(4) and pick { inner.frame, outer.frame } or sheet:frame(random(0, 3), random(0, 3))
end
local on_canvas = { outer:add_image { frame = inner.frame }, outer:add_text { text = "Aa", font_size = 12 } }

local layer = gw.scene:add_layer { size = { 40, 30 }, tile = { 8, 8 }, wrap_x = chance(2) }
for _ = 1, 300 do
  layer:set(random(0, 39), random(0, 29), frame(), { collision = chance(5) and "blocking" or "none" })
end
local sprites = {}
for index = 1, 6 do
  local position, shape = { random() * 24, random() * 16 }, pick { "rect", "circle", "capsule" }
  sprites[index] = layer:spawn { frame = frame(), position = position, collision = "blocking", shape = shape }
end
local hud = gw.add_view { layers = {}, rect = { 10, 10, 120, 60 }, z = 1 }
local drawings = {
  layer:add_image { frame = outer.frame, position = point() },
  layer:add_rect { position = point(), size = { 30, 20 }, color = color() },
  hud:add_text { text = "Score 12", font_size = 14 },
  on_canvas[1],
  on_canvas[2],
}
local light = layer:add_light { position = point(), radius = 50, shadows = layer }
gw.view:add_darkness { opacity = 0.4 }:track(light)

local shaders = { gw.shader("palette", { image = sheet:frame(0, 0) }) }
for name in ("flash outline dissolve grayscale blur bloom crt ripple"):gmatch("%a+") do
  shaders[#shaders + 1] = gw.shader(name)
end
local function some_shaders() return pick { {}, pick(shaders), pick(shaders), { pick(shaders), pick(shaders) } } end

local changes = {
  function() pick(sprites).shader = some_shaders() end,
  function() pick(drawings).shader = some_shaders() end,
  function() pick { layer, gw.view, hud }.shader = chance(2) and pick(shaders) or nil end,
  function() shaders[pick { 2, 4, 5 }].amount = random() end,
  function() shaders[pick { 2, 3, 4 }].color = color() end,
  function() pick(shaders).margin = random(0, 4) end,
  function() pick(sprites):flash { color = color(), duration = 0.1 } end,
  function() pick(sprites).frame = frame() end,
  function() pick(sprites):set_velocity(random() * 8 - 4, random() * 8 - 4) end,
  function() pick(sprites):teleport(random() * 24, random() * 16) end,
  function() pick(drawings):set_position(random() * 20, random() * 20) end,
  function() pick { inner, outer }:set_pixel(random(0, 7), random(0, 7), color()) end,
  function() pick { inner, outer }:stamp(frame(), random(-4, 8), random(-4, 8), { opacity = random() }) end,
  function() pick { inner, outer }:clear(color()) end,
  function() light:set_position(table.unpack(point())) end,
  function() light.shadow_softness = pick { 0, 4 } end,
  function() layer:set(random(0, 24), random(0, 16), frame(), { collision = "blocking" }) end,
  function() gw.view.camera.rotation = pick { 0, 0, 90, random() * 360 } end,
  function() gw.view.camera:follow(pick(sprites), { rate = 6 }) end,
  function() gw.view.zoom = pick { 1, 2, 0.8 + random() } end,
  function() hud.resolution = pick { "frame", "window" } end,
}

function gw.update()
  for _ = 1, random(0, 3) do pick(changes)() end
end

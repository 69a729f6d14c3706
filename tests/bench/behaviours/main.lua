-- 2,000 sprites, each with the behaviour that the argument names, or with none.

local scripts = { unscripted = false, glow = "Glow", drift = "Drift", bob = "Bob", steer = "Steer" }
local script = scripts[gw.args[1]]
assert(script ~= nil, "expected unscripted, glow, drift, bob or steer")

local layer = gw.scene:add_layer { size = { 80, 45 }, tile = { 16, 16 } }
local frame = gw.solid("#e0a040", 12, 12, { shape = "ellipse" })
for _ = 1, 2000 do
  local sprite = layer:spawn { frame = frame, position = { math.random() * 79, math.random() * 44 } }
  if script then sprite:attach("behaviours/" .. script, { rate = 0.5 + math.random() }) end
end

-- Changes particles, lights and darkness a little each tick, over a map.
local random = math.random
local function pick(list) return list[random(#list)] end
local function chance(one_in) return random(one_in) == 1 end
local function color() return { random(), random(), random(), chance(2) and 1 or random() } end
local function point() return { random() * 220 - 10, random() * 150 - 10 } end

local blends = { "normal", "add", "multiply", "screen" }
local sheet = gw.new_sheet { image = "noise.png", tile = { 8, 8 } }
local layer = gw.scene:add_layer { size = { 16, 20 }, tile = { 8, 8 }, wrap_x = chance(2) }
for _ = 1, 300 do layer:set(random(0, 15), random(0, 19), sheet:frame(random(0, 3), random(0, 3))) end

local pools = { layer:add_particles { capacity = 12 }, gw.view:add_particles { capacity = 12, z = 30000 } }
local darknesses = { layer:add_darkness { bounds = { 10, 10, 100, 90 }, opacity = 0.5 }, gw.view:add_darkness() }
local group = layer:add_light_group()
for _, darkness in ipairs(darknesses) do
  darkness:track(group, { radius_scale = 0.5 + random() })
  darkness:add_reveal_source { position = point(), radius = random(40) }
end
local function add_light() group:add_light { position = point(), radius = 1 + random() * 30, flicker = chance(3) } end
for _ = 1, 3 do add_light() end

local function burst()
  pick(pools):burst({
    position = point(), life = { 0.05, 0.2 }, particle_size = pick { { 0, 3 }, { 2, 10 }, { 25, 40 } }, color = color(),
    blend = pick(blends), frame = chance(3) and sheet:frame(random(0, 3), random(0, 3)) or nil,
  }, random(3))
end

local changes = {
  burst,
  burst,
  function() pick(group:lights()):remove(); add_light() end,
  function() pick(group:lights()):set_position(table.unpack(point())) end,
  function() pick(group:lights()):set_velocity(random(-9, 9), random(-9, 9)) end,
  function() pick(group:lights()).radius = pick { 1, random() * 40, random() * 40, 170 } end,
  function() pick(group:lights())[pick { "intensity", "hotspot", "midpoint", "opacity" }] = random() end,
  function() pick { pick(group:lights()), pick(darknesses) }.color = color() end,
  function() pick { pick(group:lights()), pick(darknesses) }.blend = pick(blends) end,
  function() pick(pick(darknesses):reveal_sources()).enabled = chance(2) end,
  function() pick(darknesses)[pick { "opacity", "inner_ratio" }] = random() end,
  function() pick(pools).opacity = random() end,
  function() gw.view.camera:pan_by(random() * 30 - 15, random() * 30 - 15) end,
  function() gw.view.zoom = pick { 1, 1, 2, 0.6 + random() } end,
}

function gw.update()
  for _ = 1, random(0, 2) do pick(changes)() end
end

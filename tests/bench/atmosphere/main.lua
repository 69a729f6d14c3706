-- gondwana-run atmosphere --headless --frames N -- particles|lights

---Each builds its scene and returns the update.
---@type table<string, fun(): function>
local workloads = {}

-- 50,000 particles that start with a radius of 2 px, all in view. Each that dies is replaced in the next tick.
function workloads.particles()
  local count = 50000
  local particles = gw.view:add_particles { capacity = count, gravity = { 0, 20 } }
  local emitter = particles:add_emitter {
    position = { 640, 340 }, jitter = { 570, 270 }, rate = 1e6, life = { 1, 2 }, vx = { -30, 30 }, vy = { -30, 30 },
    particle_size = 2, color = "#ff9040",
  }
  particles:burst(emitter, count)
  return function() assert(particles.count > count * 0.97, "too few particles are alive") end
end

-- A darkened map with 20 tracked lights, of radius 100 to 195 px, that move and flicker.
function workloads.lights()
  local tiles = gw.new_sheet { image = "tiles.png", tile = { 16, 16 } }
  local layer = gw.scene:add_layer { size = { 80, 45 }, tile = { 16, 16 } }
  for cell = 0, 80 * 45 - 1 do layer:set(cell % 80, cell // 80, tiles:frame(math.random(0, 7), 0)) end
  local group = layer:add_light_group()
  gw.view:add_darkness():track(group)
  for i = 0, 19 do group:add_light { radius = 100 + 5 * i, flicker = true, flicker_phase = i * 0.37 } end
  local lights = group:lights()
  return function()
    for i, light in ipairs(lights) do
      local angle = gw.time * (0.5 + i / 20) + i
      light:set_position(180 + i % 5 * 230 + 60 * math.cos(angle), 150 + i % 4 * 140 + 60 * math.sin(angle))
    end
  end
end

gw.update = assert(workloads[gw.args[1]], "expected particles or lights")()

-- gondwana-run atmosphere --headless --frames N -- particles|lights|shadows|soft_shadows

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

---Adds 60 walls of 4 tiles, across and down in turn, evenly over the map.
---@param layer gw.Layer
---@param frame gw.Frame
local function add_walls(layer, frame)
  for row = 0, 5 do
    for column = 0, 9 do
      local across = (row + column) % 2
      for step = 0, 3 do
        layer:set(2 + column * 8 + step * across, 3 + row * 7 + step * (1 - across), frame, { collision = "blocking" })
      end
    end
  end
end

---A darkened map with 20 tracked lights, of radius 100 to 195 px, that move and flicker.
---@param shadow_softness? number With this, the map has walls that cast shadows from every light.
---@return function update
local function lit_map(shadow_softness)
  local tiles = gw.new_sheet { image = "tiles.png", tile = { 16, 16 } }
  local layer = gw.scene:add_layer { size = { 80, 45 }, tile = { 16, 16 } }
  for cell = 0, 80 * 45 - 1 do layer:set(cell % 80, cell // 80, tiles:frame(math.random(0, 7), 0)) end
  local group = layer:add_light_group()
  gw.view:add_darkness():track(group)
  for i = 0, 19 do group:add_light { radius = 100 + 5 * i, flicker = true, flicker_phase = i * 0.37 } end
  local lights = group:lights()
  if shadow_softness then
    add_walls(layer, tiles:frame(0, 0))
    for _, light in ipairs(lights) do light.shadows, light.shadow_softness = layer, shadow_softness end
  end
  return function()
    for i, light in ipairs(lights) do
      local angle = gw.time * (0.5 + i / 20) + i
      light:set_position(180 + i % 5 * 230 + 60 * math.cos(angle), 150 + i % 4 * 140 + 60 * math.sin(angle))
    end
  end
end

function workloads.lights() return lit_map() end
function workloads.shadows() return lit_map(0) end
function workloads.soft_shadows() return lit_map(6) end

gw.update = assert(workloads[gw.args[1]], "expected particles, lights, shadows or soft_shadows")()

-- What this suite's tests start from.
local stage = {}

function stage.layer(options)
  options = options or {}
  options.size, options.tile = options.size or { 40, 40 }, { 8, 8 }
  return gw.scene:add_layer(options)
end

--- An emitter's options for a white particle that stays where it is for a second, but for `changes`.
function stage.still(changes)
  local options = { rate = 0, life = 1, vx = 0, vy = 0, gravity = { 0, 0 }, particle_size = 4, color = "#ffffff" }
  for name, value in pairs(changes or {}) do options[name] = value end
  return options
end

function stage.all(particles)
  local list = {}
  for index = 1, particles.count do list[index] = particles:particle(index) end
  return list
end

--- The least, the mean and the greatest of a field, or of a function of each particle.
function stage.spread(particles, of)
  local least, sum, most = math.huge, 0, -math.huge
  for _, particle in ipairs(stage.all(particles)) do
    local value = particle[of] or of(particle)
    least, sum, most = math.min(least, value), sum + value, math.max(most, value)
  end
  return { least, sum / particles.count, most }
end

return stage

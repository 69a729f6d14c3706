-- Particles and jolts. Each kind of particle is a table of emitter options.
local effects = {}

local ui = gw.sheet("ui")
local spark, leaf, chip = ui:frame(0, 0, "spark"), ui:frame(0, 0, "leaf"), ui:frame(0, 0, "chip")

---@param frame gw.Frame
---@param color gw.Color
---@param size number
---@return gw.EmitterOptions
local function debris(frame, color, size)
  return {
    frame = frame, color = color, particle_size = { size - 1, size + 1 }, end_size = 1, fade = false,
    speed = { 30, 100 }, damping = 4, gravity = { 0, 110 }, life = { 0.35, 0.7 },
  }
end

---@type table<string, gw.EmitterOptions>
local kinds = {
  jelly = debris(chip, "#9cec8c", 4),
  gloom = debris(chip, "#c878e8", 4),
  shards = debris(chip, "#e88c3e", 4),
  leaves = debris(leaf, "#58a26e", 6),
  feathers = debris(leaf, "#fffbef", 6),
  sparks = debris(spark, "#ffe87a", 7),
  dust = { color = "#f0e0c080", particle_size = { 1, 2 }, end_size = 3, speed = { 2, 12 }, life = 0.35 },
  shockwave = { color = "#dc94f0c0", particle_size = { 2, 4 }, speed = { 190, 220 }, damping = 5, life = 0.45 },
  firework = {
    frame = spark, particle_size = { 4, 7 }, end_size = 1, speed = { 40, 120 }, damping = 2, gravity = { 0, 24 },
    life = { 0.9, 1.6 }, color = "#ffb040", end_color = "#ff30c0", blend = "add",
  },
  smoke = { rate = 4, color = "#f8f0e8a0", particle_size = 2, end_size = 7, vx = { 2, 7 }, vy = -11, life = 3 },
  spray = {
    rate = 20, color = "#ffffffa0", particle_size = { 1, 3 }, jitter = { 14, 2 }, vx = { -9, 9 }, vy = { -18, -3 },
  },
  embers = {
    rate = 6, frame = chip, particle_size = 1, color = "#ffe87a", jitter = { 4, 2 }, vx = { -6, 6 }, vy = { -30, -14 },
  },
  -- Weather, which fills the view.
  petals = {
    rate = 4, frame = leaf, particle_size = { 3, 4 }, color = "#ffd0dc", vx = { 14, 26 }, vy = { 5, 13 }, life = 7,
  },
  fireflies = { rate = 12, color = "#e0ff80", particle_size = 1, speed = { 2, 9 }, life = { 2, 4 }, blend = "add" },
  motes = { rate = 12, color = "#80c0ff90", particle_size = 0.7, speed = { 1, 5 }, life = { 2, 5 }, blend = "add" },
}

local matter, light ---@type gw.Particles, gw.Particles

---Particles that glow are drawn above the darkness, and the others under it.
---@param kind string
---@return gw.Particles
local function pool(kind)
  return kinds[kind].blend == "add" and light or matter
end

---Makes the pools of a new area. They go when the layer does.
---@param layer gw.Layer
---@param weather string
function effects.start(layer, weather)
  matter = layer:add_particles { gravity = { 0, 0 }, blend = "normal", z = 2 }
  light = layer:add_particles { gravity = { 0, 0 }, z = 20001 }
  local width, height = gw.screen_size()
  local emitter = pool(weather):add_emitter(kinds[weather])
  emitter:set_jitter(width * 0.7, height * 0.7)
  emitter:follow(function() return gw.view:screen_to_world(width / 2, height / 2) end)
end

---@param kind string
---@param count integer
---@param x number In world pixels.
---@param y number
function effects.burst(kind, count, x, y)
  pool(kind):burst(kinds[kind], count, { position = { x, y } })
end

---Starts a steady stream.
---@param kind string
---@param x number In world pixels.
---@param y number
---@return gw.Emitter
function effects.emit(kind, x, y)
  local emitter = pool(kind):add_emitter(kinds[kind])
  emitter:set_position(x, y)
  return emitter
end

---Leaves a sprite's picture behind, to burn away.
---@param sprite gw.Sprite
function effects.dissolve(sprite)
  local shader = gw.shader("dissolve", { amount = 0, size = 3, color = "#fffbef" })
  sprite.layer:spawn {
    frame = sprite.frame, position = { sprite:position() }, size = { sprite:size() }, nudge = { sprite:nudge() },
    flip_x = sprite.flip_x, z = sprite.z, shader = shader, lifetime = 0.5,
  }
  gw.tween(shader, { amount = 1 }, { duration = 0.5 })
end

---Gives a blow its weight: the view and the pad shake, and time all but stops for a moment.
---@param strength number From 0 to 1.
function effects.jolt(strength)
  gw.view:shake { intensity = 6 * strength, duration = 0.25 }
  gw.input.rumble { strong = strength, duration = 0.15 }
  gw.time_scale = 0.1
  gw.after(0.05, function() gw.time_scale = 1 end, { name = "jolt", unscaled = true })
end

return effects

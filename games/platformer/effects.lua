-- Particles and light. They are drawn on a layer of the level, so they go when it does.
local effects = {}

local speck, leaf = gw.solid("#ffffff", 2, 2), gw.solid("#ffffff", 4, 2, { shape = "diamond" })
local puff = gw.solid("#ffffff", 8, 8, { shape = "ellipse" })

---@type table<string, gw.EmitterOptions>
local bursts = {
  dust = {
    frame = puff, color = "#fff1d6", life = { 0.2, 0.4 }, vx = { -40, 40 }, vy = { -18, -2 },
    particle_size = { 3, 5 }, end_size = 1, damping = 5, fade = false,
  },
  poof = {
    frame = puff, color = "#fffdf0", life = { 0.3, 0.5 }, speed = { 40, 90 },
    particle_size = { 5, 8 }, end_size = 1, damping = 6, fade = false,
  },
  sparks = {
    color = "#fff3a8", end_color = "#f4772e", life = { 0.3, 0.7 }, speed = { 30, 110 },
    particle_size = { 2, 3 }, end_size = 1, damping = 4, fade = false,
  },
  splash = {
    color = "#dcfff8", life = { 0.4, 0.7 }, vx = { -50, 50 }, vy = { -170, -60 },
    particle_size = 2, gravity = { 0, 450 },
  },
}

---A map picks one by its `weather` property.
---@type table<string, gw.EmitterOptions>
local weathers = {
  pollen = { color = "#fffbd0", vx = { -12, -3 }, vy = { -3, 5 }, particle_size = 2 },
  leaves = { frame = leaf, color = "#ffa24a", vx = { -30, -12 }, vy = { 10, 22 }, particle_size = { 3, 5 } },
  fireflies = { color = "#c0ff60", blend = "add", speed = { 2, 9 }, particle_size = { 1, 2 } },
}

local particles ---@type gw.Particles
local lights ---@type gw.LightGroup

---Readies a newly opened map, with the weather and darkness that its properties ask for.
---@param layer gw.Layer
function effects.start(layer)
  local scene = layer.scene
  particles = layer:add_particles { frame = speck, blend = "normal", gravity = { 0, 0 }, z = 3 }
  -- At z = 0, light and darkness fall on the tiles and on what is behind them, but not on the sprites.
  local darkness = layer:add_darkness { color = "#060620", opacity = scene.properties.darkness or 0, z = 0 }
  lights = layer:add_light_group { color = "#ff8a3868", z = 0 }
  darkness:track(lights, { radius_scale = 2 })

  local _, _, width, height = layer:bounds()
  local weather = particles:add_emitter(weathers[scene.properties.weather])
  weather:set_position(width / 2, height / 2)
  weather:set_jitter(width / 2, height / 2)
  weather:set_life(3, 6)
  weather.rate = width / 35

  local drift = assert(scene:layer("Clouds")):origin()
  gw.every(0.25, function()
    drift = drift + 1
    for _, each in ipairs(scene:layers()) do -- each room of a world has its own clouds
      if each.name == "Clouds" then each:set_origin(drift, (select(2, each:origin()))) end
    end
  end, { owner = layer })
end

---@param name "dust"|"poof"|"sparks"|"splash"
---@param count integer
---@param x number
---@param y number
function effects.burst(name, count, x, y)
  particles:burst(bursts[name], count, { position = { x, y } })
end

---Makes a sprite shine for as long as it lasts.
---@param sprite gw.Sprite
---@param radius number
function effects.glow(sprite, radius)
  local light = lights:add_light { follow = sprite, radius = radius, flicker = true }
  sprite:on("removed", function() light:remove() end)
end

---Sets a beacon alight.
---@param beacon gw.Sprite
function effects.kindle(beacon)
  local x, y = beacon:center()
  beacon:play("lit_beacon")
  effects.glow(beacon, 96)
  effects.burst("sparks", 60, x, y - 16)
  particles:add_emitter {
    position = { x, y - 16 }, jitter = { 8, 3 }, rate = 14, life = { 0.8, 1.8 }, vx = { -14, 8 }, vy = { -48, -22 },
    color = "#fff3a8", end_color = "#c9363c", particle_size = 2, end_size = 1, fade = false,
  }
end

return effects

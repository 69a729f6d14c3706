local stage, fails = require("stage"), require("fails")

gw.test("the defaults", function()
  local particles = stage.layer():add_particles()
  local emitter = particles:add_emitter()
  gw.expect({ particles.kind, particles.capacity, particles.count, particles.z }, { "particles", 2000, 0, 1 })
  gw.expect({ particles.emit_scale, particles.tint, particles.blend }, { 1, "#ffffff", "add" })
  gw.expect({ { particles:gravity() }, { particles:cull_margin() } }, { { 0, 400 }, { 32, 32 } })
  gw.expect({ particles:bounds() }, {})
  gw.expect({ emitter.kind, emitter.rate, emitter.color }, { "emitter", 200, "#c8c8ff" })
  gw.expect(emitter.spawn_shape, "rectangle")
  gw.expect({ particles:emitters(), emitter.particles }, { { emitter }, particles })
  gw.expect(particles:burst(emitter, 2000), 2000)
  for field, range in pairs {
    life = { 0.6, 1.4 }, vx = { -120, 120 }, vy = { -300, -180 }, size = { 3, 7 }, rotation = { 0, 360 },
    spin = { -180, 180 },
  } do
    local min, max = range[1], range[2]
    gw.expect(stage.spread(particles, field), { min, (min + max) / 2, max }, (max - min) * 0.03)
  end
end)

gw.test("a rate keeps its fractions, and is scaled", function()
  local particles = stage.layer():add_particles()
  local emitter = particles:add_emitter(stage.still { rate = 25, life = 100 })
  gw.step(2)
  gw.expect(particles.count, 0)
  gw.step(58)
  gw.expect(particles.count, 25)
  particles.emit_scale = 2
  gw.step(60)
  gw.expect(particles.count, 75)
  emitter.enabled = false
  gw.step(60)
  gw.expect(particles.count, 75)
end)

gw.test("with no emission, the living finish", function()
  local particles = stage.layer():add_particles()
  particles:add_emitter(stage.still { rate = 60, life = 0.5 })
  gw.step(60)
  gw.expect(particles.count, 29)
  particles.emit_scale = 0
  gw.step(28)
  gw.expect(particles.count, 1)
  gw.step()
  gw.expect(particles.count, 0)
end)

gw.test("no time passes in the tick that made the pool", function()
  local particles
  function gw.update()
    if not particles then
      particles = gw.view:add_particles()
      particles:add_emitter { rate = 60 }
    end
  end
  gw.step()
  gw.expect(particles.count, 0)
  gw.step()
  gw.expect(particles.count, 1)
end)

gw.test("a full pool drops the new", function()
  local particles = gw.view:add_particles { capacity = 5 }
  gw.expect(particles:burst(stage.still { x = 1 }, 3), 3)
  gw.expect(particles:burst(stage.still { x = 2 }, 3), 2)
  particles:add_emitter(stage.still { x = 3, rate = 1e9 })
  gw.step()
  gw.expect(stage.spread(particles, "x"), { 1, 1.4, 2 }, 1e-9)
  particles.capacity = 3
  gw.expect(stage.spread(particles, "x"), { 1, 1, 1 })
  particles:clear()
  gw.expect({ particles.count, particles:particle(1) }, { 0 })
end)

gw.test("all pools together keep to a limit", function()
  local first, second = gw.view:add_particles { capacity = 1e6 }, gw.view:add_particles()
  gw.expect(first:burst(stage.still(), 999990), 999990)
  gw.expect(second:burst(stage.still(), 20), 10)
  first:remove()
  gw.step(2)
  gw.expect(second:burst(stage.still(), 20), 20)
end)

gw.test("a burst takes any emitter, and a position", function()
  local particles, other = gw.view:add_particles(), stage.layer():add_particles()
  local emitter = other:add_emitter(stage.still { position = { 5, 6 } })
  particles:burst(emitter, 1)
  particles:burst(emitter, 1, { position = { 7, 8 } })
  local first, second = table.unpack(stage.all(particles))
  gw.expect({ first.x, first.y, second.x, second.y, other.count, emitter.x }, { 5, 6, 7, 8, 0, 5 })
  particles:burst({ rate = 600 }, 1)
  gw.step()
  gw.expect({ particles.count, particles:emitters() }, { 3, {} })
end)

gw.test("an emitter's settings replace the pool's, and are copied", function()
  local frame, other = gw.solid("#ffffff", 2, 2), gw.solid("#ff0000", 2, 2)
  local particles = gw.view:add_particles { gravity = { 1, 2 }, tint = "#808080", frame = frame }
  particles:burst({}, 1)
  particles:burst({ gravity = { 3, 4 }, tint = "#ff0000", frame = other, blend = "normal" }, 1)
  particles:set_gravity(9, 9)
  particles.tint, particles.frame, particles.blend = "#000000", nil, "screen"
  local function settings(it) return { it.gravity_x, it.gravity_y, it.tint, it.frame, it.blend } end
  gw.expect(settings(particles:particle(1)), { 1, 2, "#808080", frame, "add" })
  gw.expect(settings(particles:particle(2)), { 3, 4, "#ff0000", other, "normal" })
end)

local function scattered(options)
  local particles = gw.view:add_particles { capacity = 4000, seed = 1 }
  options.jitter = options.jitter or { 40, 10 }
  particles:burst(stage.still(options), 4000)
  return particles
end

local function radius(particle) return math.sqrt((particle.x / 40) ^ 2 + (particle.y / 10) ^ 2) end

gw.test("spawn shapes", function()
  local rectangle = scattered {}
  gw.expect({ stage.spread(rectangle, "x"), stage.spread(rectangle, "y") }, { { -40, 0, 40 }, { -10, 0, 10 } }, 1)
  assert(stage.spread(rectangle, radius)[3] > 1.3)
  gw.expect(stage.spread(scattered { spawn_shape = "ellipse" }, radius), { 0, 2 / 3, 1 }, 0.04)
  gw.expect(stage.spread(scattered { spawn_shape = "ring" }, radius), { 0.9, 0.951, 1 }, 0.003)
  gw.expect(stage.spread(scattered { spawn_shape = "ring", inner_fraction = 0.5 }, radius), { 0.5, 7 / 9, 1 }, 0.01)
  gw.expect(stage.spread(scattered { spawn_shape = "gaussian" }, radius), { 0, 0.549, 1 }, 0.02)
  gw.expect(stage.spread(scattered { spawn_shape = "gaussian", deviation = 0.1 }, radius)[2], 0.125, 0.005)
  for _, shape in ipairs { "rectangle", "ellipse", "ring", "gaussian" } do
    local line = scattered { spawn_shape = shape, jitter = { 40, 0 } }
    gw.expect({ stage.spread(line, radius), stage.spread(line, "y") }, { { 0, 0.5, 1 }, { 0, 0, 0 } }, 0.02)
  end
end)

gw.test("a speed and an angle replace vx and vy", function()
  local particles = gw.view:add_particles()
  local emitter = particles:add_emitter { speed = 50, angle = 90 }
  particles:burst(emitter, 1)
  gw.expect({ particles:particle(1).vx, particles:particle(1).vy }, { 0, 50 }, 1e-9)
  emitter:set_speed()
  emitter:set_vy(7)
  particles:burst(emitter, 1)
  gw.expect({ particles:particle(2).vy, { emitter:vy() }, { emitter:speed() } }, { 7, { 7, 7 }, {} })
end)

gw.test("a seed repeats, and math.random is left alone", function()
  local function made(options)
    local particles = gw.view:add_particles(options)
    particles:burst({}, 1)
    return particles:particle(1).vx, particles
  end
  math.randomseed(5)
  local expected = math.random()
  math.randomseed(5)
  gw.expect(made { seed = 7 }, (made { seed = 7 }))
  assert(made { seed = 7 } ~= made { seed = 8 } and made() ~= made())
  local vx, particles = made()
  gw.expect(made { seed = particles.seed }, vx)
  gw.expect(math.random(), expected)
end)

gw.test("an emitter keeps to its pool's centre until it is placed", function()
  local particles = gw.view:add_particles { bounds = { 10, 20, 40, 20 } }
  local emitter = particles:add_emitter()
  gw.expect({ emitter:position() }, { 30, 30 })
  particles.x = 0
  gw.expect({ emitter:position() }, { 20, 30 })
  emitter.y = 1
  particles.x = 50
  gw.expect({ emitter:position() }, { 20, 1 })
end)

gw.test("an emitter follows the centre of a sprite, and leaves a trail", function()
  local layer = stage.layer()
  local sprite = layer:spawn { frame = gw.solid("#ffffff", 8, 8), position = { 2, 3 }, velocity = { 60, 0 } }
  local particles = layer:add_particles()
  local emitter = particles:add_emitter(stage.still { rate = 60, follow = sprite })
  gw.expect({ emitter:position() }, { sprite:center() })
  gw.step(2)
  gw.expect({ stage.spread(particles, "x"), particles:particle(1).y }, { { 28, 32, 36 }, 28 })
  emitter:follow(sprite, { pixel_offset = { 0, -4 } })
  gw.step()
  gw.expect({ emitter:position() }, { 44, 24 })
end)

gw.test("emitters go with their pool, and particles outlive their emitter", function()
  local particles = gw.view:add_particles()
  local brief = particles:add_emitter(stage.still { rate = 60, lifetime = 0.1 })
  local lasting = particles:add_emitter { rate = 0 }
  gw.step(20)
  gw.expect({ brief.valid, particles.count, particles:emitters() }, { false, 5, { lasting } })
  particles:remove()
  gw.expect({ lasting.valid, particles:add_emitter().valid }, { false, false })
  gw.step()
  fails("has been removed", function() particles:burst({}, 1) end)
end)

gw.test("bad input is refused, and changes nothing", function()
  local particles = gw.view:add_particles()
  fails("the limit of 1000000", function() gw.view:add_particles { capacity = 1e7 } end)
  fails("the limit of 1000000", function() particles:burst({}, -1) end)
  fails("expected an emitter", function() particles:burst(particles, 1) end)
  fails("'particle_size'", function() particles:add_emitter { particle_sise = 2 } end)
  fails("'gaussian'", function() particles:add_emitter { spawn_shape = "gausian" } end)
  fails("a number or a range", function() particles:burst({ life = "long" }, 1) end)
  fails("a finite number", function() particles:add_emitter { vx = { 0, 0 / 0 } } end)
  fails("limits of 0 and", function() particles:add_emitter { rate = -1 } end)
  gw.step()
  gw.expect({ particles.count, particles:emitters() }, { 0, {} })
end)

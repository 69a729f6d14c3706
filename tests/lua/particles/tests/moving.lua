local stage, fails = require("stage"), require("fails")

local function one(surface, options)
  local particles = surface:add_particles()
  particles:burst(stage.still(options), 1)
  return particles
end

gw.test("a step accelerates, caps the speed, moves, spins and ages", function()
  local falling = one(gw.view, { vx = 60, gravity = { 0, 360 }, rotation = 10, spin = 60 })
  local capped = one(gw.view, { vx = 30, gravity = { 0, 2400 }, max_speed = 10 })
  local damped = one(gw.view, { vx = 100, damping = 3 })
  gw.step()
  gw.expect({ capped:particle(1).vx, capped:particle(1).vy, capped:particle(1).x }, { 6, 8, 0.1 }, 1e-9)
  gw.step(2)
  local it = falling:particle(1)
  gw.expect({ it.x, it.y, it.vy, it.rotation, it.age }, { 3, 0.6, 18, 13, 0.05 }, 1e-9)
  gw.expect(damped:particle(1).vx, 100 * math.exp(-0.15), 1e-9)
end)

gw.test("a new particle moves in the tick that emits it", function()
  local particles = gw.view:add_particles()
  particles:add_emitter(stage.still { rate = 60, vx = 120 })
  gw.step()
  gw.expect(particles:particle(1).x, 2, 1e-9)
end)

gw.test("survivors keep their order", function()
  local particles = gw.view:add_particles()
  for x, life in ipairs { 1, 0.1, 1, 0.1, 1 } do particles:burst(stage.still { x = x, life = life }, 1) end
  gw.step(5)
  gw.expect(particles.count, 5)
  gw.step()
  gw.expect({ particles:particle(1).x, particles:particle(2).x, particles:particle(3).x }, { 1, 3, 5 })
end)

gw.test("only bounds cull, past their margin", function()
  local bounded = gw.view:add_particles { bounds = { 0, 0, 20, 20 }, cull_margin = { 5, 0 } }
  local free = one(gw.view, { vx = 1e6 })
  bounded:burst(stage.still { position = { 0.5, 1 }, vx = 60 }, 1)
  bounded:burst(stage.still { position = { 1, 2.5 }, vy = -60 }, 1)
  gw.step(2)
  gw.expect(bounded.count, 2)
  gw.step(22)
  gw.expect(bounded.count, 1)
  gw.step()
  gw.expect({ bounded.count, free.count, { bounded:bounds() } }, { 0, 1, { 0, 0, 20, 20 } })
  bounded:set_bounds()
  bounded:burst(stage.still { x = 999 }, 1)
  gw.step()
  gw.expect(bounded.count, 1)
end)

gw.test("a layer's follow the scene's time, and a view's go on, even hidden", function()
  local of_layer, of_view = one(stage.layer(), { vx = 60 }), one(gw.view, { vx = 60 })
  local function places() return { of_layer:particle(1).x, of_view:particle(1).x } end
  of_view.visible = false
  gw.paused = true
  gw.step(4)
  gw.expect(places(), { 0, 4 }, 1e-9)
  gw.paused, gw.time_scale = false, 0.5
  gw.step(4)
  gw.expect(places(), { 2, 8 }, 1e-9)
  gw.open_scene(gw.new_scene {}, { keep = true })
  gw.step(4)
  gw.expect(places(), { 2, 12 }, 1e-9)
end)

gw.test("the update hook runs before emission, and the spawn hook last", function()
  local particles, heard = gw.view:add_particles(), nil
  particles:add_emitter(stage.still {
    on_update = function(emitter, dt) emitter.rate, emitter.x, heard = 60, 7, dt end,
    on_spawn = function(particle) particle.y, particle.vx, particle.color = particle.x * 2, 60, "#102030" end,
  })
  gw.step()
  local it = particles:particle(1)
  gw.expect({ heard, it.x, it.y, it.color }, { 1 / 60, 8, 14, "#102030" }, 1e-9)
end)

gw.test("a spawn hook that changes nothing changes nothing", function()
  local function made(hook)
    local particles = gw.view:add_particles { seed = 3, frame = gw.solid("#ffffff", 2, 2) }
    particles:burst({ end_size = 2, end_color = "#ff000080", max_speed = 9, fade = false, on_spawn = hook }, 5)
    return stage.all(particles)
  end
  gw.expect(made(function() end), made())
end)

gw.test("hooks may remove, clear and burst", function()
  local particles = gw.view:add_particles { capacity = 4 }
  particles:burst({ on_spawn = function() particles:burst({}, 1) end }, 3)
  gw.expect(particles.count, 4)
  particles:clear()
  particles:add_emitter { rate = 600, on_update = function(emitter) emitter:remove() end }
  gw.step()
  gw.expect(particles.count, 0)
  particles:add_emitter { rate = 600, on_spawn = function() particles:remove() end }
  gw.step()
  gw.expect(particles.valid, false)
end)

gw.test("a spawn hook's bad field is named, and nothing is added", function()
  local particles = gw.view:add_particles()
  fails("'color'", function() particles:burst({ on_spawn = function(it) it.colour = "#ffffff" end }, 2) end)
  fails("'vx': expected a finite", function() particles:burst({ on_spawn = function(it) it.vx = 1 / 0 end }, 2) end)
  fails("expected a function", function() particles:add_emitter { on_update = 3 } end)
  gw.expect(particles.count, 0)
end)

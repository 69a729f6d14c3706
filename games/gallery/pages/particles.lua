local colors = require "colors"

---@param page gallery.Page
local function build(page)
  local view = page.view
  view.background = "#090a14"

  -- On a layer, particles follow gw.time_scale.
  local pool = gw.scene:add_layer {}:add_particles { capacity = 6000 }
  pool:add_emitter { -- Fire.
    position = { 170, 480 }, jitter = { 46, 8 }, spawn_shape = "gaussian", rate = 420, life = { 0.6, 1.4 },
    vx = { -20, 20 }, vy = { -110, -40 }, gravity = { 0, -160 }, particle_size = { 12, 22 }, end_size = 2,
    color = "#ff701824", end_color = "#c0100050",
  }
  pool:add_emitter { -- A fountain.
    position = { 500, 490 }, rate = 700, life = { 1.4, 2 }, speed = { 380, 480 }, angle = { -99, -81 },
    particle_size = { 1, 3 }, color = "#b0e8ff", end_color = colors.blue,
  }
  local comet = pool:add_emitter {
    rate = 400, life = { 0.6, 1.4 }, speed = { 0, 26 }, gravity = { 0, 0 }, particle_size = { 2, 6 }, end_size = 0,
    color = colors.teal, end_color = colors.violet,
  }
  comet:follow(function() return 830 + 90 * math.cos(gw.time * 4), 390 + 90 * math.sin(gw.time * 4) end)

  -- On a view, they do not.
  local fireworks = view:add_particles { gravity = { 0, 90 } }
  local spark = { speed = { 40, 340 }, damping = 2.2, life = { 1, 1.8 }, particle_size = { 1, 3 }, color = "#fff0b0" }
  local confetti = {
    frame = gw.solid("#ffffff", 3, 2), blend = "normal", particle_size = 12, speed = { 80, 520 }, damping = 3, life = 3,
    on_spawn = function(particle) particle.color = { math.random(), math.random(), 1 } end,
  }

  ---@param x number
  ---@param y number
  local function explode(x, y)
    spark.end_color = ({ colors.coral, colors.teal, colors.violet })[math.random(3)]
    fireworks:burst(spark, 260, { position = { x, y } })
  end
  gw.every(1.2, function() explode(math.random(150, 850), math.random(100, 200)) end, { owner = view })
  page:keep(gw.on("pointer_down", function(event) explode(page:from_screen(event.x, event.y)) end))

  page:toolbar {
    gw.ui.button {
      text = "Confetti",
      on_click = function() fireworks:burst(confetti, 200, { position = { 500, 200 } }) end,
    },
    gw.ui.label { text = "gw.time_scale", padding = 8 },
    gw.ui.slider { max = 2, value = 1, step = 0.1, on_change = function(event) gw.time_scale = event.value end },
  }
end

return {
  title = "Particles",
  summary = "Emitters fill a pool steadily, and bursts at once. Click anywhere for a firework.",
  build = build,
}

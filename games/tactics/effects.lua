-- Particles, missiles, numbers and weather. None of it changes the battle.
local art = require("art")
local board = require("board")

local effects = {}

local speck = gw.solid("#ffffff", 2, 2)
local star = art.marks:frame(4, 0)
local pool ---@type gw.Particles

---@type table<string, { count: integer, rise: number, look: gw.EmitterOptions }>
local bursts = {
  dust = { count = 4, rise = -4, look = {
    speed = { 4, 14 }, jitter = { 4, 1 }, life = 0.45, particle_size = { 1.5, 2.5 }, color = "#f5e3b0a0",
  } },
  sparks = { count = 16, rise = 8, look = {
    frame = speck, particle_size = { 1, 3 }, speed = { 40, 120 }, gravity = { 0, 220 }, damping = 2,
    life = { 0.25, 0.5 }, rotation = 0, spin = 0, color = "#fffaf0", end_color = "#ff8030", fade = false,
  } },
  glitter = { count = 14, rise = 2, look = {
    frame = star, particle_size = { 18, 36 }, vx = 0, vy = { -36, -12 }, jitter = { 11, 6 }, life = { 0.5, 1 },
    rotation = 0, spin = 0, color = "#c8ffb0",
  } },
  smoke = { count = 22, rise = 5, look = {
    speed = { 8, 40 }, gravity = { 0, -40 }, damping = 3, jitter = { 5, 7 }, life = { 0.5, 1 },
    particle_size = { 2, 5 }, color = "#f5edd8", end_color = "#54436f",
  } },
}

local drifts = {
  summer = { rate = 6, vx = { 6, 18 }, vy = { -5, 5 }, color = "#fffaf0", end_color = "#ffe27a" },
  autumn = { rate = 22, vx = { 12, 30 }, vy = { 6, 16 }, color = "#f2a84e", end_color = "#c4503a" },
}

---@param name "dust"|"sparks"|"glitter"|"smoke"
---@param cell Cell
function effects.burst(name, cell)
  local burst, x, y = bursts[name], board.center(cell)
  pool:burst(burst.look, burst.count, { position = { x, y - burst.rise } })
end

---@param cell Cell
---@param change integer
function effects.number(cell, change)
  local x, y = board.center(cell)
  gw.ui.popup {
    surface = board.pieces,
    position = { x, y - 20 },
    text = ("%+d"):format(change),
    color = change > 0 and "#a8f7a0" or "#fff2b0",
    velocity = { 0, -44 },
    acceleration = { 0, 50 },
  }
end

---Flies a missile in an arc. It waits, so call it in a task.
---@param missile "arrow"|"spark"
---@param from Cell
---@param to Cell
function effects.shoot(missile, from, to)
  local x, y = board.center(from)
  local to_x, to_y = board.center(to)
  local across, down, arc = to_x - x, to_y - y, 7 * board.distance(from, to)
  local sprite = board.pieces:spawn { frame = missile == "arrow" and art.marks:frame(3, 0) or star, z = 2 }
  local trail = pool:add_emitter { follow = sprite, rate = 90, speed = 3, life = 0.25, particle_size = 1 }
  for share = 0, 1, 1 / 20 do
    sprite:set_center(x + across * share, y - 6 + down * share - 4 * arc * share * (1 - share))
    sprite.rotation = math.deg(math.atan(down - 4 * arc * (1 - 2 * share), across))
    gw.wait()
  end
  trail:remove()
  sprite:remove()
end

---Rains confetti down the screen for a few seconds.
---@param view gw.View
function effects.celebrate(view)
  local confetti = view:add_particles { gravity = { 0, 60 }, blend = "normal" }
  for _, color in ipairs { art.gold, art.side_colors.player, "#fffaf0" } do
    confetti:add_emitter {
      position = { gw.screen_size() / 2, -10 }, jitter = { gw.screen_size() / 2, 0 }, rate = 30, lifetime = 4,
      frame = speck, particle_size = { 4, 8 }, vx = { -40, 40 }, vy = { 40, 160 }, life = 4, color = color,
    }
  end
  board.ground:on("removed", function() confetti:remove() end)
end

local function add_dusk()
  -- It covers only this layer and those behind it, so units and marks stay bright.
  local dusk = board.roads:add_darkness { color = "#241250", opacity = 0.38 }
  for _, entry in ipairs(board.read(board.level)) do
    if entry.terrain.light then
      local position = { board.ground:cell_center(entry.column, entry.row) }
      local light = { position = position, radius = 46, color = entry.terrain.light, flicker = true }
      dusk:track(board.roads:add_light(light), { radius_scale = 2 })
    end
  end
end

---Brings the open board to life.
function effects.open()
  local x, y, width, height = board.ground:bounds()
  local drift = drifts[board.level.season]
  pool = board.pieces:add_particles { gravity = { 0, 0 }, blend = "normal", z = 60 }
  pool:add_emitter {
    position = { x + width / 2, y + height / 2 }, jitter = { width / 2, height / 2 }, life = { 3, 6 },
    frame = speck, particle_size = { 1, 2.5 }, rotation = 0, spin = 0,
    rate = drift.rate, vx = drift.vx, vy = drift.vy, color = drift.color, end_color = drift.end_color,
  }
  board.sky:spawn { frame = gw.image("images/clouds.png"), velocity = { 0.008, 0.004 }, wrap_x = true, wrap_y = true }
  if board.level.is_dusk then add_dusk() end
end

return effects

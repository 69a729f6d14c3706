local stage, fails = require("stage"), gw.expect_error
local step_to, expect_at = stage.step_to, stage.expect_at

gw.test("an eased move", function()
  local sprite = stage.sprite()
  local stops = stage.record(sprite, "move_stopped")
  sprite:move_to(10, 6, { duration = 0.75, easing = "in_out_quad" })
  step_to(15)
  expect_at(sprite, 2.222222, 1.333333)
  step_to(30)
  expect_at(sprite, 7.777778, 4.666667)
  gw.expect({ sprite.motion, sprite:velocity() }, { "script", 0, 0 })
  step_to(50)
  gw.expect({ sprite.motion, sprite:position() }, { "still", 10, 6 })
  gw.expect(stops, { { target = sprite, tick = 45, kind = "move_to", x = 10, y = 6, reason = "completed" } })
end)

gw.test("snap ends a timed move early", function()
  local eased, short, whole = stage.sprite(), stage.sprite(), stage.sprite()
  local ends = {}
  local function note(sprite) ends[sprite] = gw.tick end
  eased:move_to(10, 6, { duration = 0.75, easing = "in_out_quad", snap = 0.5 }):on_complete(note)
  short:move_by(1, 0, { duration = 0.2, snap = 0.5 }):on_complete(note)
  whole:move_by(1, 0, { duration = 0.2 }):on_complete(note)
  step_to(5)
  expect_at(short, 0.416667, 0)
  step_to(38)
  expect_at(eased, 9.516049, 5.709630)
  step_to(39)
  gw.expect({ ends[eased], ends[short], ends[whole], short.x }, { 39, 6, 12, 1 })
end)

gw.test("a move at a speed ignores the cap and damping", function()
  local exact, snapped = stage.sprite { max_speed = 1, damping = 5 }, stage.sprite()
  local stops, snaps = stage.record(exact, "move_stopped"), stage.record(snapped, "move_stopped")
  exact:move_toward(3, 4, { speed = 4 })
  snapped:move_by(3, 4, { speed = 4, snap = 0.25 })
  step_to(30)
  expect_at(exact, 1.2, 1.6)
  step_to(72)
  expect_at(snapped, 2.88, 3.84)
  step_to(80)
  gw.expect({ stops[1].tick, snaps[1].tick, snaps[1].kind }, { 75, 73, "move_toward" })
end)

gw.test("a cancelled move leaves the sprite still", function()
  local sprite = stage.sprite()
  local stops = stage.record(sprite, "move_stopped")
  local move = sprite:move_toward(3, 4, { speed = 4 }):on_complete(error)
  step_to(30)
  sprite:cancel_move()
  gw.expect(move.valid, false)
  step_to(60)
  expect_at(sprite, 1.2, 1.6)
  gw.expect(stage.pluck(stops, "reason"), { "cancelled" })
  fails("over", function() move:on_complete(print) end)
end)

gw.test("no duration or speed completes on the next tick", function()
  local timed, paced = stage.sprite(), stage.sprite()
  timed:move_to(2, 3, { duration = -1 })
  paced:move_toward(2, 3, { speed = 0 })
  expect_at(timed, 0, 0)
  step_to(1)
  expect_at(timed, 2, 3)
  expect_at(paced, 2, 3)
end)

gw.test("events and callbacks come in order", function()
  local sprite, log = stage.sprite(), {}
  local function note(text) return function() log[#log + 1] = text end end
  sprite:on("move_started", function(event) log[#log + 1] = "to " .. event.x end)
  sprite:on("move_stopped", function(event) log[#log + 1] = event.reason end)
  local old = sprite:move_to(9, 0, { duration = 1 }):on_complete(error)
  sprite:move_to(1, 0, { duration = 0 }):on_begin(note("begin")):on_complete(note("a")):on_complete(function()
    log[#log + 1] = "b"
    sprite:move_by(1, 0, { duration = 0 })
  end)
  old:cancel()
  step_to(1)
  gw.expect(log, { "begin", "to 9", "replaced", "to 1", "completed", "a", "b" })
  gw.expect(sprite.x, 1)
  step_to(2)
  gw.expect(sprite.x, 2)
end)

gw.test("velocity ends a move, and a teleport does not", function()
  local sprite = stage.sprite { acceleration = { 0, 9 } }
  sprite:move_to(6, 0, { duration = 1 })
  step_to(10)
  sprite:set_position(15, 15)
  step_to(30)
  expect_at(sprite, 3, 0)
  sprite.vy = 2
  step_to(60)
  expect_at(sprite, 3, 1)
end)

gw.test("a move crosses a wrapped edge", function()
  local timed, paced = stage.sprite { x = 18, wrap_x = true }, stage.sprite { x = 1, wrap_x = true }
  timed:move_by(4, 0, { duration = 1 })
  paced:move_by(-4, 0, { speed = 4 })
  step_to(45)
  gw.expect({ timed.x, paced.x }, { 1, 18 }, 1e-6)
  step_to(60)
  gw.expect({ timed.x, paced.x, timed.motion, paced.motion }, { 2, 17, "still", "still" })
end)

gw.test("a removed mover's move raises nothing and is let go", function()
  local sprite, kept = stage.sprite(), setmetatable({}, { __mode = "v" })
  sprite:on("move_stopped", error)
  kept.move = sprite:move_to(1, 0, { duration = 0 }):on_complete(error)
  sprite:remove()
  gw.expect(kept.move.valid, false)
  sprite:move_to(2, 0, { duration = 0 }):on_complete(error)
  step_to(2)
  collectgarbage()
  gw.expect(kept.move, nil)
end)

gw.test("a drawing moves in pixels", function()
  local panel = gw.view:add_rect { position = { 100, 0 } }
  local done
  panel:move_by(300, 0, { speed = 600 }):on_complete(function(mover) done = { mover, gw.tick } end)
  step_to(15)
  expect_at(panel, 250, 0)
  step_to(31)
  gw.expect(done, { panel, 30 })
end)

gw.test("a refused move changes nothing", function()
  local sprite = stage.sprite { vx = 1 }
  fails("duration", function() sprite:move_to(1, 1) end)
  fails("in_quad", function() sprite:move_to(1, 1, { duration = 1, easing = "in_qaud" }) end)
  fails("either", function() sprite:move_by(1, 1, { duration = 1, speed = 1 }) end)
  fails("needs a 'duration'", function() sprite:move_by(1, 1, { speed = 1, easing = "linear" }) end)
  fails("at least one", function() sprite:follow_path({}, { speed = 1 }) end)
  fails("item 2", function() sprite:follow_path({ { 1, 1 }, { 1 } }, { speed = 1 }) end)
  fails("above 0", function() sprite:follow_path({ { 1, 1 } }, { speed = 0 }) end)
  gw.expect({ sprite.motion, sprite.vx }, { "integrated", 1 })
end)

gw.test("the fifteen easings", function()
  local quarters = {
    linear = { 0.25, 0.75 },
    in_quad = { 0.0625, 0.5625 }, out_quad = { 0.4375, 0.9375 }, in_out_quad = { 0.125, 0.875 },
    in_cubic = { 0.015625, 0.421875 }, out_cubic = { 0.578125, 0.984375 }, in_out_cubic = { 0.0625, 0.9375 },
    in_quart = { 0.003906, 0.316406 }, out_quart = { 0.683594, 0.996094 }, in_out_quart = { 0.03125, 0.96875 },
    in_quint = { 0.000977, 0.237305 }, out_quint = { 0.762695, 0.999023 }, in_out_quint = { 0.015625, 0.984375 },
    smooth_step = { 0.15625, 0.84375 }, smoother_step = { 0.103516, 0.896484 },
  }
  for name, expected in pairs(quarters) do
    local sprite = stage.sprite()
    sprite:move_to(1, 0, { duration = 4 / 60, easing = name })
    gw.step()
    local first = sprite.x
    gw.step(2)
    gw.expect({ name, first, sprite.x }, { name, expected[1], expected[2] }, 1e-6)
  end
end)

gw.test("an easing function may overshoot, and follows scene time", function()
  local sprite, seen = stage.sprite(), {}
  sprite:move_to(2, 0, { duration = 2 / 60, easing = function(t) seen[#seen + 1] = t return 4 * t end })
  gw.paused = true
  step_to(2)
  gw.paused, gw.time_scale = false, 0.5
  step_to(4)
  expect_at(sprite, 4, 0)
  step_to(8)
  expect_at(sprite, 2, 0)
  gw.expect(seen, { 0.25, 0.5, 0.75 }, 1e-9)
end)

gw.test("an easing function may replace its own move", function()
  local sprite = stage.sprite()
  sprite:move_to(9, 0, { duration = 1, easing = function() sprite:move_to(0, 6, { duration = 1 }) return 1 end })
  step_to(10)
  expect_at(sprite, 0, 1)
end)

gw.test("a bad easing result names the line that gave the function", function()
  stage.sprite():move_to(1, 0, { duration = 1, easing = function() end })
  local _, message = pcall(gw.step)
  assert(message:find("moves.lua:%d+: bad result from the easing function"), message)
end)

gw.test("a path keeps its speed round corners", function()
  local sprite = stage.sprite()
  local points, stops = stage.record(sprite, "waypoint"), stage.record(sprite, "move_stopped")
  sprite:follow_path({ { 0, 0 }, { 1, 0 }, { 1, 2 } }, { speed = 7 })
  step_to(9)
  expect_at(sprite, 1, 0.05)
  step_to(30)
  gw.expect(points[3], { target = sprite, tick = 26, index = 3, column = 1, row = 2 })
  gw.expect({ stage.pluck(points, "tick"), stops[1].tick, stops[1].kind }, { { 1, 9, 26 }, 26, "follow_path" })
end)

gw.test("a looping path never completes, even with no length", function()
  local sprite, stuck = stage.sprite(), stage.sprite()
  local points = stage.record(sprite, "waypoint")
  sprite:follow_path({ { 1, 0 }, { 0, 0 } }, { speed = 6, loop = true })
  stuck:follow_path({ { 0, 0 }, { 0, 0 } }, { speed = 1e9, loop = true })
  step_to(35)
  expect_at(sprite, 0.5, 0)
  gw.expect({ stage.pluck(points, "index"), stuck.motion }, { { 1, 2, 1 }, "script" })
end)

gw.test("a path steps across the seam of a layer that repeats", function()
  local sprite = stage.layer { wrap_x = true }:spawn { wrap_x = true }
  sprite:follow_path({ { 0, 0 }, { 19, 0 }, { 18, 0 } }, { speed = 6 })
  step_to(5)
  expect_at(sprite, 19.5, 0)
  step_to(20)
  gw.expect({ sprite.x, sprite.motion }, { 18, "still" })
end)

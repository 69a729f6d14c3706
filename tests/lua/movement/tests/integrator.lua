local stage, fails = require("stage"), gw.expect_error
local step_to, expect_at = stage.step_to, stage.expect_at

gw.test("acceleration comes before the step", function()
  local sprite = stage.sprite { acceleration = { 0, 30 } }
  step_to(1)
  gw.expect({ sprite.vy, sprite.y }, { 0.5, 0.008333 }, 1e-6)
  step_to(30)
  gw.expect({ sprite.vy, sprite.y, sprite.motion }, { 15, 3.875, "integrated" }, 1e-6)
end)

gw.test("damping brings a sprite to rest", function()
  local sprite = stage.sprite { velocity = { 3, 0 }, damping = 0.8 }
  step_to(60)
  gw.expect({ sprite.vx, sprite.x }, { 1.347987, 2.051280 }, 1e-6)
  step_to(427)
  gw.expect(sprite.vx, 0.010105, 1e-6)
  step_to(428)
  gw.expect({ sprite.vx, sprite.motion }, { 0, "still" })
  expect_at(sprite, 3.712508, 0)
end)

gw.test("the cap is on the whole vector", function()
  local sprite = stage.sprite { acceleration = { 30, 40 }, max_speed = 5 }
  step_to(6)
  gw.expect({ sprite:velocity() }, { 3, 4 }, 1e-6)
  step_to(10)
  expect_at(sprite, 0.375, 0.5)
end)

gw.test("the cap comes before damping", function()
  local sprite = stage.sprite { vx = 10, max_speed = 6, damping = 3 }
  step_to(1)
  gw.expect({ sprite.vx, sprite.x }, { 5.707377, 0.095123 }, 1e-6)
end)

gw.test("wrapping works in both directions, on the axes asked for", function()
  local layer = stage.layer { size = { 3, 3 } }
  local right = layer:spawn { x = 2, velocity = { 2, 5 }, wrap_x = true }
  local up = layer:spawn { velocity = { -1, -1 }, wrap_y = true }
  step_to(60)
  expect_at(right, 1, 5)
  expect_at(up, -1, 2)
end)

gw.test("settings out of range are brought in, and survive a stop", function()
  local sprite = stage.sprite { max_speed = -1, damping = -2 }
  gw.expect({ sprite.max_speed == nil, sprite.damping }, { true, 0 })
  sprite.max_speed, sprite.damping, sprite.wrap_x = 4, 2, true
  sprite:set_acceleration(1, 1)
  sprite:stop()
  gw.expect({ sprite.max_speed, sprite.damping, sprite.wrap_x, sprite:acceleration() }, { 4, 2, true, 0, 0 })
  fails("NaN", function() sprite:set_velocity(1, 0 / 0) end)
  gw.expect(sprite.motion, "still")
end)

gw.test("enormous rates leave the position finite", function()
  local sprite = stage.sprite { velocity = { 1e50, -1e50 }, acceleration = { 1e50, -1e50 } }
  step_to(3)
  expect_at(sprite, 1e9, -1e9)
end)

gw.test("moved is raised once a tick, after wrapping, and not at rest", function()
  local sprite = stage.sprite { x = 19.5, vx = 60, wrap_x = true }
  local events = stage.record(sprite, "moved")
  step_to(1)
  sprite:stop()
  step_to(3)
  gw.expect({ #events, events[1].old_x, events[1].x }, { 1, 19.5, 0.5 }, 1e-9)
end)

gw.test("pause and time scale hold the scene, but not what is on a view", function()
  local layer = stage.layer()
  local sprite, sign = layer:spawn { vx = 6 }, layer:add_rect { vx = 60 }
  local panel = gw.view:add_rect { vx = 60 }
  local events = stage.record(panel, "moved")
  gw.paused = true
  step_to(10)
  gw.expect({ sprite.x, sign.x, panel.x }, { 0, 0, 10 }, 1e-9)
  gw.paused, gw.time_scale = false, 0.5
  step_to(20)
  gw.expect({ sprite.x, sign.x, panel.x, #events }, { 0.5, 5, 20, 20 }, 1e-9)
end)

gw.test("a kept scene is frozen", function()
  local layer = stage.layer()
  local sprite, sign = layer:spawn { vx = 6 }, layer:add_rect { vx = 60 }
  gw.open_scene(gw.new_scene {}, { keep = true })
  step_to(5)
  gw.expect({ sprite.x, sign.x }, { 0, 0 })
end)

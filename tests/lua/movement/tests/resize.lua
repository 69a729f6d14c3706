local stage, fails = require("stage"), gw.expect_error

local function sprite_of(width, height, insets)
  local sprite, completed = stage.layer():spawn{ size = { width, height }, insets = insets }, {}
  sprite:on("resize_complete", function() completed[#completed + 1] = gw.tick end)
  return sprite, completed
end

local function expect_widths(sprite, widths)
  for tick, width in pairs(widths) do
    stage.step_to(tick)
    gw.expect({ tick, (sprite:size()) }, { tick, width })
  end
end

gw.test("a resize is linear, rounds to even and carries the insets", function()
  local sprite, completed = sprite_of(32, 48, { top = 6, bottom = 2, left = 5, right = 5 })
  sprite:resize_to(48, 72, { duration = 0.25 })
  gw.step()
  gw.expect({ sprite:size() }, { 33, 50 })
  stage.step_to(5)
  gw.expect({ sprite:size() }, { 37, 56 })
  gw.expect(sprite:insets(), { top = 7, bottom = 2, left = 6, right = 6 })
  stage.step_to(20)
  gw.expect({ sprite:size() }, { 48, 72 })
  gw.expect(sprite:insets(), { top = 9, bottom = 3, left = 8, right = 8 })
  gw.expect({ completed, sprite.resizing }, { { 15 }, false })
end)

gw.test("scaling with no duration applies in the next tick", function()
  local sprite = sprite_of(10, 30)
  sprite:scale_by(1.25, { duration = 0 })
  gw.expect({ sprite:size() }, { 10, 30 })
  gw.step()
  gw.expect({ sprite:size() }, { 12, 38 })
end)

gw.test("a pulse goes out and back, with one event", function()
  local sprite, completed = sprite_of(32, 32)
  sprite:pulse_by(1.15, { grow = 0.1, shrink = 0.15 })
  expect_widths(sprite, { [2] = 34, [6] = 37, [9] = 35, [14] = 33, [15] = 32, [30] = 32 })
  gw.expect(completed, { 15 })
end)

gw.test("a looping pulse carries leftover time and raises nothing", function()
  local sprite, completed = sprite_of(100, 100)
  sprite:pulse_to(250, 250, { grow = 0.025, shrink = 0.05, loop = true })
  expect_widths(sprite, { 200, 225, 175, 125, 150, 250, [9] = 100, [901] = 200 })
  gw.expect(completed, {})
end)

gw.test("pulsing during a pulse does not ratchet", function()
  local sprite, completed = sprite_of(32, 32, 3)
  for _ = 1, 5 do
    sprite:pulse_by(2, { grow = 0.1, shrink = 0.1 })
    gw.step(6)
    gw.expect(sprite:size(), 64)
  end
  gw.step(6)
  gw.expect({ sprite:size(), sprite:insets().left, completed }, { 32, 3, { 36 } })
end)

gw.test("cancelling keeps the size, and stopping a pulse restores it", function()
  local sprite, completed = sprite_of(32, 32, 3)
  sprite:cancel_resize()
  sprite:stop_pulse()
  sprite:pulse_by(2, { grow = 0.1, shrink = 0.1 })
  gw.step(9)
  sprite:stop_pulse()
  gw.expect({ sprite:size(), sprite:insets().left }, { 32, 3 })
  sprite:resize_to(64, 64, { duration = 0.1 })
  gw.step(3)
  sprite:cancel_resize()
  gw.step(9)
  gw.expect({ sprite:size(), #completed }, { 48, 2 })
  sprite:pulse_by(2)
  gw.step(6)
  sprite:stop_pulse{ snap_back = false }
  gw.step(9)
  gw.expect(sprite:size(), 96)
end)

gw.test("a slow return from a pulse ends on the first insets, with its own event", function()
  local sprite, completed = sprite_of(32, 32, 5)
  sprite:pulse_to(4, 4, { grow = 0.1, shrink = 0.1 })
  gw.step(6)
  sprite:stop_pulse{ duration = 0.1 }
  expect_widths(sprite, { [9] = 18, [12] = 32 })
  gw.expect({ sprite:insets().left, completed }, { 5, { 7, 12 } })
end)

gw.test("sizes and factors have floors, and a sprite of no size can grow", function()
  local sprite = sprite_of(0, 0, 2)
  sprite:resize_to(1000, -5, { duration = -1 })
  gw.step()
  gw.expect({ sprite:size() }, { 1000, 1 })
  sprite:scale_by(-3)
  gw.step()
  gw.expect({ sprite:size() }, { 10, 1 })
end)

gw.test("a refused effect leaves the running one", function()
  local sprite = sprite_of(32, 32)
  sprite:resize_to(64, 64, { duration = 0.1 })
  fails("above 0", function() sprite:pulse_by(2, { grow = 0, shrink = 0, loop = true }) end)
  fails("limit", function() sprite:scale_by(1e20) end)
  fails("NaN", function() sprite:resize_to(0 / 0, 1) end)
  fails("'duration'", function() sprite:resize_to(1, 1, { duraton = 1 }) end)
  expect_widths(sprite, { [6] = 64 })
end)

gw.test("a resize follows the scene's time, and raises nothing once its sprite is removed", function()
  local sprite, completed = sprite_of(32, 32)
  sprite:resize_to(64, 64, { duration = 0.1 })
  gw.paused = true
  expect_widths(sprite, { [10] = 32 })
  gw.paused, gw.time_scale = false, 0.5
  expect_widths(sprite, { [16] = 48, [21] = 61 })
  sprite:remove()
  sprite:cancel_resize()
  gw.step(2)
  gw.expect(completed, {})
end)

local stage, fails = require("stage"), gw.expect_error
local step_to, expect_at = stage.step_to, stage.expect_at

gw.test("a follower at a speed catches up and stays", function()
  local layer = stage.layer()
  local target, follower = layer:spawn { x = 5, vx = 1 }, layer:spawn {}
  follower:on("move_started", error)
  follower:follow(target, { speed = 3 })
  for _, case in ipairs { { 60, 3 }, { 150, 7.5 }, { 180, 8 } } do
    step_to(case[1])
    expect_at(follower, case[2], 0)
  end
  gw.expect(follower.motion, "follow")
end)

gw.test("an eased follow is the same at any step length", function()
  local target, follower = stage.sprite { x = 10 }, stage.sprite()
  follower:follow(target, { duration = 0.5 })
  step_to(1)
  expect_at(follower, 0.333333, 0)
  step_to(30)
  expect_at(follower, 6.383385, 0)
  follower.x, gw.time_scale = 0, 0.5
  step_to(90)
  expect_at(follower, 6.383385, 0)
end)

gw.test("a follow's easing function is clamped, and snap lands it", function()
  local target, eager, snapped = stage.sprite { x = 10 }, stage.sprite(), stage.sprite()
  eager:follow(target, { duration = 1, easing = function() return 7 end })
  snapped:follow(target, { duration = 0.5, snap = 9.7 })
  step_to(1)
  gw.expect({ eager.x, snapped.x }, { 10, 10 })
end)

gw.test("a drawing follows a sprite in pixels, at a speed in cells", function()
  local layer = stage.layer()
  local tag, chaser = layer:add_rect {}, layer:add_rect { y = 96 }
  local sprite = layer:spawn { position = { 4, 3 } }
  tag:follow(sprite, { offset = { 0, -0.75 }, pixel_offset = { 0, -8 } })
  chaser:follow(sprite, { speed = 3 })
  step_to(1)
  expect_at(tag, 128, 64)
  expect_at(chaser, 1.6, 96)
end)

gw.test("a chain of hard followers never trails, whatever the order of creation", function()
  local layer = stage.layer()
  local tail, middle, neck, head = layer:spawn {}, layer:spawn {}, layer:spawn {}, layer:spawn { vx = 6 }
  tail:follow(middle, { offset = { 0, 1 } })
  middle:follow(neck, { offset = { 0, 1 } })
  neck:follow(head, { offset = { 0, 1 } })
  local events = stage.record(tail, "moved")
  step_to(10)
  expect_at(tail, 1, 3)
  gw.expect(#events, 10)
end)

gw.test("two may follow each other", function()
  local a, b = stage.sprite { x = 1 }, stage.sprite { x = 4 }
  a:follow(b)
  b:follow(a)
  step_to(2)
  gw.expect({ a.x, b.x }, { 4, 4 })
end)

gw.test("a function is read each tick, until the follow ends", function()
  local sprite, cursor, calls = stage.sprite(), gw.view:add_rect {}, 0
  sprite:follow(function() calls = calls + 1 return gw.tick * 32, 64 end)
  cursor:follow(function() return gw.tick, 5 end, { pixel_offset = { 0, 1 } })
  step_to(3)
  expect_at(cursor, 3, 6)
  sprite:unfollow()
  step_to(6)
  expect_at(sprite, 3, 2)
  gw.expect(calls, 3)
end)

gw.test("a move is held during a follow, which ends with its target", function()
  local target, follower = stage.sprite { x = 5 }, stage.sprite()
  follower:follow(target)
  follower:move_to(0, 6, { duration = 1 })
  step_to(10)
  expect_at(follower, 5, 0)
  target:remove()
  gw.expect(follower.motion, "script")
  step_to(20)
  expect_at(follower, 0, 1)
end)

gw.test("a follow starts clean, and velocity ends it", function()
  local target, follower = stage.sprite { x = 5 }, stage.sprite()
  local move = follower:move_to(1, 1, { duration = 1 })
  follower:follow(target)
  follower:cancel_move()
  gw.expect({ move.valid, follower.motion }, { false, "follow" })
  follower:set_velocity(0, 6)
  step_to(10)
  expect_at(follower, 0, 1)
end)

gw.test("bad follows are refused", function()
  local target, follower = stage.sprite(), stage.sprite { vx = 1 }
  fails("itself", function() follower:follow(follower) end)
  fails("or a function", function() follower:follow(gw.view) end)
  fails("above 0", function() follower:follow(target, { speed = 0 }) end)
  fails("not both", function() follower:follow(target, { speed = 1, duration = 1 }) end)
  gw.expect(follower.vx, 1)
  follower:follow(function() return 1 end)
  fails("followed function: y: expected a number, got nil", gw.step)
end)

gw.test("a camera follows a function, read after movement", function()
  local sprite, camera = stage.sprite { vx = 60 }, gw.view.camera
  camera:set_bounds()
  camera:follow(error)
  camera:follow(function() return sprite.x * 100, 7 end, { anchor = { 0, 0 } })
  step_to(2)
  expect_at(camera, 200, 7)
  camera:unfollow()
  sprite:remove()
  step_to(5)
  expect_at(camera, 200, 7)
end)

gw.test("a hard follower sits where collisions left its target", function()
  local layer = stage.layer()
  layer:fill(gw.solid("#808080", 32, 32), 5, 0, 1, 20, { collision = "blocking" })
  local follower, target = layer:spawn {}, layer:spawn { collision = "blocking" }
  follower:follow(target, { offset = { 0, 1 } })
  local move = target:move_to(9, 0, { duration = 0 })
  step_to(1)
  expect_at(follower, 4, 1)
  gw.expect({ target.x, move.valid }, { 4, false }, 1e-9)
end)

gw.test("a sprite and a camera follow a composite", function()
  local layer, camera = stage.layer(), gw.view.camera
  local pair = gw.composite { layer:spawn { position = { 2, 3 } }, layer:spawn { position = { 4, 5 } } }
  local follower = layer:spawn {}
  follower:follow(pair, { offset = { 1, 0 } })
  camera:set_bounds()
  camera:follow(pair, { anchor = { 0, 0 } })
  step_to(1)
  expect_at(follower, 3, 3)
  expect_at(camera, 112, 144)
end)

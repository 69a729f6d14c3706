local stage, fails = require("stage"), gw.expect_error

gw.test("a tween eases fields and properties, and lands exactly", function()
  local point, sprite, done = { x = 1, 10 }, stage.layer():spawn{}, {}
  local tween = gw.tween(point, { x = 5, 20 }, { duration = 1 })
  gw.tween(sprite, { x = 8, opacity = 0 }, { duration = 1, easing = "in_quad" })
  tween:on_complete(function() done[1] = gw.tick end):on_complete(function() done[2] = point.x end)
  gw.step(15)
  gw.expect({ point, sprite.x, sprite.opacity }, { { x = 2, 12.5 }, 0.5, 0.9375 }, 1e-9)
  gw.step(50)
  tween:on_complete(function() done[3] = true end)
  gw.expect({ math.type(point.x), sprite.x, done, tween.valid }, { "integer", 8, { 60, 5, true }, false })
end)

gw.test("a game's easing may overshoot", function()
  local point = { x = 0 }
  gw.tween(point, { x = 10 }, { duration = 0.1, easing = function(t) return 4 * t end })
  gw.step(3)
  gw.expect(point.x, 20, 1e-9)
  gw.step(3)
  gw.expect(point.x, 10)
end)

gw.test("a whole-number property gets the nearest", function()
  local frame = gw.solid("#ffffff", 4, 4)
  gw.new_animation{ name = "a", frames = { frame, frame, frame, frame }, frame_time = 9 }
  local sprite = stage.layer():spawn{ animation = "a" }
  gw.tween(sprite, { animation_frame = 3 }, { duration = 1 })
  gw.step(25)
  gw.expect(sprite.animation_frame, 1)
end)

gw.test("tweens in a task follow one another with no gap", function()
  local point = { x = 0 }
  gw.run(function()
    gw.wait(gw.tween(point, { x = 6 }, { duration = 0.1 }))
    gw.wait(gw.tween(point, { x = 12 }, { duration = 0.1 }))
  end)
  for tick = 1, 12 do
    gw.step()
    gw.expect(point.x, tick, 1e-9)
  end
end)

gw.test("a tween freezes with the game unless unscaled, and can drive the time scale", function()
  local point = { x = 0 }
  gw.time_scale = 0
  gw.tween(point, { x = 1 }, { duration = 0 })
  gw.step(5)
  gw.expect(point.x, 0)
  gw.tween(gw, { time_scale = 1 }, { duration = 0.1, unscaled = true })
  gw.step(6)
  gw.expect({ point.x, gw.time_scale }, { 1, 1 })
end)

gw.test("a tween stops when cancelled or when its subject is removed", function()
  local point, sprite = { x = 0 }, stage.layer():spawn{}
  local cancelled = gw.tween(point, { x = 6 }, { duration = 0.1 }):on_complete(error)
  local orphan = gw.tween(sprite, { x = 6 }, { duration = 0.1 }):on_complete(error)
  gw.step(2)
  cancelled:cancel()
  sprite:remove()
  gw.expect(orphan.valid, false)
  gw.step(10)
  orphan:on_complete(error)
  gw.expect(point.x, 2, 1e-9)
end)

gw.test("a tween that cannot work is refused", function()
  local sprite, second = stage.layer():spawn{}, { duration = 1 }
  fails("'opacity'", function() gw.tween(sprite, { opacty = 0 }, second) end)
  fails("read-only", function() gw.tween(sprite, { jiggle_scale = 0 }, second) end)
  fails("cannot tween 'y': as its present value", function() gw.tween({ x = 0 }, { y = 1 }, second) end)
  fails("as its target", function() gw.tween(sprite, { x = "far" }, second) end)
  fails("'duration'", function() gw.tween(sprite, { x = 1 }) end)
  fails("'in_quad'", function() gw.tween(sprite, { x = 1 }, { duration = 1, easing = "inquad" }) end)
  fails("an object or a table", function() gw.tween(1, {}, second) end)
  gw.step()
  gw.expect(sprite.x, 0)
end)

gw.test("a tween that fails names its line and ends alone", function()
  local point = { x = 0 }
  local broken = gw.tween(gw.view, { zoom = 2 }, { duration = 1, easing = function() end })
  gw.tween(stage.layer():spawn{}, { x = 1e40 }, { duration = 1 })
  gw.tween(point, { x = 1 }, { duration = 0.1 })
  fails("tweens.lua:84: bad result from the easing function", gw.step)
  fails("tweens.lua:85: in the tween started here", gw.step)
  gw.step(6)
  gw.expect({ broken.valid, point.x }, { false, 1 })
end)

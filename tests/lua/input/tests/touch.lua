local input, expect, fails, hear = gw.input, gw.expect, require("fails"), require("hear")

gw.test("every finger is a pointer, and the first is also the mouse", function()
  local step = hear("pointer_down", "pointer_move", "pointer_up")
  input.touch(7, 10, 20)
  input.touch(3, 30, 40)
  input.touch(3, 31, 41)
  expect(step(), {
    { "pointer_down", { pointer = 7, button = "mouse_left", x = 10, y = 20 } },
    { "pointer_down", { pointer = 3, button = "mouse_left", x = 30, y = 40 } },
    { "pointer_move", { pointer = 3, x = 31, y = 41 } },
  })
  expect(input.touches(), { { id = 7, x = 10, y = 20 }, { id = 3, x = 31, y = 41 } })
  expect({ input.pressed("mouse_left"), input.pointer() }, { true, 10, 20 })
  input.cancel_touch(7)
  input.touch(3, 50, 50)
  expect(step()[1], { "pointer_up", { pointer = 7, button = "mouse_left", x = 10, y = 20, cancelled = true } })
  expect({ input.released("mouse_left"), input.pointer() }, { true, 10, 20 })
  input.set_pointer(1, 1)
  expect(step()[1][2].pointer, -1)
  input.set_focus(false)
  expect({ step()[1][2].cancelled, input.touches() }, { true, {} })
  fails("not negative", function() input.touch(-1, 0, 0) end)
end)

local function stroke(step, ticks, ...)
  input.touch(1, 100, 100)
  gw.step(ticks)
  for _, point in ipairs { ... } do input.touch(1, 100 + point[1], 100 + point[2]) end
  input.end_touch(1)
  return step()
end

gw.test("a tap is short and stays near", function()
  local step = hear("tap", "swipe")
  expect(stroke(step, 0), { { "tap", { pointer = 1, x = 100, y = 100 } } })
  expect(stroke(step, 18, { 12, 16 }), { { "tap", { pointer = 1, x = 112, y = 116 } } })
  expect(stroke(step, 19), {})
  expect(stroke(step, 1, { 21, 0 }), {})
  expect(stroke(step, 1, { 80, 0 }, { 0, 0 }), {})
  input.tap_max_time = 1
  gw.time_scale = 10
  expect(#stroke(step, 60), 1)
end)

gw.test("a swipe is far and fast", function()
  local step = hear("tap", "swipe")
  local swipe = { pointer = 1, direction = "left", start_x = 100, start_y = 100, x = 70, y = 100, speed = 200 }
  expect(stroke(step, 9, { -30, 0 }), { { "swipe", swipe } }, 1e-9)
  expect(stroke(step, 10, { -30, 0 }), {})
  expect(stroke(step, 1, { 29, 0 }), {})
  expect(stroke(step, 0, { 0, 50 })[1][2].speed, 3000, 1e-9)
  for direction, travel in pairs { right = { 50, 40 }, up = { 40, -50 }, down = { -40, 50 } } do
    expect(stroke(step, 1, travel)[1][2].direction, direction)
  end
  input.swipe_min_travel = 5
  expect({ #stroke(step, 1, { 10, 0 }), stroke(step, 1, { 10, 0 })[1][1] }, { 1, "swipe" })
end)

gw.test("the left mouse button taps and swipes", function()
  local step = hear("tap", "swipe")
  for _, button in ipairs { "mouse_right", "mouse_left" } do
    input.press(button)
    input.release(button)
  end
  expect(step(), { { "tap", { pointer = -1, x = 0, y = 0 } } })
  input.press("mouse_left")
  input.set_pointer(90, 0)
  input.release("mouse_left")
  expect(step()[1][2].direction, "right")
end)

gw.test("two fingers, or a cancelled one, make no tap", function()
  local step = hear("tap", "swipe")
  input.touch(1, 0, 0)
  input.touch(2, 9, 9)
  input.end_touch(1)
  input.end_touch(2)
  input.touch(3, 0, 0)
  input.cancel_touch(3)
  input.press("mouse_left")
  input.set_focus(false)
  expect(step(), {})
end)

gw.test("a pinch needs exactly two fingers, and starts afresh after a third", function()
  local step = hear("pinch")
  local function pinch(phase, x, distance, scale, total_scale)
    local event = { phase = phase, x = x, y = 0, distance = distance, scale = scale, total_scale = total_scale }
    return { { "pinch", event } }
  end
  input.touch(1, 0, 0)
  input.press("mouse_left")
  expect(step(), {})
  input.touch(2, 20, 0)
  expect(step(), pinch("began", 10, 20, 1, 1))
  input.touch(2, 40, 0)
  input.set_pointer(5, 5)
  expect(step(), pinch("updated", 20, 40, 2, 2))
  input.touch(1, -20, 0)
  expect(step(), pinch("updated", 10, 60, 1.5, 3))
  input.touch(3, 100, 0)
  input.touch(2, 50, 0)
  expect(step(), pinch("ended", 10, 60, 1, 3))
  input.end_touch(1)
  expect(step(), pinch("began", 75, 50, 1, 1))
  input.touch(3, 50, 0)
  expect(step(), pinch("updated", 50, 0, 0.02, 0.02))
  input.cancel_touch(2)
  expect(step(), pinch("ended", 50, 0, 1, 0.02))
end)

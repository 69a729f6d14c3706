local input, expect, fails, hear = gw.input, gw.expect, require("fails"), require("hear")

local function state(name, pad)
  return { input.down(name, pad), input.pressed(name, pad), input.released(name, pad) }
end

gw.test("pressing a pad control with no pad connects one", function()
  local step = hear("pad_connected", "key_down", "key_up")
  input.release("jump")
  expect({ step(), input.pads() }, { {}, {} })
  input.press("pad_south")
  expect(step(), { { "pad_connected", { pad = 1, name = "Gamepad" } }, { "key_down", { key = "pad_south", pad = 1 } } })
  expect(
    { state("jump"), state("jump", 1), state("jump", 2) },
    { { true, true, false }, { true, true, false }, { false, false, false } }
  )
  input.release("jump")
  expect(step(), { { "key_up", { key = "pad_south", pad = 1 } } })
end)

gw.test("each pad is its own, and all together are one", function()
  input.press("jump", 1)
  gw.step()
  input.press("jump", 2)
  input.release("jump", 1)
  gw.step()
  expect(
    { state("jump"), state("jump", 1), state("jump", 2) },
    { { true, false, false }, { false, false, true }, { true, true, false } }
  )
  input.press("space")
  gw.step()
  expect({ input.down("jump", 1), input.axis("left", "jump", 1), input.axis("left", "jump", 2) }, { false, 0, 1 })
end)

gw.test("unplugging releases a pad's controls, and the others keep their numbers", function()
  expect({ input.connect_pad(), input.connect_pad(nil, "Arcade"), input.connect_pad() }, { 1, 2, 3 })
  input.press("pad_east", 2)
  input.set_stick("left", 1, 0, 2)
  gw.step()
  local step = hear("key_up", "pad_disconnected")
  input.disconnect_pad(2)
  expect(step(), {
    { "key_up", { key = "pad_east", pad = 2 } },
    { "key_up", { key = "left_stick_right", pad = 2 } },
    { "pad_disconnected", { pad = 2, name = "Arcade" } },
  })
  expect(
    { input.pads(), state("pad_east", 2), { input.stick("left") } },
    { { 1, 3 }, { false, false, true }, { 0, 0 } }
  )
  expect({ input.pad_name(2) == nil, input.pad_name(3), input.connect_pad() }, { true, "Gamepad", 2 })
end)

gw.test("with no number, tests use the first pad", function()
  input.connect_pad(3)
  input.press("pad_north")
  input.set_trigger("left", 1)
  gw.step()
  expect({ input.pads(), input.down("pad_north", 3), input.down("pad_left_trigger", 3) }, { { 3 }, true, true })
end)

gw.test("the dead zone is round, does not rescale, and changes between ticks", function()
  local function stick_at(x, y)
    input.set_stick("right", x, y)
    gw.step()
    return { input.stick("right") }
  end
  expect(stick_at(0.1, -0.1), { 0, 0 })
  expect(stick_at(0.12, -0.12), { 0.12, -0.12 })
  expect(stick_at(-7, 0.01), { -1, 0.01 })
  expect(stick_at(0, 0.6), { 0, 0.6 })
  input.dead_zone = 0.7
  expect({ input.stick("right") }, { 0, 0.6 })
  gw.step()
  expect({ { input.stick("right") }, input.released("right_stick_down") }, { { 0, 0 }, true })
end)

gw.test("of several sticks, the one pushed furthest counts", function()
  input.set_stick("left", 0.3, 0.3, 1)
  input.set_stick("left", -0.9, 0, 2)
  gw.step()
  expect(
    { { input.stick("left") }, { input.stick("left", 1) }, { input.stick("right") } },
    { { -0.9, 0 }, { 0.3, 0.3 }, { 0, 0 } }
  )
end)

gw.test("a trembling stick presses once", function()
  local step = hear("key_down", "key_up")
  for _, y in ipairs { -0.49, -0.5, -0.45, -0.55, -0.35, -0.6 } do input.set_stick("left", 0.3, y) end
  expect(step(), { { "key_down", { key = "left_stick_up", pad = 1 } } })
  input.set_stick("left", 0, 1)
  expect(
    step(),
    { { "key_up", { key = "left_stick_up", pad = 1 } }, { "key_down", { key = "left_stick_down", pad = 1 } } }
  )
  input.set_stick("left", 0, 0.34)
  expect(step(), { { "key_up", { key = "left_stick_down", pad = 1 } } })
end)

gw.test("axis is analog for sticks and triggers, through actions too", function()
  input.bind("left", { "left", "left_stick_left", "pad_left_trigger" })
  input.bind("right", { "right", "left_stick_right", "pad_right_trigger" })
  input.set_stick("left", -0.25, 0)
  input.set_trigger("right", 0.04)
  gw.step()
  expect({ input.axis("left", "right"), input.down("left") }, { -0.25, false })
  input.set_trigger("right", 0.75)
  gw.step()
  expect({ input.axis("left", "right"), input.strength("right"), input.pressed("right") }, { 0.5, 0.75, true })
  input.press("left")
  gw.step()
  expect({ input.axis("left", "right"), input.axis("left", "right", 1) }, { -0.25, 0.5 })
end)

gw.test("pressing a direction moves the stick, even for less than a tick", function()
  input.press("left_stick_up")
  gw.step()
  expect({ input.stick("left") }, { 0, -1 })
  input.release("left_stick_up")
  input.press("left_stick_left")
  input.release("left_stick_left")
  gw.step()
  expect({ input.stick("left") }, { -1, 0 })
  gw.step()
  expect({ input.stick("left") }, { 0, 0 })
end)

gw.test("losing focus releases pads, and leaves them connected", function()
  input.set_stick("left", 0.3, 0)
  input.press("pad_start")
  gw.step()
  input.set_focus(false)
  gw.step()
  expect({ input.released("pad_start", 1), (input.stick("left")), input.pads() }, { true, 0, { 1 } })
end)

gw.test("rumble lasts its time, even in a pause", function()
  input.rumble()
  input.connect_pad()
  input.connect_pad()
  gw.step()
  expect({ input.rumbling() }, { 0, 0 })
  gw.paused = true
  input.rumble { duration = 1 }
  input.rumble { pad = 2, weak = 0.5, duration = 0.1 }
  gw.step(5)
  expect({ { input.rumbling(1) }, { input.rumbling(2) } }, { { 1, 1 }, { 0, 0.5 } })
  gw.step()
  expect({ { input.rumbling() }, { input.rumbling(2) } }, { { 1, 1 }, { 0, 0 } })
  input.stop_rumble()
  expect({ input.rumbling() }, { 0, 0 })
end)

gw.test("mistakes with pads are refused", function()
  fails("from 1 to 16, got 0", function() input.down("jump", 0) end)
  fails("from 1 to 16, got 1.5", function() input.stick("left", 1.5) end)
  fails("'left'", function() input.stick("lfet") end)
  fails("'strong'", function() input.rumble { strnog = 1 } end)
  fails("option 'duration'", function() input.rumble { duration = -1 } end)
  fails("NaN", function() input.set_stick("left", 0 / 0, 0) end)
  fails("from 0 to below 1", function() input.dead_zone = 1 end)
  fails("'space' is not a pad's control", function() input.press("space", 1) end)
  for _ = 1, 16 do input.connect_pad() end
  fails("limit of 16 pads", function() input.connect_pad() end)
end)

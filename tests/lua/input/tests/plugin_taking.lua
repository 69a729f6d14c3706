local input, expect, hear = gw.input, gw.expect, require("hear")

--- Adds a plugin that takes what `wanted` accepts, and gives the list of the types that it has seen.
local function take(wanted)
  local seen = {}
  gw.add_plugin {
    input = function(event)
      seen[#seen + 1] = event.type
      return wanted(event)
    end,
  }
  return seen
end

local function always() return true end
local function never() return false end

gw.test("a hook gets each event with its type, and the state before it", function()
  local events = {}
  take(function(event) events[#events + 1] = { event, input.down("left_shift") } end)
  input.press("left_shift")
  input.set_pointer(3, 4)
  input.release("left_shift")
  input.type("x")
  gw.step()
  expect(events, {
    { { type = "key_down", key = "left_shift" }, false },
    { { type = "pointer_move", pointer = -1, x = 3, y = 4 }, true },
    { { type = "key_up", key = "left_shift" }, true },
    { { type = "text", text = "x" }, true }, -- A press shorter than a tick is down for all of it.
  })
end)

gw.test("a taken press hides its hold, repeats and release from the game", function()
  local first, second = take(function(event) return event.type == "key_down" end), take(never)
  local step = hear("key_down", "key_repeat", "key_up")
  input.press("space")
  expect({ step(), input.down("jump"), input.pressed("jump") }, { {}, false, false })
  input.repeat_key("space")
  expect({ step(), input.axis("left", "jump") }, { {}, 0 })
  input.release("space")
  expect({ step(), input.released("jump") }, { {}, false })
  expect({ first, second }, { { "key_down", "key_repeat", "key_up" }, { "key_repeat", "key_up" } })
end)

gw.test("the end of what the game has seen cannot be taken", function()
  input.press("a")
  input.press("mouse_left")
  input.connect_pad()
  gw.step()
  take(always)
  local later, step = take(never), hear("key_up", "pointer_up", "pad_disconnected", "focus", "tap")
  input.release("a")
  input.release("mouse_left")
  input.disconnect_pad()
  input.set_focus(false)
  expect({ #step(), input.released("a"), input.released("mouse_left") }, { 4, true, true })
  expect(later, { "key_up", "pointer_up", "pad_disconnected", "focus" })
end)

gw.test("text, the wheel and moves can be taken, and the pointer still follows", function()
  take(always)
  local step = hear("text", "wheel", "pointer_move")
  input.type("a")
  input.scroll(0, 1)
  input.set_pointer(8, 9)
  expect({ step(), { input.wheel() }, { input.pointer() } }, { {}, { 0, 0 }, { 8, 9 } })
end)

gw.test("a taken finger is no part of the game's touches and gestures", function()
  take(function(event) return event.type == "pointer_down" and event.x < 50 end)
  local step = hear("pointer_down", "pointer_move", "pointer_up", "tap", "swipe", "pinch")
  input.touch(1, 10, 10)
  input.touch(1, 90, 10)
  expect({ step(), input.touches(), input.down("mouse_left") }, { {}, {}, false })
  input.touch(2, 70, 70)
  input.end_touch(2)
  expect({ step()[3], input.pressed("mouse_left") }, { { "tap", { pointer = 2, x = 70, y = 70 } }, true })
  input.end_touch(1)
  input.press("mouse_left")
  input.release("mouse_left")
  expect(step(), {})
end)

gw.test("a gesture comes to hooks after its release, and can be taken", function()
  local seen, step = take(function(event) return event.type == "tap" end), hear("tap")
  input.touch(1, 5, 5)
  input.end_touch(1)
  input.press("a")
  expect({ step(), seen }, { {}, { "pointer_down", "pointer_up", "tap", "key_down" } })
end)

gw.test("a taken direction does not move the stick, on that pad", function()
  take(function(event) return event.key == "left_stick_down" and event.pad == 1 end)
  input.set_stick("left", 0.25, 0.9, 1)
  input.set_stick("left", 0, 0.6, 2)
  gw.step()
  expect({ { input.stick("left", 1) }, input.axis("left_stick_up", "left_stick_down") }, { { 0.25, 0 }, 0.6 })
end)

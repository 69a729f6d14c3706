local input = gw.input

local function state_after_a_tick(name)
  gw.step()
  return { input.down(name), input.pressed(name), input.released(name) }
end

gw.test("a press holds until its release", function()
  input.press("a")
  gw.expect(input.down("a"), false)
  gw.expect(state_after_a_tick("a"), { true, true, false })
  gw.expect(state_after_a_tick("a"), { true, false, false })
  input.release("a")
  gw.expect(state_after_a_tick("a"), { false, false, true })
end)

gw.test("a press shorter than a tick is seen once", function()
  input.press("w")
  input.release("w")
  gw.expect(state_after_a_tick("jump"), { true, true, true })
  gw.expect(state_after_a_tick("jump"), { false, false, false })
end)

gw.test("an action hides the key of its name, and losing focus releases it", function()
  input.bind("left", { "a", "left" })
  input.press("a")
  gw.step()
  gw.expect(input.axis("left", "right"), -1)
  input.press("right")
  gw.step()
  gw.expect(input.axis("left", "right"), 0)
  input.set_focus(false)
  gw.expect(state_after_a_tick("left"), { false, false, true })
end)

gw.test("events come in order after the update, with the pointer where it then was", function()
  local log = {}
  input.set_pointer(1, 2)
  gw.step()
  function gw.update() log[#log + 1] = { "update", input.pointer() } end
  for _, name in ipairs{ "key_down", "key_up", "text", "pointer_down", "pointer_up", "pointer_move", "wheel" } do
    gw.on(name, function(event) log[#log + 1] = { name, event } end)
  end
  input.press("mouse_left")
  input.set_pointer(5, 6)
  input.release("mouse_left")
  input.press("jump")
  input.type("é")
  input.release("space")
  input.scroll(0, 2)
  gw.step()
  gw.expect(log, {
    { "update", 5, 6 },
    { "pointer_down", { x = 1, y = 2, button = "mouse_left" } },
    { "pointer_move", { x = 5, y = 6 } },
    { "pointer_up", { x = 5, y = 6, button = "mouse_left" } },
    { "key_down", { key = "space" } },
    { "text", { text = "é" } },
    { "key_up", { key = "space" } },
    { "wheel", { x = 0, y = 2 } },
  })
  gw.expect({ input.wheel() }, { 0, 2 })
end)

gw.test("a subscription to the game ends with its owner", function()
  local owner, heard = gw.view:add_rect {}, 0
  local subscription = gw.on("text", function() heard = heard + 1 end, { owner = owner })
  gw.input.type("a")
  gw.step()
  owner:remove()
  gw.input.type("b")
  gw.expect(subscription.valid, false)
  gw.step()
  gw.expect(heard, 1)
  gw.expect_error("an engine object", function() gw.on("text", print, { owner = 1 }) end)
end)

gw.test("orphaned subscriptions to an event that never comes are let go", function()
  local handlers = setmetatable({}, { __mode = "k" })
  for index = 1, 200 do
    local owner, handler = gw.view:add_rect {}, function() return index end
    handlers[handler] = true
    gw.on("wheel", handler, { owner = owner })
    owner:remove()
  end
  collectgarbage()
  local kept = 0
  for _ in pairs(handlers) do kept = kept + 1 end
  assert(kept < 10, kept)
end)

-- Random input, of which a plugin takes a random part, with wrong calls among it.
local input, random = gw.input, math.random
local function pick(list) return list[random(#list)] end

local buttons = { "a", "mouse_left", "mouse_right", "pad_east", "left_stick_up", "left_stick_down", "pad_left_trigger" }
local function pad() return random(2) == 1 and random(3) or nil end
local function place() return pick { 0, random(200), 1e50, -1e50 } end
local acts = {
  function() pcall(input.press, pick(buttons), pad()) end,
  function() pcall(input.release, pick(buttons), pad()) end,
  function() input.set_stick("left", random() * 3 - 1.5, random() * 3 - 1.5, pad()) end,
  function() input.set_trigger("left", random(), pad()) end,
  function() input.touch(random(3), place(), place()) end,
  function() input.set_pointer(place(), place()) end,
  function() pick { input.end_touch, input.cancel_touch, input.connect_pad, input.disconnect_pad }(random(3)) end,
  function() input.set_focus(random(9) > 1) end,
  function() input.dead_zone = random() * 0.9 end,
  function()
    local names, values = {}, { 0, 1, 17, -1, 0.5, 0 / 0, 1e300, "left", "\xff", "jump", true, {}, { pad = 99 } }
    for name in pairs(input) do names[#names + 1] = name ~= "bind" and name or nil end
    local ok, message = pcall(input[pick(names)], pick(values), pick(values), pick(values))
    assert(ok or not message:find("internal error"), message)
  end,
}

gw.test("presses and releases pair up, state agrees with events, and numbers stay finite", function()
  gw.add_plugin { on_error = "stop", input = function() return random(3) == 1 end }
  local held, presses = {}, 0
  for name, is_down in pairs { key_down = true, key_up = false, pointer_down = true, pointer_up = false } do
    gw.on(name, function(event)
      local source = ("%s %s"):format(event.key or event.button, event.pad or event.pointer)
      gw.expect(held[source] ~= nil, not is_down)
      held[source], presses = is_down and (event.key or event.button) or nil, presses + 1
    end)
  end
  for _, name in ipairs { "swipe", "pinch" } do
    gw.on(name, function(event)
      for _, value in pairs(event) do assert(type(value) ~= "number" or math.abs(value) < math.huge) end
    end)
  end
  for _ = 1, 1500 do
    for _ = 1, random(0, 5) do pick(acts)() end
    gw.step()
    local names = {}
    for _, name in pairs(held) do names[name] = true end
    for _, name in ipairs(buttons) do
      -- A later finger is heard as mouse_left, and does not hold it.
      if name ~= "mouse_left" and not input.pressed(name) and not input.released(name) then
        gw.expect(input.down(name), names[name] == true)
      end
    end
  end
  input.set_focus(false)
  gw.step(2)
  assert(presses > 500)
  gw.expect({ held, input.touches(), input.down("mouse_left") }, { {}, {}, false })
end)

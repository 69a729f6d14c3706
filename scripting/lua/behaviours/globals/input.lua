-- Input and Key. A key is always the key itself, whatever actions the game has bound.

local checks = require("behaviours.checks")
local native = require("behaviours.native")
local Vector2 = require("behaviours.vectors").Vector2

local Key, key_names, buttons = {}, {}, {}
for value, names in ipairs(native.keys()) do
  Key[names[1]], key_names[value], buttons[value] = value, names[1], names[2]
end

local MOUSE_BUTTONS = { "mouse_left", "mouse_middle", "mouse_right" }
---@type table<string, any>
local Input = { MouseLeft = 1, MouseMiddle = 2, MouseRight = 3 }

---@param names string[]
---@param value any
---@param expected string
---@return string
local function name_of(names, value, expected)
  return names[value] or checks.fail(string.format("expected %s, got %s", expected, tostring(value)))
end

for place, suffix in ipairs { "", "Down", "Up" } do
  local function test(button) return (select(place, native.button(button))) end

  Input["GetKey" .. suffix] = function(key) return test(name_of(buttons, key, "a member of Key")) end

  Input["GetMouseButton" .. suffix] = function(button)
    return test(name_of(MOUSE_BUTTONS, button, "Input.MouseLeft, MouseMiddle or MouseRight"))
  end

  Input["GetAnyKey" .. suffix] = function()
    for key, button in ipairs(buttons) do
      if test(button) then return key end
    end
    return nil
  end
end

function Input.GetDoubleKey(a, b)
  local is_a_down, is_b_down = Input.GetKey(a), Input.GetKey(b)
  return is_a_down and is_b_down
end

function Input.GetDoubleKeyDown(a, b)
  return Input.GetDoubleKey(a, b) and (Input.GetKeyDown(a) or Input.GetKeyDown(b))
end

function Input.GetKeyName(key) return name_of(key_names, key, "a member of Key") end

function Input.GetMousePosition() return Vector2(gw.input.pointer()) end

return { Input = checks.strict("Input", Input), Key = checks.strict("Key", Key) }

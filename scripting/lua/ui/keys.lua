-- Routes keys, pad controls and typed text, and repeats what is held.

local focus = require "ui.focus"
local layout = require "ui.layout"
local navigation = require "ui.navigation"
local tree = require "ui.tree"

local keys = {}

---@type table<string, string[]>
keys.bindings = {
  up = { "up", "pad_up", "left_stick_up" },
  down = { "down", "pad_down", "left_stick_down" },
  left = { "left", "pad_left", "left_stick_left" },
  right = { "right", "pad_right", "left_stick_right" },
  accept = { "enter", "keypad_enter", "space", "pad_south" },
  cancel = { "escape", "pad_east" },
  next = { "tab", "pad_select" },
  previous = {},
}

local MODIFIERS = {
  left_shift = "shift", right_shift = "shift", left_ctrl = "ctrl", right_ctrl = "ctrl", left_super = "ctrl",
  right_super = "ctrl", left_alt = "alt", right_alt = "alt",
}

---Besides the directions and the order of Tab.
local REPEATING = { backspace = true, delete = true, page_up = true, page_down = true, pad_west = true }

---A stick or a d-pad is not let go as quickly as a key.
local PAD_SLOWNESS = 2

local held_modifiers = {}

---The press that is repeating, with the seconds until it next does.
---@type table?
local repeating

---The key that was last taken by something other than a text box. The characters that it types are dropped.
---@type string?
local spent_key

---@param name "shift"|"ctrl"|"alt"
---@return boolean
function keys.is_held(name)
  for key in pairs(held_modifiers) do
    if MODIFIERS[key] == name then return true end
  end
  return false
end

---@param key string
---@return string?
local function action_of(key)
  for action, names in pairs(keys.bindings) do
    for _, name in ipairs(names) do
      if name == key then return action == "next" and keys.is_held("shift") and "previous" or action end
    end
  end
end

---Offers a key to a widget, and then to its containers.
---@param w ui.Widget?
---@param press table
---@return boolean is_taken
local function bubble(w, press)
  while w do
    if w.keyboard_input and tree.is_enabled(w) then
      local event = {}
      for name, value in next, press do event[name] = value end
      if tree.emit(w, "key", event) or not tree.is_valid(w) then return true end
      if w.class.key and w.class.key(w, press) then return true end
      if press.action == "cancel" and select(2, tree.emit(w, "cancel")) then return true end
    end
    w = w.parent
  end
  return false
end

---@param press table
---@return boolean is_taken
local function route(press)
  local action, scope = press.action, nil
  local is_tab = action == "next" or action == "previous"
  if not focus.is_engaged and not is_tab then
    scope = focus.resting_scope()
    if scope and action then focus.rest() end
  end
  local w = focus.is_engaged and focus.current or nil
  if action then focus.show_ring(true) end
  if bubble(w or scope, press) then return true end
  if is_tab then return navigation.tab(action == "next" and 1 or -1) end
  if not w or w ~= focus.current then return false end
  if navigation.DIRECTIONS[action] and not (w.class.leaves_directions and not w.parent) then
    navigation.move(w, action)
    return true
  end
  -- Where focus was called for, cancelling is the game's business: it may close its menu with the same key.
  if action == "cancel" and not focus.scope_of(w) then
    focus.rest()
    return true
  end
  return false
end

---@param key string
---@param pad integer?
---@param is_repeat boolean
---@return table
local function describe(key, pad, is_repeat)
  return {
    key = key, pad = pad, action = action_of(key), repeated = is_repeat,
    shift = keys.is_held("shift"), ctrl = keys.is_held("ctrl"), alt = keys.is_held("alt"),
  }
end

---@param event table
---@return boolean is_taken
function keys.key_down(event)
  if MODIFIERS[event.key] then held_modifiers[event.key] = true end
  local press, before = describe(event.key, event.pad, false), focus.current
  if not MODIFIERS[event.key] then repeating, spent_key = nil, nil end
  if not route(press) then return false end
  local w, action = focus.current, press.action
  if not (w and w == before and w.class.text) then spent_key = event.key end
  if w and (REPEATING[event.key] or action and action ~= "accept" and action ~= "cancel") then
    repeating = { key = event.key, pad = event.pad, wait = w.look.repeat_delay }
  end
  return true
end

---@param event table
function keys.key_up(event)
  held_modifiers[event.key] = nil
  if repeating and repeating.key == event.key and repeating.pad == event.pad then repeating = nil end
  if spent_key == event.key then spent_key = nil end
  local w = focus.current
  if w and w.is_pressed and action_of(event.key) == "accept" then
    w.is_pressed = false
    layout.redraw(w)
  end
end

---@param event table
---@return boolean is_taken
function keys.text(event)
  local w = focus.current
  if spent_key then return true end
  if not (w and w.class.text and w.keyboard_input) then return false end
  w.class.text(w, event.text)
  return true
end

---What an input method has not yet committed.
---@param event table
---@return boolean is_taken
function keys.composition(event)
  local w = focus.current
  if not (w and w.class.text and w.keyboard_input) then return false end
  w.composition = not w.read_only and event.text or ""
  layout.redraw(w)
  return true
end

function keys.release_all() held_modifiers, repeating, spent_key = {}, nil, nil end

---@param dt number
function keys.tick(dt)
  local held, w = repeating, focus.current
  if not held then return end
  if not (w and focus.is_engaged) then
    repeating = nil
    return
  end
  held.wait = held.wait - dt
  if held.wait > 1e-9 then return end
  local interval = (w.repeat_interval or w.look.repeat_interval) * (held.pad and PAD_SLOWNESS or 1)
  held.wait = math.max(held.wait + interval, 0)
  route(describe(held.key, held.pad, true))
end

return keys

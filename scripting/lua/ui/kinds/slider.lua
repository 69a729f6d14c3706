local canvas = require "ui.canvas"
local check = require "ui.check"
local class = require "ui.class"
local layout = require "ui.layout"
local theme = require "ui.theme"
local tree = require "ui.tree"

---With no `step`, a key moves it by one of this many parts.
local KEY_STEPS = 20

---@param w ui.Widget
---@param value number
---@return number
local function fitted(w, value)
  if w.step and value < w.max then value = w.min + layout.round((value - w.min) / w.step) * w.step end
  -- Twelve digits, so that three steps of 0.1 read as 0.3.
  return layout.clamp(tonumber(string.format("%.12g", value)) or value, w.min, w.max)
end

---@param w ui.Widget
---@param value number
local function set_value(w, value)
  local old = w.value
  w.value = fitted(w, value)
  layout.redraw(w)
  if w.value ~= old then tree.emit(w, "change", { value = w.value }) end
end

---@param name string
---@param checker ui.Check
---@param default number?
---@return ui.Property
local function bound(name, checker, default)
  local function check_order(value, w)
    local number, fault = checker(value)
    local low, high = name == "min" and number or w.min, name == "max" and number or w.max
    if not fault and w.handle and low >= high then return nil, "'min' must be less than 'max'" end
    return number, fault
  end
  local function set(w, number)
    w[name] = number
    set_value(w, w.value)
  end
  return { check = check_order, default = default, set = set }
end

---@param w ui.Widget
---@return number
local function knob_size(w) return math.min(w.look.line_height, w.height) end

---@param w ui.Widget
---@param x number
local function slide(w, x)
  local knob = knob_size(w)
  if w.is_held then set_value(w, w.min + (w.max - w.min) * (x - knob / 2) / math.max(w.width - knob, 1)) end
end

return class.define {
  kind = "slider",
  defaults = { focusable = true },
  properties = {
    value = { check = check.number, set = set_value },
    min = bound("min", check.number, 0),
    max = bound("max", check.number, 1),
    step = bound("step", check.optional(check.positive)),
  },
  events = { "change" },
  prepare = function(w)
    if w.min >= w.max then return "option 'min' must be less than 'max'" end
    w.value = fitted(w, w.value or w.min)
  end,
  pointer_down = slide,
  pointer_move = slide,
  key = function(w, press)
    local step = w.step or (w.max - w.min) / KEY_STEPS
    local goals = { left = w.value - step, right = w.value + step, home = w.min, ["end"] = w.max }
    local goal = goals[press.action or press.key]
    if goal then set_value(w, goal) end
    return goal ~= nil
  end,
  measure = function(_, look) return theme.scaled(look, 220), look.line_height + 2 * theme.scaled(look, 3) end,
  draw = function(w, look)
    local knob, thickness = knob_size(w), theme.scaled(look, 6)
    local x, y = layout.round((w.width - knob) * (w.value - w.min) / (w.max - w.min)), (w.height - thickness) // 2
    local roundness = look.corner_radius > 0 and 0.5 or 0
    canvas.rect(w, 0, y, w.width, thickness, { color = look.border_color, corner_radius = thickness * roundness })
    canvas.rect(w, 0, y, x + knob // 2, thickness, {
      color = w.looks_disabled and look.border_color or look.accent_color, corner_radius = thickness * roundness,
    })
    canvas.box(w, x, (w.height - knob) // 2, knob, knob, {
      color = w.looks_disabled and look.muted_color or look.text_color, corner_radius = knob * roundness,
      border_color = (w.is_hovered or w.is_held) and look.accent_color or nil, stroke_width = look.focus_width,
      skin = look.button_frame,
    })
  end,
}

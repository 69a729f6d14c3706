local canvas = require "ui.canvas"
local check = require "ui.check"
local class = require "ui.class"
local controls = require "ui.controls"
local layout = require "ui.layout"
local tree = require "ui.tree"

---Clears the rest of a selected button's group: those of its `group`, or with none, those in its container.
---@param w ui.Widget
local function clear_others(w)
  local cleared = {}
  local function visit(other)
    local is_peer = other.class == w.class and other.group == w.group
      and (w.group or w.parent and other.parent == w.parent)
    if is_peer and other ~= w and other.selected and w.selected then
      other.selected, cleared[#cleared + 1] = false, other
      layout.redraw(other)
    end
  end
  for _, root in ipairs(tree.roots) do tree.each(root, visit) end
  for _, other in ipairs(cleared) do tree.emit(other, "change", { selected = false }) end
end

---@param w ui.Widget
---@param selected boolean
local function set_selected(w, selected)
  if w.selected == selected then return end
  w.selected = selected
  layout.redraw(w)
  clear_others(w)
  tree.emit(w, "change", { selected = selected })
end

---@param w ui.Widget
---@param group string?
local function set_group(w, group)
  w.group = group
  clear_others(w)
end

return class.define {
  kind = "radio_button",
  defaults = { focusable = true },
  properties = {
    text = { check = check.text, default = "" },
    group = { check = check.optional(check.string), set = set_group },
    selected = { check = check.boolean, default = false, set = set_selected },
  },
  methods = { click = controls.click },
  events = { "change" },
  created = clear_others,
  key = controls.toggle_key,
  click = function(w) set_selected(w, true) end,
  measure = controls.measure_toggle,
  draw = function(w, look)
    local x, y, side = controls.draw_toggle(w, w.selected, true)
    local inset = math.ceil(side * 0.28)
    canvas.rect(w, x + inset, y + inset, side - 2 * inset, side - 2 * inset, {
      hidden = not w.selected, corner_radius = side / 2,
      color = w.looks_disabled and look.muted_color or look.accent_text_color,
    })
  end,
}

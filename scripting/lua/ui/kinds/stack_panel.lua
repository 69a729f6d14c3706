-- A container whose children follow one another in a column or a row.

local check = require "ui.check"
local class = require "ui.class"
local containers = require "ui.containers"
local tree = require "ui.tree"

---@param w ui.Widget
---@return ui.Stack
local function stack_of(w)
  local is_row = w.orientation == "horizontal"
  local align = w.align or is_row and "center" or "stretch"
  return { axis = is_row and 1 or 2, spacing = w.spacing or w.look.spacing, align = align }
end

return class.define {
  kind = "stack_panel",
  is_container = true,
  properties = class.merged(containers.panel_properties(false), {
    orientation = { check = check.one_of("orientation", { "horizontal", "vertical" }), default = "vertical" },
    spacing = { check = check.optional(check.extent) },
    align = { check = check.optional(containers.check_align) },
  }),
  options = containers.options,
  methods = containers.methods,
  prepare = containers.prepare_panel,
  created = containers.adopt,
  draw = containers.draw_panel,
  measure = function(w, _, width)
    local stack, across, down = stack_of(w), containers.padding(w)
    local room = stack.axis == 2 and width and math.max(width - 2 * across, 0) or nil
    local length, breadth = containers.measure_stack(tree.children(w), stack, room)
    if stack.axis == 1 then return length + 2 * across, breadth + 2 * down end
    return breadth + 2 * across, length + 2 * down
  end,
  arrange = function(w)
    local stack, across, down = stack_of(w), containers.padding(w)
    local breadth = stack.axis == 1 and w.height - 2 * down or w.width - 2 * across
    containers.arrange_stack(tree.children(w), stack, w.left + across, w.top + down, breadth)
  end,
}

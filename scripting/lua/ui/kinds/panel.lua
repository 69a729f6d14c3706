-- A container whose children are where their positions and anchors say.

local class = require "ui.class"
local containers = require "ui.containers"
local layout = require "ui.layout"
local tree = require "ui.tree"

return class.define {
  kind = "panel",
  is_container = true,
  properties = containers.panel_properties(true),
  options = containers.options,
  methods = containers.methods,
  prepare = containers.prepare_panel,
  created = containers.adopt,
  draw = containers.draw_panel,
  measure = function(w)
    local right, bottom, across, down = 0, 0, containers.padding(w)
    for _, child in ipairs(tree.children(w)) do
      if child.visible then
        local width, height = layout.measure(child)
        local x, y = layout.offset(child)
        right = math.max(right, width + math.abs(child.x or x))
        bottom = math.max(bottom, height + math.abs(child.y or y))
      end
    end
    return right + 2 * across, bottom + 2 * down
  end,
  arrange = function(w)
    local across, down = containers.padding(w)
    for _, child in ipairs(tree.children(w)) do
      layout.put_within(child, w.left + across, w.top + down, w.width - 2 * across, w.height - 2 * down)
    end
  end,
}

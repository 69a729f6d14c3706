-- A container whose children are where their positions and anchors say.

local class = require "ui.class"
local containers = require "ui.containers"
local layout = require "ui.layout"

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
    local right, bottom, padding = 0, 0, containers.padding(w)
    for _, child in ipairs(w.children) do
      if child.visible then
        local width, height = layout.measure(child)
        right, bottom = math.max(right, width + math.abs(child.x)), math.max(bottom, height + math.abs(child.y))
      end
    end
    return right + 2 * padding, bottom + 2 * padding
  end,
  arrange = function(w)
    local padding = containers.padding(w)
    for _, child in ipairs(w.children) do
      layout.put_within(child, w.left + padding, w.top + padding, w.width - 2 * padding, w.height - 2 * padding)
    end
  end,
}

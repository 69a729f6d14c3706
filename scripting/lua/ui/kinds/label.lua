-- Text that a container can hold.

local canvas = require "ui.canvas"
local check = require "ui.check"
local class = require "ui.class"
local layout = require "ui.layout"
local text = require "ui.text"

return class.define {
  kind = "label",
  defaults = { pointer_input = false },
  properties = {
    text = { check = check.text, default = "" },
    color = { check = check.optional(check.color) },
    background = { check = check.optional(check.color) },
    padding = { check = check.padding, default = 0 },
    align_x = { check = text.check("align_x"), default = "left" },
    align_y = { check = text.check("align_y"), default = "middle" },
    wrap = { check = check.boolean, default = true },
    line_spacing = { check = check.extent, default = 1 },
    max_lines = { check = check.optional(check.at_least(check.integer, 0)) },
    shadow = { check = text.check("shadow"), default = false },
    outline = { check = text.check("outline"), default = false },
  },
  measure = function(w, look, width)
    local across, down = layout.padding(w.padding)
    local needed_width, height = text.size(look, w.text, w.wrap and width and width - 2 * across or nil, w)
    return needed_width + 2 * across, height + 2 * down
  end,
  draw = function(w)
    local across, down = layout.padding(w.padding)
    canvas.rect(w, 0, 0, w.width, w.height, { color = w.background, hidden = not w.background })
    canvas.text(w, across, down, w.width - 2 * across, w.height - 2 * down, {
      text = w.text, color = w.color, align_x = w.align_x, align_y = w.align_y, wrap = w.wrap,
      line_spacing = w.line_spacing, max_lines = w.max_lines, shadow = w.shadow, outline = w.outline,
    })
  end,
}

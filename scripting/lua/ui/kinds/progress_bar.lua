local canvas = require "ui.canvas"
local check = require "ui.check"
local class = require "ui.class"
local layout = require "ui.layout"
local theme = require "ui.theme"

return class.define {
  kind = "progress_bar",
  defaults = { pointer_input = false },
  properties = {
    value = { check = check.share, default = 0 },
    orientation = { check = check.one_of("orientation", { "horizontal", "vertical" }), default = "horizontal" },
    color = { check = check.optional(check.color) },
  },
  measure = function(w, look)
    local length, thickness = theme.scaled(look, 220), theme.scaled(look, 16)
    if w.orientation == "vertical" then return thickness, length end
    return length, thickness
  end,
  draw = function(w, look)
    canvas.box(w, 0, 0, w.width, w.height, { color = look.field_color, skin = look.field_frame })
    local inset = look.border_width + math.floor(look.scale)
    local width, height = w.width - 2 * inset, w.height - 2 * inset
    if w.orientation == "vertical" then
      height = layout.round(height * w.value)
    else
      width = layout.round(width * w.value)
    end
    canvas.rect(w, inset, w.height - inset - height, width, height, {
      color = w.looks_disabled and look.muted_color or w.color or look.accent_color,
      corner_radius = math.max(look.corner_radius - inset, 0),
    })
  end,
}

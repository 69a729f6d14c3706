local canvas = require "ui.canvas"
local check = require "ui.check"
local followers = require "ui.followers"
local layout = require "ui.layout"

---@param w ui.Widget
---@param value number
local function set_value(w, value)
  w.value = layout.clamp(value, 0, w.max)
  layout.redraw(w)
end

---@param w ui.Widget
---@param max number
local function set_max(w, max)
  w.max = max
  set_value(w, w.value)
end

return followers.define {
  kind = "health_bar",
  properties = {
    max = { check = check.positive, default = 100, set = set_max },
    value = { check = check.number, set = set_value },
    color = { check = check.color, default = "#37d269f5" },
    track_color = { check = check.color, default = "#14181fdc" },
  },
  prepare = function(w) w.value = layout.clamp(w.value or w.max, 0, w.max) end,
  measure = function() return 64, 9 end,
  draw = function(w)
    -- A border of 2 would leave a small game's thin bar with nothing inside.
    local border = w.height >= 6 and 2 or w.height >= 3 and 1 or 0
    local filled = layout.round((w.width - 2 * border) * w.value / w.max)
    canvas.rect(w, 0, 0, w.width, w.height, { color = w.track_color })
    canvas.rect(w, border, border, filled, w.height - 2 * border, { color = w.color, hidden = filled <= 0 })
  end,
}

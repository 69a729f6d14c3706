-- `gw.stats`, listed on the screen. It reads them only while it is shown.

local canvas = require "ui.canvas"
local check = require "ui.check"
local class = require "ui.class"
local layout = require "ui.layout"
local text = require "ui.text"

---@param w ui.Widget
local function collect(w)
  local names, values = {}, {}
  for name, value in pairs(gw.stats()) do
    if type(value) ~= "table" then
      names[#names + 1] = name
      values[#names] = math.type(value) == "float" and string.format("%.2f", value) or tostring(value)
    end
  end
  w.names, w.values, w.age = table.concat(names, "\n"), table.concat(values, "\n"), 0
end

return class.define {
  kind = "profiler",
  defaults = { z = 30600, pointer_input = false, names = "", values = "" },
  stays_in_view = true,
  properties = { refresh = { check = check.seconds, default = 0.25 } },
  prepare = function(w, options)
    if options.pointer_input == nil then w.pointer_input = w.draggable end
  end,
  appear = collect,
  tick = function(w, dt)
    w.age = w.age + dt
    if w.age + 1e-9 < w.refresh then return end
    collect(w)
    layout.redraw(w)
  end,
  measure = function(w, look)
    local width, height = text.size(look, w.names)
    return width + text.width(look, "0000000000") + 2 * look.padding, height + 2 * look.padding
  end,
  draw = function(w, look)
    local padding, width, height = look.padding, w.width - 2 * look.padding, w.height - 2 * look.padding
    canvas.panel(w)
    canvas.text(w, padding, padding, width, height, { text = w.names, color = look.muted_color, align_y = "top" })
    canvas.text(w, padding, padding, width, height, { text = w.values, align_x = "right", align_y = "top" })
  end,
}

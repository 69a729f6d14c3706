local colors = require "colors"
local valley = require "valley"

---@param page gallery.Page
local function build(page)
  local ui, column = gw.ui, page:columns(3)
  local report = ui.label { text = "Nothing has changed yet.", color = colors.gold }
  local progress = ui.progress_bar { value = 0.5 }

  ---A handler that reports one field of its event.
  ---@param what string
  ---@param field string
  ---@return fun(event: table)
  local function tell(what, field)
    return function(event) report.text = ("%s: %s"):format(what, event[field]) end
  end

  column("Buttons, check boxes, radio buttons, a slider", {
    ui.button { text = "Feed the kiwi", image = valley.kiwi_frame, on_click = function() report.text = "Fed" end },
    ui.button { text = "Teach it to fly", enabled = false },
    ui.check_box { text = "Subtitles", on_change = tell("Subtitles", "checked") },
    ui.radio_button { text = "Stroll", selected = true },
    ui.radio_button { text = "Expedition", on_change = tell("Expedition", "selected") },
    ui.slider { value = progress.value, step = 0.1, on_change = function(event) progress.value = event.value end },
    progress,
  })

  column("A text box, a combo box, a list box", {
    ui.text_box { placeholder = "Your name", max_length = 20, on_submit = tell("Name", "text") },
    ui.combo_box { items = { "Dawn", "Noon", "Dusk" }, placeholder = "Time of day", on_change = tell("Time", "item") },
    ui.list_box {
      items = { "Africa", "Antarctica", "Arabia", "Australia", "India", "Madagascar", "South America", "Zealandia" },
      size = { 0, 290 }, row_height = 44, on_change = tell("Land", "item"),
    },
  })

  local skin = { frame = gw.image("images/frame.png"), slices = 6, slice_scale = 2 }
  column("Labels, and a style for one panel", {
    ui.label { text = "The last event", font_size = 26 },
    report,
    ui.stack_panel {
      filled = true, padding = 28, spacing = 16,
      style = {
        font = "fonts/pixel.ttf", font_size = 24, corner_radius = 0, accent_color = colors.coral, panel_frame = skin,
      },
      children = {
        ui.label { text = "The same widgets, with a pixel font and a nine-slice." },
        ui.check_box { text = "Retro", checked = true, on_change = tell("Retro", "checked") },
        ui.progress_bar { value = 0.7 },
      },
    },
  })
end

return {
  title = "Controls",
  summary = "Each works by mouse, by touch, by keyboard alone and by gamepad alone.",
  build = build,
}

local colors = require "colors"

---@param page gallery.Page
local function build(page)
  local ui, view = gw.ui, page.view
  view.background = "#181b2a"

  ---@param text string
  local function toast(text)
    ui.toast { surface = view, text = text }
  end

  local function ask_name()
    local name = ui.text_box { text = "Kiwi" }
    ui.dialog {
      surface = view, title = "New explorer", text = "What shall we call you?", children = { name },
      buttons = { "Begin", "Cancel" }, cancel_button = "Cancel",
      on_close = function(event) toast(event.cancelled and "Another time, then" or "Welcome, " .. name.text) end,
    }
  end

  local function splash()
    ui.splash { surface = view, image = "images/postcard.png", hold = 1, skippable = true }
  end

  local profiler = ui.profiler { surface = view, anchor = "bottom_right", offset = { -16, -16 }, visible = false }

  local menu = ui.menu {
    title = "Main menu", autofocus = false, font_size = 22, size = { 300, 0 },
    items = {
      { text = "Open a dialog", on_select = ask_name },
      { text = "Show a toast", on_select = function() toast("Progress saved") end },
      { text = "Show a splash", on_select = splash },
      { text = "Toggle the profiler", on_select = function() profiler.visible = not profiler.visible end },
      { text = "Not available", enabled = false },
    },
  }
  page:panel { anchor = "center", children = { menu } }

  local note = ui.panel {
    surface = view, position = { 40, 40 }, size = { 200, 120 }, color = colors.gold,
    draggable = true, drag_bounds = { 0, 0, page.width, page.height },
    children = { ui.label { text = "Drag me, or\nhover over me", color = colors.ink, anchor = "center" } },
  }
  ui.tooltip { surface = view, target = note, text = "Any widget can be draggable" }
end

return {
  title = "Menus and dialogs",
  summary = "A menu, dialogs, toasts, a splash screen, a tooltip, a panel to drag, and the profiler.",
  build = build,
}

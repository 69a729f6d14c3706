local fails, player = require("fails"), require "player"
local ui = gw.ui

local function block(width, height) return ui.button { size = { width, height } } end

gw.test("a stack lays its visible children out in order", function()
  local a, b, c = block(50, 20), block(0, 30), block(80, 10)
  local stack = ui.stack_panel { position = { 10, 10 }, spacing = 5, padding = 2, children = { a, b, c } }
  gw.expect({ { a:rect() }, { b:rect() }, { stack:rect() } },
    { { 12, 12, 50, 20 }, { 12, 37, 80, 30 }, { 10, 10, 84, 74 } })
  b.visible = false
  stack.orientation = "horizontal"
  gw.expect({ c:rect() }, { 67, 17, 80, 10 })
  stack:detach(a)
  gw.expect({ stack:children(), { a:rect() }, (c:rect()) }, { { b, c }, { 12, 12, 50, 20 }, 12 })
end)

gw.test("a label wraps to its column", function()
  local label = ui.label { text = "one two three four five six" }
  local _, line = label:size()
  local stack = ui.stack_panel { size = { 70, 0 }, children = { label } }
  assert(select(2, stack:size()) > 2 * line)
end)

gw.test("children follow their panel", function()
  local panel = ui.panel { position = { 100, 100 }, size = { 200, 100 }, padding = 10 }
  local child = panel:add(ui.button { anchor = "bottom_right", size = { 40, 20 }, color = "#ff0000" })
  local log = player.log(child, "click removed")
  panel.x = 110
  gw.expect({ { child:rect() }, child.parent, player.color(280, 180) }, { { 260, 170, 40, 20 }, panel, "#ff0000" })
  panel.enabled = false
  player.click(280, 180)
  panel.enabled, panel.visible = true, false
  player.click(280, 180)
  gw.expect(player.color(280, 180), "#204060")
  panel:show()
  player.click(280, 180)
  fails("inside itself", function() panel:add(panel) end)
  panel:remove()
  gw.expect({ log, child.valid }, { { "click", "removed" }, false })
end)

gw.test("nesting has a limit", function()
  local inner = ui.panel {}
  fails("past the limit of 32", function()
    for _ = 1, 40 do inner = ui.panel { parent = inner } end
  end)
end)

gw.test("an anchor follows its view's size", function()
  local button = ui.button { anchor = "bottom_right", offset = { -10, -10 }, size = { 40, 20 } }
  gw.expect({ button:rect() }, { 590, 450, 40, 20 })
  gw.view:set_rect(0, 0, 320, 480)
  gw.step()
  gw.expect({ button:rect() }, { 270, 450, 40, 20 })
end)

local function close_with(act)
  local dialog = ui.dialog { title = "Quit?", text = "Sure?", buttons = { "Yes", "No" }, cancel_button = "No" }
  local closed
  dialog:on("close", function(event) closed = { event.result, event.index, event.cancelled } end)
  act(dialog)
  gw.expect(dialog.valid, false)
  return closed
end

gw.test("a dialog closes with a result by every device", function()
  local yes, no = { "Yes", 1, false }, { "No", 2, true }
  gw.expect(close_with(function() player.press("enter") end), yes)
  gw.expect(close_with(function() player.press("tab", "space") end), no)
  gw.expect(close_with(function() player.press("escape") end), no)
  gw.expect(close_with(function() player.press("pad_right", "pad_left", "pad_south") end), yes)
  gw.expect(close_with(function() player.press("pad_east") end), no)
  gw.expect(close_with(function() player.click(player.at(ui.focused)) end), yes)
  gw.expect(close_with(function(dialog) player.touch(player.at(dialog, 0.96, 0.1)) end), no)
  gw.expect(close_with(function(dialog) dialog:close(5) end), { 5, nil, false })
end)

gw.test("a modal dialog takes everything, and lets go of what was held", function()
  local log, leaks = player.log(ui.button { text = "HUD" }, "click focus"), player.leaks()
  gw.input.press("d")
  gw.step()
  ui.dialog { close_button = false }
  gw.input.release("d")
  player.click(5, 5)
  player.touch(5, 400)
  gw.input.scroll(0, 1)
  player.type("x")
  player.press("x", "tab", "tab", "up", "escape", "pad_start")
  gw.expect({ log, leaks, gw.input.down("d") }, { {}, { "d" }, false })
  player.press("enter", "x")
  gw.expect(leaks, { "d", "x" })
end)

gw.test("focus comes back through nested dialogs", function()
  local menu = ui.menu { items = { "a" }, on_select = function()
    local again = ui.button { name = "again", on_click = function() ui.dialog { buttons = { "Inner" } } end }
    ui.dialog { children = { again } }
  end }
  player.press("enter", "enter")
  gw.expect(ui.focused.text, "Inner")
  player.press("enter")
  gw.expect(ui.focused.name, "again")
  player.press("escape")
  gw.expect(ui.focused, menu)
end)

gw.test("Enter in a dialog's text box accepts it, and a kept dialog opens again", function()
  local box = ui.text_box {}
  local dialog = ui.dialog { children = { box }, buttons = { "No", "Go" }, accept_button = 2, dispose_on_close = false }
  local log = player.log(dialog, "close", "result")
  player.type("Ada")
  player.press("enter")
  gw.expect({ log, box.text, dialog.visible }, { { "Go" }, "Ada", false })
  dialog:show()
  gw.expect(ui.focused, box)
end)

gw.test("a dialog is dragged by its title, stays in view, and is raised by a press", function()
  local function window(x, color)
    return ui.dialog {
      title = "T", modal = false, position = { x, 50 }, size = { 200, 150 }, style = { panel_color = color },
    }
  end
  local first, second = window(50, "#110000"), window(150, "#220000")
  player.drag(60, 120, 70, 130)
  gw.expect({ { first:position() }, player.color(160, 100), ui.focused.parent }, { { 50, 50 }, "#110000", first })
  player.drag(280, 60, 300, 0)
  gw.expect({ { second:position() }, player.color(180, 100) }, { { 170, 0 }, "#220000" })
end)

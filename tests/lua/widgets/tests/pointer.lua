local player = require "player"
local ui = gw.ui

local function button(x, y, options)
  options = options or {}
  options.position, options.size = { x, y }, { 100, 40 }
  return ui.button(options)
end

gw.test("a click is a sequence of events, hidden from the game", function()
  local widget, leaks = button(10, 10), player.leaks()
  local log = player.log(widget, "pointer_enter pointer_move pointer_down focus pointer_up click pointer_leave")
  local clicked
  widget:on("click", function(event) clicked = { event.x, event.y, event.view, event.button, event.pointer } end)
  gw.input.set_pointer(20, 30)
  gw.input.press("mouse_left")
  gw.step()
  gw.expect({ gw.input.down("mouse_left"), widget.hovered }, { false, true })
  gw.input.release("mouse_left")
  player.point(300, 300)
  gw.expect(log, { "pointer_enter", "pointer_move", "focus", "pointer_down", "pointer_up", "click", "pointer_leave" })
  gw.expect({ clicked, leaks }, { { 20, 30, gw.view, "mouse_left", -1 }, {} })
  player.click(300, 300)
  gw.expect({ leaks[1], widget.focused }, { "pointer_down", true })
end)

gw.test("a button shows its state", function()
  local widget = button(10, 10, { color = "#110000", hover_color = "#220000", pressed_color = "#330000" })
  gw.expect(player.color(20, 20), "#110000")
  player.point(50, 30)
  gw.expect(player.color(20, 20), "#220000")
  gw.input.press("mouse_left")
  gw.step()
  gw.expect(player.color(20, 20), "#330000")
  player.point(300, 30)
  gw.expect(player.color(20, 20), "#110000")
  widget.visible = false
  gw.expect(player.color(20, 20), "#204060")
end)

gw.test("the captor gets the release, and only a release over it clicks", function()
  local first, second = button(10, 10), button(200, 10)
  local logs = { player.log(first, "pointer_up click"), player.log(second, "pointer_up click") }
  player.drag(20, 20, 210, 20)
  player.point(20, 20)
  player.press("mouse_right")
  gw.expect(logs, { { "pointer_up", "pointer_up" }, {} })
end)

gw.test("each touch has its own capture, and a cancelled one does not click", function()
  local first, second, leaks = button(10, 10), button(200, 10), player.leaks()
  local logs = { player.log(first, "click", "pointer"), player.log(second, "click", "pointer") }
  gw.input.touch(3, 20, 20)
  gw.input.touch(4, 210, 20)
  gw.step()
  gw.input.end_touch(3)
  gw.input.cancel_touch(4)
  gw.step()
  gw.expect({ logs, leaks }, { { { 3 }, {} }, {} })
  player.touch(400, 400)
  gw.expect(leaks, { "pointer_down", "tap" })
end)

gw.test("hiding or disabling ends a capture and drops focus", function()
  for _, property in ipairs { "visible", "enabled" } do
    local widget = button(10, 10)
    local log = player.log(widget, "pointer_up blur click")
    gw.input.set_pointer(20, 20)
    gw.input.press("mouse_left")
    gw.step()
    widget[property] = false
    gw.expect(log, { "pointer_up", "blur" })
    gw.input.release("mouse_left")
    gw.step()
    gw.expect(#log, 2)
    widget:remove()
  end
end)

gw.test("a disabled button swallows a press, and a label does not", function()
  local widget, leaks = button(10, 10, { enabled = false }), player.leaks()
  local log, label = player.log(widget, "click"), ui.label { text = "Label", position = { 200, 10 } }
  player.click(20, 20)
  widget:click()
  gw.expect({ log, leaks }, { {}, {} })
  player.click(player.at(label))
  gw.expect({ leaks[1], label.focused }, { "pointer_down", false })
end)

gw.test("what is drawn in front is what is hit", function()
  local hits = {}
  local function colored(color)
    return button(10, 10, { color = color, on_click = function() hits[#hits + 1] = color end })
  end
  local first, second = colored("#110000"), colored("#220000")
  local function expect_front(color)
    player.click(50, 30)
    gw.expect({ hits[#hits], player.color(20, 20) }, { color, color })
  end
  expect_front("#220000")
  first:activate()
  expect_front("#110000")
  second.z = first.z + 1
  first:activate()
  expect_front("#220000")
  second.z = first.z
  first.image = gw.solid("#00ff00", 90, 30)
  expect_front("#220000")
end)

gw.test("a handler can stop a widget's own response", function()
  local box = ui.check_box { text = "Box", on_click = function(event) event.handled = true end }
  player.click(player.at(box))
  player.press("tab", "space")
  gw.expect({ box.checked, box.focused }, { false, true })
end)

gw.test("dragging has a threshold and bounds, and swallows its click", function()
  local widget = button(10, 10, { draggable = true, drag_bounds = { 0, 0, 300, 300 } })
  local log = player.log(widget, "drag_start drag drag_end click")
  player.drag(20, 20, 22, 20)
  gw.expect({ log, { widget:position() } }, { { "click" }, { 10, 10 } })
  player.drag(20, 20, 60, 50)
  gw.expect({ log, { widget:position() } }, { { "click", "drag_start", "drag", "drag_end" }, { 50, 40 } })
  player.touch(60, 50, 600, 50)
  gw.expect({ widget:position() }, { 200, 40 })
end)

gw.test("a widget on a layer is hit and dragged through the view", function()
  local layer = gw.scene:add_layer { size = { 100, 100 } }
  local widget = button(200, 200, { surface = layer, draggable = true })
  local log = player.log(widget, "click")
  gw.view.zoom = 2
  gw.view.camera:set_position(150, 150)
  player.click(110, 110)
  player.click(90, 110)
  player.drag(110, 110, 150, 130)
  gw.expect({ log, { widget:position() } }, { { "click" }, { 220, 210 } })
  layer.visible = false
  player.click(150, 130)
  gw.expect(#log, 1)
end)

gw.test("every copy on a wrapping layer is hit, and a click keeps to one", function()
  local layer = gw.scene:add_layer { size = { 8, 8 }, wrap_x = true, wrap_y = true }
  local log = player.log(button(200, 10, { surface = layer }), "click")
  gw.view.camera:set_bounds()
  for _, point in ipairs { { 210, 20 }, { 466, 20 }, { 20, 276 } } do player.click(point[1], point[2]) end
  gw.expect(#log, 3)
  player.click(100, 20)
  player.drag(210, 20, 466, 20)
  gw.expect(#log, 3)
end)

gw.test("the topmost view is the one that is asked", function()
  local under, view = button(100, 100), gw.add_view { rect = { 150, 100, 200, 200 }, z = 1 }
  local logs = { player.log(under, "click"), player.log(button(10, 50, { surface = view }), "click") }
  player.click(160, 110)
  player.click(170, 160)
  gw.expect(logs, { {}, { "click" } })
end)

gw.test("a view of no layers lets the pointer through, until it has a background", function()
  local under, view = button(100, 100), gw.add_view { z = 1, layers = {} }
  local logs = { player.log(under, "click"), player.log(button(150, 100, { surface = view }), "click") }
  player.click(110, 110)
  player.click(160, 110)
  view.background = "#00000080"
  player.click(110, 110)
  gw.expect(logs, { { "click" }, { "click" } })
end)

gw.test("the wheel is taken by what scrolls, and passes a lone button", function()
  local list, leaks = ui.list_box { position = { 200, 10 }, items = { "a" } }, player.leaks()
  local log = player.log(button(10, 10), "wheel", "dy")
  for _, point in ipairs { { 20, 20 }, { player.at(list) } } do
    gw.input.set_pointer(point[1], point[2])
    gw.input.scroll(0, 2)
    gw.step()
  end
  gw.expect({ log, leaks }, { { 2 }, { "wheel" } })
end)

local fails, player = require("fails"), require "player"
local ui = gw.ui

local function sprite()
  local layer = gw.scene:add_layer { size = { 20, 15 } }
  return layer:spawn { frame = gw.solid("#ffffff", 32, 32), position = { 4, 4 } }
end

gw.test("a health bar hangs over its sprite and fills by its value", function()
  local target = sprite()
  local bar = ui.health_bar { target = target, max = 10, color = "#00ff00", track_color = "#000000" }
  gw.expect({ bar.value, { bar:rect() } }, { 10, { 112, 113, 64, 9 } })
  bar.value = 5
  gw.expect({ player.color(113, 117), player.color(143, 117), player.color(144, 117) },
    { "#000000", "#00ff00", "#000000" })
  bar.value = -3
  gw.expect({ bar.value, player.color(114, 117) }, { 0, "#000000" })
  local tag = ui.name_tag { target = target, text = "Bob", offset = { 0, -1 } }
  target:set_velocity(60, 0)
  gw.step()
  local x, y, width, height = tag:rect()
  gw.expect({ (bar:rect()), x + width / 2, y + height }, { 144, 176, 110 }, 0.5)
  target:stop()
  target.visible = false
  gw.step()
  gw.expect(player.color(150, 117), "#204060")
end)

gw.test("a progress bar fills rightward or upward", function()
  local bar = ui.progress_bar { size = { 100, 100 }, value = 0.25, color = "#ff0000" }
  gw.expect({ player.color(20, 50), player.color(50, 85) }, { "#ff0000", ui.theme.field_color })
  bar.orientation = "vertical"
  gw.expect({ player.color(20, 50), player.color(50, 85) }, { ui.theme.field_color, "#ff0000" })
end)

gw.test("a conversation types while paused, and is finished and advanced by every device", function()
  gw.paused = true
  local box, leaks = ui.conversation_box { speaker = "Ada", text = "Hello there" }, player.leaks()
  local log = player.log(box, "advance")
  gw.step(5)
  gw.expect(box.typing, true)
  gw.step(30)
  gw.expect(box.typing, false)
  for index, press in ipairs {
    function() player.press("enter") end, function() player.press("space") end,
    function() player.press("pad_south") end, function() player.click(player.at(box)) end,
    function() player.touch(player.at(box)) end,
  } do
    box.text = ("Line %d is long enough to take a while"):format(index)
    press()
    gw.expect({ box.typing, #log }, { false, index - 1 })
    press()
    gw.expect(#log, index)
  end
  player.press("left")
  gw.expect(leaks, { "left" })
end)

gw.test("a toast slides in, holds and goes", function()
  gw.paused = true
  local toast = ui.toast { text = "Saved", size = { 100, 30 }, margin = 16 }
  local log = player.log(toast, "dismiss")
  gw.expect({ toast.state, toast:rect() }, { "entering", 648, 16, 100, 30 })
  gw.step(9)
  gw.expect(toast:rect(), 648 - 124 * 0.875, 0.5)
  gw.step(9)
  gw.expect({ toast.state, (toast:rect()) }, { "holding", 524 })
  gw.step(180 + 9)
  gw.expect({ toast.state, (toast:rect()) }, { "exiting", 524 + 124 * 0.125 }, 0.5)
  gw.step(9)
  gw.expect({ log, toast.valid }, { { "dismiss" }, false })
end)

gw.test("toasts stack, and one that stays is clicked away and shown again", function()
  local first = ui.toast { text = "a", hold = false, animation = "fade", dispose_after = false }
  local second = ui.toast { text = "b", hold = false, click_dismisses = false }
  gw.step(400)
  local _, top, _, height = first:rect()
  gw.expect(select(2, second:rect()), top + height + ui.theme.spacing)
  player.click(player.at(second))
  player.touch(player.at(first))
  gw.step(20)
  gw.expect({ first.state, second.state, (select(2, second:rect())) }, { "hidden", "holding", top })
  first:show()
  gw.expect(first.state, "entering")
end)

gw.test("a popup starts at its target and then moves alone", function()
  local target = sprite()
  local popup = ui.popup { target = target, image = gw.solid("#ff0000", 10, 10), acceleration = { 80, 0 } }
  local log = player.log(popup, "complete")
  gw.expect({ popup:rect() }, { 139, 139, 10, 10 })
  local on_cell = ui.popup { surface = target.layer, cell = { 1, 1 }, size = { 10, 10 } }
  gw.expect({ on_cell:rect() }, { 43, 43, 10, 10 })
  target:remove()
  gw.step(30)
  gw.expect({ { popup:rect() }, player.color(152, 118) }, { { 149, 115, 10, 10 }, "#ff0000" })
  gw.step(30)
  gw.expect({ log, popup.valid }, { { "complete" }, false })
end)

gw.test("a tooltip keeps beside the pointer and inside the view", function()
  local tip, leaks = ui.tooltip { text = "Hint", size = { 100, 30 }, pointer_gap = 12 }, player.leaks()
  player.point(100, 100)
  gw.expect({ tip:rect() }, { 112, 112, 100, 30 })
  player.click(600, 470)
  gw.expect({ leaks[1], tip:rect() }, { "pointer_down", 488, 428, 100, 30 })
  gw.input.touch(1, 200, 50)
  gw.step(2)
  gw.expect({ tip:rect() }, { 212, 62, 100, 30 })
end)

gw.test("a tooltip shows for its target's hover and its focus ring", function()
  local button = ui.button { size = { 100, 30 } }
  local tip = ui.tooltip { target = button, size = { 100, 30 }, style = { panel_color = "#ff0000" } }
  local function shows() return player.color(player.at(tip)) == "#ff0000" end
  player.point(50, 20)
  gw.expect(shows(), false)
  gw.step(30)
  gw.expect(shows(), true)
  player.point(300, 300)
  gw.step()
  gw.expect(shows(), false)
  player.press("pad_select")
  gw.step(30)
  gw.expect({ shows(), (tip:rect()) }, { true, 0 })
end)

gw.test("a splash holds for its time and its work", function()
  local leaks = player.leaks()
  local splash = ui.splash { image = gw.solid("#ff0000", 10, 10), hold = 0.5, work = function() gw.wait(1) end }
  local log = player.log(splash, "complete")
  gw.expect(player.color(320, 240), "#000000")
  player.press("space")
  gw.step(80)
  gw.expect({ player.color(320, 240), player.color(10, 240), leaks }, { "#ff0000", "#000000", {} })
  gw.step(40)
  gw.expect({ log, splash.valid, player.color(320, 240) }, { { "complete" }, false, "#204060" })
end)

gw.test("a splash can be skipped, and survives bad work and a bad picture", function()
  local splash = ui.splash { image = gw.solid("#ff0000", 1, 1), skippable = true, work = function() error("meant") end }
  player.press("pad_south")
  gw.step(60)
  gw.expect({ splash.valid, ui.splash { image = "game.json" } }, { false })
  fails("missing.png", function() ui.splash { image = "missing.png" } end)
end)

gw.test("a profiler reads the statistics only while it is shown", function()
  -- Each reading makes a table and some strings.
  local function garbage_in_a_second()
    local before = collectgarbage("count")
    gw.step(60)
    return collectgarbage("count") - before
  end
  local profiler = ui.profiler { refresh = 0 }
  collectgarbage("stop")
  local shown = garbage_in_a_second()
  profiler:hide()
  gw.expect(garbage_in_a_second() < shown / 4, true)
end)

gw.test("the theme restyles what exists, and sizes follow the font", function()
  local button = ui.button { text = "Text" }
  local width = button:size()
  ui.theme.control_color = { 1, 0, 0 }
  gw.expect({ player.color(4, 12), ui.theme.control_color }, { "#ff0000", "#ff0000" })
  ui.theme = { font_size = 36 }
  gw.expect({ ui.theme.padding, ui.theme.control_color, button:size() > 2 * width }, { 20, "#333b52", true })
  ui.theme.font_size = nil
  gw.expect(button:size(), width)
  fails("did you mean 'padding'", function() ui.theme.pading = 1 end)
  fails("theme key 'padding': expected a number", function() ui.theme = { font_size = 9, padding = "a" } end)
  fails("fit in 4 x 4", function() ui.theme.button_frame = { frame = gw.solid("#ffffff", 4, 4), slices = 3 } end)
  ui.theme.button_frame = { frame = gw.solid("#00ff00", 6, 6), slices = 2 }
  gw.expect({ player.color(0, 0), (button:size()) }, { "#00ff00", width })
end)

gw.test("a conversation on a layer types while paused, and on through being raised", function()
  local box = ui.conversation_box {
    surface = sprite().layer, anchor = "top_left", size = { 400, 100 }, text = ("#"):rep(20),
    characters_per_second = 20, style = { panel_color = "#000000" },
  }
  local function inked()
    local count = 0
    for x = 8, 300 do count = count + (player.color(x, 20) ~= "#000000" and 1 or 0) end
    return count
  end
  gw.paused = true
  gw.step(30)
  local half = inked()
  ui.conversation_box {}
  box:activate()
  box.z = box.z + 1
  gw.expect({ box.typing, half > 0, inked() }, { true, true, half })
  gw.step(31)
  gw.expect({ box.typing, inked() > half }, { false, true })
end)

gw.test("a picture may be a path", function()
  local panel, frame = ui.panel { image = "red.png", size = { 50, 50 } }, gw.image("red.png")
  gw.expect(player.color(25, 25), "#ff0000")
  ui.theme.button_frame = { frame = "red.png" }
  gw.expect(ui.button { image = "red.png" }.image, frame)
  gw.expect(ui.conversation_box { portrait = "red.png" }.portrait, frame)
  fails("missing.png", function() panel.image = "missing.png" end)
  gw.expect(panel.image, frame)
end)

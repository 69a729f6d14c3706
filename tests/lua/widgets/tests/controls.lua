local fails, player = require("fails"), require "player"
local ui = gw.ui

-- Each way to press the one control that there is.
local PRESSES = {
  mouse = function(widget) player.click(player.at(widget)) end,
  touch = function(widget) player.touch(player.at(widget)) end,
  keyboard = function() player.press("tab", "space") end,
  pad = function() player.press("pad_select", "pad_south") end,
}

for device, press in pairs(PRESSES) do
  gw.test("buttons, check boxes and radio buttons by " .. device .. ", while paused", function()
    gw.paused = true
    local leaks = player.leaks()
    for kind, case in pairs {
      button = { "click", nil, { "click" } },
      check_box = { "change", "checked", { true, false } },
      radio_button = { "change", "selected", { true } },
    } do
      local widget = ui[kind] { text = "Press" }
      local log = player.log(widget, case[1], case[2])
      press(widget)
      if kind ~= "button" then press(widget) end
      gw.expect(log, case[3])
      widget:remove()
    end
    gw.expect(leaks, {})
  end)
end

gw.test("radio buttons clear their group, or their container", function()
  local a, b = ui.radio_button { group = "g", selected = true }, ui.radio_button { group = "g", y = 50 }
  local panel = ui.stack_panel { y = 100 }
  local c, d = ui.radio_button { parent = panel, selected = true }, ui.radio_button { parent = panel }
  local log = player.log(a, "change", "selected")
  player.click(player.at(b))
  gw.expect({ a.selected, b.selected, c.selected, log }, { false, true, true, { false } })
  d.selected = true
  gw.expect({ b.selected, c.selected }, { true, false })
end)

gw.test("a slider follows the pointer, keys and pads, in steps", function()
  local slider = ui.slider { size = { 200, 20 }, step = 0.1 }
  local log = player.log(slider, "change", "value")
  player.click(100, 10)
  player.drag(100, 10, 600, 300)
  player.touch(100, 10, 1, 10)
  player.press("tab", "right", "right", "pad_right", "pad_left", "end", "right", "home")
  gw.expect(log, { 0.5, 1, 0.5, 0, 0.1, 0.2, 0.3, 0.2, 1, 0 })
  slider.min = 0.5
  gw.expect(slider.value, 0.5)
  fails("must be less than", function() slider.max = 0.5 end)
  gw.expect(ui.slider { min = 5, max = 50, value = 99 }.value, 50)
end)

local function long_list()
  local items = {}
  for index = 1, 30 do items[index] = "Item " .. index end
  return ui.list_box { items = items, size = { 200, 104 }, row_height = 20 }
end

local function top_row(list)
  player.click(50, 10)
  return list.selected
end

gw.test("a list box moves by keys without wrapping, and keeps the row in sight", function()
  local list = long_list()
  local moves, chosen = player.log(list, "change", "index"), player.log(list, "select", "item")
  player.press("tab", "down", "up", "page_down", "pad_down", "pad_south", "end", "down", "page_up", "enter")
  gw.expect({ moves, chosen }, { { 1, 6, 7, 30, 25 }, { "Item 7", "Item 25" } })
  gw.expect(top_row(list), 25)
  list.items = { "x" }
  gw.expect({ list.selected, list.items, moves[#moves] }, { nil, { "x" }, false })
end)

gw.test("a list box scrolls by wheel, track, thumb and finger", function()
  local list = long_list()
  local chosen = player.log(list, "select")
  gw.input.set_pointer(50, 50)
  for _ = 1, 10 do gw.input.scroll(0, -0.1) gw.step() end
  gw.expect(top_row(list), 4)
  player.click(195, 95)
  gw.expect(top_row(list), 9)
  player.drag(195, 38, 195, 400)
  gw.expect(top_row(list), 26)
  player.touch(50, 20, 50, 80)
  gw.expect({ #chosen, top_row(list) }, { 3, 23 })
  player.touch(50, 30)
  gw.expect(list.selected, 24)
end)

gw.test("a pad leaves a list at its ends", function()
  local list, button = ui.list_box { items = { "a", "b" } }, ui.button {}
  ui.stack_panel { children = { list, button }, autofocus = true }
  player.hold("pad_down", 90)
  gw.expect({ list.selected, ui.focused }, { 2, list })
  player.press("pad_down")
  gw.expect(ui.focused, button)
end)

gw.test("a combo box by pointer", function()
  local combo, leaks = ui.combo_box { items = { "a", "b", "c" } }, player.leaks()
  local log, x, y = player.log(combo, "change", "item"), player.at(combo)
  local function row(index) return x, select(2, combo:size()) + 6 + ui.theme.row_height * (index - 0.5) end
  player.click(x, y)
  gw.input.scroll(0, -1)
  gw.input.set_pointer(row(1))
  gw.step()
  gw.expect({ combo.open, ui.focused }, { true, combo })
  player.click(row(2))
  player.touch(x, y)
  player.touch(row(3))
  gw.expect({ log, combo.open }, { { "b", "c" }, false })
  for _, point in ipairs { { x, y }, { 500, 400 } } do
    player.click(x, y)
    gw.expect(combo.open, true)
    player.click(point[1], point[2])
    gw.expect(combo.open, false)
  end
  gw.expect(#log, 2)
  player.press("space")
  gw.expect(leaks[#leaks], "space")
end)

gw.test("a combo box by keys and pad, in a modal dialog", function()
  local combo = ui.combo_box { items = { "a", "b", "c" } }
  local dialog = ui.dialog { children = { combo } }
  player.press("space", "down", "left", "enter")
  gw.expect({ combo.item, combo.open, combo.focused }, { "b", false, true })
  player.press("pad_south", "pad_down", "pad_down", "pad_east")
  gw.expect({ combo.item, combo.open, dialog.valid }, { "b", false, true })
  player.press("pad_south", "pad_up", "pad_south", "enter", "tab")
  gw.expect({ combo.item, combo.open, ui.focused.text }, { "a", false, "OK" })
end)

gw.test("a menu takes focus, wraps, skips what is disabled, and is chosen from by every device", function()
  local own, leaks = 0, player.leaks()
  local menu = ui.menu { items = {
    { text = "Continue", enabled = false }, "New", { text = "Quit", value = 7, on_select = function(event)
      own = own + event.value
    end },
  } }
  local log = player.log(menu, "select", "item")
  player.press("enter", "up", "space", "pad_down", "pad_south", "left_stick_down", "escape")
  player.click(player.at(menu, 0.5, 0.2))
  player.touch(player.at(menu, 0.5, 0.5))
  player.point(player.at(menu, 0.5, 0.8))
  gw.expect(menu.selected, 3)
  player.press("mouse_left")
  gw.expect({ log, own, leaks }, { { "New", "Quit", "New", "New", "Quit" }, 14, { "escape" } })
  menu.items = { "a", "b" }
  gw.expect(menu.selected, 2)
  local x, y, width, height = menu:rect()
  gw.expect({ x + width / 2, y + height / 2 }, { 320, 240 }, 1)
end)

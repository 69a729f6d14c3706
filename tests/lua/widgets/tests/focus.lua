local player = require "player"
local ui = gw.ui

local function grid()
  local buttons = {}
  for index = 0, 5 do
    local position = { index % 3 * 120 + 20, index // 3 * 60 + 20 }
    buttons[index + 1] = ui.button { name = tostring(index + 1), position = position }
  end
  return buttons
end

local function visit(...)
  local names = {}
  for index, key in ipairs { ... } do
    player.press(key)
    names[index] = ui.focused and ui.focused.name or "-"
  end
  return table.concat(names)
end

gw.test("a HUD button leaves the game its keys, even after a click", function()
  local button, leaks = ui.button { text = "Map" }, player.leaks()
  local log = player.log(button, "click")
  player.press("space", "pad_south")
  player.click(player.at(button))
  player.press("space", "left", "enter", "escape")
  gw.expect({ leaks, #log }, { { "space", "pad_south", "space", "left", "enter", "escape" }, 1 })
end)

gw.test("Tab and the select button bring focus, and cancel gives the keys back", function()
  local button, leaks = ui.button { text = "Map" }, player.leaks()
  local log = player.log(button, "click")
  player.press("tab", "space", "left", "q", "escape", "space")
  player.press("pad_select", "pad_south", "pad_east", "pad_south")
  gw.expect({ leaks, #log, ui.focused }, { { "q", "space", "pad_south" }, 2 })
  button.focusable = false
  player.press("tab")
  gw.expect(leaks[4], "tab")
end)

gw.test("a key that is taken is hidden from gw.input while it is held", function()
  ui.menu { items = { "a", "b" } }
  gw.input.press("down")
  gw.input.press("d")
  gw.step(3)
  gw.expect({ gw.input.down("down"), gw.input.down("d") }, { false, true })
end)

gw.test("Tab goes in the order made, wraps, and skips what cannot be used", function()
  local buttons = grid()
  buttons[2].enabled, buttons[4].visible = false, false
  buttons[1]:activate()
  gw.expect(visit("tab", "tab", "tab", "tab", "tab"), "13561")
  player.with("left_shift", "tab")
  gw.expect(ui.focused, buttons[6])
end)

gw.test("arrows, the d-pad and the stick go by direction", function()
  grid()[1]:focus()
  gw.expect(visit("right", "down", "right", "right", "up", "left", "up"), "2566322")
  gw.expect(visit("pad_down", "pad_left", "pad_up"), "541")
  gw.input.set_stick("left", 1, 0.1)
  gw.step(2)
  gw.expect(ui.focused.name, "2")
end)

gw.test("a held direction repeats after a delay, and stops when let go", function()
  local items = {}
  for index = 1, 40 do items[index] = index end
  local menu = ui.menu { items = items }
  player.hold("down", 20)
  gw.expect(menu.selected, 2)
  player.hold("down", 60)
  gw.expect(menu.selected, 14)
  player.hold("pad_up", 60)
  gw.step(30)
  gw.expect(menu.selected, 7)
  gw.input.press("down")
  gw.step()
  gw.input.set_focus(false)
  gw.step(60)
  gw.expect(menu.selected, 8)
end)

gw.test("the ring shows for keys and not for the pointer", function()
  local style = { focus_color = "#ff0000", focus_width = 2 }
  local button = ui.button { position = { 20, 20 }, size = { 100, 40 }, style = style }
  player.click(30, 30)
  gw.expect(player.color(60, 17), "#204060")
  player.press("tab")
  gw.expect(player.color(60, 17), "#ff0000")
  button:blur()
  gw.expect(player.color(60, 17), "#204060")
end)

gw.test("blur comes before focus, and a handler may redirect it", function()
  local buttons, log = grid(), {}
  for _, button in ipairs(buttons) do
    for _, name in ipairs { "focus", "blur" } do
      button:on(name, function() log[#log + 1] = name .. button.name end)
    end
  end
  buttons[1]:focus()
  buttons[2]:focus()
  buttons[2]:on("blur", function() buttons[4]:focus() end)
  gw.expect(buttons[3]:focus(), false)
  gw.expect(log, { "focus1", "blur1", "focus2", "blur2", "focus4" })
end)

gw.test("keys bubble through containers until one is handled", function()
  local button, leaks = ui.button {}, player.leaks()
  local panel = ui.panel { children = { button }, autofocus = true }
  local inner, outer = player.log(button, "key", "key"), player.log(panel, "key", "key")
  panel:on("key", function(event) event.handled = event.key == "x" end)
  player.press("x", "y", "enter", "escape")
  gw.expect({ inner, outer, leaks }, { { "x", "y", "enter", "escape" }, { "x", "y", "escape" }, { "y", "escape" } })
  panel:on("cancel", function() panel:hide() end)
  player.press("pad_east")
  gw.expect({ panel.visible, #leaks, ui.focused }, { false, 2 })
end)

gw.test("a menu gets its keys back after a click on the HUD", function()
  local button, menu = ui.button { text = "Mute" }, ui.menu { items = { "a", "b" } }
  player.click(player.at(button))
  player.press("down", "left", "up", "up")
  gw.expect({ menu.selected, ui.focused }, { 2, menu })
end)

gw.test("bindings can be replaced", function()
  local menu, leaks = ui.menu { items = { "a", "b", "c" } }, player.leaks()
  ui.bind("down", { "s" })
  player.press("s", "down")
  gw.expect({ menu.selected, leaks }, { 2, { "down" } })
end)

gw.test("a scene that is not open gives up focus", function()
  local scene = gw.scene
  local menu = ui.menu { items = { "a", "b" }, surface = scene:add_layer {}, modal = true }
  local leaks = player.leaks()
  gw.open_scene(gw.new_scene {}, { keep = true })
  player.press("down")
  gw.open_scene(scene)
  player.press("down")
  gw.expect({ leaks, menu.selected }, { { "down" }, 2 })
end)

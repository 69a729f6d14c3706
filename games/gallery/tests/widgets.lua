local player = require "tests.player"
local find, click, press = player.find, player.click, player.press

local function expect_filled_in(name)
  gw.expect({
    find("Subtitles").checked, find("Stroll").selected, find("Expedition").selected, find("progress_bar").value,
    find("text_box").text, find("combo_box").item, find("list_box").item, find("Retro").checked,
  }, { true, false, true, 0.7, name, "Noon", "Antarctica", false }, 1e-9)
  assert(find("Retro: false"))
end

gw.test("controls: by mouse", function()
  player.open("controls")
  click(find("Feed"))
  assert(find("Fed"))
  click(find("Subtitles"))
  click(find("Expedition"))
  click(find("slider"), 0.69)
  click(find("text_box"))
  gw.input.type("Zoë")
  click(find("combo_box"))
  click(find("combo_box"), 0.5, 2.1)
  click(find("list_box"), 0.5, 0.23)
  click(find("Retro"))
  expect_filled_in("Zoë")
end)

gw.test("controls: by keyboard alone", function()
  player.open("controls")
  press("enter enter")
  assert(find("Fed"))
  press("down space down down space down right right tab")
  gw.input.type("Zoëy")
  press("backspace enter")
  assert(find("Name: Zoë"))
  press("tab enter down down enter tab down down tab space")
  expect_filled_in("Zoë")
end)

gw.test("controls: by pad alone", function()
  player.open("controls")
  press("pad_south pad_south")
  assert(find("Fed"))
  press("pad_down pad_south pad_down pad_down pad_south pad_down pad_right pad_right pad_select")
  press("pad_south pad_south pad_right pad_south pad_start") -- Two keys of the on-screen keyboard.
  press("pad_down pad_south pad_down pad_down pad_south pad_down pad_down pad_down pad_right pad_south")
  expect_filled_in("qw")
end)

gw.test("windows: a dialog takes a name, and a toast greets it", function()
  player.open("windows")
  local bare = player.color(960, 30)
  press("enter enter")
  gw.expect(gw.ui.focused.kind, "text_box")
  press("page_down")
  gw.expect(require("browser").page.name, "windows") -- The dialog is modal.
  press("enter")
  gw.expect(gw.ui.focused, find("menu"))
  gw.step(25)
  assert(player.color(960, 30) ~= bare)
end)

gw.test("windows: the splash covers the page and goes, by pad", function()
  player.open("windows")
  press("pad_south pad_down pad_down pad_south")
  gw.step(30)
  assert(player.color(50, 50) ~= "#ffc857")
  press("pad_south")
  gw.step(30)
  gw.expect(player.color(50, 50), "#ffc857")
end)

gw.test("windows: the note is dragged, and stays on the page", function()
  player.open("windows")
  player.point(50, 50)
  gw.input.press("mouse_left")
  gw.step()
  player.point(-200, 590)
  gw.expect({ player.color(50, 50), player.color(10, 490) }, { "#181b2a", "#ffc857" })
end)

gw.test("hud: each line of speech costs health", function()
  player.open("hud")
  gw.paused = true -- The kiwi stands still, and widgets go on.
  local full = player.color(404, 406)
  press("enter enter enter")
  assert(find("conversation_box").text:find("^Ow"))
  assert(player.color(404, 406) ~= full)
end)

local colors = require "colors"
local player = require "tests.player"
local color, brightness = player.color, player.brightness

gw.test("shaders: each changes its picture, except while a button is held", function()
  player.open("shaders")
  gw.view.visible = false -- The list and the heading are not under test.
  gw.step(40)
  local function is_gray()
    local shade = color(900, 30)
    return shade:sub(2, 3) == shade:sub(6, 7)
  end
  gw.expect({ color(90, 30), is_gray() }, { "#ffffff", true })
  gw.expect_picture("shaders")
  player.point(500, 280)
  gw.input.press("mouse_left")
  gw.step()
  gw.expect({ color(90, 30), is_gray() }, { color(294, 30), false })
end)

gw.test("canvases: a stroke has no gaps, and shows in the tiles", function()
  player.open("canvases")
  player.click(player.find("Teal"))
  player.point(30, 58)
  gw.input.press("mouse_left")
  gw.step()
  player.point(250, 58)
  gw.input.release("mouse_left")
  gw.step()
  player.point(250, 100)
  gw.expect({ color(140, 58), color(549, 28), color(250, 100) }, { colors.teal, colors.teal, colors.raised })
  player.click(player.find("Start again"))
  gw.expect({ color(140, 58), color(549, 28) }, { colors.raised, colors.raised })
end)

gw.test("shadows: walls and sprites cast them, and softness blurs their edges", function()
  player.open("shadows")
  local dark = brightness(150, 190)
  gw.expect({ brightness(340, 450), brightness(720, 470) }, { dark, dark })
  local function steepest_step()
    local steepest = 0
    for x = 480, 400, -8 do
      steepest = math.max(steepest, brightness(x, 30) - brightness(x - 8, 30))
    end
    return steepest
  end
  local hard = steepest_step()
  player.click(player.find("Soft"))
  player.point(502, 270)
  assert(steepest_step() < hard * 0.7)
  player.click(player.find("Shadows"))
  player.point(502, 270)
  assert(brightness(340, 450) > 2 * dark)
end)

gw.test("camera: a click lays a brick under the pointer, however far it has turned", function()
  local view = player.open("camera").view
  view.camera.rotation = 90
  gw.expect(color(514, 190), colors.panel)
  player.point(514, 190)
  player.press("mouse_left")
  assert(color(514, 190) ~= colors.panel and gw.scene:layers()[1]:tile(12, 8).frame)
end)

gw.test("motion: one kiwi moves by pixels of the world, and the next by those of the screen", function()
  player.open("motion")
  gw.step(20)
  local function beak(y)
    for x = 200, 100, -1 do
      if color(x, y) ~= colors.panel then return x end
    end
  end
  gw.expect(beak(310) - beak(106), 4, 1)
end)

gw.test("resolution: in a larger window, only the second note has detail within a pixel of the frame", function()
  player.open("resolution")
  gw.input.resize(2560, 1440)
  gw.step()
  local function has_detail(left)
    for x = left, left + 11 do
      if color(x + 0.25, 120) ~= color(x + 0.75, 120) then return true end
    end
    return false
  end
  gw.expect({ has_detail(72), has_detail(542) }, { false, true })
end)

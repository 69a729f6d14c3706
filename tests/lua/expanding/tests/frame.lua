local function resize(width, height)
  gw.input.resize(width, height)
  gw.step()
  return { gw.screen_size() }
end

gw.test("the frame grows along one side to the window's shape, up to four times", function()
  gw.expect({ resize(1280, 720), resize(800, 360), resize(320, 320) }, { { 160, 90 }, { 200, 90 }, { 160, 160 } })
  gw.expect({ resize(20, 9), resize(8000, 1), resize(1, 8000) }, { { 200, 90 }, { 640, 90 }, { 160, 360 } })
end)

gw.test("resize is heard before the update, and only when the frame changes", function()
  local heard = {}
  gw.on("resize", function(event) heard[#heard + 1] = { event.width, event.height, gw.view:rect() } end)
  function gw.update() heard[#heard + 1] = gw.screen_size() end
  gw.input.resize(400, 180)
  gw.expect({ heard, gw.screen_size() }, { {}, 160, 90 })
  gw.step()
  resize(800, 360)
  gw.paused = true
  resize(160, 90)
  gw.expect(heard, { { 200, 90, 0, 0, 200, 90 }, 200, 200, { 160, 90, 0, 0, 160, 90 }, 160 })
end)

gw.test("views that filled the frame still do, about the same point, and others stay", function()
  local whole, part = gw.add_view { zoom = 2 }, gw.add_view { rect = { 0, 0, 80, 90 } }
  whole:add_darkness { opacity = 1, color = "#0000ff" }
  whole.camera:center_on(500, 500)
  resize(200, 90)
  gw.expect({ { whole:rect() }, { part:rect() } }, { { 0, 0, 200, 90 }, { 0, 0, 80, 90 } })
  gw.expect({ { whole:screen_to_world(100, 45) }, { gw.pixel(199, 89) } }, { { 500, 500 }, { 0, 0, 255 } })
end)

gw.test("the camera does not creep as a window is dragged and put back", function()
  local camera = gw.add_view().camera
  for width = 161, 200 do resize(width, 90) end
  gw.expect(camera.x, -20, 0.5)
  resize(160, 90)
  gw.expect({ camera:position() }, { 0, 0 })
end)

gw.test("a canvas of the frame's size keeps its own", function()
  local canvas = gw.new_canvas(160, 90)
  resize(200, 90)
  gw.expect({ canvas:size() }, { 160, 90 })
end)

gw.test("the camera keeps to its bounds and its target", function()
  local layer = gw.scene:add_layer { size = { 50, 50 }, tile = { 10, 10 } }
  gw.step()
  resize(200, 90)
  gw.expect({ gw.view.camera:position() }, { 0, 0 })
  gw.view.camera:follow(layer:spawn { position = { 25, 25 } })
  resize(160, 160)
  gw.expect({ gw.view:world_to_screen(255, 255) }, { 80, 80 })
end)

gw.test("a dead zone about the centre stays about the centre", function()
  local sprite = gw.scene:add_layer { size = { 90, 90 }, tile = { 10, 10 } }:spawn { position = { 45, 45 } }
  gw.view.camera:follow(sprite, { dead_zone = { 70, 35, 20, 20 } })
  gw.step()
  resize(320, 90)
  gw.step()
  gw.expect({ gw.view:world_to_screen(455, 455) }, { 160, 45 }, 10)
end)

gw.test("widgets lay themselves out again at the same size, and are clicked there", function()
  local clicks = 0
  local button = gw.ui.button {
    anchor = "bottom_right", size = { 30, 10 }, on_click = function() clicks = clicks + 1 end,
  }
  local label = gw.ui.label { text = "Score", anchor = "center" }
  gw.step()
  local width, height = label:size()
  resize(160, 320)
  gw.expect({ { button:position() }, { label:size() } }, { { 130, 310 }, { width, height } })
  gw.expect({ label:position() }, { 80 - width / 2, 160 - height / 2 }, 0.5)
  resize(300, 90)
  gw.input.set_pointer(285, 85)
  gw.input.press("mouse_left")
  gw.step()
  gw.input.release("mouse_left")
  gw.step()
  gw.expect({ clicks, button:position() }, { 1, 270, 80 })
end)

gw.test("a dialog's backdrop, a conversation and a toast follow the frame", function()
  gw.background = "#ffffff"
  local dialog = gw.ui.dialog { size = { 60, 40 }, style = { backdrop_color = "#0000ff" } }
  local box, toast = gw.ui.conversation_box { text = "Hello" }, gw.ui.toast { text = "Saved" }
  gw.step(30)
  local function margins(widget)
    local x, _, width = widget:rect()
    return { x, gw.screen_size() - x - width }
  end
  local box_margins, toast_margins = margins(box), margins(toast)
  resize(300, 90)
  gw.expect({ { dialog:position() }, { gw.pixel(299, 45) } }, { { 120, 25 }, { 0, 0, 255 } })
  gw.expect(margins(box), box_margins)
  gw.expect(margins(toast)[1] + margins(toast)[2], toast_margins[1] + toast_margins[2] + 140)
end)

gw.test("extreme windows do no harm", function()
  gw.add_view { resolution = "window" }:add_text { text = "x" }
  for _, size in ipairs { { 0, 0 }, { -1, 5 }, { 1, 1 }, { 2 ^ 31 - 1, 1 }, { 1e50, 1 }, { 0 / 0, 1 } } do
    pcall(resize, size[1], size[2])
    gw.pixel(0, 0)
  end
end)

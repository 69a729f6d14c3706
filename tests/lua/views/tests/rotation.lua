local RED, BLUE = { 255, 0, 0 }, { 0, 0, 255 }

local layer = gw.scene:add_layer { size = { 100, 100 }, tile = { 10, 10 } }
local camera = gw.view.camera

local function mark(on, column, row)
  return on:spawn { frame = gw.solid("#ff0000", 10, 10), position = { column, row } }
end

gw.test("the world seems to turn the other way, about the view's centre", function()
  camera:center_on(500, 500)
  camera.rotation = 90
  gw.expect({ camera.rotation, camera:position() }, { 90, 400, 450 })
  gw.expect({ gw.view:world_to_screen(500, 500) }, { 100, 50 }, 1e-9)
  gw.expect({ gw.view:world_to_screen(530, 500) }, { 100, 20 }, 1e-9)
  gw.expect({ gw.view:screen_to_world(130, 50) }, { 500, 530 }, 1e-9)
end)

for _, rect in ipairs { { 0, 0, 200, 100 }, { 31, 10, 121, 80 }, { -40, -20, 200, 140 } } do
  gw.test("picking agrees with the picture in a view at " .. table.concat(rect, ", "), function()
    local far = gw.scene:add_layer { size = { 100, 100 }, tile = { 10, 10 }, parallax = 0.5 }
    gw.view:set_rect(table.unpack(rect))
    local sprite = mark(far, 0, 0)
    for index, rotation in ipairs { 0.5, 30, 90, 135, 180, -90, 725 } do
      gw.view.zoom, camera.rotation = 1 + index % 3 / 2, rotation
      camera:center_on(500, 500)
      local column, row = gw.view:cell_at(rect[1] + rect[3] / 2 + 25, rect[2] + rect[4] / 2 - 12, far)
      sprite:set_position(column, row)
      for _, probe in ipairs { { 5, 5, true }, { 1.5, 1.5, true }, { 8.5, 8.5, true }, { -1.5, 5 }, { 5, 11.5 } } do
        local x, y = gw.view:world_to_screen(column * 10 + probe[1], row * 10 + probe[2], far)
        gw.expect({ rotation, gw.pixel(x, y) == 255, gw.view:sprites_at(x, y) },
          { rotation, probe[3] == true, { probe[3] and sprite } })
      end
    end
  end)
end

gw.test("a quarter turn moves whole pixels, whether the view's sides are odd or even", function()
  mark(layer, 51, 50)
  for _, width in ipairs { 200, 199 } do
    gw.view:set_rect(0, 0, width, 100)
    camera:set_position(400, 450)
    for _, rotation in ipairs { 90, 180, 270 } do
      camera.rotation = rotation
      local x, y = gw.view:world_to_screen(515, 505)
      local across, down = 0, 0
      for step = -7, 7 do
        across, down = across + gw.pixel(x + step, y) // 255, down + gw.pixel(x, y + step) // 255
      end
      gw.expect({ width, rotation, across, down }, { width, rotation, 10, 10 })
    end
  end
end)

gw.test("the corners are filled, and nothing spills out of the view", function()
  layer:fill(gw.solid("#0000ff", 10, 10))
  gw.view:set_rect(10, 10, 180, 80)
  camera:center_on(500, 500)
  for index, rotation in ipairs { 0.01, 24, 45, 66, 90, 180, 200, 359.99 } do
    camera.rotation, gw.filter = rotation, index % 2 == 0 and "linear" or "nearest"
    for _, corner in ipairs { { 10, 10 }, { 189, 10 }, { 10, 89 }, { 189, 89 } } do
      gw.expect({ rotation, gw.pixel(corner[1], corner[2]) }, { rotation, 0, 0, 255 })
    end
    gw.expect({ gw.pixel(9, 50) }, { 0, 0, 0 })
  end
end)

gw.test("a rectangle of the screen picks only what is under it", function()
  local inside, beside = mark(layer, 50, 50), mark(layer, 53, 47)
  camera:center_on(505, 505)
  camera.rotation = 45
  gw.expect({ gw.view:sprites_in(20, 48, 160, 4), gw.view:sprites_in(98, 0, 4, 20) }, { { inside }, { beside } })
end)

gw.test("a view's drawings stay upright", function()
  gw.view:add_rect { size = { 20, 4 }, color = "#0000ff" }
  camera.rotation = 45
  gw.expect({ { gw.pixel(0, 0) }, { gw.pixel(19, 3) }, { gw.pixel(19, 4) } }, { BLUE, BLUE, { 0, 0, 0 } })
end)

gw.test("what is added or multiplied has the same background as when upright", function()
  gw.background = "#400080"
  camera:center_on(500, 500)
  layer:add_rect { position = { 490, 490 }, size = { 20, 20 }, color = "#404040", blend = "add" }
  layer:add_rect { position = { 520, 490 }, size = { 20, 20 }, color = "#808080", blend = "multiply" }
  layer:add_light { position = { 470, 500 }, radius = 15, hotspot = 0.5 }
  local function colors()
    local list = {}
    for x = 470, 530, 30 do list[#list + 1] = { gw.pixel(gw.view:world_to_screen(x, 500)) } end
    return list
  end
  local upright = colors()
  camera.rotation = 10
  gw.expect(colors(), upright, 2)
end)

gw.test("a followed sprite is held at its anchor on the screen", function()
  local sprite = mark(layer, 50, 50)
  camera:follow(sprite, { anchor = { 0.5, 0.8 } })
  camera.rotation = 90
  gw.step(2)
  gw.expect({ gw.view:world_to_screen(505, 505) }, { 100, 80 }, 1e-6)
end)

gw.test("a zoom holds its point still", function()
  camera:center_on(500, 500)
  camera.rotation = 70
  local before = { gw.view:screen_to_world(30, 20) }
  gw.view:zoom_to(3, { around = { 30, 20 } })
  gw.expect({ gw.view:screen_to_world(30, 20) }, before, 1e-6)
end)

gw.test("a shake moves the picture and world_to_screen alike", function()
  mark(layer, 52, 50)
  camera:center_on(500, 500)
  camera.rotation = 120
  gw.view:shake { intensity = 20, duration = 1 }
  for _ = 1, 6 do
    gw.step()
    gw.expect({ gw.pixel(gw.view:world_to_screen(525, 505)) }, RED)
  end
end)

gw.test("a widget that follows a sprite keeps to it, and turns with its layer", function()
  local sprite = mark(layer, 52, 50)
  local bar = gw.ui.health_bar { target = sprite, size = { 20, 8 }, color = "#0000ff" }
  camera:center_on(500, 500)
  for _, rotation in ipairs { 0, 90, 200 } do
    camera.rotation, sprite.x = rotation, sprite.x - 1
    gw.step()
    local x, y, width, height = bar:rect()
    gw.expect(x + width / 2, (sprite:center()))
    gw.expect({ gw.pixel(gw.view:world_to_screen(x + width / 2, y + height / 2 + 1)) }, BLUE, 60)
  end
end)

gw.test("a widget on a layer is clicked where it is seen", function()
  local clicks = 0
  gw.ui.button {
    surface = layer, position = { 520, 495 }, size = { 20, 10 }, on_click = function() clicks = clicks + 1 end,
  }
  camera:center_on(500, 500)
  camera.rotation = 90
  gw.step()
  local x, y = gw.view:world_to_screen(530, 500)
  assert(select(3, gw.pixel(x, y)) > 0)
  gw.input.set_pointer(x, y)
  gw.input.press("mouse_left")
  gw.step()
  gw.input.release("mouse_left")
  gw.step()
  gw.expect(clicks, 1)
end)

gw.test("a layer that slides covers as much of the view as when upright", function()
  layer:fill(gw.solid("#0000ff", 10, 10))
  camera:center_on(500, 500)
  layer:slide_out { duration = 1, easing = "linear" }
  gw.step(30)
  local function covered()
    local count = 0
    for step = 0, 19 do count = count + select(3, gw.pixel(5 + 10 * step, 2 + 5 * step)) // 255 end
    return count
  end
  local upright = covered()
  camera.rotation = 0.01
  gw.expect(covered(), upright)
end)

gw.test("extreme turns do no harm", function()
  layer:fill(gw.solid("#0000ff", 10, 10))
  camera:set_bounds()
  for _, case in ipairs { { 1e50, 1, 0 }, { -1e-300, 64, 0 }, { 45, 0.01, 0 }, { 45, 1, 1e50 } } do
    camera.rotation, gw.view.zoom, camera.x = table.unpack(case)
    gw.pixel(0, 0)
    gw.view:sprites_in(-5e49, 0, 1e50, 1)
  end
  assert(not pcall(function() camera.rotation = 0 / 0 end))
  for _, rect in ipairs { { 0, 0, 0, 0 }, { 0, 0, 1e9, 1e9 }, { -1e9, -1e9, 2e9, 2e9 } } do
    pcall(gw.view.set_rect, gw.view, table.unpack(rect))
    gw.pixel(0, 0)
  end
end)

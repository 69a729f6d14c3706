local RED, BLUE, BLACK, WHITE = { 255, 0, 0 }, { 0, 0, 255 }, { 0, 0, 0 }, { 255, 255, 255 }

local layer = gw.scene:add_layer { size = { 50, 50 }, tile = { 10, 10 } }

--- Four of the window's pixels to each of the frame's.
local function enlarge()
  gw.input.resize(640, 360)
  gw.step()
end

local function color(x, y) return { gw.pixel(x, y) } end

--- How many of the frame's pixels along a row are not of one colour.
local function divided_pixels(first, last, y)
  local count = 0
  for x = first, last do count = count + (gw.pixel(x + 0.1, y) ~= gw.pixel(x + 0.9, y) and 1 or 0) end
  return count
end

gw.test("text is sharp over pixel art that stays coarse", function()
  local hud = gw.add_view { resolution = "window", layers = {} }
  gw.expect({ gw.view.resolution, hud.resolution }, { "frame", "window" })
  gw.view:add_text { text = "Wave", position = { 0, 0 }, font_size = 12 }
  hud:add_text { text = "Wave", position = { 0, 40 }, font_size = 12 }
  enlarge()
  gw.expect(divided_pixels(0, 15, 8), 0)
  assert(divided_pixels(0, 15, 48) > 4)
  hud.resolution = "frame"
  gw.expect(divided_pixels(0, 15, 48), 0)
end)

gw.test("coordinates and picking stay the frame's", function()
  local sprite = layer:spawn { frame = gw.solid("#ff0000", 10, 10), position = { 3, 2 } }
  gw.view:set_rect(10, 10, 100, 60)
  gw.view.resolution, gw.view.zoom = "window", 2
  gw.view.camera:set_position(20, 10)
  gw.view:add_rect { position = { 0.5, 0 }, size = { 200, 2 }, color = "#0000ff" }
  enlarge()
  gw.expect({ { sprite:screen_rect() }, gw.view:sprites_at(31, 31) }, { { 30, 30, 20, 20 }, { sprite } })
  gw.expect({ color(29.9, 35), color(30, 35), color(49.9, 49.9), color(50, 49) }, { BLACK, RED, RED, BLACK })
  gw.expect({ color(10.4, 11), color(10.6, 11), color(109.9, 11), color(110, 11) }, { BLACK, BLUE, BLUE, BLACK })
end)

gw.test("views keep their order, and blend across resolutions", function()
  gw.background = "#000040"
  gw.view:add_rect { size = { 30, 10 }, color = "#ff0000" }
  gw.add_view { resolution = "window" }:add_rect { x = 10, size = { 30, 10 }, color = "#00ff00", blend = "add" }
  local top = gw.add_view()
  top:add_rect { x = 20, size = { 5, 10 }, color = "#0000ff" }
  enlarge()
  gw.expect({ color(5, 5), color(15, 5), color(22, 5), color(35, 5) }, { RED, { 255, 255, 0 }, BLUE, { 0, 255, 64 } })
end)

gw.test("a sharp view has its turn, its shadows and its holes in the same places", function()
  gw.background = "#ffffff"
  layer:set(9, 4, gw.solid("#ff0000", 10, 10), { collision = "blocking" })
  local light = layer:add_light { position = { 75, 45 }, radius = 40, shadows = layer, color = "#00000000" }
  local darkness = gw.view:add_darkness { opacity = 1, inner_ratio = 0.98, midpoint_ratio = 0.99 }
  darkness:track(light)
  darkness:track(gw.view:add_light { position = { 150, 80 }, radius = 8, color = "#00000000" })
  gw.view.resolution, gw.view.camera.rotation = "window", 60
  enlarge()
  local function at(x, y) return color(gw.view:world_to_screen(x, y)) end
  gw.expect({ at(95, 45), at(106, 45), at(50, 45), color(150, 80) }, { RED, BLACK, WHITE, WHITE }, 2)
end)

gw.test("a shader's pixels are the frame's in a sharp view", function()
  gw.view.resolution = "window"
  local outline = gw.shader("outline", { color = "#0000ff" })
  gw.view:add_rect { position = { 10, 10 }, size = { 10, 10 }, color = "#ff0000", shader = outline }
  enlarge()
  gw.expect({ color(15, 15), color(9.9, 15), color(8.9, 15) }, { RED, BLUE, BLACK })
end)

gw.test("a widget on a sharp view is clicked in the frame's pixels, at any scale", function()
  local clicks, hud = 0, gw.add_view { resolution = "window", layers = {} }
  gw.ui.button {
    surface = hud, anchor = "bottom_right", size = { 30, 10 }, style = { control_color = "#0000ff" },
    on_click = function() clicks = clicks + 1 end,
  }
  for _, window in ipairs { { 100, 50 }, { 333, 211 }, { 500, 225 } } do
    gw.input.resize(table.unpack(window))
    gw.input.set_pointer(0, 0)
    gw.step()
    local width, height = gw.screen_size()
    gw.expect({ color(width - 15, height - 5), color(width - 32, height - 5) }, { BLUE, BLACK })
    gw.input.set_pointer(width - 15, height - 5)
    gw.input.press("mouse_left")
    gw.step()
    gw.input.release("mouse_left")
    gw.step()
  end
  gw.expect(clicks, 3)
end)

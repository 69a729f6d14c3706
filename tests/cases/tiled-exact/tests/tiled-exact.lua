local expect = gw.expect

local function open(path)
  local scene = gw.open_scene(path)
  gw.view.camera:set_bounds()
  gw.view.camera:set_position(0, 0)
  return scene
end

-- #3399ff over #cc6633, by the W3C's formulas.
local MIXED = {
  { "add", 255, 255, 255 }, { "multiply", 41, 61, 51 }, { "screen", 214, 194, 255 }, { "overlay", 173, 122, 102 },
  { "darken", 51, 102, 51 }, { "lighten", 204, 153, 255 }, { "color-dodge", 255, 255, 255 }, { "color-burn", 0, 0, 51 },
  { "hard-light", 82, 133, 255 }, { "soft-light", 180, 114, 114 }, { "difference", 153, 51, 204 },
  { "exclusion", 173, 133, 204 },
}

gw.test("each blend mode mixes a layer with what is under it, at any opacity", function()
  local scene = open("modes.tmx")
  for _, mixed in ipairs(MIXED) do
    local layer, r, g, b = scene:layer(mixed[1]), table.unpack(mixed, 2)
    layer.visible = true
    expect({ gw.pixel(4, 4) }, { r, g, b }, 1)
    expect({ gw.pixel(12, 4) }, { 204, 102, 51 })
    layer.opacity = 0.5
    local half = mixed[1] == "add" and { 230, 179, 179 } or { (r + 204) / 2, (g + 102) / 2, (b + 51) / 2 }
    expect({ gw.pixel(4, 4) }, half, 3)
    layer.visible = false
  end
end)

gw.test("a mixture follows what is under it, and the camera", function()
  local scene = open("modes.tmx")
  scene:layer("difference").visible = true
  expect({ gw.pixel(4, 4) }, { 153, 51, 204 })
  scene:layer("back"):set(0, 0, gw.solid("#ffffff", 8, 8))
  expect({ gw.pixel(4, 4) }, { 204, 102, 0 })
  gw.view.camera:set_position(-20, 0)
  expect({ { gw.pixel(4, 4) }, { gw.pixel(24, 4) } }, { { 0, 0, 0 }, { 204, 102, 0 } })
end)

gw.test("a layer lies where the map has it when the view's centre is at minus the parallax origin", function()
  local far = open("parallax.tmx"):layer("far")
  for _, zoom in ipairs { 1, 2 } do
    gw.view.zoom = zoom
    gw.view.camera:center_on(20, 0)
    local x, y = 32 - 20 * zoom + 7, 24 + 1
    expect({ gw.view:cell_at(x, y, far) }, { 0, 0 })
    expect({ gw.pixel(32 - 20 * zoom + 8 * zoom, y) }, { 51, 153, 255 })
    expect({ gw.pixel(32 - 20 * zoom + 8 * zoom - 1, y) }, { 204, 102, 51 })
  end
  local before = { gw.view:screen_to_world(10, 10, far) }
  gw.view:zoom_to(3, { around = { 10, 10 }, layer = far })
  expect({ gw.view:screen_to_world(10, 10, far) }, before, 1e-9)
  expect({ gw.view:world_to_screen(before[1], before[2], far) }, { 10, 10 }, 1e-9)
end)

gw.test("a state keeps blend modes", function()
  open("modes.tmx"):layer("difference").visible = true
  gw.state.save("mixed")
  gw.state.load("mixed")
  expect({ gw.pixel(4, 4) }, { 153, 51, 204 })
end)

gw.test("text objects are drawn in their boxes, and turn about their corners", function()
  open("words.tmx")
  local spans = {}
  for at = 0, 64 * 48 - 1 do
    local x, y = at % 64, at // 64
    for channel, level in ipairs { gw.pixel(x, y) } do
      local span = spans[channel] or { x, x, y, y }
      if level > 128 then spans[channel] = { math.min(span[1], x), math.max(span[2], x), span[3], y } end
    end
  end
  local red, green = spans[1], spans[2]
  assert(green[1] > 40 and green[2] < 60 and green[3] >= 4 and green[4] < 24, table.concat(green, " "))
  assert(red[1] >= 0 and red[2] < 20 and red[3] >= 24 and red[4] - red[3] > 8, table.concat(red, " "))
  expect(spans[3], nil)
end)

gw.test("rows of odd-sized hexagons do not drift", function()
  local cells = open("hexagons.tmx"):layer("cells")
  local function top(row) return select(2, cells:tile(0, row):rect()) end
  expect(top(20) - top(0), 20 * 10)
end)

gw.test("animation-frameN properties animate a tile", function()
  local tile, shown = open("old-animation.tmx"):layer("cells"):tile(0, 0), {}
  for index = 1, 3 do
    gw.step(index == 1 and 3 or 6)
    shown[index] = tile.frame.x
  end
  expect(shown, { 0, 1, 0 })
end)

gw.test("the members of a class in a JSON map have the project's types", function()
  local stats = open("maps/typed.tmj").properties.stats
  expect(stats, { speed = 4, lives = 3, tint = "#aabbcc80", art = "back.svg" })
  expect(math.type(stats.speed), "float")
end)

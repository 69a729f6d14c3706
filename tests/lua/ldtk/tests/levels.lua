local expect = gw.expect

local RED, GREEN, BLUE, YELLOW = "ff0000", "00ff00", "0000ff", "ffff00"
local WHITE, CYAN, MAGENTA, BLACK = "ffffff", "00ffff", "ff00ff", "000000"

local function color(x, y) return string.format("%02x%02x%02x", gw.pixel(x, y)) end

-- The corners of the 8 x 8 pixels from a point, row by row. Those of the first tile are red, green, blue and yellow.
local function corners(x, y) return { color(x, y), color(x + 7, y), color(x, y + 7), color(x + 7, y + 7) } end

local function open(level, options)
  local scene = gw.open_scene("maps/game.ldtk#" .. level, options)
  gw.view.camera:set_bounds()
  gw.view.camera:set_position(0, 0)
  return scene
end

-- One property of each cell of a layer of 4 x 2, row by row.
local function cells(layer, key)
  local list = {}
  for index = 0, 7 do list[index + 1] = layer:tile(index % 4, index // 4)[key] end
  return list
end

local function blocking(layer)
  local marks = cells(layer, "collision")
  for index, collision in ipairs(marks) do marks[index] = collision == "blocking" and "#" or "." end
  return table.concat(marks)
end

gw.test("with no level named the first opens, and its layers count from the bottom", function()
  local scene = gw.open_scene("maps/game.ldtk")
  expect({ scene.name, scene:bounds() }, { "Tiles", 0, 0, 64, 48 })
  local order = {}
  for _, layer in ipairs(scene:layers()) do order[layer.z + 1] = layer.name end
  expect(order, { "Fine", "Spaced", "Rules", "Hand" })
end)

gw.test("tiles are flipped", function()
  local hand = open("Tiles"):layer("Hand")
  expect(corners(0, 0), { RED, GREEN, BLUE, YELLOW })
  expect(corners(8, 0), { GREEN, RED, YELLOW, BLUE })
  expect(corners(16, 0), { BLUE, YELLOW, RED, GREEN })
  expect(corners(24, 0), { YELLOW, BLUE, GREEN, RED })
  expect({ table.unpack(cells(hand, "transform"), 2, 4) }, { "flip_horizontal", "flip_vertical", "rotate180" })
end)

gw.test("stacked tiles are drawn in order, each with its own flip and fade", function()
  open("Tiles")
  expect(corners(0, 8), { MAGENTA, CYAN, MAGENTA, CYAN })
  expect(corners(8, 8), { CYAN, MAGENTA, CYAN, MAGENTA })
  expect({ gw.pixel(16, 8) }, { 51, 51, 51 }, 1)
  expect({ gw.pixel(24, 8) }, { 51, 204, 255 }, 1)
end)

gw.test("a tile may lie between cells, over the level's edge, or be larger than a cell", function()
  open("Tiles")
  expect({ corners(44, 12), corners(20, 36) }, { { RED, GREEN, BLUE, YELLOW }, { RED, GREEN, BLUE, YELLOW } })
  expect({ color(43, 12), color(52, 19), color(0, 24), color(4, 24) }, { BLACK, BLACK, GREEN, BLACK })
  gw.view.camera:set_position(-8, 0)
  expect({ color(7, 24), color(8, 24) }, { BLACK, GREEN })
end)

gw.test("a tileset has spacing, padding, tags and data", function()
  local rules = open("Tiles"):layer("Rules")
  expect({ corners(0, 40), color(56, 0), color(56, 8) }, { { RED, GREEN, BLUE, YELLOW }, WHITE, CYAN })
  expect({ rules:tile(7, 0).properties, rules:tile(7, 1).properties }, {
    { Cold = true, data = "snow" }, { Cold = true },
  })
  assert(rules:tile(7, 0).frame == gw.sheet("maps/game.ldtk#Tiles"):frame(1, 0))
end)

gw.test("a layer has its visibility, offset and opacity", function()
  local scene = open("Layers")
  expect({ scene:layer("Hidden").visible, color(0, 0) }, { false, BLACK })
  expect({ corners(11, 6), color(10, 6), color(11, 14) }, { { WHITE, WHITE, WHITE, WHITE }, BLACK, BLACK })
  expect({ gw.pixel(24, 0) }, { 51, 51, 51 }, 1)
end)

gw.test("a layer with parallax is at its place when the view is on the level's centre", function()
  local far = open("Layers"):layer("Far")
  expect({ far.parallax_x, far.parallax_y }, { 0.5, 1 })
  gw.view.camera:center_on(64, 24)
  expect({ color(31, 32), color(32, 32) }, { BLACK, CYAN })
  gw.view.camera:pan_by(16, 0)
  expect({ color(23, 32), color(24, 32) }, { BLACK, CYAN })
end)

gw.test("an IntGrid has numbers, and only its rules' tiles are drawn", function()
  local scene = open("Grid")
  expect(cells(scene:layer("Walls"), "value"), { 1, 2, 3, 0, 1, 0, 0, 0 })
  expect(cells(scene:layer("Ruled"), "value"), { 0, 0, 0, 0, 0, 0, 1, 1 })
  expect(scene:layer("Walls").properties, { rock = 1, water = 3 })
  expect({ scene.background, color(0, 0), color(16, 8), color(24, 8) }, { "#102030", "102030", "102030", WHITE })
end)

gw.test("nothing blocks but what `solid` names", function()
  for _, case in ipairs {
    { nil, "........", "........" },
    { { Walls = { 1, 2 } }, "##..#...", "........" },
    { { Walls = 3, Ruled = { 1 } }, "..#.....", "......##" },
    { { Walls = true, Ruled = true }, "###.#...", "...#..##" },
    { { Walls = false, Ruled = {} }, "........", "........" },
  } do
    local scene = open("Grid", { solid = case[1] })
    expect({ blocking(scene:layer("Walls")), blocking(scene:layer("Ruled")) }, { case[2], case[3] })
  end
  gw.expect_error("did you mean 'Walls'", function() open("Grid", { solid = { Wals = { 1 } } }) end)
end)

gw.test("a cell with no picture stops a ray and a body, and can be made a slope", function()
  local walls = open("Grid", { solid = { Walls = { 1, 2 } } }):layer("Walls")
  expect(walls:raycast(30, 4, 0, 4).x, 16)
  local box = walls:spawn { frame = gw.solid("#ffffff", 8, 8), position = { 3, 1 }, collision = "blocking" }
  box.vx = -30
  gw.step(10)
  expect(box.x, 1)
  walls:tile(1, 0).shape = { { 0, 0 }, { 8, 8 }, { 0, 8 } }
  expect(walls:raycast(30, 4, 0, 4).x, 12, 1e-9)
end)

gw.test("entities are listed by their top-left, and not drawn", function()
  local scene = open("Fields")
  local listed = {}
  for index, it in ipairs(scene:layer("Things"):objects()) do
    listed[index] = { it.class, it.name, it.x, it.y, it.width, it.height }
  end
  expect(listed, { { "Door", "door-1", 10, 16, 8, 8 }, { "Chest", "chest-1", 18, 20, 16, 12 } })
  expect({ color(12, 18), scene.properties }, { BLACK, { music = "drip", gravity = 0.5 } })
end)

gw.test("every type of field is read", function()
  local fields = open("Fields"):layer("Things"):objects()[2].properties
  expect(fields, {
    count = -3, weight = 2, locked = false, title = "café", note = "a\nb", loot = "Key", mood = "Calm",
    glow = "#ff8000", picture = "art/sky.png", goal = { cx = 3, cy = 1, x = 30, y = 12 },
    opens = { entityIid = "door-1", layerIid = "layer-1", levelIid = "level-1", worldIid = "world-1" },
    icon = { image = "art/tiles.png", tilesetUid = 1, x = 8, y = 0, w = 16, h = 8 },
    sizes = { 1, false, 3 }, path = { { cx = 0, cy = 0, x = 6, y = 4 } }, none = {},
  })
  expect({ math.type(fields.count), math.type(fields.weight) }, { "integer", "float" })
end)

gw.test("a background image is cropped and scaled, placed, or repeated from its pivot", function()
  expect(open("Stretched"):layer("Background").z, -1)
  expect({ color(0, 0), color(15, 15), color(16, 0), color(31, 15), color(32, 0) }, { RED, RED, GREEN, GREEN, BLACK })
  open("Placed")
  expect({ corners(12, 4), color(11, 4) }, { { RED, GREEN, BLUE, YELLOW }, BLACK })
  open("Repeated")
  expect({ corners(12, 0), corners(20, 8) }, { { RED, GREEN, BLUE, YELLOW }, { RED, GREEN, BLUE, YELLOW } })
  expect({ color(0, 0), color(31, 15), color(32, 0) }, { GREEN, BLUE, BLACK })
end)

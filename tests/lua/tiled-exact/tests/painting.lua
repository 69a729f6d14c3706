-- In terrains.tsx a tile's column has a bit for each place with the terrain, clockwise. For water those are the corners
-- from the top right, and for a road the edges from the top, plus 16. A wall's id is 256 plus both, from the top edge.

local expect = gw.expect

local function picture(layer, first)
  local rows = {}
  for row = 0, 2 do
    local ids = {}
    for column = 0, 3 do
      local frame = layer:tile(column, row).frame
      ids[column + 1] = frame and frame.x + 32 * frame.y - first or "."
    end
    rows[row + 1] = table.concat(ids, " ")
  end
  return rows
end

local function paint(layer, terrain, cells)
  for _, cell in ipairs(cells) do layer:set_terrain(cell[1], cell[2], terrain) end
end

gw.test("a corner set spreads into the cells around, and can be painted back", function()
  local lawn = gw.open_scene("terrains.tmx"):layer("lawn")
  lawn:set_terrain(1, 1, "water")
  expect(picture(lawn, 0), { "2 6 4 0", "3 15 12 0", "1 9 8 0" })
  expect({ lawn:tile(1, 1).collision, lawn:tile(2, 1).collision }, { "blocking", "none" })
  lawn:set_terrain(3, 0, "land/water")
  expect(picture(lawn, 0), { "2 6 7 15", "3 15 13 9", "1 9 8 0" })
  paint(lawn, "grass", { { 1, 1 }, { 3, 0 } })
  expect(picture(lawn, 0), { "0 0 0 0", "0 0 0 0", "0 0 0 0" })
end)

gw.test("an edge set joins the cells that are painted, in any order", function()
  for _, cells in ipairs { { { 1, 1 }, { 2, 1 }, { 2, 2 } }, { { 2, 2 }, { 1, 1 }, { 2, 1 } } } do
    local bare = gw.open_scene("terrains.tmx"):layer("bare")
    paint(bare, "road", cells)
    -- A road runs on over the layer's edge.
    expect(picture(bare, 16), { ". . . .", ". 2 12 .", ". . 5 ." })
    bare:set_terrain(2, 2, nil)
    expect(picture(bare, 16), { ". . . .", ". 2 8 .", ". . . ." })
  end
end)

gw.test("a mixed set fills a corner only between three painted cells", function()
  local scene = gw.open_scene("terrains.tmx")
  local layer = scene:add_layer { size = { 4, 4 }, tile = { 4, 4 } }
  paint(layer, "wall", { { 1, 1 }, { 2, 1 }, { 1, 2 } })
  expect(picture(layer, 256), { ". . . .", ". 20 64 .", ". 1 . ." })
  layer:set_terrain(2, 2, "wall")
  expect(picture(layer, 256), { ". . . .", ". 28 112 .", ". 7 193 ." })
  layer:set_terrain(1, 1, nil)
  expect(picture(layer, 256), { ". . . .", ". . 16 .", ". 4 65 ." })
end)

gw.test("an unknown terrain changes nothing", function()
  local lawn = gw.open_scene("terrains.tmx"):layer("lawn")
  gw.expect_error("did you mean 'water'", function() lawn:set_terrain(1, 1, "watr") end)
  expect(picture(lawn, 0)[2], "0 0 0 0")
end)

gw.test("a tile has a tint and an opacity of its own, under its layer's", function()
  local lawn = gw.open_scene("terrains.tmx"):layer("lawn")
  gw.view.camera:set_bounds()
  gw.view.camera:set_position(0, 0)
  local function row() return { { gw.pixel(0, 0) }, { gw.pixel(4, 0) }, { gw.pixel(8, 0) }, { gw.pixel(12, 0) } } end
  local first, second = lawn:tile(0, 0), lawn:tile(1, 0)
  expect({ first.tint, first.opacity, row()[1] }, { "#ffffff", 1, { 255, 255, 255 } })
  first.tint, second.opacity = "#ff8000", 0.2
  lawn:set(2, 0, first.frame, { tint = "#00ffff", opacity = 0.6 })
  expect(row(), { { 255, 128, 0 }, { 51, 51, 51 }, { 0, 153, 153 }, { 255, 255, 255 } }, 1)
  lawn.tint = "#80ff00"
  expect(row(), { { 128, 128, 0 }, { 26, 51, 0 }, { 0, 153, 0 }, { 128, 255, 0 } }, 1)
  lawn.tint, second.opacity = "#ffffff", 0
  lawn:set(0, 0, first.frame)
  expect({ row()[1], row()[2] }, { { 255, 255, 255 }, { 0, 0, 0 } })
end)

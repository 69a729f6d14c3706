local stage, fails = require("stage"), gw.expect_error

--- A layer with a blocking tile at each `#`.
local function map(rows, options)
  options = options or {}
  options.size = { #rows[1], #rows }
  local layer, wall = stage.layer(options), gw.solid("#ffffff", 32, 32)
  for row, line in ipairs(rows) do
    for column in line:gmatch("()#") do
      layer:set(column - 1, row - 1, wall, { collision = "blocking" })
    end
  end
  return layer
end

gw.test("a path goes round walls, and sees edits", function()
  local layer = map{ ".#.", "...", "###", "..." }
  local around = { { 0, 0 }, { 0, 1 }, { 1, 1 }, { 2, 1 }, { 2, 0 } }
  gw.expect(layer:find_path(0, 0, 2, 0), around)
  gw.expect(layer:find_path(0, 0, 2, 0, { diagonal = true }), around)
  gw.expect(layer:find_path(0, 0, 0, 3), nil)
  layer:tile(1, 0).collision = "trigger"
  gw.expect(layer:find_path(0.5, 0, 2, 0.9), { { 0, 0 }, { 1, 0 }, { 2, 0 } })
  gw.expect(layer:find_path(0, 0, 1, 1, { diagonal = true }), { { 0, 0 }, { 1, 1 } })
end)

gw.test("the ends of a path", function()
  local layer = map{ ".#." }
  gw.expect(layer:find_path(0, 0, 0, 0), { { 0, 0 } })
  gw.expect(layer:find_path(1, 0, 2, 0), { { 1, 0 }, { 2, 0 } })
  gw.expect(layer:find_path(0, 0, 1, 0), nil)
  gw.expect(layer:find_path(0, 0, 9, 0), nil)
  gw.expect(layer:reachable(-1, 0, 5), {})
end)

gw.test("a path crosses a wrapped seam", function()
  local layer = map({ "..#..." }, { wrap_x = true })
  gw.expect(layer:find_path(1, 0, -2, 0), { { 1, 0 }, { 0, 0 }, { 5, 0 }, { 4, 0 } })
end)

gw.test("each coordinate system has its own neighbours", function()
  for system, counts in pairs{
    orthogonal = { 5, 9 }, isometric_rhombic = { 5, 9 }, isometric_axial = { 5, 9 }, oblique_left = { 5, 9 },
    oblique_right = { 5, 9 }, hex_flat = { 7, 7 }, hex_pointed = { 7, 7 },
  } do
    local layer = stage.layer{ system = system }
    gw.expect({ #layer:reachable(5, 5, 1), #layer:reachable(5, 5, math.sqrt(2), { diagonal = true }) }, counts)
    for _, tile in ipairs(layer:tile(5, 5):neighbors()) do
      gw.expect(#layer:find_path(5, 5, tile.column, tile.row, { diagonal = true }), 2)
    end
  end
end)

gw.test("a long cheap road beats a short dear one", function()
  local layer = stage.layer{ size = { 5, 4 } }
  local function cost(column, row)
    return (row == 3 or column % 4 == 0) and 0.1 or 1
  end
  gw.expect(#layer:find_path(0, 0, 4, 0, { cost = cost }), 11)
  gw.expect(#layer:find_path(0, 0, 4, 0, { cost = cost, min_cost = 0.1 }), 11)
  gw.expect(layer:reachable(0, 0, 0.3, { cost = cost }), { { 0, 0 }, { 0, 1 }, { 0, 2 }, { 0, 3 } })
  gw.expect(layer:find_path(0, 0, 4, 0, { cost = function(column) return column ~= 2 and 1 end }), nil)
end)

gw.test("a cost function is asked once for each cell, and may do anything", function()
  local layer, asked = stage.layer(), {}
  local function cost(column, row)
    local key = column .. "," .. row
    assert(not asked[key], key)
    asked[key] = true
    layer:set(column, row, gw.solid("#ffffff", 1, 1), { collision = "blocking" })
    layer:find_path(0, 0, 3, 3)
    return 1
  end
  gw.expect(#layer:find_path(0, 0, 19, 19, { cost = cost, diagonal = true }), 20)
  local doomed = stage.layer()
  gw.expect(doomed:find_path(0, 0, 9, 9, { cost = function()
    doomed:remove()
    gw.step()
    return 1
  end }), nil)
end)

gw.test("a bad cost names its cell", function()
  local layer = stage.layer()
  local function search(price, least)
    layer:find_path(0, 0, 2, 3, { cost = function() return price end, min_cost = least })
  end
  for _, price in ipairs{ 0, -1, 0 / 0, math.huge, "1", true } do
    fails("cost(2, 3): expected a finite number above 0", function() search(price) end)
  end
  fails("below 'min_cost'", function() search(1, 2) end)
  fails("'diagonal'", function() layer:reachable(0, 0, 1, { diagonals = true }) end)
end)

gw.test("a search on the largest layer asks only about what is near", function()
  local layer, asked = stage.layer{ size = { 4096, 4096 } }, 0
  local function cost()
    asked = asked + 1
    return 1
  end
  gw.expect(#layer:find_path(2000, 2000, 2005, 2005, { cost = cost }), 11)
  gw.expect(#layer:find_path(0, 0, 4095, 4095, { cost = cost, min_cost = 1 }), 8191)
  assert(asked < 20000, asked)
end)

for _, system in ipairs { "isometric_rhombic", "isometric_axial", "hex_flat", "hex_pointed", "oblique_right" } do
  gw.test("on " .. system .. " a blocking sprite follows a path round walls with insets", function()
    local layer = stage.layer { system = system, tile = { 64, 32 } }
    local insets = { left = 16, top = 8, right = 16, bottom = 8 }
    layer:fill(gw.solid("#808080", 64, 32), 5, 0, 1, 8, { collision = "blocking", insets = insets })
    local walker = layer:spawn { frame = gw.solid("#ff0000", 8, 8), position = { 2, 2 }, collision = "blocking" }
    walker:follow_path(layer:find_path(2, 2, 8, 2), { speed = 5 })
    gw.step(400)
    gw.expect({ walker:position() }, { 8, 2 }, 1e-6)
  end)
end

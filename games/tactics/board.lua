-- The map: its layers, and questions about its cells. A cell is a tile of the ground.
local art = require("art")
local rules = require("rules")

---@alias Cell gw.Tile

---@class Board
---@field level Level
---@field ground gw.Layer Its blocking tiles are the walls that paths go round.
---@field roads gw.Layer
---@field pieces gw.Layer Scenery, marks and units, which the engine sorts by how low they stand.
---@field sky gw.Layer
---@field chart gw.Layer The map in flat colours, which only the minimap shows.
local board = {}

local first_columns = { summer = 0, autumn = 4 } -- Each season has four variants of every picture.
local directions = { "ne", "e", "se", "sw", "w", "nw" }

---@param level Level
---@return { column: integer, row: integer, terrain: Terrain, kind: Kind? }[]
function board.read(level)
  local entries, row = {}, 0
  for line in level.map:gmatch("%S[^\n]*") do
    local column = 0
    for sign, letter in line:gmatch("(%S)(%S*)") do
      local terrain, kind = rules.terrain[sign], rules.kinds[letter]
      assert(terrain and (kind or letter == ""), ("%s has an unknown cell: %s%s"):format(level.name, sign, letter))
      table.insert(entries, { column = column, row = row, terrain = terrain, kind = kind })
      column = column + 1
    end
    row = row + 1
  end
  return entries
end

---@param column integer
---@param row integer
---@return Cell
function board.cell(column, row)
  return (assert(board.ground:tile(column, row), "that cell is off the board"))
end

---@param cell Cell
---@return Terrain
function board.terrain(cell)
  return cell.data.terrain or rules.terrain["~"]
end

---The world pixel in the middle of a cell's top.
---@param cell Cell
---@return number x
---@return number y
function board.center(cell)
  local x, y = board.ground:cell_center(cell:position())
  return x, y - (board.terrain(cell).height or 0)
end

---The steps from one cell to another, over anything.
---@param from Cell
---@param to Cell
---@return integer
function board.distance(from, to)
  local down = to.row - from.row
  local across = (to.column - to.row // 2) - (from.column - from.row // 2)
  return math.max(math.abs(across), math.abs(down), math.abs(across + down))
end

---The cells of a list of `{ column, row }`, such as `find_path` and `reachable` give.
---@param places integer[][]
---@return Cell[]
function board.cells(places)
  local cells = {}
  for index, place in ipairs(places) do
    cells[index] = board.cell(place[1], place[2])
  end
  return cells
end

---A road's picture has one bit for each neighbour that it leads to.
---@param cell Cell
---@return gw.Frame
local function road_frame(cell)
  local links = 0
  for index, direction in ipairs(directions) do
    local neighbor = cell:neighbor(direction)
    if neighbor and board.terrain(neighbor).road then links = links | 1 << index - 1 end
  end
  return art.roads:frame(links, 0)
end

---@param column integer
---@param row integer
---@param terrain Terrain
local function paint_land(column, row, terrain)
  local variant = first_columns[board.level.season] + (column * 7919 ~ row * 104729) // 16 % 4 -- Scattered.
  board.ground:set(column, row, art.ground:frame(variant, terrain.ground), {
    collision = terrain.cost and "none" or "blocking",
    data = { terrain = terrain },
  })
  board.chart:set(column, row, gw.solid(terrain.color, 36, 32, { shape = "hex_pointed" }))
  if terrain ~= rules.terrain["="] then
    gw.scene:layer("shallows"):set(column, row, art.shallows:frame(0, 0))
    gw.scene:layer("surf"):set(column, row, nil, { animation = "surf" })
  end
  if terrain.scenery or terrain.animation then
    board.pieces:spawn {
      name = "scenery",
      frame = art.scenery:frame(variant, terrain.scenery or 0),
      animation = terrain.animation,
      position = { column, row },
      nudge = { 0, -6 },
      tint = board.level.is_dusk and not terrain.light and "#d0bce4" or nil,
    }
  end
end

---Lays the level's terrain, in place of any that is there.
function board.paint()
  local entries = board.read(board.level)
  for _, name in ipairs { "shallows", "surf", "roads", "chart" } do
    gw.scene:layer(name):fill(nil)
  end
  for _, sprite in ipairs(gw.sprites.all(board.pieces)) do
    if sprite.name == "scenery" then sprite:remove() end
  end
  board.ground:fill(nil, { collision = "blocking" })
  for _, entry in ipairs(entries) do
    if entry.terrain.ground then paint_land(entry.column, entry.row, entry.terrain) end
  end
  for _, entry in ipairs(entries) do
    if entry.terrain == rules.terrain["-"] then
      board.roads:set(entry.column, entry.row, road_frame(board.cell(entry.column, entry.row)))
    end
  end
end

---Opens a new scene with the level's terrain, and no units.
---@param level Level
function board.open(level)
  local scene = gw.open_scene(gw.new_scene { background = rules.terrain["~"].color })
  local entries = board.read(level)
  local size = { entries[#entries].column + 1, entries[#entries].row + 1 }
  local function hexagons(name)
    return scene:add_layer { name = name, system = "hex_pointed", size = size, tile = { 36, 32 } }
  end

  -- From back to front.
  hexagons("shallows")
  scene:add_layer { size = { 1, 1 }, tile = { 128, 96 }, wrap_x = true, wrap_y = true }:tile(0, 0):play("waves")
  hexagons("surf")
  board.ground = hexagons("ground")
  board.roads = hexagons("roads")
  board.pieces = hexagons("pieces")
  board.sky = scene:add_layer { size = { 1, 1 }, tile = { 640, 400 }, wrap_x = true, wrap_y = true }
  gw.view.layers = scene:layers()
  board.chart = hexagons("chart")

  board.level = level
  board.paint()
end

return board

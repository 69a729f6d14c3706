-- Path finding with no engine call: A* with a binary heap, through a cave of 96 x 96 cells.
local abs, floor = math.abs, math.floor
local SIZE, SEARCHES = 96, 4
local STEPS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

local seed = 12345
---@param most integer
---@return integer
local function random(most)
  seed = seed * 16807 % 2147483647
  return seed % most + 1
end

---@class PathCell
---@field x integer
---@field y integer
---@field cost integer|false

---@type PathCell[][]
local cave = {}
for y = 1, SIZE do
  cave[y] = {}
  for x = 1, SIZE do
    cave[y][x] = { x = x, y = y, cost = random(5) > 1 and random(3) }
  end
end

---@alias PathEntry { cell: PathCell, rank: integer }

---@class PathHeap
---@field items PathEntry[]
local Heap = {}
Heap.__index = Heap

---@param item PathEntry
function Heap:push(item)
  local items = self.items
  local at = #items + 1
  while at > 1 and items[floor(at / 2)].rank > item.rank do
    items[at], at = items[floor(at / 2)], floor(at / 2)
  end
  items[at] = item
end

---@return PathEntry
function Heap:pop()
  local items = self.items
  local first, last = items[1], table.remove(items)
  local at, count = 1, #items
  while at * 2 <= count do
    local child = at * 2
    if child < count and items[child + 1].rank < items[child].rank then child = child + 1 end
    if items[child].rank >= last.rank then break end
    items[at], at = items[child], child
  end
  if count > 0 then items[at] = last end
  return first
end

---@param from PathCell
---@param to PathCell
---@return PathCell[]
local function find_path(from, to)
  local open, spent, came_from = setmetatable({ items = {} }, Heap), { [from] = 0 }, {}
  open:push({ cell = from, rank = 0 })
  while #open.items > 0 do
    local cell = open:pop().cell
    if cell == to then break end
    for _, step in ipairs(STEPS) do
      local row = cave[cell.y + step[2]]
      local beside = row and row[cell.x + step[1]]
      if beside and beside.cost then
        local cost = spent[cell] + beside.cost
        if cost < (spent[beside] or math.huge) then
          spent[beside], came_from[beside] = cost, cell
          open:push({ cell = beside, rank = cost + abs(to.x - beside.x) + abs(to.y - beside.y) })
        end
      end
    end
  end
  local path = {}
  while to do
    table.insert(path, to)
    to = came_from[to]
  end
  return path
end

return function()
  for _ = 1, SEARCHES do
    find_path(cave[random(SIZE)][random(SIZE)], cave[random(SIZE)][random(SIZE)])
  end
end

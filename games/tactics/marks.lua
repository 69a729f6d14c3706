-- What is drawn on the ground to explain a move: ranges, the path and the cursor.
local art = require("art")
local board = require("board")
local plans = require("plans")
local units = require("units")

local marks = {}

local colors = { move = "#60b4ff", strike = "#ff4050", heal = "#90ff90", selected = "#ffe070", threat = "#ff6858" }
local faint, bold = art.marks:frame(0, 0), art.marks:frame(5, 0)
local shown = {} ---@type gw.Object[]

function marks.clear()
  for _, mark in ipairs(shown) do
    mark:remove()
  end
  shown = {}
end

---@param cell Cell
---@param look gw.SpriteOptions
local function mark(cell, look)
  local sprite = board.pieces:spawn(look)
  sprite:set_center(board.center(cell))
  table.insert(shown, sprite)
end

---@param cell Cell
function marks.show_cursor(cell)
  mark(cell, { frame = art.marks:frame(1, 0), animation = "cursor" })
end

---A target's cell, with what it stands to lose or gain.
---@param cell Cell
---@param change integer
local function show_target(cell, change)
  local x, y = board.center(cell)
  mark(cell, { frame = bold, tint = change > 0 and colors.heal or colors.strike })
  table.insert(shown, board.pieces:add_text {
    text = ("%+d"):format(change), position = { x + 9, y - 14 }, font_size = 8, outline = { color = art.ink }, z = 2,
  })
end

---@param unit Unit
---@param choices table<Cell, Plan>
function marks.show_choices(unit, choices)
  mark(unit.cell, { frame = bold, tint = colors.selected })
  for cell, plan in pairs(choices) do
    if plan.target then
      show_target(cell, plan.change)
    else
      mark(cell, { frame = faint, tint = colors.move })
    end
  end
end

---Every cell that a unit could strike in its next turn.
---@param unit Unit
function marks.show_threat(unit)
  local threatened = {}
  for _, from in ipairs(units.reach(unit)) do
    -- The layer of pieces has no walls, so this is every cell within that many steps.
    for _, cell in ipairs(board.cells(board.pieces:reachable(from.column, from.row, unit.kind.range[2]))) do
      if board.terrain(cell).cost and plans.in_range(unit, from, cell) then threatened[cell] = true end
    end
  end
  for cell in pairs(threatened) do
    mark(cell, { frame = faint, tint = colors.threat })
  end
end

---@param path integer[][]
function marks.show_path(path)
  if #path < 2 then return end
  local points = {}
  for index, cell in ipairs(board.cells(path)) do
    points[index] = { board.center(cell) }
  end
  points[1] = { (points[1][1] + points[2][1]) / 2, (points[1][2] + points[2][2]) / 2 } -- Clear of the unit.
  local x, y = table.unpack(points[#points])
  for _, pen in ipairs { { color = art.ink, width = 5 }, { color = "#fffaf0", width = 3 } } do
    local color, radius = pen.color, pen.width / 2 + 3
    local line = { points = points, color = color, stroke_width = pen.width, corner_radius = 8, cap = "round" }
    local dot = { position = { x - radius, y - radius }, size = { radius * 2, radius * 2 }, color = color }
    table.insert(shown, board.pieces:add_line(line))
    table.insert(shown, board.pieces:add_ellipse(dot))
  end
end

return marks

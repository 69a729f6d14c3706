---@meta

---@class gw.Layer
local Layer = {}

---@class gw.PathOptions
---@field diagonal? boolean Eight neighbours instead of four, never past a wall's corner. Hexagons always have six. Default false.
---@field cost? fun(column: integer, row: integer): number? The price of entering a cell, above 0, or nil for a wall. Asked at most once for each cell. Default: 1.
---@field min_cost? number A promise that `cost` gives nothing lower, which lets `find_path` head straight for its goal.

---A cheapest list of `{ column, row }` with both ends, or nil if there is none. Blocking tiles are walls.
---@param column number
---@param row number
---@param to_column number
---@param to_row number
---@param options? gw.PathOptions
---@return integer[][]?
function Layer:find_path(column, row, to_column, to_row, options) end

---Every `{ column, row }` that can be reached for at most `budget`, cheapest first, beginning with the start.
---@param column number
---@param row number
---@param budget number
---@param options? gw.PathOptions
---@return integer[][]
function Layer:reachable(column, row, budget, options) end

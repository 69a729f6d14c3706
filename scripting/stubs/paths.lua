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

---Every `{ column, row }` in sight within `radius` cells, row by row, with the walls that are seen. Blocking tiles hide
---what is behind them. Two open cells see each other, or neither does.
---@param column number
---@param row number
---@param radius number
---@return integer[][]
function Layer:visible_from(column, row, radius) end

---@class gw.DistanceOptions: gw.PathOptions
---@field budget? number Cells that cost more to reach are left out. Default: no limit.

---How far every cell is from this one, as the layer now stands.
---@param column number
---@param row number
---@param options? gw.DistanceOptions
---@return gw.DistanceField
function Layer:distances(column, row, options) end

---The cheapest ways between one cell and all others. It does not follow later changes to its layer.
---@class gw.DistanceField: gw.Object
local DistanceField = {}

---What it costs to get here from the field's own cell, or nil if there is no way.
---@param column number
---@param row number
---@return number?
function DistanceField:at(column, row) end

---The next cell on a cheapest way to the field's own. Nil at that cell, or if there is no way.
---@param column number
---@param row number
---@return integer? column
---@return integer? row
function DistanceField:toward(column, row) end

---Sets a sprite's velocity, so that the centre of its body heads for that of the next cell. Call it in every tick.
---@param sprite gw.Sprite
---@param speed number Cells a second.
---@return boolean is_on_its_way False, with the sprite stopped, in the field's own cell or if there is no way.
function DistanceField:steer(sprite, speed) end

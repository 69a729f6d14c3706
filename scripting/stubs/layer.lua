---@meta

---A grid of tiles, with sprites and drawings on it.
---@class gw.Layer: gw.Stage
---@field scene gw.Scene Read-only.
---@field visible boolean Default true.
---@field z number Layers of higher z are drawn later, and ties go by age. Rounded; default 0.
---@field opacity number From 0 to 1. Default 1.
---@field parallax number|gw.Pair How fast it scrolls with the camera: 0 is fixed to the view, and the default is 1. It takes one number or a pair, and reads as `parallax_x`.
---@field parallax_x number The parallax across.
---@field parallax_y number The parallax down.
---@field system gw.CoordinateSystem Default `"orthogonal"`.
---@field wrap_x boolean Whether its columns repeat without end. Default false.
---@field wrap_y boolean Whether its rows repeat without end. Default false.
---@field show_grid boolean Draws the outline of each cell. Default false.
---@field show_collision boolean Draws each collision rectangle. Default false.
---@field on fun(self: gw.Layer, event: "removed", handler: fun(event: gw.Event)): gw.Subscription It has been removed.
local Layer = {}

---How many cells it has.
---@return integer columns
---@return integer rows
function Layer:size() end

---The size of a cell, in pixels.
---@return integer width
---@return integer height
function Layer:tile_size() end

---Changes the size of every cell, in pixels.
---@param width number
---@param height number
function Layer:set_tile_size(width, height) end

---The pixels that are subtracted from every position on it.
---@return integer x
---@return integer y
function Layer:origin() end

---Shifts the layer left and up by these pixels from the world's origin.
---@param x number
---@param y number
function Layer:set_origin(x, y) end

---The rectangle that it covers, in world pixels.
---@return number x
---@return number y
---@return number width
---@return number height
function Layer:bounds() end

---The anchor of a grid position in world pixels: a diamond's top vertex, or else the top-left of the cell's box.
---@param column number
---@param row number
---@return integer x
---@return integer y
function Layer:grid_to_world(column, row) end

---The fractional grid position of a world point; on hex layers, the cell that holds it.
---@param x number
---@param y number
---@return number column
---@return number row
function Layer:world_to_grid(x, y) end

---The fractional grid position whose anchor is a world point, on every system.
---@param x number
---@param y number
---@return number column
---@return number row
function Layer:position_at(x, y) end

---The cell whose outline holds a world point. It may lie off the grid.
---@param x number
---@param y number
---@return integer column
---@return integer row
function Layer:cell_at(x, y) end

---The centre of a cell, in world pixels.
---@param column number
---@param row number
---@return number x
---@return number y
function Layer:cell_center(column, row) end

---Brings a grid position onto the grid, along the axes that wrap.
---@param column number
---@param row number
---@return number column
---@return number row
function Layer:wrap(column, row) end

---The tile in a cell, even an empty one, or nil off the grid. Fractions are dropped.
---@param column number
---@param row number
---@return gw.Tile?
function Layer:tile(column, row) end

---The tile in a cell, after wrapping.
---@param column number
---@param row number
---@return gw.Tile?
function Layer:wrapped_tile(column, row) end

---Replaces a cell whole. Its collision comes from the frame, unless the options say otherwise.
---@param column number
---@param row number
---@param frame gw.Frame? Nil empties the cell.
---@param options? gw.TileOptions
function Layer:set(column, row, frame, options) end

---Replaces a block of cells as `set` does, or every cell if no block is given. What lies off the grid is left out.
---@param frame gw.Frame?
---@param column number
---@param row number
---@param columns number
---@param rows number
---@param options? gw.TileOptions
---@overload fun(self: gw.Layer, frame: gw.Frame?, options?: gw.TileOptions)
function Layer:fill(frame, column, row, columns, rows, options) end

---@class gw.LayerOptions: gw.ObjectOptions
---@field visible? boolean
---@field z? number
---@field opacity? number
---@field parallax? number|gw.Pair
---@field parallax_x? number
---@field parallax_y? number
---@field system? gw.CoordinateSystem
---@field wrap_x? boolean
---@field wrap_y? boolean
---@field show_grid? boolean
---@field show_collision? boolean
---@field origin? gw.Pair
---@field tile_size? gw.Pair

---@class gw.AddLayerOptions: gw.LayerOptions
---@field size? gw.Pair Columns and rows. Default: no cells.
---@field tile? gw.Pair Short for `tile_size`. Default 32 by 32.

---How a layer's cells are laid out in the world.
---@alias gw.CoordinateSystem "orthogonal"|"isometric_rhombic"|"isometric_axial"|"hex_flat"|"hex_pointed"|"oblique_right"|"oblique_left"|"staggered"

---@meta

---Custom properties from Tiled, or fields from LDtk, by name. A colour is `"#rrggbb"` or `"#rrggbbaa"`, a file is its path in the game, an object is its id, and a class is a table.
---@alias gw.Properties table<string, any>

---Which cells of a map block, by their layer's name: those with these IntGrid numbers, or with true, all that have a tile.
---@alias gw.SolidCells table<string, boolean|integer|integer[]>

---@class gw.Scene
---@field properties gw.Properties A fresh copy of its map's custom properties; empty if it is not from Tiled. Read-only.
---@field class string? Its map's class in Tiled. Read-only.
---@field background gw.Color? Takes the place of `gw.background` while it is open. A Tiled map sets it to its background colour.

---@class gw.Tile
---@field properties gw.Properties A fresh copy of the custom properties of its tile in a Tiled tileset, over the tileset's own; otherwise empty. Read-only.
---@field class string? The class of its tile in a Tiled tileset. Read-only.

---@class gw.Sprite
---@field properties gw.Properties A fresh copy of its Tiled object's custom properties, over those of its template, tile and tileset; otherwise empty. Read-only.
---@field class string? The class of its Tiled object, template or tile. Read-only.
---@field object_id integer? The id of the Tiled object that it was made or cloned from. Read-only.

---@class gw.Layer
---@field properties gw.Properties A fresh copy of its custom properties in Tiled, over those of its groups; otherwise empty. Read-only.
---@field class string? Its class in Tiled. Read-only.
---@field tint gw.Color Multiplies the colours of its tiles, sprites and drawings. Default white.
---@field ambient_light gw.Color What each channel lacks of full is taken off its sprites' tints. Default white.
local Layer = {}

---The objects of a Tiled object layer that show no tile, or an LDtk layer's entities, in the file's order, as fresh tables. In a world, those of the loaded rooms.
---@return gw.MapObject[]
function Layer:objects() end

---Paints a cell with a terrain from a Tiled terrain set, and gives the cells around it the tiles that meet it.
---@param column integer
---@param row integer
---@param terrain? string Its name, or `SET/NAME`. Nil erases.
function Layer:set_terrain(column, row, terrain) end

---Its lowest column and row. They are 0 except on an infinite Tiled map or in a world, where they may be negative.
---@return integer column
---@return integer row
function Layer:first_cell() end

---How its cells lie if its system is `"staggered"`.
---@return "x"|"y" axis
---@return "odd"|"even" index
---@return integer side
function Layer:stagger() end

---@class gw.SceneOptions
---@field background? gw.Color

---@class gw.LayerOptions
---@field tint? gw.Color
---@field ambient_light? gw.Color

---@class gw.AddLayerOptions
---@field stagger? gw.Stagger For the `"staggered"` system.

---The layout of a staggered layer.
---@class gw.Stagger
---@field axis? "x"|"y" With `"y"`, the default, every other row is shifted right; with `"x"`, every other column is shifted down.
---@field index? "odd"|"even" Which ones are shifted. Default `"odd"`.
---@field side? integer Makes the cells hexagons whose two sides along the axis are this many pixels long. Without it they are diamonds.

---A shape from a Tiled object layer, or an LDtk entity.
---@class gw.MapObject
---@field id integer Its id in the map.
---@field name string? Nil if it has none. An entity's is its iid.
---@field class string? Its own or its template's, or an entity's identifier.
---@field shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"
---@field x number Its position across, in world pixels.
---@field y number Its position down, in world pixels.
---@field width number As Tiled shows it.
---@field height number As Tiled shows it.
---@field rotation number Degrees clockwise, about its position.
---@field visible boolean As set in Tiled. Shapes are never drawn.
---@field points { x: number, y: number }[]? The corners of a rectangle, polygon or polyline, in world pixels, with the rotation applied.
---@field text string? What a text object says.
---@field properties gw.Properties Its own, over its template's.

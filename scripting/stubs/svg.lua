---@meta

---@class gw.Surface
local Surface = {}

---Adds a picture of an SVG file.
---@param options gw.SvgOptions
---@return gw.Svg
function Surface:add_svg(options) end

---An SVG, drawn sharp at its size on the screen. With no size given, it has the file's.
---@class gw.Svg: gw.Drawing
---@field path string A `.svg` or `.svgz` among the game's files.
---@field scale_mode gw.ScaleMode Default `"stretch"`.
---@field tint gw.Color Multiplies its colours. Default white.
---@field rotation number Degrees clockwise about its anchor.
---@field filter gw.Filter For when it is rotated, or too costly to draw at full size. Default `"linear"`.
local Svg = {}

---The point that it rotates about, as fractions of its size. Default 0.5, 0.5.
---@return number x
---@return number y
function Svg:anchor() end

---Changes the point that it rotates about.
---@param x number
---@param y number
function Svg:set_anchor(x, y) end

---@class gw.SvgOptions: gw.DrawingOptions
---@field path? string Required, unless it is given as `resource`.
---@field resource? string Another name for `path`.
---@field scale_mode? gw.ScaleMode
---@field tint? gw.Color
---@field rotation? number
---@field filter? gw.Filter
---@field anchor? gw.Pair

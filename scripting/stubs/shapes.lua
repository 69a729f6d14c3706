---@meta

---@class gw.Surface
local Surface = {}

---Adds a rectangle.
---@param options? gw.RectOptions
---@return gw.Rect
function Surface:add_rect(options) end

---Adds an ellipse.
---@param options? gw.EllipseOptions
---@return gw.Ellipse
function Surface:add_ellipse(options) end

---Adds a line through a list of points.
---@param options? gw.LineOptions
---@return gw.Line
function Surface:add_line(options) end

---Adds a polygon.
---@param options? gw.PolygonOptions
---@return gw.Polygon
function Surface:add_polygon(options) end

---A drawing whose colour can pulse: a shape or a text.
---@class gw.Pulsing: gw.Turning
local Pulsing = {}

---Swings its colour between two, until stopped. `color` keeps its value meanwhile.
---@param options gw.ColorPulseOptions
function Pulsing:pulse_color(options) end

---Goes back to `color` and `border_color`, or to one of them.
---@param which? "color"|"border"
function Pulsing:stop_pulse(which) end

---@class gw.ColorPulseOptions
---@field from gw.Color
---@field to gw.Color
---@field period? number The seconds there and back. Default 1.
---@field wave? gw.Wave Default `"sine"`.

---A sine starts midway between the two colours, and a triangle at `from`.
---@alias gw.Wave "sine"|"triangle"

---A shape with a stroke.
---@class gw.Stroked: gw.Pulsing
---@field color gw.Color Default white.
---@field stroke_width number In pixels. Default 1.
---@field dash number The length of the stroke's dashes. Default 0: solid.
---@field gap? number The length between dashes. Default nil: `dash`.

---@class gw.StrokedOptions: gw.TurningOptions
---@field color? gw.Color
---@field stroke_width? number
---@field dash? number
---@field gap? number

---A shape with an inside. A filled one has no stroke until it has a `border_color` or another `stroke_width`.
---@class gw.Filled: gw.Stroked
---@field filled boolean Default true.
---@field border_color? gw.Color The colour of its stroke. Default nil: `color`.
---@field stroke_align gw.StrokeAlign Default `"center"`.
---@field pattern? gw.Pattern|gw.Frame Fills it in place of `color`, and sets `filled`. It reads back as a new table.
local Filled = {}

---Swings its stroke's colour between two, until stopped.
---@param options gw.ColorPulseOptions
function Filled:pulse_border(options) end

---@class gw.FilledOptions: gw.StrokedOptions
---@field filled? boolean
---@field border_color? gw.Color
---@field stroke_align? gw.StrokeAlign
---@field pattern? gw.Pattern|gw.Frame

---Where a stroke lies against the edge that it follows.
---@alias gw.StrokeAlign "inside"|"center"|"outside"

---@class gw.Pattern
---@field frame gw.Frame
---@field wrap_x? gw.PatternWrap Default `"repeat"`.
---@field wrap_y? gw.PatternWrap Default `"repeat"`.
---@field scale? number|gw.Pair Above 0. Default 1.
---@field offset? gw.Pair Where the frame's top-left lies, in pixels from the shape's position.
---@field filter? gw.Filter Default `"nearest"`.

---What a pattern shows beyond its frame.
---@alias gw.PatternWrap "repeat"|"mirror"|"clamp"

---A rectangle.
---@class gw.Rect: gw.Filled
---@field corner_radius number In pixels. Default 0.

---@class gw.RectOptions: gw.FilledOptions
---@field corner_radius? number

---The ellipse that touches all four sides of its rectangle.
---@class gw.Ellipse: gw.Filled

---@class gw.EllipseOptions: gw.FilledOptions

---A line. With no size given it has that of its points; with one, they are stretched to it.
---@class gw.Line: gw.Stroked
---@field points gw.Pair[] In pixels from its position, at most 16,384. It reads back as a new list.
---@field corner_radius number Bends it round its corners. Default 0.
---@field cap gw.Cap Default `"butt"`.
local Line = {}

---One of its points.
---@param index integer From 1.
---@return number x
---@return number y
function Line:point(index) end

---Moves one of its points.
---@param index integer From 1.
---@param x number
---@param y number
function Line:set_point(index, x, y) end

---@class gw.LineOptions: gw.StrokedOptions
---@field points? gw.Pair[]
---@field corner_radius? number
---@field cap? gw.Cap

---How a line and its dashes end. `"round"` rounds the outside of its corners too.
---@alias gw.Cap "butt"|"round"|"square"

---A polygon, which may be concave or cross itself. With no size given it has that of its points; with one, they are
---stretched to it.
---@class gw.Polygon: gw.Filled
---@field points gw.Pair[] In pixels from its position, at most 16,384. It reads back as a new list.
---@field corner_radius number In pixels. Default 0.
local Polygon = {}

---One of its points.
---@param index integer From 1.
---@return number x
---@return number y
function Polygon:point(index) end

---Moves one of its points.
---@param index integer From 1.
---@param x number
---@param y number
function Polygon:set_point(index, x, y) end

---@class gw.PolygonOptions: gw.FilledOptions
---@field points? gw.Pair[]
---@field corner_radius? number

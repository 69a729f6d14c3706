---@meta

---@class gw
---@field view gw.View The view that the game starts with, which fills the screen. Read-only.
---@field on fun(event: "resize", handler: fun(event: gw.ResizeEvent), options?: gw.Listening): gw.Subscription With `"scaling": "expand"`, the frame has changed size to follow the window.

---@class gw.ResizeEvent
---@field width integer The frame's new width.
---@field height integer The frame's new height.

---Adds a view. It fills the screen unless `rect` is given, and its camera has no bounds.
---@param options? gw.ViewOptions
---@return gw.View
function gw.add_view(options) end

---Every view, in the order made.
---@return gw.View[]
function gw.views() end

---A rectangle of the screen that shows the open scene through a camera.
---@class gw.View: gw.Stage
---@field camera gw.Camera Read-only.
---@field visible boolean Default true.
---@field z number Views of higher z are drawn later, and ties go by age. Rounded; default 0.
---@field background? gw.Color Fills the view before its layers are drawn. Default nil: none.
---@field layers? gw.Layer[] The layers that it shows. Default nil: all.
---@field zoom number From 0.01 to 64. Default 1.
---@field resolution "frame"|"window" With `"window"`, it is drawn at the window's own pixels. Its coordinates stay the frame's. Default `"frame"`.
local View = {}

---Its place, in screen pixels.
---@return integer x
---@return integer y
---@return integer width
---@return integer height
function View:rect() end

---Moves and resizes it, in screen pixels.
---@param x number
---@param y number
---@param width number
---@param height number
function View:set_rect(x, y, width, height) end

---Zooms, at once unless `duration` or `rate` is given.
---@param zoom number
---@param options? gw.ZoomOptions
---@return gw.Transition
function View:zoom_to(zoom, options) end

---The screen pixel that shows a world point.
---@param x number
---@param y number
---@param layer? gw.Layer The layer whose parallax applies.
---@return number x
---@return number y
function View:world_to_screen(x, y, layer) end

---The world point under a screen pixel.
---@param x number
---@param y number
---@param layer? gw.Layer The layer whose parallax applies.
---@return number x
---@return number y
function View:screen_to_world(x, y, layer) end

---A layer's cell under a screen pixel. It may lie off the grid.
---@param x number
---@param y number
---@param layer gw.Layer
---@return integer column
---@return integer row
function View:cell_at(x, y, layer) end

---The sprites under a screen pixel, topmost first, hidden ones included.
---@param x number
---@param y number
---@param layer? gw.Layer
---@return gw.Sprite[]
function View:sprites_at(x, y, layer) end

---The sprites under a rectangle of the screen, topmost first, hidden ones included.
---@param x number
---@param y number
---@param width number
---@param height number
---@param layer? gw.Layer
---@return gw.Sprite[]
function View:sprites_in(x, y, width, height, layer) end

---@class gw.ViewOptions: gw.ObjectOptions
---@field visible? boolean
---@field z? number
---@field background? gw.Color
---@field layers? gw.Layer[]
---@field zoom? number
---@field resolution? "frame"|"window"
---@field rect? gw.Area

---How fast a pan or a zoom goes. Give one or neither; both ease out.
---@class gw.Pace
---@field duration? number The seconds in which it covers 99% of the way, or with `easing` all of it.
---@field easing? gw.Easing Not with `rate`. Default nil: fast, and then slow.
---@field rate? number Each second leaves `exp(-rate)` of the way to go.

---@class gw.ZoomOptions: gw.Pace
---@field around? gw.Pair A screen pixel whose world point stays still.
---@field layer? gw.Layer The layer whose parallax applies to `around`.

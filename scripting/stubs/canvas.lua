---@meta

---Makes a clear canvas.
---@param width integer From 1 to 8,192.
---@param height integer
---@return gw.Canvas
function gw.new_canvas(width, height) end

---A picture that is painted, and that takes drawings as a view does. The drawings lie over the paint.
---@class gw.Canvas: gw.Surface
---@field frame gw.Frame Shows it wherever a frame goes, and follows its changes. It is clear once the canvas is removed. Read-only.
local Canvas = {}

---Its size in pixels.
---@return integer width
---@return integer height
function Canvas:size() end

---Replaces all of its paint with one colour. Its drawings stay.
---@param color? gw.Color Default nil: clear.
function Canvas:clear(color) end

---Replaces one pixel of its paint. One that is outside it is passed over.
---@param x number
---@param y number
---@param color gw.Color
function Canvas:set_pixel(x, y, color) end

---Replaces all of its paint.
---@param bytes string Red, green, blue and straight alpha for each pixel, row by row.
function Canvas:set_pixels(bytes) end

---Paints a frame as it is now, with its top-left at a point.
---@param frame gw.Frame
---@param x number
---@param y number
---@param options? gw.StampOptions
function Canvas:stamp(frame, x, y, options) end

---@class gw.StampOptions
---@field size? gw.Pair Default: the frame's.
---@field rotation? number Degrees clockwise about its centre. Default 0.
---@field flip_x? boolean Default false.
---@field flip_y? boolean Default false.
---@field tint? gw.Color Default white.
---@field opacity? number Default 1.
---@field blend? gw.Blend Default `"normal"`.
---@field erase? boolean Takes the paint away where the frame covers it, in place of any `blend`. Default false.

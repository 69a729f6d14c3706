---@meta

---A layer, a view or a canvas: what drawings are made on. They are removed with it.
---@class gw.Surface: gw.Object
local Surface = {}

---Adds a picture of a frame.
---@param options gw.ImageOptions
---@return gw.Image
function Surface:add_image(options) end

---Something that is made once and then drawn every frame. On a layer it is in world pixels, and on a view in pixels
---from the view's top-left.
---@class gw.Drawing: gw.Fading
---@field x number Its left edge.
---@field y number Its top edge.
---@field visible boolean Default true.
---@field z number Its place in the draw order, rounded. Default 1 on a layer, above the sprites of that z, and 0 on a view.
---@field group? gw.Group The group that it is in. Read-only.
---@field blend gw.Blend Default `"normal"`.
---@field lifetime? number The seconds until it is removed, where 0 is after one frame. Default nil: never.
---@field on fun(self: gw.Drawing, event: "removed", handler: fun(event: gw.Event)): gw.Subscription It has been removed.
local Drawing = {}

---Its top-left.
---@return number x
---@return number y
function Drawing:position() end

---Moves its top-left.
---@param x number
---@param y number
function Drawing:set_position(x, y) end

---Its size in pixels.
---@return number width
---@return number height
function Drawing:size() end

---Gives it a size, which then no longer follows its content.
---@param width number
---@param height number
function Drawing:set_size(width, height) end

---Its rectangle: its position and size, or what holds a line's or a polygon's points, or a group's children.
---@return number x
---@return number y
---@return number width
---@return number height
function Drawing:rect() end

---@class gw.DrawingOptions: gw.ObjectOptions
---@field x? number
---@field y? number
---@field visible? boolean
---@field z? number
---@field opacity? number
---@field blend? gw.Blend
---@field lifetime? number
---@field position? gw.Pair
---@field size? gw.Pair

---A drawing that can be turned. That changes how it is drawn, and not its rectangle, clip or reveal.
---@class gw.Turning: gw.Drawing
---@field rotation number Degrees clockwise about its anchor.
local Turning = {}

---The point that it rotates about, as fractions of its size. Default 0.5, 0.5.
---@return number x
---@return number y
function Turning:anchor() end

---Changes the point that it rotates about.
---@param x number
---@param y number
function Turning:set_anchor(x, y) end

---@class gw.TurningOptions: gw.DrawingOptions
---@field rotation? number
---@field anchor? gw.Pair

---A frame. With no size given, it has the frame's.
---@class gw.Image: gw.Turning, gw.Animated
---@field frame gw.Frame
---@field scale_mode gw.ScaleMode Default `"stretch"`.
---@field tint gw.Color Multiplies its colours. Default white.
---@field flip_x boolean Mirrors it left to right. Default false.
---@field flip_y boolean Mirrors it top to bottom. Default false.
---@field filter? gw.Filter Default nil: `gw.filter`.
---@field slices? gw.Sides Makes it a nine-slice with borders this thick, which fills its size whatever the `scale_mode`.
---@field slice_edges gw.SliceFill Default `"stretch"`.
---@field slice_center gw.SliceFill Default `"stretch"`.
---@field slice_scale number Enlarges a nine-slice's borders and tiles. Default 1.
---@field on fun(self: gw.Image, event: "removed", handler: fun(event: gw.Event)): gw.Subscription It has been removed.
---@field on fun(self: gw.Image, event: "moved", handler: fun(event: gw.MovedEvent)): gw.Subscription Its position has changed.
---@field on fun(self: gw.Image, event: "move_started", handler: fun(event: gw.MoveEvent)): gw.Subscription A move has started.
---@field on fun(self: gw.Image, event: "move_stopped", handler: fun(event: gw.MoveStoppedEvent)): gw.Subscription A move has ended.
---@field on fun(self: gw.Image, event: "fade_complete", handler: fun(event: gw.Event)): gw.Subscription A fade has reached its target.
---@field on fun(self: gw.Image, event: "reveal_complete", handler: fun(event: gw.Event)): gw.Subscription A `reveal_to` has reached its target.
---@field on fun(self: gw.Image, event: "animation_started", handler: fun(event: gw.AnimationEvent)): gw.Subscription An animation has started.
---@field on fun(self: gw.Image, event: "animation_cycled", handler: fun(event: gw.AnimationCycledEvent)): gw.Subscription The animation has gone on to another frame.
---@field on fun(self: gw.Image, event: "animation_stopped", handler: fun(event: gw.AnimationEvent)): gw.Subscription An animation has ended or been stopped.
local Image = {}

---The part of its frame that it shows. Default: all.
---@return integer x
---@return integer y
---@return integer width
---@return integer height
function Image:source() end

---Shows only a rectangle of its frame, or with no arguments all of it.
---@overload fun(self: gw.Image)
---@param x number
---@param y number
---@param width number
---@param height number
function Image:set_source(x, y, width, height) end

---@class gw.ImageOptions: gw.TurningOptions, gw.AnimatedOptions
---@field scale_mode? gw.ScaleMode
---@field tint? gw.Color
---@field flip_x? boolean
---@field flip_y? boolean
---@field filter? gw.Filter
---@field frame? gw.Frame Needed unless there is an `animation`.
---@field source? gw.Area
---@field slices? gw.Sides
---@field slice_edges? gw.SliceFill
---@field slice_center? gw.SliceFill
---@field slice_scale? number

---How the edges or the centre of a nine-slice take up their room.
---@alias gw.SliceFill "stretch"|"tile"

---How an image goes into a drawing of another size. `"fit"` shows all of it and `"fill"` covers the drawing, both in
---proportion; `"center"` does not scale; `"pixel_perfect"` scales by a whole number.
---@alias gw.ScaleMode "stretch"|"fit"|"fill"|"center"|"pixel_perfect"

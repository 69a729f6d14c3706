---@meta

---What part of the world a view shows. That of `gw.view` stays inside the open scene until `set_bounds` is called.
---@class gw.Camera: gw.Object
---@field view gw.View Read-only.
---@field layer? gw.Layer Where this layer wraps, the bounds do not hold. Writing it ends a pan. Default nil: a followed sprite's layer, or else the first visible one.
---@field x number The left of the view, in world pixels. Writing it is like `set_position`.
---@field y number The top of the view, in world pixels.
---@field rotation number Degrees clockwise about the view's centre, so the world seems to turn the other way. `x`, `y` and the bounds are those of the upright view. Default 0.
local Camera = {}

---The world pixel at the view's top-left.
---@return number x
---@return number y
function Camera:position() end

---Puts a world pixel at the view's top-left, as nearly as the bounds allow. A pan ends.
---@param x number
---@param y number
function Camera:set_position(x, y) end

---Puts a world pixel in the middle of the view.
---@param x number
---@param y number
function Camera:center_on(x, y) end

---Moves at once by world pixels.
---@param dx number
---@param dy number
function Camera:pan_by(dx, dy) end

---Stops following, and glides until its position is this world pixel.
---@param x number
---@param y number
---@param options? gw.Pace
---@return gw.Transition
function Camera:pan_to(x, y, options) end

---Keeps a target in view, until it is removed.
---@param target gw.FollowTarget
---@param options? gw.CameraFollowOptions
function Camera:follow(target, options) end

---Stops following.
function Camera:unfollow() end

---The rectangle of world pixels that it stays inside, or nothing if it is free.
---@return number? x
---@return number? y
---@return number? width
---@return number? height
function Camera:bounds() end

---Keeps the view inside a rectangle of world pixels. With no arguments, frees the camera.
---@param x number
---@param y number
---@param width number
---@param height number
---@overload fun(self: gw.Camera)
function Camera:set_bounds(x, y, width, height) end

---@class gw.CameraFollowOptions
---@field rate? number Each second leaves `exp(-rate)` of the way to go. Default 0: it keeps up exactly.
---@field anchor? gw.Pair Where the target is held, as fractions of the view. Default `{ 0.5, 0.5 }`.
---@field dead_zone? gw.Area Where the target may roam with the camera still, in world pixels from the camera's position. A later zoom leaves it in place on the screen.
---@field axis? "x"|"y" The only axis that follows.

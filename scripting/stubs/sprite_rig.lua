---@meta

---@class gw.Sprite
---@field scale_x number Stretches its picture across, about its pivot, and leaves its body alone. A negative one mirrors it. Default 1.
---@field scale_y number The same, down.
---@field animation_speed number Multiplies the speed of whatever it plays. Default 1.
---@field parent? gw.Sprite Carries it, on the parent's layer and at its place in the order. It follows the parent's flips, turn, scale, visibility and removal, and the two never collide.
---@field behind boolean Whether a child is drawn behind its parent. `z` orders siblings. Default false.
local Sprite = {}

---The point that it turns and scales about, in pixels from the top-left of its picture before any flip. By default it is the centre.
---@return number x
---@return number y
function Sprite:pivot() end

---Moves the point that it turns and scales about.
---@param x number
---@param y number
function Sprite:set_pivot(x, y) end

---`scale_x` and `scale_y`.
---@return number x
---@return number y
function Sprite:scale() end

---Scales its picture alone. `scale_by` resizes its body too.
---@param x number
---@param y? number Default: the same as `x`.
function Sprite:set_scale(x, y) end

---The pixels from its parent's pivot to its own, before the parent's flips, scale and turn. Moving a child changes it. Default 0, 0.
---@return number x
---@return number y
function Sprite:offset() end

---Moves it on its parent.
---@param x number
---@param y number
function Sprite:set_offset(x, y) end

---The sprites whose parent it is, in the order added.
---@return gw.Sprite[]
function Sprite:children() end

---An Aseprite slice of the frame that it shows, in world pixels, flipped, scaled and turned as it is. Nil if that frame has none of this name.
---@param name string
---@return number? x
---@return number? y
---@return number? width
---@return number? height
function Sprite:slice(name) end

---@class gw.SpriteOptions
---@field pivot? gw.Pair
---@field scale? number|gw.Pair
---@field scale_x? number
---@field scale_y? number
---@field animation_speed? number
---@field parent? gw.Sprite
---@field offset? gw.Pair
---@field behind? boolean

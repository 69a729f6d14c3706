---@meta

---@class gw.Drawing
---@field hide_when_transparent boolean Makes `visible` follow the opacity, as that reaches and leaves 0. Default false.
---@field reveal number The share of it that shows, from 0 to 1. Writing it cancels `reveal_to`. Default 1.
---@field reveal_direction gw.RevealDirection|"left"|"right"|"up"|"down" A short name reads back as the long one. Default `"left_to_right"`.
---@field on fun(self: gw.Drawing, event: "fade_complete", handler: fun(event: gw.Event)): gw.Subscription A fade has reached its target.
---@field on fun(self: gw.Drawing, event: "reveal_complete", handler: fun(event: gw.Event)): gw.Subscription A `reveal_to` has reached its target.
local Drawing = {}

---Takes `reveal` from its present value to another.
---@param reveal number
---@param options? gw.TransitionOptions
---@return gw.Transition
function Drawing:reveal_to(reveal, options) end

---Ends any `reveal_to` where it is, with no event.
function Drawing:cancel_reveal() end

---The rectangle that it is clipped to, or nothing.
---@return number? x
---@return number? y
---@return number? width
---@return number? height
function Drawing:clip() end

---Shows it only inside a rectangle of its layer or view, which stays put when it moves. No arguments clears that.
---@overload fun(self: gw.Drawing)
---@param x number
---@param y number
---@param width number
---@param height number
function Drawing:set_clip(x, y, width, height) end

---@class gw.DrawingOptions
---@field hide_when_transparent? boolean
---@field reveal? number
---@field reveal_direction? gw.RevealDirection|"left"|"right"|"up"|"down"
---@field clip? gw.Area

---The way that the shown part grows.
---@alias gw.RevealDirection "left_to_right"|"right_to_left"|"top_to_bottom"|"bottom_to_top"

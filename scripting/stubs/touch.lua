---@meta

---@class gw
---@field on fun(event: "tap", handler: fun(event: gw.PointerEvent), options?: gw.Listening): gw.Subscription One finger, or the left mouse button, has gone down and soon come up near the same place.
---@field on fun(event: "swipe", handler: fun(event: gw.SwipeEvent), options?: gw.Listening): gw.Subscription One finger, or the left mouse button, has come up after moving far and fast.
---@field on fun(event: "pinch", handler: fun(event: gw.PinchEvent), options?: gw.Listening): gw.Subscription Exactly two fingers have come to be down, have moved, or have ceased to be.

---The fingers that are down, oldest first.
---@return gw.Finger[]
function gw.input.touches() end

---@class gw.Finger
---@field id integer The `pointer` of its events. Another finger may have it later.
---@field x number In screen pixels.
---@field y number In screen pixels.

---Its `x` and `y` are where it ended.
---@class gw.SwipeEvent: gw.PointerEvent
---@field direction "left"|"right"|"up"|"down"
---@field start_x number
---@field start_y number
---@field speed number The mean, in screen pixels a second.

---@class gw.PinchEvent
---@field phase "began"|"updated"|"ended"
---@field x number Midway between the fingers.
---@field y number Midway between the fingers.
---@field distance number Between the fingers, in screen pixels.
---@field scale number How the distance has grown since the last event.
---@field total_scale number How the distance has grown since the pinch began.

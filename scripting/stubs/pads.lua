---@meta

---@class gw
---@field on fun(event: "pad_connected", handler: fun(event: gw.PadEvent), options?: gw.Listening): gw.Subscription A pad has been plugged in. Those that were there at launch come in the first tick.
---@field on fun(event: "pad_disconnected", handler: fun(event: gw.PadEvent), options?: gw.Listening): gw.Subscription A pad has been unplugged, and its controls released.

---The numbers of the pads that are connected, in order. They are from 1 to 16, and a pad keeps its own.
---@return integer[]
function gw.input.pads() end

---What a pad calls itself, or nil if it is not connected.
---@param pad integer
---@return string?
function gw.input.pad_name(pad) end

---Where a stick is, each from -1 to 1, or 0, 0 inside the dead zone. Positive y is down.
---@param side gw.PadSide
---@param pad? integer Default: the pad whose stick is pushed furthest.
---@return number x
---@return number y
function gw.input.stick(side, pad) end

---Shakes a pad, in place of what it was doing. With neither `strong` nor `weak`, both are 1.
---@param options? gw.RumbleOptions
function gw.input.rumble(options) end

---Stops the motors.
---@param pad? integer Default: every pad.
function gw.input.stop_rumble(pad) end

---What the game is asking of the motors, whether or not the pad has any.
---@param pad? integer Default: the fastest of each among all pads.
---@return number strong
---@return number weak
function gw.input.rumbling(pad) end

---@class gw.RumbleOptions
---@field strong? number The heavy motor, from 0 to 1. Default 0 if `weak` is given.
---@field weak? number The light motor, from 0 to 1. Default 0 if `strong` is given.
---@field duration? number In seconds, which `gw.paused` and `gw.time_scale` do not slow. Default 0.25.
---@field pad? integer Default: every pad.

---@class gw.PadEvent
---@field pad integer
---@field name string

---Which stick or trigger.
---@alias gw.PadSide "left"|"right"

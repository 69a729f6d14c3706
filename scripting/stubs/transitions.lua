---@meta

---A sprite or a drawing.
---@class gw.Fading: gw.Object
---@field opacity number From 0 to 1. Writing it cancels a fade. Default 1.
---@field fading boolean Whether a fade is running. Read-only.
local Fading = {}

---Fades from its present opacity, in place of any fade. A target above 0 makes it visible.
---@param opacity number
---@param options? gw.TransitionOptions
---@return gw.Transition
function Fading:fade_to(opacity, options) end

---Makes it visible and fades to 1: from 0 if it is hidden, or opaque and not fading, and else from its present opacity.
---@param options? gw.TransitionOptions
---@return gw.Transition
function Fading:fade_in(options) end

---Fades to 0.
---@param options? gw.TransitionOptions
---@return gw.Transition
function Fading:fade_out(options) end

---Ends any fade at the opacity that it has reached.
function Fading:cancel_fade() end

---@class gw.TransitionOptions
---@field duration? number In seconds. Default 0.3.
---@field easing? gw.Easing Default `"linear"`.

---A fade, reveal, resize, pan, zoom or preload, valid while it runs. `gw.wait` can wait for it.
---@class gw.Transition: gw.Object
---@field on fun(self: gw.Transition, event: "complete", handler: fun(event: gw.Event)): gw.Subscription It has reached its target.
---@field on fun(self: gw.Transition, event: "cancelled", handler: fun(event: gw.Event)): gw.Subscription It has been cancelled or replaced, or what it changes has been removed.
local Transition = {}

---Ends it at the value that it has reached.
function Transition:cancel() end

---Calls `callback` when it completes, or at once if it has.
---@param callback fun(event: gw.Event)
---@return gw.Transition self
function Transition:on_complete(callback) end

---@meta

---A fade, slide, wipe or shake of a view or a layer. It is valid while it runs, and `gw.wait` can wait for it.
---@class gw.Effect: gw.Object
---@field progress number The share of its time that has passed; 1 once it has completed, and 0 if it was cancelled. Read-only.
---@field on fun(self: gw.Effect, event: "complete", handler: fun(event: gw.Event)): gw.Subscription It has run to its end.
---@field on fun(self: gw.Effect, event: "cancelled", handler: fun(event: gw.Event)): gw.Subscription It has been cancelled or replaced, or its target has been removed.
local Effect = {}

---Ends it, and goes back to how things looked before it began. Harmless if it has ended.
function Effect:cancel() end

---Calls `callback` when it completes, or at once if it has.
---@param callback fun(event: gw.Event)
---@return gw.Effect self
function Effect:on_complete(callback) end

---@class gw.EffectTiming
---@field duration? number Seconds, whatever `gw.paused` and `gw.time_scale` are. With 0 it completes at once. Default 0.5.
---@field easing? gw.Easing Default `"out_cubic"` for `slide_in`, `"in_cubic"` for `slide_out`, and otherwise `"linear"`.

---@class gw.ViewFade: gw.EffectTiming
---@field color? gw.Color What the view fades to or from. Default: black, or the colour that it is already faded to.

---@class gw.TravellingEffect: gw.EffectTiming
---@field direction? gw.Travel|"left_to_right"|"right_to_left"|"top_to_bottom"|"bottom_to_top" Default `"right"`.

---@class gw.Shake
---@field duration? number Seconds. Default 0.5.
---@field intensity? number The most screen pixels that it moves on each axis. Default 8.
---@field decay? boolean Dies away. Default true.
---@field easing? gw.Easing How it dies away. Default `"linear"`.
---@field seed? number Gives the same jolts each time. Default nil: from the run's seed.

---The way that a slide, or the edge of a `wipe_in`, goes.
---@alias gw.Travel "left"|"right"|"up"|"down"|"up_left"|"up_right"|"down_left"|"down_right"

---A layer or a view.
---@class gw.Stage: gw.Surface
local Stage = {}

---Slides it into place, from one view's width or height away, or from where a slide has left it.
---@param options? gw.TravellingEffect
---@return gw.Effect
function Stage:slide_in(options) end

---Slides it out of the view, where it stays.
---@param options? gw.TravellingEffect
---@return gw.Effect
function Stage:slide_out(options) end

---Uncovers it behind a moving edge.
---@param options? gw.TravellingEffect
---@return gw.Effect
function Stage:wipe_in(options) end

---Plays that `wipe_in` backwards, and leaves it hidden.
---@param options? gw.TravellingEffect
---@return gw.Effect
function Stage:wipe_out(options) end

---@class gw.Layer
local Layer = {}

---Fades it in, from nothing or from where a fade has left it.
---@param options? gw.EffectTiming
---@return gw.Effect
function Layer:fade_in(options) end

---Fades it to nothing, where it stays. Its `opacity` does not change.
---@param options? gw.EffectTiming
---@return gw.Effect
function Layer:fade_out(options) end

---@class gw.View
local View = {}

---Fades it in from a colour, or from where a fade has left it.
---@param options? gw.ViewFade
---@return gw.Effect
function View:fade_in(options) end

---Fades it, with its drawings, to a colour, where it stays.
---@param options? gw.ViewFade
---@return gw.Effect
function View:fade_out(options) end

---Shakes its layers and `world_to_screen`, but not its camera, its own drawings or picking.
---@param options? gw.Shake
---@return gw.Effect
function View:shake(options) end

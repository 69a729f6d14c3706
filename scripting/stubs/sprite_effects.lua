---@meta

---@class gw.Sprite
---@field resizing boolean Whether a resize or a pulse is running. Read-only.
---@field jiggling boolean Whether a jiggle is running. Read-only.
---@field jiggle_scale number The scale that its jiggle gives the picture; 1 at rest. Read-only.
---@field on fun(self: gw.Sprite, event: "resize_complete", handler: fun(event: gw.Event)): gw.Subscription A resize or a whole pulse has ended or been stopped.
---@field on fun(self: gw.Sprite, event: "fade_complete", handler: fun(event: gw.Event)): gw.Subscription A fade has reached its target.
local Sprite = {}

---@class gw.ResizeOptions
---@field duration? number Seconds. Default 0: in the next tick.
---@field easing? gw.Easing Default `"linear"`.

---@class gw.PulseOptions
---@field grow? number Seconds out to the peak. Default 0.1.
---@field shrink? number Seconds back. Default 0.1.
---@field loop? boolean Repeats until stopped. Default false.

---@class gw.StopPulseOptions
---@field snap_back? boolean Restores the size and insets from before the pulse. Default true.
---@field duration? number The seconds that restoring takes. Default 0: at once.
---@field easing? gw.Easing Default `"linear"`.

---@class gw.JiggleOptions
---@field intensity? number[] The greatest offset, `{ x, y }` in world pixels. Default `{ 2, 2 }`.
---@field speed? number Radians a second. Default 8, or 12 for `jiggle_once`.
---@field duration? number Seconds; 0 runs until stopped. Default 0.25, or 0.18 for `jiggle_once`.
---@field loop? boolean Runs until stopped. Default false.
---@field affects_scale? boolean Wobbles the picture's scale too. Default false.
---@field scale_intensity? number The greatest change of scale. Default 0.02, or 0.015 for `jiggle_once`.
---@field decay? boolean Dies away over its duration. Default true.
---@field easing? gw.Easing How it dies away. Default `"linear"`.
---@field phases? number[] Five angles in radians at which its waves start. Default: drawn from the run's seed.

---Changes its size, to at least 1 x 1 pixels, replacing any resize or pulse. Its insets keep their share.
---@param width number
---@param height number
---@param options? gw.ResizeOptions
---@return gw.Transition
function Sprite:resize_to(width, height, options) end

---Resizes it to its present size times `factor`, which counts as at least 0.01.
---@param factor number
---@param options? gw.ResizeOptions
---@return gw.Transition
function Sprite:scale_by(factor, options) end

---Goes to a size in pixels and back. A pulse begun during another still ends on the first one's starting size.
---@param width number
---@param height number
---@param options? gw.PulseOptions
function Sprite:pulse_to(width, height, options) end

---Pulses to its size at rest times `factor`.
---@param factor number
---@param options? gw.PulseOptions
function Sprite:pulse_by(factor, options) end

---Ends a resize or pulse at the size that it has reached.
function Sprite:cancel_resize() end

---Ends a pulse or resize, and by default restores the size from before it.
---@param options? gw.StopPulseOptions
function Sprite:stop_pulse(options) end

---Gives the picture a short shake. Its position, rectangle and collisions do not change.
---@param options? gw.JiggleOptions
function Sprite:jiggle_once(options) end

---Shakes the picture, with slower and longer defaults than `jiggle_once`.
---@param options? gw.JiggleOptions
function Sprite:start_jiggle(options) end

---Puts the picture back at rest.
function Sprite:stop_jiggle() end

---How far its jiggle shifts the picture, in world pixels.
---@return number x
---@return number y
function Sprite:jiggle_offset() end

---@class gw.CloneOptions: gw.SpriteOptions
---@field layer? gw.Layer Where the clone goes, at the same grid position. Default: the source's layer.

---A new sprite that looks and collides like this one, with none of its name, data, motion, animation, effects,
---lifetime or handlers. In another scene it takes that scene's collision profile of the same name.
---@param options? gw.CloneOptions
---@return gw.Sprite
function Sprite:clone(options) end

---@meta

---The animation of a GANI file, loaded on first use, or one that `gw.new_animation` has named.
---@param name string
---@return gw.Animation
function gw.animation(name) end

---Defines an animation that any sprite, tile or image can play by name.
---@param definition gw.AnimationDefinition
---@return gw.Animation
function gw.new_animation(definition) end

---A cycle of frames, each with its time.
---@class gw.Animation: gw.Object
---@field duration number The seconds that one cycle takes. Read-only.
---@field mode gw.AnimationMode Read-only.
local Animation = {}

---Its frames, in order.
---@return gw.Frame[]
function Animation:frames() end

---@class gw.AnimationDefinition
---@field name string
---@field frames gw.Frame[]
---@field frame_time? number The seconds that each frame shows. Default 0.1.
---@field frame_times? table<integer, number> Other times for some frames, by position in `frames`, from 1.
---@field mode? gw.AnimationMode Default `"simple"`.
---@field next? string The animation that plays when this one ends.
---@field hide_on_end? boolean Hides what plays it when the animation ends. Default false.
---@field data? table

---Once; over and over; or forwards and backwards over and over.
---@alias gw.AnimationMode "simple"|"repeating"|"ping_pong"

---A sprite, a tile or an image.
---@class gw.Animated: gw.Object
---@field animation? string The current animation's name. Writing a name plays it, and nil clears it.
---@field animating boolean Whether an animation is playing. Read-only.
---@field animation_paused boolean Freezes whichever animation is playing.
---@field animation_frame? integer The shown frame's place in the animation, from 0; nil with no animation.
local Animated = {}

---Starts an animation, unless it is playing already, so it can be called every tick. With none given, resumes.
---@param animation? string|gw.Animation
---@param options? { restart: boolean?, sync: boolean? } `restart` goes back to the first frame even if it is playing. `sync` starts where it would be had it looped since the open scene was loaded.
function Animated:play(animation, options) end

---Stops the animation on the frame that is showing.
function Animated:stop_animation() end

---@class gw.AnimatedOptions
---@field animation? string|gw.Animation
---@field animation_paused? boolean
---@field animation_frame? integer

---@class gw.Sprite
---@field on fun(self: gw.Sprite, event: "animation_started", handler: fun(event: gw.AnimationEvent)): gw.Subscription An animation has started.
---@field on fun(self: gw.Sprite, event: "animation_cycled", handler: fun(event: gw.AnimationCycledEvent)): gw.Subscription The animation has gone on to another frame.
---@field on fun(self: gw.Sprite, event: "animation_stopped", handler: fun(event: gw.AnimationEvent)): gw.Subscription An animation has ended or been stopped.

---@class gw.Tile
---@field on fun(self: gw.Tile, event: "animation_started", handler: fun(event: gw.AnimationEvent)): gw.Subscription An animation has started.
---@field on fun(self: gw.Tile, event: "animation_cycled", handler: fun(event: gw.AnimationCycledEvent)): gw.Subscription The animation has gone on to another frame.
---@field on fun(self: gw.Tile, event: "animation_stopped", handler: fun(event: gw.AnimationEvent)): gw.Subscription An animation has ended or been stopped.

---@class gw.AnimationEvent
---@field target gw.Sprite|gw.Tile|gw.Image
---@field animation string Its name.

---@class gw.AnimationCycledEvent: gw.AnimationEvent
---@field index integer The new frame's place in the animation, from 0.

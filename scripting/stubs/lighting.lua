---@meta

---@class gw.Surface
local Surface = {}

---Adds a radial light. It brightens what is under it, and darkens nothing.
---@param options? gw.LightOptions
---@return gw.Light
function Surface:add_light(options) end

---Adds an owner for lights, which a darkness can track as one.
---@param options? gw.LightGroupOptions
---@return gw.LightGroup
function Surface:add_light_group(options) end

---Adds darkness, which covers all that is in view unless it is given bounds.
---@param options? gw.DarknessOptions
---@return gw.Darkness
function Surface:add_darkness(options) end

---A radial light. Its position is its centre, and it follows the centre of a target. Its size is its diameter each way,
---so `set_size` makes it an ellipse. Its `blend` is `"screen"` by default.
---@class gw.Light: gw.Drawing
---@field radius number In pixels, from 1 to 1,000,000. Default 64.
---@field color gw.Color Default `"#ffbe50b4"`.
---@field intensity number From 0 to 1. Default 1.
---@field current_intensity number Its intensity with the flicker. Read-only.
---@field hotspot number The share of the radius that is at full strength. Default 0.06.
---@field midpoint number The share of the radius at which it has `midpoint_intensity`. Default 0.55.
---@field midpoint_intensity number Default 0.35.
---@field flicker boolean Default false.
---@field flicker_amount number The largest change, as a share of the intensity. Default 0.08.
---@field flicker_rate number In hertz, at least 1. Default 12.
---@field flicker_phase number Seconds added to its age, to put it out of step with others. Default 0.
---@field shadows? gw.Layer The layer whose solid tiles and sprites cast shadows, in its glow and in the hole that it cuts. Default nil.
---@field shadow_softness number The radius of its flame in pixels, which blurs the shadows' edges. Default 0: hard.

---@class gw.LightOptions: gw.DrawingOptions
---@field radius? number
---@field color? gw.Color
---@field intensity? number
---@field hotspot? number
---@field midpoint? number
---@field midpoint_intensity? number
---@field flicker? boolean
---@field flicker_amount? number
---@field flicker_rate? number
---@field flicker_phase? number
---@field shadows? gw.Layer
---@field shadow_softness? number
---@field follow? gw.Sprite|gw.Composite|gw.Drawing

---Owns lights, which go when it does.
---@class gw.LightGroup: gw.Object
---@field z number The z of new lights. Default 10000.
---@field color gw.Color The colour of new lights. Default `"#ffbe50b4"`.
---@field lifetime? number The seconds until it is removed. Default nil: never.
---@field on fun(self: gw.LightGroup, event: "light_added", handler: fun(event: gw.LightEvent)): gw.Subscription A light has joined. It is heard before `add_light` returns.
---@field on fun(self: gw.LightGroup, event: "light_removing", handler: fun(event: gw.LightEvent)): gw.Subscription One of its lights has been removed, and can still be read.
---@field on fun(self: gw.LightGroup, event: "removed", handler: fun(event: gw.Event)): gw.Subscription It has been removed.
local LightGroup = {}

---Adds a light to the group and its layer or view.
---@param options? gw.LightOptions
---@return gw.Light
function LightGroup:add_light(options) end

---Its lights, oldest first.
---@return gw.Light[]
function LightGroup:lights() end

---Removes all its lights.
function LightGroup:clear() end

---@class gw.LightGroupOptions: gw.ObjectOptions
---@field z? number
---@field color? gw.Color
---@field lifetime? number

---@class gw.LightEvent: gw.Event
---@field light gw.Light

---A veil with holes in it. By default its `z` is 20000 and its `opacity` 190 / 255.
---@class gw.Darkness: gw.Drawing
---@field color gw.Color Default black.
---@field inner_ratio number The share of a hole's radius that is at full strength. Default 0.2.
---@field midpoint_ratio number The share of a hole's radius at which it has `midpoint_strength`. Default 0.62.
---@field midpoint_strength number Default 0.45.
---@field projection_layer? gw.Layer On a view: the layer whose parallax and wrapping its own reveal sources have. Default nil: parallax 1.
local Darkness = {}

---Cuts a hole that keeps to a light and goes with it, or one for each light that a group has or gets. Tracking a light
---again gives the same source.
---@param light gw.Light|gw.LightGroup
---@param options? gw.TrackOptions
---@return gw.RevealSource? source Nil for a group.
function Darkness:track(light, options) end

---Closes the holes of a light or a group.
---@param light gw.Light|gw.LightGroup
function Darkness:untrack(light) end

---Cuts a hole that has no light, in world pixels.
---@param options? gw.RevealSourceOptions
---@return gw.RevealSource
function Darkness:add_reveal_source(options) end

---Its reveal sources, oldest first.
---@return gw.RevealSource[]
function Darkness:reveal_sources() end

---The rectangle that it covers. Nothing if it covers all that is in view.
---@return number? x
---@return number? y
---@return number? width
---@return number? height
function Darkness:bounds() end

---Sets its position and size. With no arguments, it covers all that is in view.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function Darkness:set_bounds(x, y, width, height) end

---@class gw.DarknessOptions: gw.DrawingOptions
---@field bounds? gw.Area
---@field color? gw.Color
---@field inner_ratio? number
---@field midpoint_ratio? number
---@field midpoint_strength? number
---@field projection_layer? gw.Layer

---@class gw.TrackOptions
---@field radius_scale? number
---@field intensity_scale? number
---@field follow_intensity? boolean

---One hole in a darkness. If it tracks a light, its position and radius are read-only.
---@class gw.RevealSource: gw.Spot
---@field darkness gw.Darkness Read-only.
---@field light? gw.Light The light that it tracks. Read-only.
---@field radius number In world pixels, at most 1,000,000. Default 64.
---@field intensity number The share of the darkness that it takes from its centre, unless that follows a light. Default 1.
---@field current_intensity number The share that it takes now. Read-only.
---@field enabled boolean Default true.
---@field radius_scale number Multiplies its light's radius. Default 1.
---@field intensity_scale number Multiplies its intensity while it tracks a light. Default 1.
---@field follow_intensity boolean Whether its light's intensity, flicker and opacity take the place of `intensity`. Default true.
---@field on fun(self: gw.RevealSource, event: "removed", handler: fun(event: gw.Event)): gw.Subscription It has been removed.

---@class gw.RevealSourceOptions: gw.SpotOptions
---@field radius? number
---@field intensity? number
---@field enabled? boolean

---@meta

---Makes a sprite blocking and gives it gravity, running and jumping, in place of any controller that it has.
---@param sprite gw.Sprite
---@param options? gw.PlatformerOptions
---@return gw.Platformer
function gw.platformer(sprite, options) end

---Runs and jumps a sprite. It rests while a move or follow is in charge. Writing the sprite's `vy` launches it.
---@class gw.Platformer: gw.Object
---@field speed number Running speed, in cells a second. Default 8.
---@field acceleration number On the ground, in cells a second squared. Default 80.
---@field braking number On the ground, when slowing or turning. Default 120.
---@field air_acceleration number Default 60.
---@field air_braking number Default 40.
---@field jump_height number Of a full jump, in cells. Default 3.
---@field jump_time number Seconds from take-off to the top of a full jump. Default 0.4.
---@field jump_cut number The share of its upward speed that a released jump keeps. Default 0.5.
---@field fall_gravity number Multiplies gravity on the way down. Default 1.
---@field max_fall_speed number In cells a second. Default 20.
---@field coyote_time number Seconds after leaving the ground in which a jump still works. Default 0.1.
---@field jump_buffer number Seconds that a jump asked for in the air waits for the ground. Default 0.083.
---@field wall_slide_speed? number The fastest fall while running into a wall. Default nil: no sliding.
---@field gravity_scale number Multiplies gravity, and leaves the speed of a take-off as it is. Default 1.
---@field enabled boolean While false, it neither falls, runs nor jumps, and the sprite keeps its velocity. Default true.
---@field climb_speed number On a ladder, in cells a second. Default 5.
---@field climbing boolean Whether it is on a ladder. Read-only.
---@field gravity number What `jump_height` and `jump_time` come to, in cells a second squared. Read-only.
---@field sprite gw.Sprite What it controls. Read-only.
---@field axis number What `run` was last given. Read-only.
---@field jumping boolean Whether it is rising in a jump of its own. Read-only.
---@field wall_sliding boolean Whether a wall is slowing its fall. Read-only.
local Platformer = {}

---Runs at a share of full speed, from -1 (left) to 1, until called again.
---@param axis number
function Platformer:run(axis) end

---Takes hold of a ladder that it is at, and climbs at a share of full speed, from -1 (up) to 1, until called again.
---@param axis number
function Platformer:climb(axis) end

---Jumps on the next tick, or on landing within `jump_buffer`.
function Platformer:jump() end

---Cuts the jump short, so that a tap is a hop.
function Platformer:release_jump() end

---Falls through the one-way solids that it stands on.
---@return boolean dropped False if it stands on none, or on another solid too.
function Platformer:drop() end

---@class gw.PlatformerOptions: gw.ObjectOptions
---@field speed? number
---@field acceleration? number
---@field braking? number
---@field air_acceleration? number
---@field air_braking? number
---@field jump_height? number
---@field jump_time? number
---@field jump_cut? number
---@field fall_gravity? number
---@field max_fall_speed? number
---@field coyote_time? number
---@field jump_buffer? number
---@field wall_slide_speed? number
---@field gravity_scale? number
---@field enabled? boolean
---@field climb_speed? number

---@class gw.LandedEvent
---@field target gw.Sprite
---@field speed number How fast it was falling, in cells a second.

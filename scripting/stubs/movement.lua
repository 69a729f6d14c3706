---@meta

---@class gw.Sprite
---@field vx number Its velocity across, in cells a second. Writing it ends a move or follow.
---@field vy number Its velocity down, in cells a second. Writing it ends a move or follow.
---@field max_speed? number A limit on its speed, in cells a second. Default nil: none, as is 0 or less.
---@field damping number Each second, velocity is multiplied by e to the minus this. Default 0.
---@field motion gw.Motion What is moving it. Read-only.
---@field wrap_x boolean Whether it comes back at the other side on leaving its layer's columns. Default false.
---@field wrap_y boolean The same for rows. Default false.
---@field on fun(self: gw.Sprite, event: "waypoint", handler: fun(event: gw.WaypointEvent)): gw.Subscription It has reached a point of its path.
---@field on fun(self: gw.Sprite, event: "jumped", handler: fun(event: gw.Event)): gw.Subscription Its platformer controller has taken off.
---@field on fun(self: gw.Sprite, event: "landed", handler: fun(event: gw.LandedEvent)): gw.Subscription Its platformer controller has come down on the ground.
---@field on fun(self: gw.Sprite, event: "move_started", handler: fun(event: gw.MoveEvent)): gw.Subscription A move has started.
---@field on fun(self: gw.Sprite, event: "move_stopped", handler: fun(event: gw.MoveStoppedEvent)): gw.Subscription A move has ended.
local Sprite = {}

---In cells a second. Moves and follows leave it at 0.
---@return number vx
---@return number vy
function Sprite:velocity() end

---Sets its velocity in cells a second, and ends any move or follow.
---@param vx number
---@param vy number
function Sprite:set_velocity(vx, vy) end

---In cells a second squared.
---@return number ax
---@return number ay
function Sprite:acceleration() end

---Sets its acceleration in cells a second squared, and ends any move or follow.
---@param ax number
---@param ay number
function Sprite:set_acceleration(ax, ay) end

---Moves it to a position in cells over a duration, in place of any move. Velocity and acceleration become 0.
---@param x number
---@param y number
---@param options gw.MoveToOptions
---@return gw.Move
function Sprite:move_to(x, y, options) end

---Moves it straight to a position in cells at a speed, in place of any move. Velocity and acceleration become 0.
---@param x number
---@param y number
---@param options gw.MoveTowardOptions
---@return gw.Move
function Sprite:move_toward(x, y, options) end

---Moves it by a distance in cells, over a duration or at a speed.
---@param dx number
---@param dy number
---@param options gw.MoveByOptions
---@return gw.Move
function Sprite:move_by(dx, dy, options) end

---Keeps it on a target until that is removed: exactly, or catching up if a speed or duration is given.
---@param target gw.FollowTarget
---@param options? gw.FollowOptions
function Sprite:follow(target, options) end

---Ends any follow and any move.
function Sprite:unfollow() end

---Ends any move, leaving it where it is.
function Sprite:cancel_move() end

---Ends any move or follow, and zeroes velocity and acceleration.
function Sprite:stop() end

---Moves it through a list of `{ column, row }`, such as `find_path` gives, starting from where it is.
---@param path gw.Pair[]
---@param options gw.FollowPathOptions
---@return gw.Move
function Sprite:follow_path(path, options) end

---@class gw.SpriteOptions
---@field velocity? gw.Pair
---@field vx? number
---@field vy? number
---@field acceleration? gw.Pair
---@field max_speed? number
---@field damping? number
---@field wrap_x? boolean
---@field wrap_y? boolean

---@class gw.Drawing
---@field vx number Its velocity across, in pixels a second. Writing it ends a move or follow.
---@field vy number Its velocity down, in pixels a second. Writing it ends a move or follow.
---@field max_speed? number A limit on its speed, in pixels a second. Default nil: none, as is 0 or less.
---@field damping number Each second, velocity is multiplied by e to the minus this. Default 0.
---@field motion gw.Motion What is moving it. Read-only.
---@field on fun(self: gw.Drawing, event: "moved", handler: fun(event: gw.MovedEvent)): gw.Subscription Its position has changed.
---@field on fun(self: gw.Drawing, event: "move_started", handler: fun(event: gw.MoveEvent)): gw.Subscription A move has started.
---@field on fun(self: gw.Drawing, event: "move_stopped", handler: fun(event: gw.MoveStoppedEvent)): gw.Subscription A move has ended.
local Drawing = {}

---In pixels a second. Moves and follows leave it at 0.
---@return number vx
---@return number vy
function Drawing:velocity() end

---Sets its velocity in pixels a second, and ends any move or follow.
---@param vx number
---@param vy number
function Drawing:set_velocity(vx, vy) end

---In pixels a second squared.
---@return number ax
---@return number ay
function Drawing:acceleration() end

---Sets its acceleration in pixels a second squared, and ends any move or follow.
---@param ax number
---@param ay number
function Drawing:set_acceleration(ax, ay) end

---Moves it to a position in pixels over a duration, in place of any move. Velocity and acceleration become 0.
---@param x number
---@param y number
---@param options gw.MoveToOptions
---@return gw.Move
function Drawing:move_to(x, y, options) end

---Moves it straight to a position in pixels at a speed, in place of any move. Velocity and acceleration become 0.
---@param x number
---@param y number
---@param options gw.MoveTowardOptions
---@return gw.Move
function Drawing:move_toward(x, y, options) end

---Moves it by a distance in pixels, over a duration or at a speed.
---@param dx number
---@param dy number
---@param options gw.MoveByOptions
---@return gw.Move
function Drawing:move_by(dx, dy, options) end

---Keeps it on a target until that is removed: exactly, or catching up if a speed or duration is given.
---@param target gw.FollowTarget
---@param options? gw.FollowOptions
function Drawing:follow(target, options) end

---Ends any follow and any move.
function Drawing:unfollow() end

---Ends any move, leaving it where it is.
function Drawing:cancel_move() end

---Ends any move or follow, and zeroes velocity and acceleration.
function Drawing:stop() end

---@class gw.DrawingOptions
---@field velocity? gw.Pair
---@field vx? number
---@field vy? number
---@field acceleration? gw.Pair
---@field max_speed? number
---@field damping? number

---@alias gw.Motion "follow"|"script"|"integrated"|"still"

---@alias gw.EasingName "linear"|"in_quad"|"out_quad"|"in_out_quad"|"in_cubic"|"out_cubic"|"in_out_cubic"|"in_quart"|"out_quart"|"in_out_quart"|"in_quint"|"out_quint"|"in_out_quint"|"smooth_step"|"smoother_step"|"in_sine"|"out_sine"|"in_out_sine"|"in_expo"|"out_expo"|"in_out_expo"|"in_circ"|"out_circ"|"in_out_circ"|"in_back"|"out_back"|"in_out_back"|"in_elastic"|"out_elastic"|"in_out_elastic"|"in_bounce"|"out_bounce"|"in_out_bounce"

---A name, or a function from the share of the time to the share of the way.
---@alias gw.Easing gw.EasingName|fun(t: number): number

---A function gives world pixels, and is called each tick.
---@alias gw.FollowTarget gw.Sprite|gw.Composite|gw.Drawing|fun(): number, number

---A scripted move. It is valid until it ends.
---@class gw.Move: gw.Object
---@field on fun(self: gw.Move, event: "complete", handler: fun(event: gw.Event)): gw.Subscription It has arrived.
---@field on fun(self: gw.Move, event: "cancelled", handler: fun(event: gw.Event)): gw.Subscription It has been cancelled or replaced, or what it changes has been removed.
local Move = {}

---Calls `handler` at once, with what is moving. An error if the move is over.
---@param handler fun(mover: gw.Sprite|gw.Drawing)
---@return gw.Move
function Move:on_begin(handler) end

---Calls `handler` with what moved, if the move completes, or at once if it has. An error if it was cancelled.
---@param handler fun(mover: gw.Sprite|gw.Drawing)
---@return gw.Move
function Move:on_complete(handler) end

---Ends this move, if it is still running.
function Move:cancel() end

---@class gw.MoveToOptions
---@field duration number In seconds. At 0 it completes on the next tick.
---@field easing? gw.Easing Default `"linear"`. A function may overshoot.
---@field snap? number It completes once it is this near. Default 0.

---@class gw.MoveTowardOptions
---@field speed number In cells or pixels a second. At 0 it completes on the next tick.
---@field snap? number It completes once it is this near. Default 0.

---@class gw.MoveByOptions
---@field duration? number In seconds. Give this or `speed`.
---@field speed? number In cells or pixels a second.
---@field easing? gw.Easing Only with `duration`. Default `"linear"`.
---@field snap? number It completes once it is this near. Default 0.

---@class gw.FollowOptions
---@field speed? number Above 0. In cells a second, or in pixels when neither party is on a grid.
---@field duration? number Above 0, in place of `speed`. It smooths the follow, and is not a time of arrival.
---@field easing? gw.Easing Only with `duration`. Default `"linear"`.
---@field snap? number It jumps onto the goal once it is this near. Default 0.
---@field offset? gw.Pair From the target, in cells, or in pixels when neither party is on a grid.
---@field pixel_offset? gw.Pair Added to the goal of a drawing. A sprite ignores it.

---@class gw.FollowPathOptions
---@field speed number In cells a second, above 0.
---@field loop? boolean Whether it goes on from the last point to the first, without end. Default false.

---@class gw.MoveEvent
---@field target gw.Sprite|gw.Drawing
---@field kind "move_to"|"move_toward"|"follow_path" `move_by` is one of the first two.
---@field x number The goal.
---@field y number

---@class gw.MoveStoppedEvent: gw.MoveEvent
---@field reason "completed"|"cancelled"|"replaced"

---@class gw.WaypointEvent
---@field target gw.Sprite
---@field index integer The point's place in the path, from 1.
---@field column number
---@field row number

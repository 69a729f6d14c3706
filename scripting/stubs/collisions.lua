---@meta

---Two solids touch. The normal points at `target`, so a floor's is 0, -1. An exit repeats the last one.
---@class gw.CollisionEvent: gw.Event
---@field target gw.Sprite|gw.Tile
---@field other gw.Sprite|gw.Tile
---@field normal_x number An integer on a face that is level or upright.
---@field normal_y number The same.

---Two colliders overlap, or passed through each other in this tick, and either is a trigger.
---@class gw.TriggerEvent: gw.Event
---@field target gw.Sprite|gw.Tile
---@field other gw.Sprite|gw.Tile
---@field overlap { x: number, y: number, w: number, h: number, [integer]: number } Of the rectangles around the two, in world pixels, by name and as a list. An exit repeats the last one.

---@class gw.Sprite
---@field bounce number The share of blocked velocity that is reversed, from 0 to 1. Default 0.
---@field max_slope number The steepest ground, from 0 to 90 degrees. Setting it has the sprite walk on slopes, or with 0 slide along them, whatever pulls it. Default 50.
---@field rotate_body boolean Whether its body turns with `rotation`. Default false.
---@field on_ground boolean Whether a solid was under it in the last tick. Read-only.
---@field on_ceiling boolean Whether a solid was against its top. Read-only.
---@field on_wall_left boolean Whether a solid was against its left side. Read-only.
---@field on_wall_right boolean Whether a solid was against its right side. Read-only.
---@field on fun(self: gw.Sprite, event: "collision_enter", handler: fun(event: gw.CollisionEvent)): gw.Subscription It has begun to touch a solid.
---@field on fun(self: gw.Sprite, event: "collision_stay", handler: fun(event: gw.CollisionEvent)): gw.Subscription It still touches a solid.
---@field on fun(self: gw.Sprite, event: "collision_exit", handler: fun(event: gw.CollisionEvent)): gw.Subscription It no longer touches a solid.
---@field on fun(self: gw.Sprite, event: "trigger_enter", handler: fun(event: gw.TriggerEvent)): gw.Subscription It has begun to overlap another, and either is a trigger.
---@field on fun(self: gw.Sprite, event: "trigger_stay", handler: fun(event: gw.TriggerEvent)): gw.Subscription It still overlaps the other.
---@field on fun(self: gw.Sprite, event: "trigger_exit", handler: fun(event: gw.TriggerEvent)): gw.Subscription It no longer overlaps the other.
local Sprite = {}

---Which way the ground under it faces, as a vector of length 1, or nil in the air. Level ground gives 0, -1.
---@return number? x
---@return number? y
function Sprite:ground_normal() end

---@class gw.SpriteOptions
---@field bounce? number
---@field max_slope? number
---@field rotate_body? boolean

---@class gw.Tile
---@field on fun(self: gw.Tile, event: "collision_enter", handler: fun(event: gw.CollisionEvent)): gw.Subscription It has begun to touch a solid.
---@field on fun(self: gw.Tile, event: "collision_stay", handler: fun(event: gw.CollisionEvent)): gw.Subscription It still touches a solid.
---@field on fun(self: gw.Tile, event: "collision_exit", handler: fun(event: gw.CollisionEvent)): gw.Subscription It no longer touches a solid.
---@field on fun(self: gw.Tile, event: "trigger_enter", handler: fun(event: gw.TriggerEvent)): gw.Subscription It has begun to overlap another, and either is a trigger.
---@field on fun(self: gw.Tile, event: "trigger_stay", handler: fun(event: gw.TriggerEvent)): gw.Subscription It still overlaps the other.
---@field on fun(self: gw.Tile, event: "trigger_exit", handler: fun(event: gw.TriggerEvent)): gw.Subscription It no longer overlaps the other.

---What a query or a ray may find.
---@class gw.QueryOptions
---@field groups? string[]|string Only colliders in one of these groups. Default: all.
---@field ignore? gw.Piece|gw.Piece[] Tiles, and sprites with their children, to pass over.

---Where a ray met a solid.
---@class gw.RayHit
---@field other gw.Sprite|gw.Tile
---@field x number In world pixels.
---@field y number In world pixels.
---@field normal_x number The face's outward normal, of length 1. It is an integer on a face that is level or upright.
---@field normal_y number The same.

---@class gw.LayerOptions
---@field solid_layers? gw.Layer[]

---@class gw.Layer
---@field solid_layers gw.Layer[] Up to 32 other layers of its scene, whose tiles and Tiled shapes its bodies, rays, queries and paths meet too. It reads as a fresh list.
---@field on fun(self: gw.Layer, event: "collision_enter", handler: fun(event: gw.CollisionEvent)): gw.Subscription Any sprite or tile on it has had `collision_enter`. It comes once for each party as `target`.
---@field on fun(self: gw.Layer, event: "collision_stay", handler: fun(event: gw.CollisionEvent)): gw.Subscription Any sprite or tile on it has had `collision_stay`. It comes once for each party as `target`.
---@field on fun(self: gw.Layer, event: "collision_exit", handler: fun(event: gw.CollisionEvent)): gw.Subscription Any sprite or tile on it has had `collision_exit`. It comes once for each party as `target`.
---@field on fun(self: gw.Layer, event: "trigger_enter", handler: fun(event: gw.TriggerEvent)): gw.Subscription Any sprite or tile on it has had `trigger_enter`. It comes once for each party as `target`.
---@field on fun(self: gw.Layer, event: "trigger_stay", handler: fun(event: gw.TriggerEvent)): gw.Subscription Any sprite or tile on it has had `trigger_stay`. It comes once for each party as `target`.
---@field on fun(self: gw.Layer, event: "trigger_exit", handler: fun(event: gw.TriggerEvent)): gw.Subscription Any sprite or tile on it has had `trigger_exit`. It comes once for each party as `target`.
local Layer = {}

---The solids and triggers that overlap a rectangle in world pixels, each once: tiles row by row, then sprites by age.
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? gw.QueryOptions
---@return (gw.Sprite|gw.Tile)[]
function Layer:query(x, y, width, height, options) end

---As `query`, for a circle in world pixels.
---@param x number
---@param y number
---@param radius number
---@param options? gw.QueryOptions
---@return (gw.Sprite|gw.Tile)[]
function Layer:query_circle(x, y, radius, options) end

---The first solid on the line between two world points, or nil. It passes out of any that it starts inside.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param options? gw.QueryOptions
---@return gw.RayHit?
function Layer:raycast(x, y, to_x, to_y, options) end

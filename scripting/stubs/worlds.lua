---@meta

---Opens one scene that holds the rooms of a Tiled `.world` or an LDtk project at their places, with the first of them loaded.
---@param path string It may end in `#` and the room to start in, or one of an LDtk project's worlds.
---@param options? gw.WorldOptions
---@return gw.World
function gw.open_world(path, options) end

---@class gw.WorldOptions
---@field follow? gw.Sprite|gw.Pair A sprite is brought over from its scene, onto the layer that has its own layer's name, or else the topmost.
---@field solid? gw.SolidCells
---@field keep? boolean Keeps the scene that was open. Default false.

---Rooms that are loaded as what it follows comes near, and dropped once that is far. Removing it removes its scene.
---@class gw.World: gw.Object
---@field scene gw.Scene Its layers span the rooms. Read-only.
---@field follow? gw.Sprite|gw.Pair A sprite or a world point. With none, the camera decides.
---@field room? gw.Room The last that what it follows was in. Read-only.
---@field on fun(self: gw.World, event: "room_loaded", handler: fun(event: gw.RoomEvent)): gw.Subscription A room's tiles, sprites and objects have come in. The first rooms are announced in the next tick.
---@field on fun(self: gw.World, event: "room_dropped", handler: fun(event: gw.RoomEvent)): gw.Subscription They have gone.
---@field on fun(self: gw.World, event: "room_entered", handler: fun(event: gw.RoomEvent)): gw.Subscription `room` has changed to this one.
---@field on fun(self: gw.World, event: "room_left", handler: fun(event: gw.RoomEvent)): gw.Subscription `room` has changed from this one.
local World = {}

---All its rooms, loaded or not, in the file's order.
---@return gw.Room[]
function World:rooms() end

---One map or level of a world. Its `name` is the level's, or the file's with no folder or extension.
---@class gw.Room: gw.Object
---@field loaded boolean Read-only.
---@field properties gw.Properties A fresh copy of its map's properties or its level's fields; empty unless it is loaded. Read-only.
local Room = {}

---Where it lies, in world pixels.
---@return number x
---@return number y
---@return number width
---@return number height
function Room:rect() end

---The objects or entities of all its layers, in world pixels, while it is loaded.
---@return gw.MapObject[]
function Room:objects() end

---Has a sprite removed when the room is dropped, as the room's own are. One that is then in another loaded room goes with that.
---@param sprite gw.Sprite
---@return gw.Sprite sprite
function Room:add(sprite) end

---@class gw.RoomEvent: gw.Event
---@field target gw.World
---@field room gw.Room

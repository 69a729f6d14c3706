---@meta

---A handle to something in the engine. One object is always the same Lua value, so `==` and table keys work.
---@class gw.Object
---@field kind string Its class in lower case, such as `"sprite"`. Read-only.
---@field valid boolean False once it has been removed. Read-only.
---@field name? string Nil by default, and not necessarily unique.
---@field data table A table for the game's own fields.
local Object = {}

---Makes `valid` false at once, and may be repeated. Once the tick ends, only `valid`, `kind`, `name` and `data` work.
---A tile is emptied and stays valid. Sheets, frames, animations, cameras, rooms and `gw.view` cannot be removed, nor can
---generators and distance fields, which go when nothing holds them.
function Object:remove() end

---Calls `handler` with one table each time the event happens. Each class lists its own events.
---@param event string
---@param handler fun(event: table)
---@return gw.Subscription
function Object:on(event, handler) end

---@class gw.ObjectOptions
---@field name? string
---@field data? table

---A handler that is listening. It ends with its object.
---@class gw.Subscription: gw.Object
local Subscription = {}

---Stops the handler from being called. It may be repeated.
function Subscription:cancel() end

---An event that says only what it happened to.
---@class gw.Event
---@field target gw.Object

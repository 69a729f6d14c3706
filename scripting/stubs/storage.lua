---@meta

---Plain Lua data in the player's save folder. A name is up to 80 bytes of text, with no slash and no leading dot.
---@class gw.storage
gw.storage = {}

---Replaces a save whole, or raises an error and leaves the old one. It returns once the data is on the disk.
---@param name string
---@param value boolean|number|string|table With no function, engine object or cycle in it. Metatables are not kept.
function gw.storage.write(name, value) end

---A fresh copy of what was written, or nil if there is no such save. A damaged one is an error.
---@param name string
---@return any
function gw.storage.read(name) end

---The names of all saves, sorted.
---@return string[]
function gw.storage.list() end

---Removes a save, if there is one.
---@param name string
function gw.storage.delete(name) end

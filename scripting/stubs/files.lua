---@meta

---The bytes of one of the game's files. A missing file is an error.
---@param path string Relative to the game's folder.
---@return string
function gw.read(path) end

---Whether the game has this file.
---@param path string
---@return boolean
function gw.exists(path) end

---The names in one of the game's folders, sorted.
---@param folder? string Default: the game's own folder.
---@return string[]
function gw.list(folder) end

---The same as `require`, for behaviours, which have none of their own. The module runs once, in the game's globals.
---@param name string
---@return any
function gw.require(name) end

---Lua values to JSON text and back.
---@class gw.json
gw.json = {}

---JSON text with its keys sorted. A value that JSON cannot hold is an error that says where it is.
---@param value any
---@param options? { pretty: boolean? }
---@return string
function gw.json.encode(value, options) end

---The value that JSON text holds. Whole numbers become integers.
---@param text string
---@return any
function gw.json.decode(text) end

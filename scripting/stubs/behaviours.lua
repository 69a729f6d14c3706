---@meta

---@class gw.Sprite
local Sprite = {}

---Attaches a behaviour, and runs its top level in globals of its own. `Start` and `Update` follow in the next pass.
---@param script string Its path in the game, with or without `.lua`.
---@param fields? table<string, any> Values for its `public` fields.
---@return gw.ScriptReference
function Sprite:attach(script, fields) end

---Its first behaviour with this file name, which may have folders before it. A miss has `isValid` false.
---@param name string
---@return gw.ScriptReference
function Sprite:script(name) end

---One attached behaviour. Any other key reads or writes that script's globals.
---@class gw.ScriptReference
---@field isValid boolean Whether the script is still attached. Read-only.
---@field entity Entity Read-only.
---@field enabled boolean While false, it gets no callback but `OnDestroy`.
---@field [string] any The script's own globals.

---@meta

---@alias gw.StatePart "archives"|"tilesheets"|"cycles"|"scenes"|"sprites"|"audio"

---@alias gw.StateSource "inline"|"loose"|"preserve"

---@class gw.StateSaveOptions
---@field parts? gw.StatePart[]|gw.StatePart|"all" What to save, with the parts that it implies. Default: all.
---@field sources? gw.StateSource|table<gw.StatePart, gw.StateSource> For all parts or by part. Default: `"inline"`.
---@field compress? boolean Writes the state with gzip. Default: false.
---@field passwords? boolean Writes the passwords of locked archives, in clear text. Default: false.

---@class gw.StateLoadOptions
---@field parts? gw.StatePart[]|gw.StatePart|"all" What to load, with the parts that it implies. Default: all.
---@field merge? boolean Adds to what is there instead of clearing it. Default: false.
---@field overwrite? boolean In a merge, replaces what has the same key instead of keeping it. Default: false.

---EngineState files: the sheets, animations, scenes, sprites and sounds that are loaded, as definitions.
---@class gw.state
gw.state = {}

---Replaces a state in the player's save folder whole, or raises an error and leaves the old one.
---@param name string Up to 80 bytes of text, with no slash and no leading dot.
---@param options? gw.StateSaveOptions
function gw.state.save(name, options) end

---Loads a saved state, or else the game's file `name.state` or `name`. What it replaces is removed.
---@param name string
---@param options? gw.StateLoadOptions
---@return gw.Scene[] scenes Those that it made.
---@return gw.Sprite[] sprites Those that it made.
function gw.state.load(name, options) end

---The names of all saved states, sorted.
---@return string[]
function gw.state.list() end

---Removes a saved state and its loose files, if there is one.
---@param name string
function gw.state.delete(name) end

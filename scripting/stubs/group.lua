---@meta

---@class gw.Surface
local Surface = {}

---Adds an empty group of drawings.
---@param options? gw.GroupOptions
---@return gw.Group
function Surface:add_group(options) end

---Shows nothing itself. Moving or removing it does the same to its children. Its `z`, 0 by default, is added to theirs,
---and its visibility, opacity, rotation, clip and reveal apply on top of their own.
---With no size given, its rectangle holds theirs.
---@class gw.Group: gw.Turning
local Group = {}

---Makes a drawing its child. One of another layer or view, one in another group, and a cycle are refused.
---@generic T: gw.Drawing
---@param child T
---@param options? gw.GroupAddOptions
---@return T child
function Group:add(child, options) end

---Lets a child go, where it is.
---@param child gw.Drawing
function Group:detach(child) end

---Its children, in the order added.
---@return gw.Drawing[]
function Group:children() end

---@class gw.GroupOptions: gw.TurningOptions

---@class gw.GroupAddOptions
---@field offset? gw.Pair Puts the child this far from the group's position. Default nil: it stays where it is.

---@meta

---@alias gw.CompositeAnchor "top_left"|"center"

---Sprites of one layer that are placed as a group. Removing it leaves them; it is removed with their layer.
---@class gw.Composite: gw.Object
---@field anchor gw.CompositeAnchor The point of its rectangle that is its position. Default `"top_left"`.
---@field layer? gw.Layer The layer of its sprites; nil with none. Read-only.
local Composite = {}

---@class gw.CompositeOptions
---@field [integer] gw.Sprite Its first sprites.
---@field anchor? gw.CompositeAnchor Default `"top_left"`.
---@field position? number[] Moves them all there, `{ x, y }` in cells.
---@field name? string
---@field data? table

---@class gw.CompositeAddOptions
---@field position? number[] Puts the sprite at `{ x, y }`, in cells.
---@field offset? number[] Puts it `{ x, y }` cells from the composite's position; a first sprite moves by that much.

---Groups sprites, as in `gw.composite{ body, wheel, anchor = "center" }`.
---@param options? gw.CompositeOptions
---@return gw.Composite
function gw.composite(options) end

---Adds a sprite, by default where it is. Adding a member again does nothing.
---@param sprite gw.Sprite
---@param options? gw.CompositeAddOptions
function Composite:add(sprite, options) end

---Takes a sprite out of the group and leaves it where it is. A removed sprite leaves as its tick ends.
---@param sprite gw.Sprite
function Composite:detach(sprite) end

---Its sprites, in the order added.
---@return gw.Sprite[]
function Composite:children() end

---The least rectangle around its sprites, in world pixels; all 0 with none.
---@return integer x
---@return integer y
---@return integer width
---@return integer height
function Composite:rect() end

---Where its anchor is, in cells; 0, 0 with no sprites.
---@return number x
---@return number y
function Composite:position() end

---Teleports all its sprites so that its anchor is at a position in cells.
---@param x number
---@param y number
function Composite:set_position(x, y) end

---Teleports all its sprites by a number of cells.
---@param columns number
---@param rows number
function Composite:move(columns, rows) end

---@meta

---A picture at a fractional grid position on a layer.
---@class gw.Sprite: gw.Piece, gw.Fading
---@field id string The GUID from its definition, or else one that is the same in every run. Read-only.
---@field layer gw.Layer Writing it moves the sprite to another layer of its scene, at the same place in the world.
---@field x number Its column, in cells.
---@field y number Its row, in cells.
---@field align_x gw.AlignX Where it sits across its cell. Default `"center"`.
---@field align_y gw.AlignY Where it sits down its cell. Default `"bottom"`.
---@field rotation number Degrees clockwise about its pivot, kept in 0..360. It changes only the picture, unless `rotate_body`.
---@field flip_x boolean Mirrors the picture left to right.
---@field flip_y boolean Mirrors the picture top to bottom.
---@field tint gw.Color Multiplies its colours. Default white.
---@field blend gw.Blend Default `"normal"`.
---@field lifetime? number The seconds until it is removed. Default nil: never.
---@field on fun(self: gw.Sprite, event: "moved", handler: fun(event: gw.MovedEvent)): gw.Subscription Its position has changed.
---@field on fun(self: gw.Sprite, event: "removed", handler: fun(event: gw.Event)): gw.Subscription It has been removed.
local Sprite = {}

---Where it is, in cells.
---@return number x
---@return number y
function Sprite:position() end

---Teleports it to a position in cells.
---@param x number
---@param y number
function Sprite:set_position(x, y) end

---As `set_position`, but with `"interpolate"` it is shown nowhere on the way.
---@param x number
---@param y number
function Sprite:teleport(x, y) end

---The size at which it is drawn, in pixels.
---@return integer width
---@return integer height
function Sprite:size() end

---Changes the size at which it is drawn, in pixels.
---@param width number
---@param height number
function Sprite:set_size(width, height) end

---The pixels that are added to its aligned place.
---@return integer x
---@return integer y
function Sprite:nudge() end

---Shifts its rectangle by these pixels from its aligned place.
---@param x number
---@param y number
function Sprite:set_nudge(x, y) end

---Teleports it so that its centre is at a world pixel.
---@param x number
---@param y number
function Sprite:set_center(x, y) end

---Teleports it by world pixels.
---@param dx number
---@param dy number
function Sprite:move_pixels(dx, dy) end

---@class gw.SpriteOptions: gw.PieceOptions
---@field layer? gw.Layer
---@field x? number
---@field y? number
---@field align_x? gw.AlignX
---@field align_y? gw.AlignY
---@field rotation? number
---@field flip_x? boolean
---@field flip_y? boolean
---@field opacity? number
---@field tint? gw.Color
---@field blend? gw.Blend
---@field lifetime? number
---@field position? gw.Pair
---@field size? gw.Pair
---@field nudge? gw.Pair
---@field center? gw.Pair

---@class gw.MovedEvent
---@field target gw.Sprite|gw.Drawing
---@field x number In cells for a sprite and pixels for a drawing, as are the others.
---@field y number
---@field old_x number
---@field old_y number

---@class gw.Layer
local Layer = {}

---Makes a visible sprite of its frame's size, or the cell's if it has no frame.
---On isometric layers it is nudged onto its diamond, unless `nudge` is given.
---@param options? gw.SpawnOptions|gw.SpriteOptions
---@return gw.Sprite
function Layer:spawn(options) end

---@class gw.SpawnOptions: gw.SpriteOptions
---@field prefab? string The nickname of a GSPR entry to copy, with its behaviours and `Data`. The other options overrule it, and `data` overrules only the fields that it has.

---The sprites of the open scene, in the order made. A removed one is listed and counted until the tick ends.
---@class gw.sprites
---@field size_to_layer boolean Whether `create` gives a sprite its cell's size, and not its frame's. Default true.
gw.sprites = {}

---Makes an invisible sprite at (0, 0). `layer:spawn` is the everyday way.
---@param layer gw.Layer
---@param frame? gw.Frame
---@param name? string
---@return gw.Sprite
function gw.sprites.create(layer, frame, name) end

---The oldest sprite of that name.
---@param name string
---@return gw.Sprite?
function gw.sprites.find(name) end

---Every sprite, or one layer's.
---@param layer? gw.Layer
---@return gw.Sprite[]
function gw.sprites.all(layer) end

---How many sprites there are, in all or on one layer.
---@param layer? gw.Layer
---@return integer
function gw.sprites.count(layer) end

---Removes every sprite.
function gw.sprites.clear() end

---The sprites that overlap a rectangle of world pixels, hidden ones included.
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? { layer: gw.Layer?, enclosed: boolean? } With `enclosed`, only those wholly inside.
---@return gw.Sprite[]
function gw.sprites.in_rect(x, y, width, height, options) end

---@meta

---What sprites and tiles share.
---@class gw.Piece: gw.Animated
---@field frame? gw.Frame The picture that it shows.
---@field visible boolean Whether it is drawn.
---@field z number Its place in its layer's draw order, rounded. A tile starts at 0. A sprite starts at 1, and cannot go lower.
---@field fog boolean Darkens it. Default false.
local Piece = {}

---Where it is drawn, in world pixels.
---@return integer x
---@return integer y
---@return integer width
---@return integer height
function Piece:rect() end

---The centre of `rect`, in world pixels.
---@return number x
---@return number y
function Piece:center() end

---Where it is drawn, in screen pixels.
---@param view? gw.View Default `gw.view`.
---@return number x
---@return number y
---@return number width
---@return number height
function Piece:screen_rect(view) end

---@class gw.PieceOptions: gw.ObjectOptions, gw.AnimatedOptions
---@field frame? gw.Frame
---@field visible? boolean
---@field z? number
---@field fog? boolean

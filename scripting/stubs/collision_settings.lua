---@meta

---Whether a sprite or a tile is ignored, solid, or only noticed.
---@alias gw.CollisionType "none"|"blocking"|"trigger"

---What fills a body's rectangle, or a polygon of up to 256 points in pixels from the top-left of `rect`. `"drawn"` is what a sheet or Tiled has for its frame.
---@alias gw.BodyShape "rect"|"circle"|"ellipse"|"capsule"|"cell"|"drawn"|gw.Pair[]

---@class gw.Piece
---@field shape gw.BodyShape A polygon need not be convex, and follows flips and transforms. Default `"rect"`.
---@field ladder boolean Whether a platformer's controller can climb it. It makes what does not collide a trigger. Default false.
---@field collision gw.CollisionType It comes from the first frame shown, unless it has been set.
---@field profile string `"world"`, `"actor"`, `"projectile"`, `"sensor"` or one that the scene defines. Writing it sets `groups` and `collides_with`.
---@field groups string[]|string The groups that it is in. It takes a list, one name or `"all"`, and reads as a list.
---@field collides_with string[]|string The groups that it meets, in the same form. Both sides must accept the other.
---@field collision_by_frame boolean Whether `collision` follows every change of frame.
---@field insets_by_frame boolean Whether the insets follow every change of frame.
---@field immovable boolean Collisions never push it. Default false.
---@field one_way boolean It blocks only bodies that come down onto its top. Default false.
local Piece = {}

---How many pixels its collision rectangle lies inside each side of its picture, before a tile's transform turns that.
---@return { left: integer, top: integer, right: integer, bottom: integer }
function Piece:insets() end

---Changes the insets, which otherwise come from the first frame shown.
---@param insets gw.Sides
function Piece:set_insets(insets) end

---`rect` less the insets, which for a tile are its `turned_insets`, in world pixels.
---@return number x
---@return number y
---@return number width
---@return number height
function Piece:collision_rect() end

---`collision_rect` in screen pixels.
---@param view? gw.View Default `gw.view`.
---@return number x
---@return number y
---@return number width
---@return number height
function Piece:screen_collision_rect(view) end

---The least rectangle around its body, in world pixels and not rounded.
---@return number x
---@return number y
---@return number width
---@return number height
function Piece:body_rect() end

---@class gw.PieceOptions
---@field shape? gw.BodyShape
---@field ladder? boolean
---@field collision? gw.CollisionType
---@field profile? string On a sprite with no `collision` given, `"projectile"` and `"sensor"` imply `"trigger"`, and others `"blocking"`.
---@field groups? string[]|string
---@field collides_with? string[]|string
---@field collision_by_frame? boolean
---@field insets_by_frame? boolean
---@field immovable? boolean
---@field one_way? boolean
---@field insets? gw.Sides

---@class gw.Layer
---@field tile_profile string The collision profile of the tiles that have none of their own. Default `"world"`.

---@class gw.LayerOptions
---@field tile_profile? string

---@class gw.Scene
local Scene = {}

---Adds a collision group to the built-in `world_static`, `actors`, `projectiles` and `triggers`, up to 31 in all.
---@param name string Matched ignoring case and underscores.
---@return integer bit
function Scene:define_group(name) end

---Adds a collision profile, or replaces it for what is given it from now on.
---@param definition { name: string, group: string, collides_with: string[]|string|nil } `collides_with` is a list of groups, or `"all"`.
function Scene:define_profile(definition) end

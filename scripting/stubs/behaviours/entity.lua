---@meta

-- This folder describes the globals that only behaviours see. `docs/behaviours.md` is their guide.

---A sprite as a behaviour sees it. Once it is gone, its components read nil and writes do nothing.
---@class Entity
---@field id integer Grows with each sprite made. Read-only.
---@field isValid boolean Read-only.
---@field name string The sprite's name, or `""`.
---@field enabled boolean False stops its scripts. It still draws and collides.
---@field gw gw.Sprite The engine's sprite. For the other party of a collision it may be a tile, which has no components.
---@field transform Transform
---@field sprite Sprite Its first picture.
---@field rigidbody Rigidbody
---@field collider? Collider Nil if the sprite's `collision` is `"none"` when it is first asked for.
---@field flipbook Flipbook
---@field audioSource AudioSource
---@field hasTransform boolean
---@field hasSprite boolean
---@field hasRigidbody boolean
---@field hasCollider boolean
---@field hasFlipbook boolean
---@field hasAudioSource boolean
local Entity = {}

---@param kind string A member of `Component`.
---@return any[]
function Entity:GetComponents(kind) end

---Adds a picture, a collider or a script. For the other kinds, it gives the one that is there.
---@param kind string A member of `Component`.
---@param script? string For a script, its path.
---@param fields? table<string, any> For a script, values for its public fields.
---@return any component
function Entity:AddComponent(kind, script, fields) end

---Removes a picture, the collider or a script.
---@param component any The component, or a member of `Component` for the first of that kind.
---@return boolean removed
function Entity:RemoveComponent(component) end

---The first script with this file name, which may have folders before it. A miss has `isValid` false.
---@param name string
---@return gw.ScriptReference
function Entity:GetScript(name) end

---@return gw.ScriptReference[]
function Entity:GetScripts() end

---@param name string
---@return boolean
function Entity:HasScriptNamed(name) end

---A Tiled object starts with its class as a tag.
---@param tag string
---@return boolean
function Entity:HasTag(tag) end

---@param tag string
function Entity:AddTag(tag) end

---@param tag string
function Entity:RemoveTag(tag) end

---Removes the sprite at the end of the tick.
function Entity:Destroy() end

---The sprite that this script is attached to.
---@type Entity
entity = nil

---The kinds of component.
---@class Component
---@field Transform string
---@field Sprite string
---@field Rigidbody string
---@field Collider string
---@field Flipbook string
---@field AudioSource string
---@field Script string
Component = {}

-- What Lua keeps for each sprite that a behaviour has met, and the `entity` that scripts see of it.

local checks = require("behaviours.checks")
local native = require("behaviours.native")

---@class behaviours.Record
---@field sprite gw.Sprite Or a tile, which can be the other party of a collision.
---@field entity table Its components are plain fields once they have been read.
---@field serial integer Creation order; 0 for a tile.
---@field attachments behaviours.Attachment[] Replaced, never shortened, so that callbacks can remove scripts.
---@field enabled boolean
---@field is_gone? boolean
---@field is_ending? boolean True during its OnDestroy.
---@field is_doomed? boolean
---@field components? table<string, table> Those that have been made, but for pictures.
---@field pictures? table[]
---@field tags? table<string, boolean>
---@field events? table<string, boolean> Those of the sprite that are listened to.

local records = {}

---The key that gives an entity's record.
local RECORD <const> = 1
records.KEY = RECORD

---@type table<gw.Sprite, behaviours.Record>
records.by_sprite = {}
---For each tag, the sprites' records that have been given it, by serial.
---@type table<string, table<integer, behaviours.Record>>
records.tagged = {}
local by_tile = setmetatable({}, { __mode = "k" })

-- `entity.lua` fills these in.
---@type table<string, fun(record: behaviours.Record): any>
records.getters = {}
---@type table<string, fun(record: behaviours.Record, value: any)>
records.setters = {}
---@type table<string, function>
records.methods = {}

---`removal.lua` sets this.
---@type fun(event: gw.Event)
records.on_removed = nil

local Entity = { __metatable = "Entity" }

function Entity.__index(entity, key)
  local get = records.getters[key]
  if get then return get(entity[RECORD]) end
  return records.methods[key] or checks.unknown("Entity", key, records.getters, records.methods)
end

function Entity.__newindex(entity, key, value)
  local set = records.setters[key]
  if set then return set(entity[RECORD], value) end
  if records.getters[key] or records.methods[key] then checks.fail(string.format("Entity.%s is read-only", key)) end
  checks.unknown("Entity", key, records.setters)
end

function Entity.__tostring(entity) return string.format("Entity(%s)", entity[RECORD].sprite) end

---@param sprite gw.Sprite
---@return behaviours.Record
function records.of(sprite)
  local record = records.by_sprite[sprite] or by_tile[sprite]
  if record then return record end
  local entity = { false }
  record = { sprite = sprite, entity = entity, serial = native.serial(sprite) or 0, attachments = {}, enabled = true }
  rawset(setmetatable(entity, Entity), RECORD, record)
  if sprite.kind == "tile" then
    by_tile[sprite] = record
  elseif sprite.valid then
    records.by_sprite[sprite] = record
    sprite:on("removed", records.on_removed)
  else
    record.is_gone = true
  end
  return record
end

---@param record behaviours.Record
---@return boolean
function records.is_valid(record)
  return record.is_ending or not record.is_gone and record.sprite.valid
end

---Has the next read of each component ask whether the entity is still there.
---@param record behaviours.Record
function records.hide_components(record)
  for key in pairs(record.entity) do
    if key ~= RECORD then record.entity[key] = nil end
  end
end

---@param record behaviours.Record
---@param tag string
---@param is_listed boolean
local function list_under(record, tag, is_listed)
  local holders = records.tagged[tag] or {}
  holders[record.serial] = is_listed and record or nil
  records.tagged[tag] = (is_listed or next(holders)) and holders or nil
end

---@param record behaviours.Record
---@param tag string
---@param has_it boolean
function records.set_tag(record, tag, has_it)
  record.tags = record.tags or {}
  record.tags[tag] = has_it
  list_under(record, tag, has_it and records.by_sprite[record.sprite] == record)
end

---@param record behaviours.Record
function records.forget(record)
  for tag in pairs(record.tags or {}) do list_under(record, tag, false) end
  records.hide_components(record)
  record.is_gone, record.is_ending, records.by_sprite[record.sprite] = true, false, nil
end

return records

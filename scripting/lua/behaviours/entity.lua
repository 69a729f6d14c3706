-- The members of `entity`.

local attachments = require("behaviours.attachments")
local checks = require("behaviours.checks")
local classes = require("behaviours.components.class")
local loading = require("behaviours.loading")
local native = require("behaviours.native")
local records = require("behaviours.records")
local removal = require("behaviours.removal")
local Sprite = require("behaviours.components.sprite")

local getters, setters = records.getters, records.setters

---The member for each value of `Component`, but for scripts.
local MEMBERS = {
  Transform = "transform", Sprite = "sprite", Rigidbody = "rigidbody", Collider = "collider", Flipbook = "flipbook",
  AudioSource = "audioSource",
}

---@param name string
---@param body fun(record: behaviours.Record, ...): any
local function method(name, body)
  records.methods[name] = function(entity, ...)
    if getmetatable(entity) ~= "Entity" then
      checks.fail(string.format("call '%s' with a colon, as in entity:%s(...)", name, name))
    end
    return body(entity[records.KEY], ...)
  end
end

---@param record behaviours.Record
---@return boolean
local function is_valid(record)
  if records.is_valid(record) then return true end
  -- The engine tells of a removal only as the tick ends.
  records.hide_components(record)
  return false
end

---@param record behaviours.Record
---@return boolean
local function has_components(record) return is_valid(record) and record.serial > 0 end

function getters.id(record) return record.serial end
function getters.gw(record) return record.sprite end
function getters.name(record) return record.sprite.name or "" end
function getters.enabled(record) return record.enabled end
getters.isValid = is_valid

function setters.name(record, name)
  checks.expect(name, "string", "Entity.name")
  if records.is_valid(record) then record.sprite.name = name ~= "" and name or nil end
end

function setters.enabled(record, enabled)
  record.enabled = checks.expect(enabled, "boolean", "Entity.enabled")
  for _, attachment in ipairs(record.attachments) do
    attachments.unsettle(attachment)
  end
end

---Makes a component, and keeps it where later reads find it with no call.
---@param record behaviours.Record
---@param member string
---@param module string
---@return table?
local function keep(record, member, module)
  if not has_components(record) then return nil end
  local made = record.components or {}
  local component = made[member] or require("behaviours.components." .. module):make(record.sprite)
  record.components, made[member] = made, component
  rawset(record.entity, member, component)
  return component
end

function getters.transform(record) return keep(record, "transform", "transform") end
function getters.rigidbody(record) return keep(record, "rigidbody", "rigidbody") end
function getters.flipbook(record) return keep(record, "flipbook", "flipbook") end
function getters.audioSource(record) return keep(record, "audioSource", "audio_source") end

function getters.collider(record)
  return has_components(record) and record.sprite.collision ~= "none" and keep(record, "collider", "collider") or nil
end

---@param record behaviours.Record
---@return table[]
local function pictures_of(record)
  if not has_components(record) then return {} end
  local pictures, count = record.pictures or {}, native.picture_count(record.sprite)
  for place = 1, math.max(count, #pictures) do
    pictures[place] = place <= count and (pictures[place] or Sprite:make(record.sprite, place - 1)) or nil
  end
  record.pictures = pictures
  rawset(record.entity, "sprite", pictures[1])
  return pictures
end

function getters.sprite(record) return pictures_of(record)[1] end

for kind, member in pairs(MEMBERS) do
  getters["has" .. kind] = function(record) return is_valid(record) and record.entity[member] ~= nil end
end

---@param record behaviours.Record
---@return table[]
local function scripts_of(record)
  loading.load_waiting()
  local references = {}
  for index, attachment in ipairs(record.attachments) do
    references[index] = attachments.reference(attachment)
  end
  return references
end

method("GetScripts", scripts_of)

method("GetScript", function(record, name)
  loading.load_waiting()
  return attachments.find(record, checks.expect(name, "string", "GetScript"))
end)

method("HasScriptNamed", function(record, name) return record.entity:GetScript(name).isValid end)

---@param kind any
---@param where string
local function check_kind(kind, where)
  if kind ~= "Script" and not MEMBERS[kind] then
    checks.fail(string.format("%s: expected a member of Component, got %s", where, tostring(kind)))
  end
end

method("GetComponents", function(record, kind)
  check_kind(kind, "GetComponents")
  if kind == "Script" then return scripts_of(record) end
  if not is_valid(record) then return {} end
  return kind == "Sprite" and { table.unpack(pictures_of(record)) } or { record.entity[MEMBERS[kind]] }
end)

method("AddComponent", function(record, kind, script, given)
  check_kind(kind, "AddComponent")
  if not has_components(record) then return nil end
  if kind == "Script" then
    return loading.attach(record.sprite, checks.expect(script, "string", "AddComponent"), given)
  elseif kind == "Sprite" then
    native.add_picture(record.sprite)
    local pictures = pictures_of(record)
    return pictures[#pictures]
  elseif kind == "Collider" and record.sprite.collision == "none" then
    record.sprite.collision = "blocking"
  end
  return record.entity[MEMBERS[kind]]
end)

---@param record behaviours.Record
---@param picture table
local function remove_picture(record, picture)
  local pictures, place = pictures_of(record), picture[classes.PLACE]
  native.remove_picture(record.sprite, place)
  table.remove(pictures, place + 1)
  picture[classes.PLACE] = -1
  rawset(record.entity, "sprite", pictures[1])
  for index, other in ipairs(pictures) do
    other[classes.PLACE] = index - 1
  end
end

method("RemoveComponent", function(record, component)
  if type(component) == "string" then component = record.entity:GetComponents(component)[1] end
  if component == nil then return false end
  local kind = getmetatable(component)
  check_kind(kind, "RemoveComponent")
  if not component.isValid then return false end
  local owner = kind == "Script" and component.entity.gw or component[classes.SPRITE]
  if owner ~= record.sprite then
    return false
  elseif kind == "Script" then
    removal.detach(component[attachments.KEY])
  elseif kind == "Sprite" then
    remove_picture(record, component)
  elseif kind == "Collider" then
    record.sprite.collision = "none"
    rawset(record.entity, "collider", nil)
  else
    checks.fail(string.format("every entity has a %s, so it cannot be removed", kind))
  end
  return true
end)

method("HasTag", function(record, tag)
  local own = record.tags and record.tags[checks.expect(tag, "string", "HasTag")]
  if own ~= nil then return own end
  return records.is_valid(record) and record.sprite.class == checks.expect(tag, "string", "HasTag")
end)

for name, has_it in pairs { AddTag = true, RemoveTag = false } do
  method(name, function(record, tag)
    records.set_tag(record, checks.expect(tag, "string", name), has_it)
  end)
end

method("Destroy", removal.destroy)

return true

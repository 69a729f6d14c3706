-- Public fields: their defaults, and the values that override those.

local attachments = require("behaviours.attachments")
local checks = require("behaviours.checks")
local classes = require("behaviours.components.class")
local native = require("behaviours.native")
local records = require("behaviours.records")
local vectors = require("behaviours.vectors")

---The member of an entity that each type of reference stands for.
local COMPONENTS = {
  Transform = "transform", Sprite = "sprite", Rigidbody = "rigidbody", Collider = "collider", Flipbook = "flipbook",
  AudioSource = "audioSource",
}

local fields = {}

---The references that wait until every new script is there.
---@type { attachment: behaviours.Attachment, name: string }[]
local unresolved = {}

---What a `public` line calls: at loading, and again when a reload finds its default edited.
---@param globals table
---@param name string
---@param kind string
---@param default any
---@return any value
function fields.declare(globals, name, kind, default)
  local attachment = attachments.by_globals[globals]
  if not attachment then return default end
  if attachment.types[name] ~= kind then attachment.given[name] = nil end
  attachment.types[name], attachment.defaults[name] = kind, default
  if attachment.given[name] ~= nil then return rawget(globals, name) end
  return default
end

---The sprite behind a sprite, an entity, a component or a script reference.
---@param value any
---@return gw.Sprite?
local function sprite_of(value)
  local kind = getmetatable(value)
  if kind == "Script" then return value.isValid and value.entity.gw or nil end
  if classes.by_name[kind] then return value[classes.SPRITE] end
  return kind == "sprite" and value or kind == "Entity" and value.gw or nil
end

---Splits the fields that a script gives into what the world can keep, and the objects that some of that stands for.
---@param given table
---@return table plain, table<string, any> objects
function fields.split(given)
  local plain, objects = {}, {}
  for name, value in pairs(given) do
    local sprite = sprite_of(value)
    if sprite and sprite.valid then
      local key = sprite.name and gw.sprites.find(sprite.name) == sprite and sprite.name or sprite.id
      plain[name] = getmetatable(value) == "Script" and key .. ":" .. value[attachments.KEY].path or key
      objects[name] = value
    elseif not sprite and getmetatable(value) ~= "Script" then
      plain[name] = value
    end
  end
  return plain, objects
end

---The sprites of a scene by their names, their ids, and the ids of their Tiled objects. The first with a key wins.
---@param scene gw.Scene
---@return table<string|integer, gw.Sprite>
local function index_of(scene)
  local index = {}
  for _, layer in ipairs(scene:layers()) do
    for _, sprite in ipairs(gw.sprites.all(layer)) do
      for _, key in ipairs { sprite.id, sprite.name or sprite.id, sprite.object_id } do
        index[key] = index[key] or sprite
      end
    end
  end
  return index
end

---@param indexes table<gw.Scene, table> Those that have been made so far.
---@param scene gw.Scene
---@param key string|integer
---@return gw.Sprite?
local function find_sprite(indexes, scene, key)
  local named = type(key) == "string" and scene == gw.scene and gw.sprites.find(key)
  if named then return named end
  indexes[scene] = indexes[scene] or index_of(scene)
  return indexes[scene][key]
end

---@param sprite gw.Sprite?
---@param kind string
---@param script_name? string
---@return table?
local function part_of(sprite, kind, script_name)
  if not (sprite and sprite.valid) then return nil end
  local record = records.of(sprite)
  if kind ~= "Script" then return kind == "Entity" and record.entity or record.entity[COMPONENTS[kind]] end
  if script_name then return attachments.find(record, script_name) end
  return record.attachments[1] and attachments.reference(record.attachments[1])
end

function fields.resolve_references()
  local waiting, indexes = unresolved, {}
  unresolved = {}
  for _, field in ipairs(waiting) do
    local attachment, name = field.attachment, field.name
    local key, kind, scene = attachment.given[name], attachment.types[name], native.scene(attachment.record.sprite)
    if scene and key then
      local sprite, script_name = find_sprite(indexes, scene, key), nil
      if not sprite and kind == "Script" and type(key) == "string" and string.find(key, ":", 1, true) then
        key, script_name = string.match(key, "^(.*):(.*)$")
        sprite = find_sprite(indexes, scene, key)
      end
      attachment.globals[name] = part_of(sprite, kind, script_name)
    end
  end
end

---@param a any
---@param b any
---@return boolean
local function is_same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  return a[1] == b[1] and a[2] == b[2] and a[3] == b[3] and a[4] == b[4]
end

---Gives a script the values that the world has for it, where they differ from those that it was last given.
---@param attachment behaviours.Attachment
---@param values table<string, any>
---@param objects? table<string, any>
function fields.apply(attachment, values, objects)
  local globals, before = attachment.globals, attachment.given
  attachment.given = values
  if next(before) == nil and next(values) == nil then return end
  for name, kind in pairs(attachment.types) do
    local value, object = values[name], objects and objects[name]
    local is_reference = kind == "Entity" or kind == "Script" or COMPONENTS[kind] ~= nil
    if object and not is_reference then
      checks.fail(string.format("field '%s' of %s: expected a %s, got a sprite", name, attachment.path, kind))
    elseif object then
      globals[name] = getmetatable(object) == kind and object or part_of(sprite_of(object), kind)
    elseif not is_same(value, before[name]) then
      if value == nil then
        globals[name] = attachment.defaults[name]
      elseif is_reference then
        unresolved[#unresolved + 1] = { attachment = attachment, name = name }
      elseif vectors.metatables[kind] then
        globals[name] = vectors[kind](table.unpack(value))
      else
        globals[name] = value
      end
    end
  end
end

return fields

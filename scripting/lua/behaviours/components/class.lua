-- Classes of components. A component holds no state of the world's: it is its sprite, and for a picture its place.

local checks = require("behaviours.checks")
local vectors = require("behaviours.vectors")
local setmetatable, getmetatable = require("behaviours.native").setmetatable, getmetatable

-- What a component keeps in its list part. The place is false for all but pictures.
local SPRITE <const>, PLACE <const>, WRITERS <const> = 1, 2, 3

---@class behaviours.Class
---@field name string
---@field getters table<string, function>
---@field setters table<string, function>
---@field methods table<string, function>
---@field writer_metatables table<string, table> For each vector property, that of what writes one axis of it.
---@field metatable table
local Class = {}
Class.__index = Class

local classes = { SPRITE = SPRITE, PLACE = PLACE }

---@type table<string, behaviours.Class>
classes.by_name = {}

---@param name string
---@return behaviours.Class
function classes.new(name)
  local getters, setters, methods = {}, {}, {}
  local metatable = { __metatable = name }

  function metatable.__index(component, key)
    local get = getters[key]
    if get then return get(component) end
    return methods[key] or checks.unknown(name, key, getters, methods)
  end

  function metatable.__newindex(component, key, value)
    local set = setters[key]
    if set then return set(component, value) end
    if getters[key] or methods[key] then checks.fail(("%s.%s is read-only"):format(name, key)) end
    checks.unknown(name, key, setters)
  end

  function metatable.__tostring(component) return ("%s of %s"):format(name, component[SPRITE]) end

  function getters.isValid(component) return component[SPRITE].valid end

  local class = { name = name, getters = getters, setters = setters, methods = methods, metatable = metatable }
  class.writer_metatables = {}
  classes.by_name[name] = setmetatable(class, Class)
  return class
end

---@param sprite gw.Sprite
---@param place? integer
---@return table component
function Class:make(sprite, place)
  return setmetatable({ sprite, place or false, false }, self.metatable)
end

---@param key string
---@param body function
function Class:method(key, body)
  local name = self.name
  self.methods[key] = function(component, ...)
    if getmetatable(component) ~= name then
      checks.fail(("call '%s' with a colon, as in component:%s(...)"):format(key, key))
    end
    return body(component, ...)
  end
end

---A property of one value. `get` and `set` take the sprite, then the place if there is one.
---@param key string
---@param kind string What Lua's `type` must give for a new value.
---@param get function
---@param set function
function Class:value(key, kind, get, set)
  local where = self.name .. "." .. key
  self.getters[key] = function(component) return (get(component[SPRITE], component[PLACE])) end
  self.setters[key] = function(component, value)
    if type(value) ~= kind then checks.expect(value, kind, where) end
    local place = component[PLACE]
    if place then set(component[SPRITE], place, value) else set(component[SPRITE], value) end
  end
end

---A vector property, which is copied out and in. `get` and `set` are as for a value, with a number for each axis.
---@param key string
---@param kind "Vector3"|"Vector4"
---@param get function
---@param set function
function Class:vector(key, kind, get, set)
  local where, meta, has_w = self.name .. "." .. key, vectors.metatables[kind], kind == "Vector4"

  self.getters[key] = function(component)
    local x, y, z, w = get(component[SPRITE], component[PLACE])
    if w then return setmetatable({ x = x, y = y, z = z, w = w }, meta) end
    return x and setmetatable({ x = x, y = y, z = z }, meta)
  end

  self.setters[key] = function(component, v)
    if getmetatable(v) ~= kind then checks.expect(v, kind, where) end
    local place, w = component[PLACE], has_w and v.w
    if place then set(component[SPRITE], place, v.x, v.y, v.z, w) else set(component[SPRITE], v.x, v.y, v.z, w) end
  end

  self.writer_metatables[key] = {
    __newindex = function(writer, axis, value)
      local component = writer[1]
      local sprite, place = component[SPRITE], component[PLACE]
      local x, y, z, w = get(sprite, place)
      if axis == "x" then x = value
      elseif axis == "y" then y = value
      elseif axis == "z" then z = value
      elseif has_w then w = value
      else checks.fail(where .. " is a Vector3, which has no w") end
      if place then set(sprite, place, x, y, z, w) else set(sprite, x, y, z, w) end
    end,
  }
end

local by_name = classes.by_name

---What `object.key.x = ...` assigns to in a behaviour. For a component, that writes to the property itself.
---@param object any
---@param key string
---@return any
function classes.through(object, key)
  local kind = getmetatable(object)
  local class = by_name[kind]
  if not class then
    if object == nil then checks.fail(("attempt to index a nil value (to set its '%s')"):format(key)) end
    if vectors.metatables[kind] then object[key] = false end
    return object[key]
  end
  local writers = object[WRITERS]
  local writer = writers and writers[key]
  if writer then return writer end
  local metatable = class.writer_metatables[key]
  -- The assignment fails, and says why.
  if not metatable then object[key] = false end
  writers = writers or {}
  object[WRITERS], writers[key] = writers, setmetatable({ object }, metatable)
  return writers[key]
end

return classes

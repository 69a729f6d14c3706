-- Classes of components. A component holds no state of the world's: it is its sprite, and for a picture its place.

local checks = require("behaviours.checks")
local native = require("behaviours.native")
local vectors = require("behaviours.vectors")
local setmetatable, getmetatable = setmetatable, getmetatable

-- What a component keeps in its list part. The place is false for all but pictures.
local ID <const> = 1
local PLACE <const> = 2
local SPRITE <const> = 3

local AXES = { x = "x", y = "y", z = "z", w = "w" }

---@class behaviours.Class
---@field name string
---@field getters table<string, function>
---@field setters table<string, function>
---@field methods table<string, function>
---@field axis_keys table<string, table<string, table>> By vector property and axis, the key that writes only that.
---@field metatable table
local Class = {}
Class.__index = Class

local classes = { ID = ID, PLACE = PLACE, SPRITE = SPRITE }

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
    if getters[key] or methods[key] then checks.fail(string.format("%s.%s is read-only", name, key)) end
    checks.unknown(name, key, setters)
  end

  function metatable.__tostring(component) return string.format("%s of %s", name, component[SPRITE]) end

  function getters.isValid(component) return component[SPRITE].valid end

  local class = { name = name, getters = getters, setters = setters, methods = methods, metatable = metatable }
  class.axis_keys = {}
  classes.by_name[name] = setmetatable(class, Class)
  return class
end

---@param sprite gw.Sprite
---@param place? integer
---@return table component
function Class:make(sprite, place)
  return setmetatable({ native.id(sprite), place or false, sprite }, self.metatable)
end

---@param key string
---@param body function It takes the component and up to two arguments.
function Class:method(key, body)
  local name = self.name
  self.methods[key] = function(component, a, b)
    if getmetatable(component) ~= name then
      checks.fail(string.format("call '%s' with a colon, as in component:%s(...)", key, key))
    end
    return body(component, a, b)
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
---@param subject? integer What of the component they take first. Default `ID`.
function Class:vector(key, kind, get, set, subject)
  local where, meta, has_w = self.name .. "." .. key, vectors.metatables[kind], kind == "Vector4"
  subject = subject or ID

  self.getters[key] = function(component)
    local x, y, z, w = get(component[subject], component[PLACE])
    if w then return setmetatable({ x = x, y = y, z = z, w = w }, meta) end
    return x and setmetatable({ x = x, y = y, z = z }, meta)
  end

  self.setters[key] = function(component, v)
    if getmetatable(v) ~= kind then checks.expect(v, kind, where) end
    local place, w = component[PLACE], has_w and v.w
    if place then set(component[subject], place, v.x, v.y, v.z, w) else set(component[subject], v.x, v.y, v.z, w) end
  end

  self.axis_keys[key] = { x = {}, y = {}, z = {}, w = {} }
  for axis, axis_key in pairs(self.axis_keys[key]) do
    self.setters[axis_key] = function(component, value)
      local sprite, place = component[subject], component[PLACE]
      local x, y, z, w = get(sprite, place)
      if axis == "x" then x = value
      elseif axis == "y" then y = value
      elseif axis == "z" then z = value
      elseif has_w then w = value
      else checks.fail(where .. " is a Vector3, which has no w") end
      if place then set(sprite, place, x, y, z, w) else set(sprite, x, y, z, w) end
    end
  end
end

local by_name = classes.by_name

---Adds the names for `__through(object, key)[__axes.x] = ...`, which is what `object.key.x = ...` becomes. The call
---picks the keys that are read straight after it, so a component's axis is written with nothing made or kept.
---@param globals table
function classes.add_write_through(globals)
  globals.__axes = AXES

  function globals.__through(object, key)
    local kind = getmetatable(object)
    local class = by_name[kind]
    local keys = class and class.axis_keys[key]
    if keys then
      globals.__axes = keys
      return object
    end
    if object == nil then checks.fail(string.format("attempt to index a nil value (to set its '%s')", key)) end
    -- This assignment fails, and says why.
    if class or vectors.metatables[kind] then object[key] = false end
    local plain = object[key]
    globals.__axes = AXES
    return plain
  end
end

return classes

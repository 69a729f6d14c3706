-- Errors, raised at the game's own line.

local native = require("behaviours.native")

local checks = {}

---@type fun(message: string)
checks.fail = native.fail

---A vector's or a component's type, or else Lua's.
---@param value any
---@return string
function checks.type_of(value)
  local name = getmetatable(value)
  return type(name) == "string" and name or type(value)
end

---Fails unless `value` is of that type.
---@generic T
---@param value T
---@param expected string
---@param where string
---@return T
function checks.expect(value, expected, where)
  if checks.type_of(value) ~= expected then
    checks.fail(string.format("%s: expected %s, got %s", where, expected, checks.type_of(value)))
  end
  return value
end

---A number, or text that spells one, as Lua's own functions take.
---@param value any
---@param where string
---@return number
function checks.number(value, where) return tonumber(value or false) or checks.expect(value, "number", where) end

---Fails with the nearest of the keys of the tables given.
---@param owner string
---@param key any
---@param ... table
function checks.unknown(owner, key, ...)
  local names = {}
  for _, members in ipairs { ... } do
    for name in pairs(members) do
      names[#names + 1] = type(name) == "string" and name or nil
    end
  end
  checks.fail(owner .. ": " .. native.unknown_name("member", tostring(key), names))
end

---Makes a name that a table lacks an error.
---@generic T: table
---@param name string
---@param members T
---@return T
function checks.strict(name, members)
  return setmetatable(members, { __index = function(_, key) checks.unknown(name, key, members) end })
end

return checks

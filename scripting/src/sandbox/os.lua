-- os, as far as it can be the same in every run: time is game time in UTC, and there is no environment.

---@type fun(): number, fun(): function
local game_time, compile_calendar = ...
local error, pairs, tonumber, type = error, pairs, tonumber, type
local floor, tointeger = math.floor, math.tointeger
local ipairs, text_format, gsub, sub = ipairs, string.format, string.gsub, string.sub

-- Every game starts at midnight on 1 January 2000.
local EPOCH = 946684800
local LARGEST_FIELD = 0x7fffffff

---@type table?
local loaded_calendar

---@return table
local function calendar()
  loaded_calendar = loaded_calendar or compile_calendar()(ipairs, type, text_format, gsub, sub)
  return loaded_calendar
end

---@return integer
local function now()
  return EPOCH + floor(game_time())
end

---@param date table
---@param name string
---@param default? integer
---@return integer
local function field(date, name, default)
  local value = date[name]
  if value == nil then
    return default or error("field '" .. name .. "' missing in date table", 3)
  end
  local integer = tointeger(tonumber(value) or 0.5) or error("field '" .. name .. "' is not an integer", 3)
  if integer < -LARGEST_FIELD or integer > LARGEST_FIELD then
    error("field '" .. name .. "' is out-of-bound", 3)
  end
  return integer
end

---@param time integer
---@return gw.CalendarDate
local function date_at(time)
  local date = calendar().date_at(time)
  if date.year - 1900 < -LARGEST_FIELD - 1 or date.year - 1900 > LARGEST_FIELD then
    error("date result cannot be represented in this installation", 3)
  end
  return date
end

local library = { clock = game_time }

---@param date? table Normalised in place, as in standard Lua.
---@return integer
function library.time(date)
  if date == nil then
    return now()
  elseif type(date) ~= "table" then
    error("bad argument #1 to 'time' (table expected, got " .. type(date) .. ")", 2)
  end
  local days = calendar().days_to(field(date, "year"), field(date, "month"), field(date, "day"))
  local time = days * 86400 + field(date, "hour", 12) * 3600 + field(date, "min", 0) * 60 + field(date, "sec", 0)
  for name, value in pairs(date_at(time)) do
    date[name] = value
  end
  return time
end

---@param format? string
---@param time? integer
---@return string|table
function library.date(format, time)
  format = format or "%c"
  if type(format) ~= "string" then
    error("bad argument #1 to 'date' (string expected, got " .. type(format) .. ")", 2)
  end
  local number = tonumber(time or now())
  local seconds = number and tointeger(number)
  if not seconds then
    local fault = number and "number has no integer representation" or "number expected, got " .. type(time)
    error("bad argument #2 to 'date' (" .. fault .. ")", 2)
  end
  local date = date_at(seconds)
  format = sub(format, 1, 1) == "!" and sub(format, 2) or format
  if format == "*t" then
    return date
  end
  local text, rest = calendar().write(format, date)
  if rest then
    error("bad argument #1 to 'date' (invalid conversion specifier '" .. rest .. "')", 2)
  end
  return text
end

---@param later number
---@param earlier number
---@return number
function library.difftime(later, earlier)
  if not tonumber(later) or not tonumber(earlier) then error("bad argument to 'difftime' (number expected)", 2) end
  return later + 0.0 - earlier
end

---@return nil
function library.getenv() return nil end

---@param locale? string
---@return string?
function library.setlocale(locale)
  return (locale == nil or locale == "" or locale == "C") and "C" or nil
end

_G.os = library

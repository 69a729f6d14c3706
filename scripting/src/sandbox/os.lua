-- os.time, os.date and os.clock, which follow game time in UTC so that replays hold.

---@type fun(): number
local game_time = ...
local stock_date, error, pairs, tonumber, type = os.date, error, pairs, tonumber, type
local floor, tointeger, sub = math.floor, math.tointeger, string.sub

-- Every game starts at midnight on 1 January 2000.
local EPOCH = 946684800
local LARGEST_FIELD = 0x7fffffff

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

---Days from 1 January 1970. Years are counted from March, which puts the leap day last.
---@param year integer
---@param month integer
---@param day integer
---@return integer
local function days_from_civil(year, month, day)
  local months = year * 12 + month - 3
  year, month = months // 12, months % 12
  return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 719469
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
  local days = days_from_civil(field(date, "year"), field(date, "month"), field(date, "day"))
  local time = days * 86400 + field(date, "hour", 12) * 3600 + field(date, "min", 0) * 60 + field(date, "sec", 0)
  for name, value in pairs(stock_date("!*t", time) --[[@as table]]) do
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
  -- Lua names a function in its errors after the variable that holds it.
  local date = stock_date
  return (date(sub(format, 1, 1) == "!" and format or "!" .. format, time or now()))
end

_G.os = library

-- The Gregorian calendar in UTC, and os.date's formats as the C locale has them. C libraries differ in both.

-- It is loaded late, when the game may have replaced these.
local ipairs, type, format, gsub, sub = ...

local DAY = 86400
local WEEKDAYS = { "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday" }
local MONTHS = {
  "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
  "December",
}

local calendar = {}

---Days from 1 January 1970. Years are counted from March, which puts the leap day last.
---@param year integer
---@param month integer
---@param day integer
---@return integer
local function days_to(year, month, day)
  local months = year * 12 + month - 3
  year, month = months // 12, months % 12
  return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 719469
end
calendar.days_to = days_to

---@class gw.CalendarDate
---@field year integer
---@field month integer
---@field day integer
---@field hour integer
---@field min integer
---@field sec integer
---@field wday integer
---@field yday integer
---@field isdst boolean

---@param time integer
---@return gw.CalendarDate
local function date_at(time)
  local days, seconds = time // DAY, time % DAY
  local year = 1971 + days * 400 // 146097
  while days_to(year, 1, 1) > days do year = year - 1 end
  local month = 12
  while days_to(year, month, 1) > days do month = month - 1 end
  return {
    year = year, month = month, day = days - days_to(year, month, 1) + 1,
    hour = seconds // 3600, min = seconds // 60 % 60, sec = seconds % 60,
    wday = (days + 4) % 7 + 1, yday = days - days_to(year, 1, 1) + 1, isdst = false,
  }
end
calendar.date_at = date_at

---An ISO 8601 week belongs to the year that has its Thursday.
---@param date gw.CalendarDate
---@return gw.CalendarDate
local function thursday(date)
  return date_at(days_to(date.year, date.month, date.day + 3 - (date.wday + 5) % 7) * DAY)
end

---@param number integer
---@return string
local function two(number) return format("%02d", number) end

---Each conversion, as a function of the date or in terms of others.
---@type table<string, string|fun(date: gw.CalendarDate): string>
local CONVERSIONS = {
  a = function(date) return sub(WEEKDAYS[date.wday], 1, 3) end,
  A = function(date) return WEEKDAYS[date.wday] end,
  b = function(date) return sub(MONTHS[date.month], 1, 3) end,
  B = function(date) return MONTHS[date.month] end,
  C = function(date) return format("%d", date.year // 100) end,
  d = function(date) return two(date.day) end,
  e = function(date) return format("%2d", date.day) end,
  g = function(date) return two(thursday(date).year % 100) end,
  G = function(date) return format("%d", thursday(date).year) end,
  H = function(date) return two(date.hour) end,
  I = function(date) return two((date.hour + 11) % 12 + 1) end,
  j = function(date) return format("%03d", date.yday) end,
  m = function(date) return two(date.month) end,
  M = function(date) return two(date.min) end,
  p = function(date) return date.hour < 12 and "AM" or "PM" end,
  S = function(date) return two(date.sec) end,
  u = function(date) return format("%d", (date.wday + 5) % 7 + 1) end,
  U = function(date) return two((date.yday + 7 - date.wday) // 7) end,
  V = function(date) return two((thursday(date).yday + 6) // 7) end,
  w = function(date) return format("%d", date.wday - 1) end,
  W = function(date) return two((date.yday + 6 - (date.wday + 5) % 7) // 7) end,
  y = function(date) return two(date.year % 100) end,
  Y = function(date) return format("%d", date.year) end,
  ["%"] = function() return "%" end,
  c = "%a %b %e %T %Y", D = "%m/%d/%y", F = "%Y-%m-%d", h = "%b", n = "\n", r = "%I:%M:%S %p", R = "%H:%M", t = "\t",
  T = "%H:%M:%S", x = "%D", X = "%T", z = "+0000", Z = "GMT",
}
for _, modified in ipairs {
  "Ec", "EC", "Ex", "EX", "Ey", "EY", "Od", "Oe", "OH", "OI", "Om", "OM", "OS", "Ou", "OU", "OV", "Ow", "OW", "Oy",
} do
  CONVERSIONS[modified] = CONVERSIONS[sub(modified, 2)]
end

---@param pattern string
---@param date gw.CalendarDate
---@return string text
---@return string? rest The pattern from its first conversion that is not one.
function calendar.write(pattern, date)
  local rest
  local text = gsub(pattern, "()%%([EO]?.?)", function(start, name)
    local conversion = CONVERSIONS[name]
    if type(conversion) == "string" then return (calendar.write(conversion, date)) end
    if conversion then return conversion(date) end
    rest = rest or sub(pattern, start)
  end)
  return text, rest
end

return calendar

-- Debug: a console in the main view's bottom-left corner, and the log.

local checks = require("behaviours.checks")
local native = require("behaviours.native")

local MOST_LINES, SECONDS_SHOWN, LONGEST_LINE = 10, 8, 400
local ABOVE_ALL = 1 << 30

---Newest first.
---@type gw.Text[]
local lines = {}

---@param ... any
---@return string
local function joined(...)
  local parts = table.pack(...)
  for index = 1, parts.n do
    parts[index] = tostring(parts[index])
  end
  return table.concat(parts, " ")
end

---@param text string
local function show(text)
  local _, _, _, height = gw.view:rect()
  local font_size = math.max(8, math.min(16, height // 24))
  local oldest = table.remove(lines, math.min(MOST_LINES, #lines + 1))
  if oldest then oldest:remove() end
  table.insert(lines, 1, gw.view:add_text {
    text = string.sub(text, 1, LONGEST_LINE), font_size = font_size, background = "#000000b0", padding = { 4, 1 },
    z = ABOVE_ALL, lifetime = SECONDS_SHOWN, name = "Debug.Print",
  })
  for _, line in ipairs(lines) do
    if line.valid then
      height = height - select(2, line:size())
      line:set_position(0, height)
    end
  end
end

local Debug = {}

---It goes to standard output too, for runs with no window.
---@param ... any
function Debug.Print(...)
  local text = joined(...)
  print(text)
  show(text)
end

for _, level in ipairs { "Info", "Warning", "Error", "Critical" } do
  Debug["Log" .. level] = function(...) native.log(string.lower(level) .. ": " .. joined(...)) end
end

return checks.strict("Debug", Debug)

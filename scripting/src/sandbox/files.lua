-- io.open and io.lines, over a copy of one of the game's files.

---@type table<string, function>, fun(path: string): string?
local stock, read_whole = ...
local error, pcall, select, setmetatable, type = stock.error, stock.pcall, stock.select, stock.setmetatable, stock.type
local find, match, sub, pack, unpack = stock.find, stock.match, stock.sub, stock.pack, stock.unpack

local NO_SUCH_FILE, NOT_ALLOWED = 2, 13

---@class sandbox.Cursor
---@field text string
---@field at integer How many bytes have been read.

---False once it is closed.
---@type table<table, sandbox.Cursor|false>
local cursors = setmetatable({}, { __mode = "k" })

---@param file any
---@return sandbox.Cursor
local function cursor_of(file)
  local cursor = cursors[file]
  return cursor or error(cursor == nil and "expected a file" or "attempt to use a closed file", 3)
end

---@param cursor sandbox.Cursor
---@param format string|integer
---@return string|number|nil
local function read_one(cursor, format)
  local text, first = cursor.text, cursor.at + 1
  local kind = type(format) == "string" and match(format, "^%*?([anlL])")
  local count = type(format) == "number" and stock.tointeger(format)
  if not kind and not count then error("bad argument to 'read' (invalid format)", 4) end
  if first > #text then return kind == "a" and "" or nil end
  if kind == "n" then
    local numeral, after = match(text, "^%s*([-+]?0[xX][%x.]*)()", first)
    if not numeral then numeral, after = match(text, "^%s*([-+]?[%d.]*[eE][-+]?%d+)()", first) end
    if not numeral then numeral, after = match(text, "^%s*([-+]?[%d.]*)()", first) end
    cursor.at = after - 1
    return stock.tonumber(numeral)
  end
  local line_end = (kind == "l" or kind == "L") and find(text, "\n", first, true)
  cursor.at = line_end or count and count <= #text - cursor.at and cursor.at + stock.max(count, 0) or #text
  return sub(text, first, line_end and kind == "l" and cursor.at - 1 or cursor.at)
end

---@param cursor sandbox.Cursor
---@param ... string|integer
---@return any ...
local function read(cursor, ...)
  local formats = select("#", ...) == 0 and pack("l") or pack(...)
  for place = 1, formats.n do
    formats[place] = read_one(cursor, formats[place])
    if formats[place] == nil then return unpack(formats, 1, place) end
  end
  return unpack(formats, 1, formats.n)
end

local File = {}

---@param ... string|integer
---@return any ...
function File:read(...) return read(cursor_of(self), ...) end

---@param ... string|integer
---@return function
function File:lines(...)
  local formats = pack(...)
  return function() return read(cursor_of(self), unpack(formats, 1, formats.n)) end
end

---@param whence? "set"|"cur"|"end"
---@param offset? integer
---@return integer? position
---@return string? reason
function File:seek(whence, offset)
  local cursor = cursor_of(self)
  local start = ({ set = 0, cur = cursor.at, ["end"] = #cursor.text })[whence or "cur"]
  local step = stock.tointeger(offset or 0)
  if not start or not step then error("bad argument to 'seek' (expected 'set', 'cur' or 'end', and an integer)", 2) end
  if start + step < 0 or start + step > 1 << 62 then return nil, "Invalid argument" end
  cursor.at = start + step
  return cursor.at
end

---@return true
function File:close()
  cursors[self] = cursor_of(self) and false
  return true
end

---@return nil, string, integer
function File.write() return nil, "a game's files are read-only", NOT_ALLOWED end

local metatable = { __index = File, __name = "FILE*", __close = function(file) cursors[file] = false end }
local files = {}

---@param path string
---@param mode? string
---@return table? file
---@return string? reason
---@return integer? code
function files.open(path, mode)
  if type(path) ~= "string" then error("bad argument #1 to 'open' (string expected, got " .. type(path) .. ")", 2) end
  if mode ~= nil and mode ~= "r" and mode ~= "rb" then
    return nil, path .. ": a game's files are read-only; gw.storage keeps what it writes", NOT_ALLOWED
  end
  local is_read, text = pcall(read_whole, path)
  if not is_read then return nil, text, NOT_ALLOWED end
  if not text then return nil, path .. ": No such file or directory", NO_SUCH_FILE end
  local file = setmetatable({}, metatable)
  cursors[file] = { text = text, at = 0 }
  return file
end

---@param path string
---@param ... string|integer
---@return function
function files.lines(path, ...)
  local file, reason = files.open(path)
  return File.lines(file or error(reason, 2), ...)
end

---@param value any
---@return string?
function files.type(value)
  if value == nil or cursors[value] == nil then return nil end
  return cursors[value] and "file" or "closed file"
end

return files

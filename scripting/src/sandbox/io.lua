-- io and warn: the standard streams, and the game's own files to read. files.lua has the file objects.

---@type function, fun(text: string), (fun(path: string): string?), fun(): function
local write, write_error, read, compile_files = ...
local error, select, type = error, select, type
local concat, find, sub = table.concat, string.find, string.sub

local stock = {
  error = error, pcall = pcall, select = select, setmetatable = setmetatable, tonumber = tonumber, type = type,
  max = math.max, tointeger = math.tointeger, find = find, match = string.match, sub = sub,
  pack = table.pack, unpack = table.unpack,
}

---@type table?
local loaded_files

---@return table
local function files()
  loaded_files = loaded_files or compile_files()(stock, read)
  return loaded_files
end

---@param caller string
---@param ... any
---@return string
local function joined(caller, ...)
  local pieces = { ... }
  for position = 1, select("#", ...) do
    local kind = type(pieces[position])
    if kind ~= "string" and kind ~= "number" then
      error("bad argument #" .. position .. " to '" .. caller .. "' (string expected, got " .. kind .. ")", 3)
    end
  end
  return concat(pieces)
end

---@param self table
---@return table self
local function do_nothing(self) return self end

local stdout = { flush = do_nothing, setvbuf = do_nothing }
local stderr = { flush = do_nothing, setvbuf = do_nothing }

---@param ... string|number
---@return table self
function stdout:write(...)
  write(...)
  return self
end

---@param ... string|number
---@return table self
function stderr:write(...)
  write_error(joined("write", ...))
  return self
end

---@diagnostic disable-next-line: missing-fields -- A game has no standard input.
_G.io = {
  write = function(...) return write(...) and stdout end,
  stdout = stdout,
  stderr = stderr,
  flush = function() return stdout end,
  open = function(...) return files().open(...) end,
  lines = function(...) return files().lines(...) end,
  type = function(value) return (value == stdout or value == stderr) and "file" or files().type(value) end,
}

local is_warning_on = false

---Off until `warn("@on")`, as in standard Lua.
---@param ... string
function _G.warn(...)
  if select("#", ...) == 0 then error("bad argument #1 to 'warn' (string expected, got no value)", 2) end
  local message = joined("warn", ...)
  if select("#", ...) == 1 and sub(message, 1, 1) == "@" then
    is_warning_on = message == "@on" or is_warning_on and message ~= "@off"
  elseif is_warning_on then
    write_error("Lua warning: " .. message .. "\n")
  end
end

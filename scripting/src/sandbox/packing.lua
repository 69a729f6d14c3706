-- Makes string.pack's long and size_t eight bytes wide where C has them narrower: on Windows and in a page.

if string.packsize("lT") == 16 then return end

local gsub, ipairs, type = string.gsub, ipairs, type
local WIDE = { l = "i8", L = "I8", T = "I8", s = "s8" }

for _, name in ipairs { "pack", "packsize", "unpack" } do
  local stock = string[name]
  ---@param format string
  ---@param ... any
  ---@return any ...
  local function widened(format, ...)
    return stock(type(format) == "string" and gsub(format, "[lLTs]%d*", WIDE) or format, ...)
  end
  rawset(string, name, widened)
end

-- Measures text and finds carets in it, with hidden drawings that are made once.

local text = {}

---What a text drawing's size is by default, unless its font is a pixel font.
local OUTLINE_FONT_SIZE = 16

---@type table<string, any>
local probes = {}

---A "free" probe takes the size that it needs, and a "bound" one is given a width.
---@param name "free"|"bound"|"trial"|"unsized"
---@return any
local function probe(name)
  probes[name] = probes[name] or gw.view:add_text { visible = false }
  return probes[name]
end

---@param name "free"|"bound"
---@param look ui.Look
---@param words string
---@param style table? `line_spacing` and `max_lines`.
---@return any
local function laid_out(name, look, words, style)
  local drawing = probe(name)
  drawing.text = words
  drawing.font, drawing.font_size = look.font, look.font_size
  drawing.line_spacing, drawing.max_lines = style and style.line_spacing or 1, style and style.max_lines
  return drawing
end

---A check that lets a text drawing judge a value for one of its properties.
---@param property string
---@return ui.Check
function text.check(property)
  return function(value)
    local drawing = probe("trial")
    local ok, fault = pcall(function() drawing[property] = value end)
    if not ok then return nil, (string.gsub(tostring(fault), "^.-text%." .. property .. ": ", "")) end
    return drawing[property]
  end
end

---The size at which a pixel font is crisp, or nil for any other font.
---@param font any
---@return number?
function text.pixel_size(font)
  local drawing = probe("unsized")
  drawing.font = font
  return drawing.font_size ~= OUTLINE_FONT_SIZE and drawing.font_size or nil
end

---The size that words need, wrapped if `width` is given.
---@param look ui.Look
---@param words string
---@param width number?
---@param style table?
---@return number width
---@return number height
function text.size(look, words, width, style)
  if words == "" then return 0, look.line_height end
  if not width then return laid_out("free", look, words, style):size() end
  local drawing = laid_out("bound", look, words, style)
  drawing:set_size(math.max(width, 1), 1 << 24)
  local needed_width, height = drawing:text_size()
  return math.ceil(needed_width), math.ceil(height)
end

---@param look ui.Look
---@param words string
---@return number
function text.width(look, words) return (text.size(look, words)) end

---How far along a line the caret after `count` bytes is.
---@param look ui.Look
---@param words string
---@param count integer
---@return number
function text.caret(look, words, count) return (laid_out("free", look, words):caret(count)) end

---The caret that is nearest to `x`.
---@param look ui.Look
---@param words string
---@param x number
---@return integer
function text.index_at(look, words, x) return laid_out("free", look, words):index_at(x, look.line_height / 2) end

---The caret some graphemes on or back.
---@param look ui.Look
---@param words string
---@param count integer
---@param step integer
---@return integer
function text.next_caret(look, words, count, step) return laid_out("free", look, words):next_caret(count, step) end

return text

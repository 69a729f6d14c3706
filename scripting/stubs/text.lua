---@meta

---@class gw.Surface
local Surface = {}

---Adds text.
---@param options? gw.TextOptions
---@return gw.Text
function Surface:add_text(options) end

---Text. With no size given, it takes what it needs.
---@class gw.Text: gw.Drawing
---@field text string|number A number reads back as a string.
---@field font_size number In pixels, up to 2048. Default 16.
---@field color gw.Color Default white.
---@field background gw.Color Fills its rectangle. Default transparent.
---@field align_x gw.AlignX Default `"left"`.
---@field align_y gw.AlignY Default `"top"`.
---@field wrap boolean Breaks lines to fit a given width. Default true.
---@field line_spacing number Times the font's own line height. Default 1.
---@field max_lines? integer The most lines shown. Default nil: all.
---@field shadow boolean Default false.
---@field outline boolean Default false.
local Text = {}

---The pixels left free on the left and right, and above and below. Default 0.
---@return number x
---@return number y
function Text:padding() end

---Changes the padding.
---@param x number
---@param y number
function Text:set_padding(x, y) end

---@class gw.TextOptions: gw.DrawingOptions
---@field text? string|number
---@field font_size? number
---@field color? gw.Color
---@field background? gw.Color
---@field align_x? gw.AlignX
---@field align_y? gw.AlignY
---@field wrap? boolean
---@field line_spacing? number
---@field max_lines? integer
---@field shadow? boolean
---@field outline? boolean
---@field padding? gw.Pair

-- A widget's drawings. Its kind's `draw` lists them afresh, in the widget's own pixels, and only differences are
-- written. A drawing is known by its place in that list, so those that come and go are listed hidden, or last.

local canvas = {}

local CLEAR = "#00000000"
local FARTHEST = 1 << 24

---The properties that each kind of drawing is given, in order, each with its default.
local PROPERTIES = {
  rect = { { "color", CLEAR }, { "border_color" }, { "stroke_width", 0 }, { "corner_radius", 0 } },
  image = { { "frame" }, { "scale_mode", "stretch" }, { "tint", "#ffffff" }, { "slice_scale", 1 } },
  polygon = { { "color" } },
  text = {
    { "font" }, { "font_size" }, { "color" }, { "align_x", "left" }, { "align_y", "middle" }, { "wrap", false },
    { "line_spacing", 1 }, { "max_lines" }, { "shadow", false }, { "outline", false }, { "text" },
  },
}

---Removes a widget's drawings, from number `first` on.
---@param w ui.Widget
---@param first integer?
function canvas.clear(w, first)
  for _ = #w.parts, first or 1, -1 do table.remove(w.parts).drawing:remove() end
  w.is_stale = true
end

---@param w ui.Widget
---@param kind string
---@param style table
---@param fixed table? The options that cannot be changed afterwards.
---@param signature string? What tells one `fixed` from another.
---@return table part
local function next_part(w, kind, style, fixed, signature)
  w.part_count = w.part_count + 1
  local part = w.parts[w.part_count]
  if not part or part.kind ~= kind or part.signature ~= signature then
    canvas.clear(w, w.part_count)
    local options = fixed or {}
    options.frame, options.stroke_align = style.frame, kind == "rect" and "inside" or nil
    local drawing = w.surface["add_" .. kind](w.surface, options)
    part = { kind = kind, signature = signature, drawing = drawing, written = {} }
    w.parts[w.part_count], w.has_new_parts = part, true
  end
  for _, property in ipairs(PROPERTIES[kind]) do
    local name = property[1]
    local value = style[name]
    if value == nil then value = property[2] end
    if part.written[name] ~= value then part.drawing[name], part.written[name] = value, value end
  end
  part.is_hidden, part.clip = style.hidden, style.clip
  return part
end

---@param part table
---@param x number
---@param y number
---@param width number
---@param height number
---@return any drawing
local function put(part, x, y, width, height)
  part.x, part.y = x, y
  width, height = math.min(math.max(width, 0), FARTHEST), math.min(math.max(height, 0), FARTHEST)
  if width ~= part.width or height ~= part.height then
    part.width, part.height = width, height
    part.drawing:set_size(width, height)
  end
  return part.drawing
end

---Each `style` here may also have `hidden`, and `clip = { x, y, width, height }`.
---@param w ui.Widget
---@param x number
---@param y number
---@param width number
---@param height number
---@param style table
function canvas.rect(w, x, y, width, height, style) put(next_part(w, "rect", style), x, y, width, height) end

---@param w ui.Widget
---@param x number
---@param y number
---@param width number
---@param height number
---@param style table
function canvas.image(w, x, y, width, height, style)
  local slices = style.slices
  local signature = slices and table.concat({ slices.left, slices.top, slices.right, slices.bottom }, " ")
  put(next_part(w, "image", style, { slices = slices }, signature), x, y, width, height)
end

---Text in the widget's font, and by default its colour.
---@param w ui.Widget
---@param x number
---@param y number
---@param width number
---@param height number
---@param style table
---@return any drawing
function canvas.text(w, x, y, width, height, style)
  local look = w.look
  style.font, style.font_size = look.font, look.font_size
  style.color = w.looks_disabled and look.muted_color or style.color or look.text_color
  return put(next_part(w, "text", style), x, y, width, height)
end

---A filled shape in a square. `corners` is x, y, x, y, ... in shares of `side`, and touches its left and top.
---@param w ui.Widget
---@param x number
---@param y number
---@param side number
---@param corners number[]
---@param style table
function canvas.glyph(w, x, y, side, corners, style)
  local points = {}
  for index = 1, #corners, 2 do points[#points + 1] = { corners[index] * side, corners[index + 1] * side } end
  local part = next_part(w, "polygon", style, { points = points }, side .. " " .. table.concat(corners, " "))
  part.x, part.y = x, y
end

---A background: the theme's nine-slice `style.skin` if there is one, and otherwise a rounded, bordered rectangle.
---@param w ui.Widget
---@param x number
---@param y number
---@param width number
---@param height number
---@param style table
function canvas.box(w, x, y, width, height, style)
  local look, skin = w.look, style.skin
  if skin then
    style.frame, style.slices, style.slice_scale = skin.frame, skin.slices, skin.slice_scale
    return canvas.image(w, x, y, width, height, style)
  end
  style.border_color = style.border_color or look.border_color
  style.stroke_width = style.stroke_width or look.border_width
  style.corner_radius = style.corner_radius or look.corner_radius
  canvas.rect(w, x, y, width, height, style)
end

---The background of something that is pressed, in the state that the widget is in.
---@param w ui.Widget
---@param colors table? Its own `color`, `hover_color` and `pressed_color`.
function canvas.control(w, colors)
  local look, own = w.look, colors or {}
  local color, skin, tint = own.color or look.control_color, look.button_frame, own.color
  if w.looks_disabled then
    color, tint = look.pressed_color, "#909090"
  elseif w.is_pressed then
    color, skin = own.pressed_color or own.color or look.pressed_color, look.pressed_frame or skin
    tint = own.pressed_color or own.color or not look.pressed_frame and "#c0c0c0" or nil
  elseif w.is_hovered then
    color, skin = own.hover_color or own.color or look.hover_color, look.hover_frame or skin
    tint = own.hover_color or own.color
  end
  canvas.box(w, 0, 0, w.width, w.height, { color = color, skin = skin, tint = tint })
end

---The background of a dialog, a menu or the like.
---@param w ui.Widget
function canvas.panel(w)
  canvas.box(w, 0, 0, w.width, w.height, { color = w.look.panel_color, skin = w.look.panel_frame })
end

---@param w ui.Widget
local function draw_focus_ring(w)
  local look = w.look
  local gap = look.focus_width + 1
  canvas.box(w, -gap, -gap, w.width + 2 * gap, w.height + 2 * gap, {
    hidden = not w.shows_focus, skin = look.focus_frame, border_color = look.focus_color,
    stroke_width = look.focus_width, corner_radius = look.corner_radius > 0 and look.corner_radius + gap or 0,
  })
end

---Lists a widget's drawings again.
---@param w ui.Widget
---@return boolean has_new_parts Which are in front of every other drawing of their z.
function canvas.redraw(w)
  w.part_count, w.has_new_parts = 0, false
  if w.focusable and not w.class.marks_own_focus then draw_focus_ring(w) end
  w.class.draw(w, w.look)
  for index = w.part_count + 1, #w.parts do w.parts[index].is_hidden = true end
  w.is_stale = false
  return w.has_new_parts
end

---@param number number
---@return number
local function within_reach(number) return math.min(math.max(number, -FARTHEST), FARTHEST) end

---Puts a widget's drawings where it now is.
---@param w ui.Widget
---@param is_visible boolean
---@param z number
---@param opacity number
function canvas.place(w, is_visible, z, opacity)
  local x, y = w.left + (w.drift_x or 0), w.top + (w.drift_y or 0)
  for _, part in ipairs(w.parts) do
    local drawing, shows, clip = part.drawing, is_visible and not part.is_hidden, part.clip
    if part.shows ~= shows then drawing.visible, part.shows = shows, shows end
    if shows then
      local left, top = x + part.x, y + part.y
      if part.left ~= left or part.top ~= top then
        drawing:set_position(within_reach(left), within_reach(top))
        part.left, part.top = left, top
      end
      if part.z ~= z or part.opacity ~= opacity then
        drawing.z, drawing.opacity, part.z, part.opacity = z, opacity, z, opacity
      end
      if clip then
        local width, height = within_reach(math.max(clip[3], 0)), within_reach(math.max(clip[4], 0))
        drawing:set_clip(within_reach(x + clip[1]), within_reach(y + clip[2]), width, height)
      elseif part.is_clipped then
        drawing:set_clip()
      end
      part.is_clipped = clip ~= nil
    end
  end
end

return canvas

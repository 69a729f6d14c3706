-- Which widget has focus, and where focus goes when that widget does.
--
-- Focus is *engaged* when it takes keys. A click on a lone button gives focus that is not, so that the game keeps its
-- arrows and its space bar. A widget that is `calling` (shown with `autofocus`, or modal) is where focus rests.

local layout = require "ui.layout"
local tree = require "ui.tree"

---@class ui.Focus
---@field current? ui.Widget
local focus = { is_engaged = false, shows_ring = true }

local function mark()
  local w = focus.current
  local shows = focus.is_engaged and focus.shows_ring
  if w and w.shows_focus ~= shows then
    w.shows_focus = shows
    layout.redraw(w)
  end
end

---The ring shows while the player uses keys or a pad, and not a pointer.
---@param shows boolean
function focus.show_ring(shows)
  focus.shows_ring = shows
  mark()
end

---@param w ui.Widget
---@return boolean
function focus.can_take(w) return w.focusable and tree.is_usable(w) end

---The nearest widget around this one, or itself, that is calling for focus.
---@param w ui.Widget?
---@return ui.Widget?
function focus.scope_of(w)
  while w and not w.is_calling do w = w.parent or w.opener end
  return w
end

---@param w ui.Widget?
---@param is_passive boolean? Whether it leaves keys to the game.
function focus.set(w, is_passive)
  local old = focus.current
  if old and old ~= w then
    focus.current = nil
    old.has_focus, old.shows_focus, old.is_pressed = false, false, false
    if old.class.focus_changed then old.class.focus_changed(old) end
    layout.redraw(old)
    tree.emit(old, "blur")
    -- A handler may have sent focus elsewhere, or taken the new widget away.
    if focus.current or w and not focus.can_take(w) then return end
  end
  focus.current, focus.is_engaged = w, w ~= nil and not is_passive
  if not w or old == w then return mark() end
  w.has_focus, w.shows_focus = true, focus.is_engaged and focus.shows_ring
  local scope = focus.scope_of(w)
  if scope and not w.opener then scope.last_focus = w end
  if w.class.focus_changed then w.class.focus_changed(w) end
  layout.redraw(w)
  tree.emit(w, "focus")
end

---Appends what may take focus in a widget, itself included, in the order of Tab.
---@param w ui.Widget
---@param list ui.Widget[]
---@return ui.Widget[] list
function focus.candidates(w, list)
  if not (w.visible and w.enabled) then return list end
  if w.focusable then list[#list + 1] = w end
  for _, child in ipairs((w.class.tab_order or tree.children)(w)) do focus.candidates(child, list) end
  return list
end

---Where focus goes in a widget: back where it was, or to the first that asks for it, or that can take it.
---@param w ui.Widget
---@return ui.Widget?
function focus.entry(w)
  local last = w.last_focus
  if last and tree.is_within(last, w) and focus.can_take(last) then return last end
  if not tree.is_usable(w) then return nil end
  local candidates = focus.candidates(w, {})
  for _, candidate in ipairs(candidates) do
    if candidate.autofocus then return candidate end
  end
  local first = candidates[1]
  return first and w.class.first_focus and w.class.first_focus(w, first) or first
end

---The frontmost widget that is calling for focus and can be used.
---@return ui.Widget?
function focus.resting_scope()
  local found
  local function visit(w)
    if not found and w.is_calling and tree.is_usable(w) then found = w end
  end
  local roots = tree.roots()
  for index = #roots, 1, -1 do
    tree.each(roots[index], visit)
    if found then return found end
  end
end

---Sends focus to where it rests, if anywhere.
function focus.rest()
  local scope = focus.resting_scope()
  focus.set(scope and focus.entry(scope))
end

---Gives focus to a widget that has just been shown, and notes where it should go back to.
---@param w ui.Widget
function focus.call(w)
  w.is_calling = true
  if not tree.is_within(focus.current, w) then w.return_to = focus.is_engaged and focus.current or nil end
  local entry = focus.entry(w)
  if entry then focus.set(entry) end
end

---Takes focus from a widget that can no longer have it.
function focus.review()
  local w = focus.current
  if not w or focus.can_take(w) then return end
  ---@type ui.Widget?
  local outer = w
  while outer do
    local back = outer.opener or not tree.is_shown(outer) and outer.return_to
    if back and focus.can_take(back) then
      return focus.set(back, not (focus.shows_ring or back.class.keeps_keys or focus.scope_of(back)))
    end
    outer = outer.parent or outer.opener
  end
  focus.rest()
end

return focus

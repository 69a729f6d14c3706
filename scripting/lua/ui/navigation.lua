-- Moves focus: in order, for Tab, and by direction, for arrows and pads.

local focus = require "ui.focus"
local tree = require "ui.tree"

local navigation = {}

---The axis of each direction, as 1 for x or 2 for y, and its sign.
navigation.DIRECTIONS = { left = { 1, -1 }, right = { 1, 1 }, up = { 2, -1 }, down = { 2, 1 } }

---Something straight ahead is chosen before something this many times nearer but off to the side.
local SIDEWAYS_COST = 4

---@param scope ui.Widget?
---@return ui.Widget[]
local function candidates(scope)
  if scope then return focus.candidates(scope, {}) end
  local roots, list = {}, {}
  for _, root in ipairs(tree.roots()) do
    if (root.focusable or tree.children(root)[1]) and not root.opener and tree.is_shown(root) then
      roots[#roots + 1] = root
    end
  end
  table.sort(roots, function(a, b) return a.serial < b.serial end)
  for _, root in ipairs(roots) do focus.candidates(root, list) end
  return list
end

---Goes to the next widget or the previous, wrapping round. Focus that is not engaged is engaged where it is.
---@param step 1|-1
---@return boolean is_taken Whether there is any widget to go to.
function navigation.tab(step)
  local list, current = candidates(tree.modal()), focus.current
  if #list == 0 then return false end
  local place = step > 0 and 0 or 1
  for index, w in ipairs(list) do
    if w == current or current and w == current.opener then place = focus.is_engaged and index or index - step end
  end
  focus.set(list[(place + step - 1) % #list + 1])
  return true
end

---A widget's near and far edges along an axis, on the screen.
---@param w ui.Widget
---@param axis integer
---@return number low
---@return number high
local function span(w, axis)
  local surface = w.surface
  local function edge(x, y)
    if surface.kind ~= "view" then return (select(axis, gw.view:world_to_screen(x, y, surface))) end
    return select(axis, surface:rect()) + select(axis, x, y)
  end
  return edge(w.left, w.top), edge(w.left + w.width, w.top + w.height)
end

---How far it is from one widget to another in a direction, or nil if the other does not lie that way.
---@param from ui.Widget
---@param to ui.Widget
---@param axis integer
---@param sign integer
---@return number?
local function distance(from, to, axis, sign)
  local from_low, from_high = span(from, axis)
  local low, high = span(to, axis)
  if (low - from_low) * sign <= 0 or (high - from_high) * sign <= 0 then return nil end
  local ahead = sign > 0 and low - from_high or from_low - high
  from_low, from_high = span(from, 3 - axis)
  low, high = span(to, 3 - axis)
  local aside = math.max(low - from_high, from_low - high, 0)
  if ahead < 0 and aside > 0 then return nil end
  -- Among those in line, the one whose first edge is most nearly level.
  return math.max(ahead, 0) + aside * SIDEWAYS_COST + math.abs(low - from_low) / 100
end

---Goes to the nearest widget in a direction. Focus stays inside a container that called for it.
---@param from ui.Widget
---@param direction string
function navigation.move(from, direction)
  local root, best, least = tree.root_of(from), nil, math.huge
  local axis, sign = table.unpack(navigation.DIRECTIONS[direction])
  for _, w in ipairs(candidates(root.is_calling and tree.children(root)[1] and root or tree.modal())) do
    local cost = w ~= from and distance(from, w, axis, sign)
    if cost and cost < least then best, least = w, cost end
  end
  if best then focus.set(best) end
end

return navigation

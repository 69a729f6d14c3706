-- What health bars and name tags share: with a target, they hang above it, and go when it does.

local check = require "ui.check"
local class = require "ui.class"
local layout = require "ui.layout"
local native = require "ui.native"
local targets = require "ui.targets"

local followers = {}

local GAP, SPACING = 6, 2

---Those of each target, oldest first.
---@type table<any, ui.Widget[]>
local by_target = setmetatable({}, { __mode = "k" })

---How much of the room above its target is taken by older ones.
---@param w ui.Widget
---@return number
local function stacked(w)
  local taken = 0
  for _, other in ipairs(by_target[w.target]) do
    if other == w then break end
    if other.visible and not other.removed then
      local _, offset_y = layout.offset(other)
      taken = taken + math.max(other.height + SPACING - offset_y, 0)
    end
  end
  return taken
end

---Where the middle of its lower edge belongs.
---@param w ui.Widget
---@return number x
---@return number y
---@return boolean is_concealed
local function perch(w)
  local x, y, width, _, is_visible = targets.picture(w.target)
  return x + width / 2, y - GAP - stacked(w), not is_visible
end

---@param w ui.Widget
---@param width number
---@param height number
---@return number? left
---@return number? top
local function place(w, width, height)
  if not w.target then return nil, nil end
  w.perch_x, w.perch_y, w.concealed = perch(w)
  w.drift_x, w.drift_y = native.unrounding(w.target)
  return w.perch_x - width / 2, w.perch_y - height
end

---@param w ui.Widget
local function tick(w)
  if not w.target then return end
  local x, y, is_concealed = perch(w)
  local drift_x, drift_y = native.unrounding(w.target)
  local has_moved = x ~= w.perch_x or y ~= w.perch_y or drift_x ~= w.drift_x or drift_y ~= w.drift_y
  if has_moved or is_concealed ~= w.concealed then layout.update(w) end
end

---@param w ui.Widget
local function created(w)
  if not w.target then return end
  local list = {}
  for _, other in ipairs(by_target[w.target] or {}) do
    if not other.removed then list[#list + 1] = other end
  end
  list[#list + 1] = w
  by_target[w.target] = list
end

---Completes a kind that can follow a sprite or a composite.
---@param kind ui.Class
---@return ui.Class
function followers.define(kind)
  kind.place, kind.tick, kind.created = place, tick, created
  kind.defaults = { pointer_input = false }
  kind.properties = class.merged(kind.properties, {
    target = { check = targets.or_composite(check.sprite), only_at_creation = true },
  })
  local prepare = kind.prepare
  function kind.prepare(w, options)
    if w.target then
      if options.surface and options.surface ~= w.target.layer then
        return "option 'surface': it is its target's layer"
      end
      w.surface, w.lasts_with = w.target.layer, w.target
    end
    return prepare and prepare(w, options)
  end
  return class.define(kind)
end

return followers

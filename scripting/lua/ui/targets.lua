-- The sprites, composites and tiles that widgets are put over.

local elevation = require "behaviours.elevation"

local targets = {}

---@param inner ui.Check
---@return ui.Check
function targets.or_composite(inner)
  return function(value)
    if getmetatable(value) ~= "composite" then return inner(value) end
    if not value.valid then return nil, "this composite has been removed" end
    if not value.layer then return nil, "this composite has no sprites, so it is on no layer" end
    return value
  end
end

---Where a target is drawn, which is above its `rect` while it is off the ground.
---@param target any
---@return number x
---@return number y
---@return number width
---@return number height
---@return boolean is_visible
function targets.picture(target)
  local x, y, width, height = target:rect()
  if target.kind ~= "composite" then return x, y - elevation.of(target), width, height, target.visible end
  local top, is_visible = nil, false
  for _, sprite in ipairs(target:children()) do
    local _, sprite_top, _, _, shows = targets.picture(sprite)
    top, is_visible = math.min(top or sprite_top, sprite_top), is_visible or shows
  end
  return x, top or y, width, height, is_visible
end

return targets

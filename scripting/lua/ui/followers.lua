-- What health bars and name tags share: they hang above a sprite, and go when it does.

local check = require "ui.check"
local class = require "ui.class"
local common = require "ui.common"
local layout = require "ui.layout"

local followers = {}

local GAP = 6

---@param w ui.Widget
---@param width number
---@param height number
---@return number left
---@return number top
local function place(w, width, height)
  local x, y, target_width = w.target:rect()
  w.concealed = not w.target.visible
  w.followed_x, w.followed_y, w.followed_width = x, y, target_width
  return x + (target_width - width) / 2 + w.offset[1], y - GAP - height + w.offset[2]
end

---@param w ui.Widget
local function tick(w)
  local x, y, width = w.target:rect()
  if x ~= w.followed_x or y ~= w.followed_y or width ~= w.followed_width or w.concealed == w.target.visible then
    layout.update(w)
  end
end

---Completes a kind that follows a sprite.
---@param kind ui.Class
---@return ui.Class
function followers.define(kind)
  kind.floats, kind.place, kind.tick = true, place, tick
  kind.defaults = { pointer_input = false, offset = { 0, 0 } }
  kind.options = { offset = { check = check.pair } }
  kind.properties = class.merged(kind.properties, {
    target = { check = check.sprite, required = true, only_at_creation = true },
  })
  kind.methods = {
    offset = function(w) return w.offset[1], w.offset[2] end,
    set_offset = function(w, x, y)
      x, y = common.argument("set_offset", 1, check.number(x)), common.argument("set_offset", 2, check.number(y))
      w.offset = { x, y }
      layout.update(w)
    end,
  }
  local prepare = kind.prepare
  function kind.prepare(w, options)
    if options.surface and options.surface ~= w.target.layer then
      return "option 'surface': it is its target's layer"
    end
    w.surface, w.lasts_with = w.target.layer, w.target
    return prepare and prepare(w, options)
  end
  return class.define(kind)
end

return followers

-- Lifetimes and fades. Like all else in widgets, they go on while the game is paused.

local check = require "ui.check"
local layout = require "ui.layout"
local life = require "ui.life"

local timing = {}

local FADE_SECONDS = 0.3

---The widgets that have been given a lifetime.
---@type ui.Widget[]
local mortals = {}

---@param w ui.Widget
---@param seconds number?
function timing.set_lifetime(w, seconds)
  w.lifetime, w.is_lifetime_new = seconds, true
  if seconds and not w.is_mortal then w.is_mortal, mortals[#mortals + 1] = true, w end
end

---Removes the widgets whose time is up. A lifetime of 0 lasts one frame, as a drawing's does.
---@param dt number
function timing.tick(dt)
  if not mortals[1] then return end
  local living, ended = {}, {}
  for _, w in ipairs(mortals) do
    w.is_mortal = w.lifetime ~= nil and not w.removed
    if w.is_mortal then
      w.lifetime, living[#living + 1] = math.max(w.lifetime - dt, 0), w
      if w.lifetime < 1e-9 and not w.is_lifetime_new then ended[#ended + 1] = w end
      w.is_lifetime_new = false
    end
  end
  mortals = living
  for _, w in ipairs(ended) do life.remove(w) end
end

local check_fade = check.optional(check.fields("option", { duration = check.seconds, easing = check.anything }))

---@param context string
---@param given any
---@return gw.TweenOptions
local function tween_options(context, given)
  local options = check.must(context, check_fade(given)) or {}
  options.duration, options.unscaled = options.duration or FADE_SECONDS, true
  -- A bad easing is refused here, before anything has changed.
  local trial = { share = 0 } ---@type table
  gw.tween(trial, { share = 1 }, options):cancel()
  return options
end

---@param w ui.Widget
---@param opacity number
---@param options gw.TweenOptions
---@return gw.Tween
local function fade(w, opacity, options)
  if w.fading then w.fading:cancel() end
  local tween = gw.tween(w.handle, { opacity = opacity }, options)
  w.fading, w.is_leaving = tween, false
  if opacity > 0 then life.set_visible(w, true) end
  return tween
end

---@param w ui.Widget
---@param opacity any
---@param options any
---@return gw.Tween
function timing.fade_to(w, opacity, options)
  opacity = check.must("bad argument #1 to 'fade_to'", check.share(opacity))
  return fade(w, opacity, tween_options("bad argument #2 to 'fade_to'", options))
end

---@param w ui.Widget
---@param options any
---@return gw.Tween
function timing.fade_in(w, options)
  options = tween_options("bad argument #1 to 'fade_in'", options)
  if not w.visible or w.opacity == 1 and not (w.fading and w.fading.valid) then w.opacity = 0 end
  layout.update(w)
  return fade(w, 1, options)
end

---It ends hidden, so that what cannot be seen takes no input, and opaque, so that `show` brings it back.
---@param w ui.Widget
---@param options any
---@return gw.Tween
function timing.fade_out(w, options)
  local tween = fade(w, 0, tween_options("bad argument #1 to 'fade_out'", options))
  w.is_leaving = true
  return tween:on_complete(function()
    w.opacity, w.is_leaving = 1, false
    life.set_visible(w, false)
  end)
end

---Shows a widget, even one that is fading out.
---@param w ui.Widget
function timing.show(w)
  if w.is_leaving then
    w.fading:cancel()
    w.opacity, w.is_leaving = 1, false
    layout.update(w)
  end
  life.set_visible(w, true)
end

return timing

-- A picture over the whole view while the game starts.

local canvas = require "ui.canvas"
local check = require "ui.check"
local class = require "ui.class"
local layout = require "ui.layout"
local life = require "ui.life"
local native = require "ui.native"

---A picture that is there and cannot be read costs the splash, and not the game.
---@param options any
---@return boolean
local function is_unshowable(options)
  local path = type(options) == "table" and check.string(options.image)
  if not path or not gw.exists(path) then return false end
  local is_readable, fault = pcall(gw.image, path)
  if not is_readable then native.warn("no splash is shown: " .. tostring(fault)) end
  return not is_readable
end

---Starts once the picture is fully shown, since work that never waits holds the frame.
---@param w ui.Widget
local function start_work(w)
  local work = w.work
  w.work = nil
  w.task = gw.run(function()
    local is_done, fault = pcall(work)
    if not is_done then native.warn("the splash's work failed: " .. tostring(fault)) end
  end, { unscaled = true })
end

---@param w ui.Widget
---@param dt number
local function tick(w, dt)
  if w.phase == "hold" and w.work then start_work(w) end
  w.elapsed = w.elapsed + dt
  local is_due = w.elapsed + 1e-9 >= w[w.phase] or w.phase == "hold" and w.is_skipped
  if is_due and not (w.phase == "hold" and w.task and w.task.valid) then
    if w.phase == "fade_out" then return life.finish(w, "complete") end
    w.phase, w.elapsed = w.phase == "fade_in" and "hold" or "fade_out", 0
  end
  layout.redraw(w)
end

---@param w ui.Widget
---@return boolean
local function skip(w)
  w.is_skipped = w.skippable
  return true
end

return class.define {
  kind = "splash",
  defaults = { modal = true, z = 1000000, phase = "fade_in", elapsed = 0 },
  floats = true,
  view_only = true,
  properties = {
    image = { check = check.frame, required = true },
    color = { check = check.color, default = "#000000" },
    fade_in = { check = check.seconds, default = 0.45 },
    hold = { check = check.seconds, default = 3 },
    fade_out = { check = check.seconds, default = 0.45 },
    skippable = { check = check.boolean, default = false },
  },
  options = { work = { check = check["function"] } },
  events = { "complete" },
  is_unshowable = is_unshowable,
  tick = tick,
  key = skip,
  click = skip,
  measure = layout.room,
  draw = function(w)
    local done = w[w.phase] > 0 and math.min(w.elapsed / w[w.phase], 1) or 1
    canvas.rect(w, 0, 0, w.width, w.height, { color = w.color })
    -- The picture comes up out of the backing, so the game is not glimpsed first; then both go together.
    canvas.image(w, 0, 0, w.width, w.height, {
      frame = w.image, scale_mode = "fit", tint = { 1, 1, 1, w.phase == "fade_in" and done or 1 },
    })
  end,
  arrange = function(w)
    w.fade = w.phase == "fade_out" and w.fade_out > 0 and math.max(1 - w.elapsed / w.fade_out, 0) or 1
  end,
}

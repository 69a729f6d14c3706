-- GameTime. All of it follows game time, so that runs repeat.

local checks = require("behaviours.checks")
local native = require("behaviours.native")

local time = { FIXED_STEP = 1 / 60 }

local tick_length = native.tick_length()
local values = {
  deltaTime = tick_length * gw.time_scale,
  fixedDeltaTime = time.FIXED_STEP,
  fps = math.floor(1 / tick_length + 0.5),
}
local getters = { timeInSeconds = function() return gw.time end, osTime = os.time }

setmetatable(values, {
  __index = function(_, key)
    local get = getters[key] or checks.unknown("GameTime", key, values, getters)
    return get()
  end,
})

time.GameTime = setmetatable({}, {
  __index = values,
  __newindex = function(_, key) checks.fail(string.format("GameTime.%s is read-only", key)) end,
  __metatable = "GameTime",
})

---@param dt number
function time.set_delta(dt) values.deltaTime = dt end

return time

local stage, fails = require("stage"), gw.expect_error

--- A list of ticks, and a function that adds the present one to it.
local function recorder()
  local ticks = {}
  return ticks, function() ticks[#ticks + 1] = gw.tick end
end

gw.test("a repeating timer never drifts", function()
  local ticks, record = recorder()
  gw.every(0.025, record)
  gw.step(9)
  gw.expect(ticks, { 2, 3, 5, 6, 8, 9 })
  stage.step_to(60)
  gw.expect(#ticks, 40)
end)

gw.test("a short timer fires several times in a tick, unless it is for once", function()
  local repeated, record = recorder()
  local single, record_single = recorder()
  gw.every(0.005, record)
  local timer = gw.after(0.005, record_single)
  gw.step(3)
  gw.expect({ repeated, single, timer.valid }, { { 1, 1, 1, 2, 2, 2, 3, 3, 3, 3 }, { 1 }, false })
end)

gw.test("a bad timer is refused and replaces nothing", function()
  local kept = gw.after(1, print, { name = "a" })
  for _, seconds in ipairs{ 0, -0.01, 0 / 0, math.huge } do
    fails("bad argument #1", function() gw.every(seconds, print, { name = "a" }) end)
  end
  fails("a function", function() gw.after(1) end)
  fails("'post'", function() gw.after(1, print, { name = "a", phase = "pst" }) end)
  fails("an engine object", function() gw.after(1, print, { name = "a", owner = {} }) end)
  gw.expect(gw.timers.all(), { kept })
end)

gw.test("pausing a timer keeps its progress", function()
  local ticks, record = recorder()
  local timer = gw.after(0.5, record)
  gw.step(20)
  timer.paused = true
  stage.step_to(50)
  gw.expect(timer.remaining, 1 / 6, 1e-9)
  timer.paused = false
  stage.step_to(70)
  gw.expect(ticks, { 60 })
end)

gw.test("timers run after the update by phase and age, counting from the next tick", function()
  local order = {}
  local function note(word) return function() order[#order + 1] = gw.tick .. word end end
  gw.after(0.01, note("post"), { phase = "post" })
  gw.after(0.016, note("old"))
  gw.after(0.001, note("young"))
  function gw.update()
    note("update")()
    gw.after(0.001, note("late"), { phase = "post" })
  end
  gw.step(2)
  gw.expect(order, { "1update", "1old", "1young", "1post", "2update", "2late" })
end)

gw.test("a timer cancelled by a handler does not fire, even in that tick", function()
  local ticks, record = recorder()
  local first, second
  first = gw.every(0.001, function()
    record()
    first:cancel()
    second:cancel()
  end)
  second = gw.after(0.001, record)
  gw.step(2)
  second:cancel()
  gw.expect(ticks, { 1 })
end)

gw.test("a name belongs to the newest timer, even from its own handler", function()
  local ticks, record = recorder()
  local old = gw.after(0.05, error, { name = "a" })
  gw.after(0.1, function() gw.after(0.1, record, { name = "a" }) end, { name = "a" })
  gw.expect(old.valid, false)
  gw.step(6)
  gw.timers.find("a").name = "b"
  gw.expect({ gw.timers.find("a"), gw.timers.find("b").name }, { nil, "b" })
  gw.step(6)
  gw.expect({ ticks, gw.timers.count(), gw.timers.find("b") }, { { 12 }, 0 })
end)

gw.test("timers follow pause and time scale unless unscaled, and all can be held or cleared", function()
  local scaled, record = recorder()
  local unscaled, record_unscaled = recorder()
  gw.every(0.1, record)
  gw.every(0.1, record_unscaled, { unscaled = true })
  gw.paused = true
  gw.step(6)
  gw.paused, gw.time_scale = false, 0.5
  gw.step(12)
  gw.timers.paused = true
  gw.step(30)
  gw.timers.paused = false
  gw.timers.clear()
  gw.step(30)
  gw.expect({ scaled, unscaled }, { { 18 }, { 6, 12, 18 } })
end)

gw.test("a timer ends with its owner, and outlives a scene", function()
  local ticks, record = recorder()
  local sprite = stage.layer():spawn{}
  local owned = gw.every(0.01, error, { owner = sprite })
  local chained = gw.every(0.01, error, { owner = owned })
  local subscription = gw.on("text", print)
  gw.every(0.01, error, { owner = subscription })
  gw.after(0.1, record)
  subscription:cancel()
  gw.open_scene(gw.new_scene{})
  gw.expect({ owned.valid, chained.valid, gw.timers.count() }, { false, false, 1 })
  gw.step(6)
  gw.expect(ticks, { 6 })
  fails("removed", function() gw.after(1, print, { owner = sprite }) end)
  fails("limit of 128", function()
    local owner
    for _ = 1, 200 do owner = gw.after(1, print, { owner = owner }) end
  end)
end)

gw.test("after a handler's error the other timers are only late", function()
  local ticks, record = recorder()
  gw.after(0.05, function() error("broken") end)
  gw.every(0.05, record)
  fails("broken", function() gw.step(10) end)
  stage.step_to(9)
  gw.expect(ticks, { 4, 6, 9 })
end)

gw.test("too many calls in a tick are refused", function()
  local timer = gw.every(1e-6, function() end)
  gw.time_scale = 1000
  fails("limit of 10000000 timer calls", gw.step)
  gw.time_scale = 1
  gw.step()
  gw.expect(timer.valid, true)
end)

gw.test("a timer of an hour fires on its tick", function()
  local ticks, record = recorder()
  gw.after(3600, record)
  gw.step(216001)
  gw.expect(ticks, { 216000 })
end)

for phase, xs in pairs{ pre = { 0.1, 0.2 }, post = { 0, 0.1 } } do
  gw.test("a velocity set by a " .. phase .. " timer acts in the next step of the world", function()
    local sprite = stage.layer():spawn{}
    gw.after(0.1, function() sprite:set_velocity(6, 0) end, { phase = phase })
    gw.step(6)
    gw.expect(sprite.x, xs[1], 1e-6)
    gw.step()
    gw.expect(sprite.x, xs[2], 1e-6)
  end)
end

local stage, fails = require("stage"), gw.expect_error

--- Runs a task that makes one wait. The table that it gives gets the tick in which that ended, and its result.
local function waiter(...)
  local arguments, seen = table.pack(...), {}
  gw.run(function()
    seen.result = gw.wait(table.unpack(arguments, 1, arguments.n))
    seen.tick = gw.tick
  end)
  return seen
end

local function on_close(fn)
  return setmetatable({}, { __close = fn })
end

gw.test("a task runs at once, then waits for ticks and seconds", function()
  local ticks = {}
  local task = gw.run(function()
    for _, wait in ipairs{ gw.wait, function() gw.wait(0.1) end, function() gw.wait(0) end, coroutine.yield } do
      ticks[#ticks + 1] = gw.tick
      wait()
    end
  end)
  gw.expect({ ticks, task.valid }, { { 0 }, true })
  gw.step(9)
  gw.expect({ ticks, task.valid }, { { 0, 1, 7, 8 }, false })
end)

gw.test("waiting for something tells whether it completed", function()
  local done, cancelled = gw.tween({ x = 0 }, { x = 1 }, { duration = 0.1 }), gw.after(1, print)
  local a, b = waiter(done), waiter(cancelled)
  gw.after(0.05, function() cancelled:cancel() end)
  gw.step(10)
  gw.expect({ a, b }, { { tick = 6, result = true }, { tick = 3, result = false } })
  gw.expect({ waiter(done), waiter(cancelled) }, { { tick = 10, result = true }, { tick = 10, result = false } })
end)

gw.test("nested tasks all finish in the tick of the innermost", function()
  local function nest(depth)
    return gw.run(function() gw.wait(depth == 0 and 0.1 or nest(depth - 1)) end)
  end
  local seen = waiter(nest(20))
  gw.step(10)
  gw.expect(seen, { tick = 6, result = true })
end)

gw.test("a loop of waits misses no event, and ends with its object", function()
  local sprite, xs = stage.layer():spawn{}, {}
  local task = gw.run(function()
    for event in function() return gw.wait(sprite, "moved") end do
      xs[#xs + 1] = event.x
    end
  end)
  local removal, never = waiter(sprite, "removed"), waiter(sprite, "resize_complete")
  sprite.x = 1
  sprite.x = 2
  gw.step()
  sprite:remove()
  gw.step()
  gw.expect({ xs, task.valid, removal.result.target, never }, { { 1, 2 }, false, sprite, { tick = 2 } })
  gw.expect(waiter(sprite, "moved"), { tick = 2 })
end)

gw.test("a frozen task keeps its event, and an unscaled one goes on", function()
  local key, tick, ran = waiter(gw, "key_down"), waiter(), nil
  gw.run(function()
    gw.wait(0.1)
    ran = gw.tick
  end, { unscaled = true })
  gw.paused = true
  gw.input.press("a")
  gw.step()
  gw.input.press("b")
  gw.step(9)
  gw.paused = false
  gw.step()
  gw.expect({ ran, tick.tick, key.tick, key.result.key }, { 6, 11, 11, "a" })
end)

gw.test("cancelling a task or removing its owner closes its variables", function()
  local closed, sprite = {}, stage.layer():spawn{}
  local function body()
    local _ <close> = on_close(function() closed[#closed + 1] = gw.tick end)
    gw.wait(sprite, "removed")
    error("resumed")
  end
  gw.run(body):cancel()
  local seen = waiter(gw.run(body, { owner = sprite }))
  sprite:remove()
  gw.expect(gw.run(error, { owner = sprite }).valid, false)
  gw.step(2)
  gw.expect({ closed, seen }, { { 0, 1 }, { tick = 1, result = false } })
end)

gw.test("a task that cancels itself stops at its next wait", function()
  local steps, task = {}, nil
  task = gw.run(function()
    local _ <close> = on_close(function() steps[#steps + 1] = "closed" end)
    gw.wait()
    gw.run(function() task:cancel() end)
    steps[#steps + 1] = "went on"
    gw.wait()
    error("resumed")
  end)
  gw.step(3)
  gw.expect(steps, { "went on", "closed" })
end)

gw.test("a wait that cannot work says why", function()
  local layer, task = stage.layer(), nil
  fails("only be called in a task", function() gw.wait(1) end)
  -- What gw.expect_error calls is a callback, in which every wait fails alike.
  local function refuses(text, fn)
    local _, message = pcall(fn)
    fails(text, function() error(message, 0) end)
  end
  task = gw.run(function()
    refuses("coroutine of the game's own", coroutine.wrap(gw.wait))
    refuses("in a callback", function() layer:find_path(0, 0, 1, 1, { cost = function() gw.wait() end }) end)
    refuses("got a layer", function() gw.wait(layer) end)
    refuses("got nil", function() gw.wait(nil) end)
    refuses("not negative", function() gw.wait(-1) end)
    refuses("'moved'", function() gw.wait(layer:spawn{}, "move") end)
    refuses("tasks.lua:", function() gw.wait({}, "moved") end)
    assert(pcall(gw.wait))
    refuses("itself", function() gw.wait(task) end)
  end)
  gw.step()
  gw.expect(task.valid, false)
end)

gw.test("a task's error ends it alone", function()
  fails("at once", function() gw.run(function() error("at once") end) end)
  local broken = waiter(gw.run(function()
    gw.wait()
    error("later")
  end))
  local sound = waiter()
  fails("later", gw.step)
  gw.step()
  gw.expect({ broken, sound }, { { tick = 2, result = false }, { tick = 2 } })
  fails("only be called in a task", gw.wait)
end)

gw.test("tasks that wake one another for ever do not stop the tick", function()
  local gates, turns = { gw.after(0.01, function() end) }, 0
  for side = 1, 2 do
    gw.run(function()
      while true do
        gates[side] = gates[side] or gw.after(9, print)
        gw.wait(gates[side])
        gates[side], turns = gw.after(9, print), turns + 1
        gates[3 - side]:cancel()
      end
    end)
  end
  gw.step()
  assert(turns > 100)
end)

gw.test("what has finished leaves no memory behind", function()
  local layer = stage.layer()
  local lasting = layer:spawn{}
  local function round()
    local sprite = layer:spawn{}
    for index = 1, 2000 do
      gw.after(0.01, function() end, { name = gw.tick .. ":" .. index })
      gw.every(9, print, { owner = sprite })
      gw.run(function() gw.wait(gw.tween({ x = 0 }, { x = 1 }, { duration = 0.01 })) end)
      gw.run(function() gw.wait(lasting, "moved") end, { owner = sprite })
    end
    sprite:remove()
    gw.step(2)
    collectgarbage()
    return collectgarbage("count")
  end
  round()
  local before, after = round(), nil
  for _ = 1, 10 do after = round() end
  assert(after < before + 64, after - before .. " KB more")
end)

gw.test("waiting for a move ends in the tick in which it completes, is replaced or loses its sprite", function()
  local layer, second = stage.layer(), { duration = 1 }
  local a, b, c = layer:spawn{}, layer:spawn{}, layer:spawn{}
  local done = a:move_to(1, 0, { duration = 0.1 })
  local seen = { waiter(done), waiter(b:move_to(1, 0, second)), waiter(c:move_to(1, 0, second)) }
  gw.after(0.05, function()
    b:move_to(0, 1, second)
    c:remove()
  end)
  gw.step(9)
  gw.expect(seen, { { tick = 6, result = true }, { tick = 3, result = false }, { tick = 3, result = false } })
  gw.expect(waiter(done), { tick = 9, result = true })
end)

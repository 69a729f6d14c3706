-- A 20 x 20 layer of 32 px cells, and short ways to watch what moves on it.
local stage = {}

function stage.layer(options)
  options = options or {}
  options.size, options.tile = options.size or { 20, 20 }, options.tile or { 32, 32 }
  return gw.scene:add_layer(options)
end

function stage.sprite(options)
  return stage.layer():spawn(options)
end

function stage.step_to(tick)
  gw.step(tick - gw.tick)
end

function stage.expect_at(mover, x, y)
  gw.expect({ mover:position() }, { x, y }, 1e-6)
end

-- The events that an object raises from now on.
function stage.record(object, name)
  local events = {}
  object:on(name, function(event)
    event.tick = gw.tick
    events[#events + 1] = event
  end)
  return events
end

function stage.pluck(events, key)
  local values = {}
  for index, event in ipairs(events) do values[index] = event[key] end
  return values
end

return stage

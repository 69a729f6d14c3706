local stage, expect = require("stage"), gw.expect

gw.view.camera:set_bounds()
local layer = stage.layer()

local function voice() return gw.sound("hum.wav"):play { loop = true } end

-- Each makes a subject, and gives it with a function that starts a change and one that reads the share of the way.
local KINDS = {
  tween = function()
    local box = gw.view:add_rect()
    return box, function(options) return gw.tween(box, { x = 100 }, options) end, function() return box.x / 100 end
  end,
  move = function()
    local box = gw.view:add_rect()
    return box, function(options) return box:move_to(100, 0, options) end, function() return box.x / 100 end
  end,
  ["drawing fade"] = function()
    local box = gw.view:add_rect { opacity = 0 }
    return box, function(options) return box:fade_to(1, options) end, function() return box.opacity end
  end,
  reveal = function()
    local box = gw.view:add_rect { reveal = 0 }
    return box, function(options) return box:reveal_to(1, options) end, function() return box.reveal end
  end,
  ["sprite fade"] = function()
    local sprite = layer:spawn()
    return sprite, function(options) return sprite:fade_out(options) end, function() return 1 - sprite.opacity end
  end,
  resize = function()
    local sprite = layer:spawn { size = { 1, 1 } }
    local function start(options) return sprite:resize_to(1000001, 1, options) end
    return sprite, start, function() return (sprite:size() - 1) / 1e6 end
  end,
  scale = function()
    local sprite = layer:spawn { size = { 1000000, 1 } }
    local function start(options) return sprite:scale_by(2, options) end
    return sprite, start, function() return sprite:size() / 1e6 - 1 end
  end,
  pan = function()
    local view = gw.add_view()
    local function start(options) return view.camera:pan_to(100, 0, options) end
    return view, start, function() return view.camera.x / 100 end
  end,
  zoom = function()
    local view = gw.add_view()
    return view, function(options) return view:zoom_to(2, options) end, function() return view.zoom - 1 end
  end,
  ["voice fade"] = function()
    local hum = voice()
    return hum, function(options) return hum:fade_to(0, options) end, function() return 1 - hum.volume end
  end,
  effect = function()
    local view = gw.add_view()
    return view, function(options) return view:fade_out(options) end
  end,
}

--- All that a handle tells, each with its tick.
local function watch(handle)
  local log = {}
  local function note(what) log[#log + 1] = what .. " " .. gw.tick end
  handle:on("complete", function(event) note(event.target == handle and "complete" or "wrong target") end)
  handle:on("cancelled", function() note("cancelled") end)
  expect(handle:on_complete(function() note("callback") end), handle)
  gw.run(function() note(tostring(gw.wait(handle))) end)
  return log
end

for name, make in pairs(KINDS) do
  gw.test(name .. ": it ends exactly at its duration, and tells everyone once", function()
    local _, start, share = make()
    local handle = start { duration = 0.5, easing = "out_sine" }
    local log = watch(handle)
    gw.step(10)
    if share then expect(share(), 0.5, 1e-6) end
    gw.step(19)
    expect({ handle.valid, log }, { true, {} })
    gw.step(5)
    expect({ handle.valid, log }, { false, { "complete 30", "callback 30", "true 30" } })
    if share then expect(share(), 1) end
  end)

  gw.test(name .. ": an easing may be a function", function()
    local _, start, share = make()
    start { duration = 0.7, easing = function(t) return t * t end }
    gw.step(11)
    if share then expect(share(), (11 / 42) ^ 2, 1e-6) end
    gw.expect_error("did you mean 'out_bounce'", function() start { duration = 1, easing = "out_bounse" } end)
  end)

  gw.test(name .. ": cancelling keeps the value, and is told in the tick", function()
    local _, start, share = make()
    local handle = start { duration = 1, easing = "linear" }
    local log = watch(handle)
    gw.step(15)
    handle:cancel()
    expect({ handle.valid, log }, { false, {} })
    handle:cancel()
    gw.step(60)
    table.sort(log)
    expect(log, { "cancelled 16", "false 16" })
    if share then expect(share(), 0.25, 1e-6) end
  end)

  gw.test(name .. ": removing its subject cancels it", function()
    local subject, start = make()
    local log = watch(start { duration = 1, easing = "linear" })
    gw.step()
    subject:remove()
    gw.step(70)
    table.sort(log)
    expect({ #log, log[1]:match("%a+"), log[2]:match("%a+") }, { 2, "cancelled", "false" })
  end)

  if name ~= "tween" then
    gw.test(name .. ": a second one replaces the first, whose handle cannot stop it", function()
      local _, start = make()
      local first = start { duration = 1 }
      local log, second = watch(first), start { duration = 1 }
      first:cancel()
      gw.step()
      expect({ first.valid, second.valid, log }, { false, true, { "cancelled 1", "false 1" } })
    end)
  end
end

gw.test("a pan or zoom with no easing settles, and one with no duration is complete at once", function()
  local pan, zoom = watch(gw.view.camera:pan_to(100, 0, { rate = 20 })), watch(gw.view:zoom_to(2, { duration = 0.25 }))
  gw.step(60)
  expect({ pan[1], zoom[1] }, { "complete 16", "complete 15" })
  local is_called = false
  gw.view:zoom_to(3):on_complete(function() is_called = true end)
  expect(is_called, true)
  gw.expect_error("not a 'rate'", function() gw.view:zoom_to(1, { rate = 3, easing = "linear" }) end)
  gw.expect_error("not a 'rate'", function() gw.view.camera:pan_to(0, 0, { rate = 3, easing = "linear" }) end)
end)

gw.test("what else takes over a value cancels its change", function()
  local sprite, hum, second = layer:spawn(), voice(), { duration = 1 }
  local handles = {
    sprite:fade_out(second), sprite:scale_by(2, second), hum:fade_to(0, second),
    gw.view:zoom_to(2, second), gw.view.camera:pan_to(9, 9, second),
  }
  sprite.opacity, gw.view.zoom, gw.view.camera.x = 0.5, 1, 3
  sprite:pulse_by(2, { grow = 1 })
  expect(hum:fade_out(second), hum)
  for _, handle in ipairs(handles) do expect(handle.valid, false) end
end)

gw.test("a sprite fades as a drawing does", function()
  local sprite, completions = layer:spawn { visible = false }, 0
  sprite:on("fade_complete", function() completions = completions + 1 end)
  sprite:fade_in()
  expect({ sprite.visible, sprite.opacity, sprite.fading }, { true, 0, true })
  gw.paused = true
  gw.step(30)
  gw.paused = false
  gw.step(9)
  expect(sprite.opacity, 0.5, 1e-9)
  gw.step(9)
  expect({ sprite.opacity, sprite.fading, completions }, { 1, false, 1 })
end)

gw.test("the named curves have Penner's values, and start and end exactly", function()
  -- At a quarter of the time: in, out, and in_out.
  for family, values in pairs {
    sine = { 0.07612, 0.38268, 0.14645 }, expo = { 0.00552, 0.82322, 0.01563 }, circ = { 0.03175, 0.66144, 0.06699 },
    back = { -0.06414, 0.81741, -0.09968 }, elastic = { -0.00552, 0.91161, 0.01197 },
    bounce = { 0.02734, 0.47266, 0.11719 },
  } do
    for index, side in ipairs { "in_", "out_", "in_out_" } do
      local point = { x = 0 }
      gw.tween(point, { x = 1 }, { duration = 1, easing = side .. family })
      gw.step(15)
      expect({ side .. family, point.x }, { side .. family, values[index] }, 1e-5)
      gw.step(45)
      expect(point.x, 1)
    end
  end
end)

gw.test("a curve that overshoots leaves every value in its range", function()
  local sprite, hum, pace = layer:spawn(), voice(), { duration = 0.5, easing = function(t) return 50 * t end }
  local box = gw.view:add_rect()
  sprite:fade_out(pace)
  sprite:resize_to(2, 2, pace)
  box:fade_out(pace)
  hum:fade_to(0, pace)
  gw.view:zoom_to(0.5, pace)
  gw.step(10)
  expect({ sprite.opacity, sprite:size(), box.opacity, hum.volume, gw.view.zoom }, { 0, 1, 0, 0, 0.01 })
end)

gw.test("a tween glides colours, of objects and in tables", function()
  local box, theme = gw.view:add_rect { color = "#000000" }, { sky = "#ff000000" }
  gw.tween(box, { color = { 1, 0.5, 0 }, x = 10 }, { duration = 1 })
  gw.tween(theme, { sky = "#0000ff" }, { duration = 1 })
  gw.step(30)
  expect({ box.color, box.x, theme.sky }, { "#804000", 5, "#80008080" })
  gw.step(30)
  expect({ box.color, theme.sky }, { "#ff8000", "#0000ff" })
  gw.expect_error("as its target, expected a colour", function() gw.tween(box, { color = 3 }, { duration = 1 }) end)
  gw.expect_error("as its target, expected a number", function() gw.tween(box, { x = "#ffffff" }, { duration = 1 }) end)
end)

gw.test("a colour that a table holds as channels stays as channels", function()
  local theme = { sky = { 0, 0, 0 }, sea = { r = 1, g = 1, b = 1 } }
  gw.tween(theme, { sky = "#ff0000", sea = "#ffff00" }, { duration = 1 })
  gw.step(30)
  expect({ theme.sky[1], theme.sea.b }, { 0.5, 0.5 }, 0.01)
  gw.step(30)
  expect(theme, { sky = { 1, 0, 0, 1 }, sea = { r = 1, g = 1, b = 0, a = 1 } })
end)

gw.test("a tween that overshoots stops where the property would refuse", function()
  local box = gw.view:add_rect { stroke_width = 10 }
  gw.tween(box, { stroke_width = 0 }, { duration = 1, easing = "out_back" })
  gw.step(40)
  expect(box.stroke_width, 0)
end)

gw.test("removing a text cancels its typewriter", function()
  local text = gw.view:add_text { text = "a long line" }
  local log = watch(text:typewrite())
  text:remove()
  gw.step(3)
  table.sort(log)
  expect({ #log, log[1]:match("%a+"), log[2]:match("%a+") }, { 2, "cancelled", "false" })
end)

gw.test("a move that has completed calls on_complete at once", function()
  local box, told = gw.view:add_rect(), nil
  local move = box:move_to(9, 9, { duration = 0.1 })
  gw.step(9)
  move:on_complete(function(mover) told = mover end)
  expect(told, box)
end)

gw.test("an easing cannot step the game", function()
  local sprite = layer:spawn()
  local function meddle(t) sprite:remove() gw.step() return t end
  gw.expect_error("from an easing", function() sprite:fade_out { duration = 1, easing = meddle } end)
  gw.step()
end)

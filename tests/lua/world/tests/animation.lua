local fails = require("fails")

local layer = gw.scene:add_layer{ size = { 2, 2 }, tile = { 8, 8 } }
local frames = {}
for index = 1, 4 do frames[index] = gw.solid("#ff0000", index, index) end

local function define(name, count, options)
  options.name, options.frames, options.frame_time = name, { table.unpack(frames, 1, count) }, options.frame_time or 0.1
  return gw.new_animation(options)
end

--- Plays a cycle for some ticks, and gives its events as "what@tick".
local function events_of(piece, animation, ticks)
  local log = {}
  for _, what in ipairs{ "started", "cycled", "stopped" } do
    piece:on("animation_" .. what, function(event) log[#log + 1] = (event.index or what) .. "@" .. gw.tick end)
  end
  piece:play(animation)
  gw.step(ticks)
  return table.concat(log, " ")
end

for kind, piece in pairs{ sprite = layer:spawn{}, tile = layer:tile(1, 1) } do
  local function test(name, body) gw.test(name .. " (" .. kind .. ")", body) end

  test("A1: a repeating cycle", function()
    gw.expect(events_of(piece, define("a", 4, { mode = "repeating" }), 24), "started@1 1@6 2@12 3@18 0@24")
  end)

  test("A2: ping-pong does not double its ends", function()
    local cycle = define("a", 4, { mode = "ping_pong" })
    gw.expect(events_of(piece, "A", 42), "started@1 1@6 2@12 3@18 2@24 1@30 0@36 1@42")
    gw.expect({ cycle.duration, piece.frame }, { 0.6, frames[2] }, 1e-9)
  end)

  test("A3: frames have times of their own", function()
    define("a", 3, { mode = "repeating", frame_time = 0.125, frame_times = { 0.05, [3] = 0.2 } })
    gw.expect(events_of(piece, "a", 45), "started@1 1@3 2@11 0@23 1@26 2@33 0@45")
  end)

  test("A4: several frames pass in a tick", function()
    define("a", 4, { mode = "repeating", frame_time = 0.005 })
    gw.expect(events_of(piece, "a", 3), "started@1 1@1 2@1 3@1 0@2 1@2 2@2 3@3 0@3 1@3 2@3")
  end)

  test("A4: the same frames show when nobody listens", function()
    piece:play(define("a", 4, { mode = "repeating", frame_time = 0.005 }))
    for tick = 1, 60 do
      gw.step()
      gw.expect(piece.animation_frame, tick * 10 // 3 % 4)
    end
  end)

  test("A5: a simple cycle can hide at its end", function()
    local shown
    function gw.update() shown = piece.visible end
    gw.expect(events_of(piece, define("a", 3, { hide_on_end = true }), 18), "started@1 1@6 2@12 stopped@18")
    gw.expect({ shown, piece.visible, piece.animating, piece.frame }, { true, false, false, frames[3] })
  end)

  test("A6: the next cycle inherits the leftover time", function()
    define("a", 3, { frame_time = 0.07, next = "b" })
    define("b", 2, { mode = "repeating" })
    gw.expect(events_of(piece, "a", 19), "started@1 1@5 2@9 stopped@13 started@13 1@19")
    gw.expect(piece.animation, "b")
  end)

  test("play leaves a playing cycle alone, and resumes a stopped one", function()
    define("a", 4, { mode = "repeating" })
    function gw.update() piece:play("a") end
    gw.step(6)
    gw.expect(piece.animation_frame, 0)
    gw.step()
    gw.update, piece.animation_paused = nil, true
    gw.step(9)
    gw.expect({ piece.animation_frame, piece.animating }, { 1, true })
    piece.animation_paused = false
    piece:stop_animation()
    gw.step(9)
    piece:play()
    gw.step(6)
    gw.expect(piece.frame, frames[3])
    piece:play("a", { restart = true })
    gw.expect(piece.frame, frames[1])
  end)

  test("a frame with no time stops the cycle", function()
    gw.expect(events_of(piece, define("a", 2, { mode = "repeating", frame_time = 0 }), 3), "started@1 stopped@1")
  end)

  test("a cycle may be replaced by a shorter one while it plays", function()
    piece.animation = define("a", 4, { mode = "ping_pong" })
    gw.step(18)
    define("a", 1, { mode = "ping_pong" })
    gw.step(18)
    gw.expect({ piece.frame, piece.animating }, { frames[1], true })
  end)
end

gw.test("filled tiles animate, each with its own state", function()
  layer:fill(nil, { animation = define("a", 4, { mode = "repeating" }) })
  layer:tile(1, 0):stop_animation()
  layer:set(0, 1, frames[4])
  gw.step(6)
  gw.expect({ layer:tile(0, 0).frame, layer:tile(1, 0).frame }, { frames[2], frames[1] })
  gw.expect({ layer:tile(0, 1).frame, layer:tile(1, 1).frame }, { frames[4], frames[2] })
end)

gw.test("bad cycles are refused", function()
  local sprite, walk = layer:spawn{}, define("walk", 2, { next = "rest" })
  fails("at least one frame", function() define("a", 0, {}) end)
  fails("keys from 1 to 2", function() define("a", 2, { frame_times = { [3] = 1 } }) end)
  fails("did you mean 'walk'", function() sprite:play("wlak") end)
  fails("after 'walk': unknown animation 'rest'", function() sprite:play("walk") end)
  fails("after 'walk': unknown animation 'rest'", function() sprite:play(walk) end)
  gw.expect(sprite.animating, false)
end)

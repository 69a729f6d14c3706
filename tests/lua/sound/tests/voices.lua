local stage, fails = require("stage"), gw.expect_error
local expect, completions = gw.expect, stage.completions

-- Half a second, which is 30 ticks.
local function play(options) return gw.sound("beep"):play(options) end

gw.test("plays overlap, and each completes once, in game time", function()
  local first = play()
  gw.step(10)
  local second, fast, slow = play(), play { speed = 2 }, play { speed = 0.5 }
  local ticks = { completions(first), completions(second), completions(fast), completions(slow) }
  gw.step(5)
  expect({ first.time, fast.time, first.playing }, { 0.25, 10 / 60, true })
  gw.step(100)
  expect(ticks, { { 30 }, { 40 }, { 25 }, { 70 } })
  expect({ first.valid, first.playing, first.time, gw.audio.voices() }, { false, false, 0.5, {} })
end)

gw.test("a voice that is played in a tick ends with a timer of its length", function()
  local ticks, rang
  gw.after(0.1, function()
    ticks = completions(play())
    gw.after(0.5, function() rang = gw.tick end)
  end)
  gw.step(60)
  expect(ticks, { rang })
end)

gw.test("sound ignores gw.paused and time_scale", function()
  local ticks = completions(play())
  gw.time_scale = 3
  gw.step(10)
  gw.paused = true
  gw.step(30)
  expect(ticks, { 30 })
end)

gw.test("pause, resume, seek and a change of speed", function()
  local voice = play()
  local ticks = completions(voice)
  gw.step(6)
  voice:pause()
  gw.step(60)
  expect({ voice.time, voice.paused, voice.playing }, { 0.1, true, false })
  voice:seek(-3)
  expect(voice.time, 0)
  voice.time = 0.3
  voice:resume()
  voice.speed = 2
  gw.step(10)
  expect(ticks, { 72 })
  local ended = play { time = 99 }
  expect(ended.time, 0.5)
  gw.step()
  expect(ended.valid, false)
end)

gw.test("a loop wraps, and completes once it is let go", function()
  local voice = play { loop = true }
  local ticks = completions(voice)
  gw.step(3006)
  expect({ voice.time, ticks }, { 0.1, {} })
  voice.loop = false
  gw.step(30)
  expect(ticks, { 3030 })
end)

gw.test("a stopped voice does not complete, stays harmless, and is never taken for another", function()
  local voice = play { volume = 0.5, bus = "fx", name = "old", data = { n = 1 } }
  local ticks = completions(voice)
  gw.step(3)
  voice:stop()
  local other = play()
  gw.step(3)
  voice:stop()
  voice:pause()
  voice:seek(0.4)
  voice:fade_out { duration = 0 }
  voice.volume, voice.bus = 0, "music"
  expect({ voice.valid, voice.time, voice.volume, voice.bus, voice.name }, { false, 0, 0.5, "fx", "old" })
  expect({ voice.sound, voice.data, other.time, other.playing }, { gw.sound("beep"), { n = 1 }, 0.05, true })
  gw.step(60)
  expect(ticks, {})
end)

gw.test("a task waits for a voice", function()
  local seen = {}
  local function wait_for(voice)
    gw.run(function() table.insert(seen, { gw.wait(voice), gw.tick }) end)
    return voice
  end
  local whole, cut = wait_for(play()), wait_for(play())
  gw.run(function() table.insert(seen, { gw.wait(whole, "complete").target, gw.tick }) end)
  gw.after(0.1, function() cut:stop() end)
  gw.step(40)
  wait_for(whole)
  expect(seen, { { false, 6 }, { whole, 30 }, { true, 30 }, { true, 40 } })
end)

gw.test("a handler may play the next sound, and stop one that was about to complete", function()
  local first, second, following = play(), play(), nil
  local ticks = completions(second)
  first:on("complete", function()
    second:stop()
    following = completions(play())
  end)
  gw.step(70)
  expect({ ticks, following }, { {}, { 60 } })
end)

gw.test("values are brought into range, and can be tweened", function()
  local voice = play { volume = 2, pan = -3, speed = 100, loop = true }
  expect({ voice.volume, voice.pan, voice.speed }, { 1, -1, 4 })
  fails("voice.volume: expected a finite number", function() voice.volume = 0 / 0 end)
  gw.tween(voice, { volume = 0, pan = 1, speed = 2 }, { duration = 1 })
  gw.tween(gw.audio.bus("music"), { volume = 0.5 }, { duration = 1 })
  gw.tween(gw.audio, { volume = 0 }, { duration = 1 })
  gw.step(30)
  expect({ voice.volume, voice.pan, voice.speed }, { 0.5, 0, 3 }, 1e-9)
  expect({ gw.audio.bus("music").volume, gw.audio.bus("master").volume }, { 0.75, 0.5 }, 1e-9)
end)

gw.test("fades go on while the game is paused", function()
  gw.paused = true
  local voice = play { volume = 0.8, fade_in = 1, loop = true }
  local ticks = completions(voice)
  expect(voice.volume, 0)
  gw.step(30)
  expect(voice.volume, 0.4, 1e-9)
  voice:fade_to(1, { duration = 0.5 })
  gw.step(30)
  expect(voice.volume, 1)
  voice:fade_out { duration = 0.5 }
  gw.step(15)
  voice.volume = 0.25
  gw.step(60)
  expect({ voice.volume, voice.valid }, { 0.25, true })
  voice:fade_out { duration = 0.5 }
  gw.step(30)
  expect({ voice.volume, voice.valid, ticks }, { 0, false, {} })
end)

gw.test("a voice stops with its owner", function()
  local owner = gw.view:add_rect { size = { 4, 4 } }
  local voice = play { owner = owner, loop = true }
  gw.step(60)
  expect(voice.valid, true)
  owner:remove()
  expect(play({ owner = owner }).valid, false)
  gw.step()
  expect(voice.valid, false)
end)

gw.test("a bus holds, mutes and stops only its own voices, and the master all", function()
  local music = gw.audio.bus("music")
  local tune, effect = play { bus = music }, play { bus = "fx" }
  music.paused, gw.audio.bus("fx").muted = true, true
  gw.step(6)
  expect({ tune.time, tune.playing, tune.paused, effect.time }, { 0, false, false, 0.1 })
  music.paused, gw.audio.paused = false, true
  gw.step(6)
  expect({ tune.time, effect.time, music:voices(), music == gw.audio.bus("music") }, { 0, 0.1, { tune }, true })
  music:stop()
  expect({ tune.valid, effect.valid }, { false, true })
  gw.audio.stop()
  expect(effect.valid, false)
  fails("past the limit of 256 buses", function()
    for number = 1, 256 do gw.audio.bus(tostring(number)) end
  end)
end)

gw.test("past the limit, the voice nearest its end makes room, and music plays on", function()
  local loop, long, oldest = play { loop = true }, gw.sound("sfx/long.ogg"):play(), play()
  gw.step()
  local newest
  for _ = 1, 1000 do newest = play() end
  expect({ #gw.audio.voices(), loop.valid, long.valid, oldest.valid, newest.valid }, { 256, true, true, false, true })
end)

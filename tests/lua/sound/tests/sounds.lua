local expect, fails = gw.expect, gw.expect_error

local function settings(it) return { it.volume, it.pan, it.speed, it.loop } end

gw.test("every format has its exact length", function()
  for _, format in ipairs { "ogg", "mp3", "flac" } do
    expect({ gw.sound("sfx/tone." .. format).duration, gw.sound("sfx/long." .. format).duration }, { 0.5, 6 })
  end
  expect(gw.sound("sfx/beep.wav").duration, 0.5)
  -- With no header to say what the encoder added, that is played too.
  expect(gw.sound("sfx/bare.mp3").duration, 0.55, 0.05)
end)

gw.test("a sound is one value, by key or by any spelling of its path", function()
  local beep = gw.sound("beep")
  expect({ beep == gw.sound("beep"), beep.kind, beep.name, tostring(beep) }, { true, "sound", "beep", "sound 'beep'" })
  assert(gw.sound("sfx/beep.wav") == gw.sound("./sfx\\beep.wav"))
end)

gw.test("a play starts from the sound's settings", function()
  local hum = gw.sound("hum")
  expect(settings(hum:play()), { 0.5, -1, 2, true })
  expect(settings(hum:play { volume = 0.25, loop = false }), { 0.25, -1, 2, false })
  hum.volume, hum.pan, hum.speed, hum.loop = 7, 0.5, 0, false
  expect(settings(gw.sound("hum"):play()), { 1, 0.5, 0.25, false })
  expect(#hum:voices(), 3)
  local beep = gw.sound("beep"):play()
  hum:stop()
  expect(gw.audio.voices(), { beep })
end)

gw.test("what is not a sound is refused", function()
  fails("did you mean 'beep'?", function() gw.sound("bepe") end)
  fails("sfx/beep.wav", function() gw.sound("sfx/bepe.wav") end)
  fails("never fetched", function() gw.sound("radio") end)
  fails("stage.lua: expected a WAV, Ogg Vorbis, MP3, FLAC or MIDI file", function() gw.sound("stage.lua") end)
  fails("expected a SoundFont", function() gw.audio.soundfont = "sfx/beep.wav" end)
  expect(gw.audio.soundfont, nil)
end)

gw.test("a play that is refused plays nothing", function()
  local beep = gw.sound("beep")
  fails("did you mean 'volume'?", function() beep:play{ volum = 1 } end)
  fails("option 'pan': expected a finite number", function() beep:play{ pan = 0 / 0 } end)
  fails("option 'owner': expected an engine object", function() beep:play{ owner = {} } end)
  fails("option 'bus'", function() beep:play{ bus = beep } end)
  fails("option 'fade_in'", function() beep:play{ fade_in = -1 } end)
  expect(gw.audio.voices(), {})
end)

gw.test("a state keeps the sounds that are loaded, with their settings", function()
  local hum, tone = gw.sound("hum"), gw.sound("sfx/tone.flac")
  hum.volume, tone.pan = 0.25, 1
  gw.state.save("slot", { parts = { "audio" } })
  hum.volume, tone.pan = 1, 0
  local beep = gw.sound("beep")
  beep.volume = 0.5
  gw.state.load("slot", { parts = { "audio" } })
  expect({ hum:play().volume, tone:play().pan, beep:play().valid }, { 0.25, 1, true })
  expect({ gw.sound("hum") == hum, gw.sound("beep").volume }, { true, 1 })
end)

gw.test("a sound that only a state defines can be played", function()
  fails("unknown sound 'chime'", function() gw.sound("chime") end)
  gw.state.load("chime")
  expect({ gw.sound("chime"):play().volume, gw.sound("chime").duration }, { 0.75, 0.5 })
end)

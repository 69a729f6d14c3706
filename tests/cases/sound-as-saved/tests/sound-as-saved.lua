-- Each file is half a second of 400 Hz from ffmpeg's `sine` source; `chained.ogg` and `joined.mp3` are two in a row.

for _, file in ipairs {
  { "piped.wav", 0.5 }, { "ms-adpcm.wav", 0.5 }, { "rf64.wav", 0.5 }, { "mp3-inside.wav", 0.65 }, { "flac.ogg", 0.5 },
  { "late.ogg", 0.5 }, { "zeros.mp3", 0.5 }, { "chained.ogg", 1 }, { "joined.mp3", 1.37 },
  { "extensible.wav", 0.53 },
} do
  gw.test(file[1] .. " plays", function()
    local sound = gw.sound(file[1])
    gw.expect(sound.duration, file[2], 0.03)
    local voice = sound:play()
    gw.step(20)
    assert(voice.valid)
  end)
end

gw.test("a codec that is not supported is named, with a command that converts it", function()
  local message = select(2, pcall(gw.sound, "opus.ogg"))
  assert(message:find("opus.ogg: Opus") and message:find("ffmpeg -i", 1, true), message)
end)

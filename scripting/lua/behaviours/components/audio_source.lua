-- entity.audioSource: one voice of `gw.sound`, which ends with the sprite.

local checks = require("behaviours.checks")
local classes = require("behaviours.components.class")

local AudioSource = classes.new("AudioSource")

---@class behaviours.Audio
---@field file string
---@field volume number
---@field speed number
---@field pan number
---@field loop boolean
---@field voice? gw.Voice

---@type table<gw.Sprite, behaviours.Audio>
local by_sprite = setmetatable({}, { __mode = "k" })

---@param sprite gw.Sprite
---@return behaviours.Audio
local function audio_of(sprite)
  by_sprite[sprite] = by_sprite[sprite] or { file = "", volume = 1.0, speed = 1.0, pan = 0.0, loop = false }
  return by_sprite[sprite]
end

---@param key string
---@param setting string Its name on a voice.
---@param low? number
---@param high? number
local function add_setting(key, setting, low, high)
  AudioSource:value(key, low and "number" or "boolean", function(sprite)
    return audio_of(sprite)[setting]
  end, function(sprite, value)
    if value ~= value then checks.fail(string.format("AudioSource.%s: expected a number, got NaN", key)) end
    local audio = audio_of(sprite)
    audio[setting] = low and high and math.max(low, math.min(high, value)) or value
    if audio.voice then audio.voice[setting] = audio[setting] end
  end)
end

add_setting("gain", "volume", 0, 1)
add_setting("pitch", "speed", 0.25, 4)
add_setting("pan", "pan", -1, 1)
add_setting("looping", "loop")

AudioSource:value("soundFileName", "string", function(sprite)
  return audio_of(sprite).file
end, function(sprite, file)
  if file ~= "" then gw.sound(file) end
  audio_of(sprite).file = file
end)

function AudioSource.getters.isPlaying(source)
  local voice = audio_of(source[classes.SPRITE]).voice
  return voice ~= nil and voice.playing
end

---@param sprite gw.Sprite
---@param file string
---@param loop boolean
---@return gw.Voice?
local function play(sprite, file, loop)
  if not sprite.valid or file == "" then return nil end
  local audio = audio_of(sprite)
  local options = { volume = audio.volume, speed = audio.speed, pan = audio.pan, loop = loop, owner = sprite }
  return gw.sound(file):play(options)
end

AudioSource:method("Play", function(source, file)
  source.soundFileName = file or source.soundFileName
  source:Stop()
  local audio = audio_of(source[classes.SPRITE])
  audio.voice = play(source[classes.SPRITE], audio.file, audio.loop)
end)

AudioSource:method("PlayOneShot", function(source, file)
  play(source[classes.SPRITE], checks.expect(file or source.soundFileName, "string", "PlayOneShot"), false)
end)

for name, command in pairs { Stop = "stop", Pause = "pause", Resume = "resume" } do
  AudioSource:method(name, function(source)
    local voice = audio_of(source[classes.SPRITE]).voice
    if voice then voice[command](voice) end
  end)
end

return AudioSource

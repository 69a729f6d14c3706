-- Sounds and music, by the names of the files in sounds/.
local audio = {}

local music ---@type gw.Voice?

---@param name string
---@return gw.Sound
local function sound(name)
  return gw.sound("sounds/" .. name .. ".ogg")
end

---@param name string
function audio.play(name)
  sound(name):play()
end

---Fades from one tune into another, or into silence.
---@param name? string
function audio.play_music(name)
  if music and name and music.sound == sound(name) then return end
  if music then music:fade_out { duration = 0.6 } end
  music = name and sound(name):play { bus = "music", loop = true, volume = 0.7, fade_in = 1 } or nil
end

return audio

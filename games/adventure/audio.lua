-- Sounds are named in sounds/sounds.gsnd, which also has their volumes.
local audio = {}

local music ---@type gw.Voice?

---@param name string
function audio.play(name)
  gw.sound(name):play()
end

---At a slightly different pitch each time, for a sound that is heard often.
---@param name string
function audio.vary(name)
  gw.sound(name):play { speed = 0.9 + 0.2 * math.random() }
end

---Fades to another tune, or to silence. One that is already playing goes on.
---@param name string?
function audio.music(name)
  local tune = name and gw.sound(name)
  if music and music.sound == tune then return end
  if music then music:fade_out { duration = 0.8 } end
  music = tune and tune:play { bus = "music", fade_in = 0.8 } or nil
end

return audio

-- Heals the hero.
local audio = gw.require("audio")
local effects = gw.require("effects")
local progress = gw.require("progress")

function OnTriggerEnter(other)
  if other.name ~= "hero" or progress.hearts == 0 then return end
  progress.hearts = math.min(progress.hearts + 1, progress.max_hearts)
  audio.play("heart")
  effects.burst("sparks", 6, entity.gw:center())
  entity:Destroy()
end

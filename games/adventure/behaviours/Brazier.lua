-- Catches from the hero's lantern, and burns for a while. With all of them alight, they burn for good.
public number burn_time = 9

local areas = gw.require("areas")
local audio = gw.require("audio")
local effects = gw.require("effects")
local progress = gw.require("progress")

local me = entity.gw
local light, embers
fuel = 0 -- in seconds; not local, so that the other braziers can read it

local function all_are_lit()
  for _, brazier in ipairs(Game.FindEntitiesWithTag("brazier")) do
    if brazier:GetScript("Brazier").fuel <= 0 then return false end
  end
  return true
end

function Start()
  entity:AddTag("brazier")
  local x, y = me:center()
  light = areas.lights:add_light { position = { x, y }, radius = 64, color = "#ff7820a0", flicker = true }
  embers = effects.emit("embers", x, y - 6)
end

function Update()
  fuel = progress.done.fires and burn_time or math.max(fuel - GameTime.deltaTime, 0)
  light.intensity, embers.enabled = 0.25 + 0.75 * fuel / burn_time, fuel > 0
  me:play(fuel > 0 and "brazier_lit" or "brazier")
end

function OnCollisionEnter(other)
  if other.name ~= "hero" or progress.done.fires then return end
  fuel = burn_time
  audio.vary("fire")
  effects.burst("sparks", 10, me:center())
  if all_are_lit() then
    progress.done.fires = true
    audio.play("solved")
  end
end

-- Runs from the hero, and flies home when she is caught.
public Entity roost
public number speed = 3.7 -- cells a second
public number wariness = 46 -- pixels

local audio = gw.require("audio")
local effects = gw.require("effects")
local progress = gw.require("progress")

local me = entity.gw
local hero, wander
local calm_in = 0

local function go_home()
  me:stop()
  me:play("hen")
  me:set_position(roost.gw:position())
  wander:Settle(0.5)
  wander.enabled, entity:GetScript("Hen").enabled = true, false
end

local function get_caught()
  progress.done[entity.name] = true
  audio.play("solved")
  effects.burst("feathers", 18, me:center())
  local x, y = hero.gw:center()
  gw.ui.popup { text = "Home you go!", surface = me.layer, position = { x, y - 18 }, velocity = { 0, -14 }, life = 1.4 }
  go_home()
end

function Start()
  hero, wander = Game.FindEntity("hero"), entity:GetScript("Wander")
  if progress.done[entity.name] then go_home() end
end

function Update()
  calm_in = calm_in - GameTime.deltaTime
  local distance = entity.transform:DistanceTo2D(hero)
  if distance < 14 then return get_caught() end
  if distance < wariness then
    if wander.enabled then audio.vary("cluck") end
    local away = hero.transform:DirectionTo2D(entity)
    me:set_velocity(away.x * speed, away.z * speed)
    me.flip_x, calm_in = away.x < 0, 0.3
  end
  wander.enabled = calm_in <= 0
  me:play(wander.enabled and "hen" or "hen_run")
end

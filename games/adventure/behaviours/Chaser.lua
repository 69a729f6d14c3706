-- Hops toward the hero when she is near. It moves only in the frames in which it is off the ground.
public number speed = 56 -- pixels a second
public number sight = 84 -- pixels

local cutscene = gw.require("cutscene")

local me = entity.gw
local hero

function Start()
  hero = Game.FindEntity("hero")
  me.animation_frame = math.random(0, 7) -- out of step with the others
end

function Update()
  local is_hopping = me.animation_frame >= 3 and me.animation_frame <= 6
  local is_hunting = not cutscene.playing and entity.transform:DistanceTo2D(hero) < sight
  entity.rigidbody.velocity = is_hopping and is_hunting and entity.transform:DirectionTo2D(hero) * speed or Vector3()
end

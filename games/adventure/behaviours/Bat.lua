-- Swoops at the hero and away again, weaving as it goes.
public number speed = 52 -- pixels a second
public number sight = 90 -- pixels

local cutscene = gw.require("cutscene")

local hero
local age = math.random() * 10

function Start()
  hero = Game.FindEntity("hero")
end

function Update()
  age = age + GameTime.deltaTime
  local velocity = Vector3(math.cos(age * 4), 0, math.sin(age * 4)) * 30
  if not cutscene.playing and entity.transform:DistanceTo2D(hero) < sight then
    velocity = velocity + entity.transform:DirectionTo2D(hero) * (age % 3 < 2 and speed or -speed)
  end
  entity.rigidbody.velocity = velocity
end

-- Strolls and rests by turns, near where it started.
public number speed = 1.5 -- cells a second
public number range = 3 -- cells

local cutscene = gw.require("cutscene")

local me = entity.gw
local home ---@type Vector2
local wait = math.random()

function OnEnable()
  home = home or Vector2(me:position())
  me:stop()
end

---Makes where it is now its home.
function Settle(self, new_range)
  home, range = Vector2(me:position()), new_range
end

function Update()
  wait = wait - GameTime.deltaTime
  if cutscene.playing then return me:stop() end
  if wait > 0 then return end
  local step = home + mathT.RandomInsideUnitCircle() * range - Vector2(me:position())
  local seconds = step.length / speed
  me:move_by(step.x, step.y, { duration = seconds })
  me.flip_x = step.x < 0
  wait = seconds + 0.3 + math.random()
end

-- Anything that the sword can hurt or break.
public int hits = 1
public string debris = "shards" -- a kind of particle in effects.lua
public number heart_chance = 0.15
public bool flinches = true -- whether a hit knocks it back and stuns it

local audio = gw.require("audio")
local effects = gw.require("effects")

local me = entity.gw

local function perish()
  audio.vary("smash")
  effects.burst(debris, 16, me:center())
  if math.random() < heart_chance then me.layer:spawn { prefab = "heart", position = { me:position() } } end
  if flinches then effects.dissolve(me) end
  entity:Destroy()
end

---@param attacker Entity
function Hit(self, attacker)
  hits = hits - 1
  effects.jolt(0.25)
  if hits == 0 then return perish() end
  audio.vary("hit")
  effects.burst(debris, 6, me:center())
  me:flash { duration = 0.25 }
  if flinches then
    entity.enabled = false -- which stops its other scripts
    entity.rigidbody.velocity = attacker.transform:DirectionTo2D(entity) * 170
    me.damping = 8
  end
  gw.after(0.25, function() me.damping, entity.enabled = 0, true end, { owner = me })
end

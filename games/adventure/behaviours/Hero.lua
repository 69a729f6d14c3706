-- Walks, talks to whatever is in front, or else swings the sword at it.
public number speed = 5.2 -- cells a second
public number grip = 18 -- how quickly she starts and stops
public number swing_time = 0.26
public number safe_time = 1.2 -- after being hurt

local areas = gw.require("areas")
local audio = gw.require("audio")
local cutscene = gw.require("cutscene")
local effects = gw.require("effects")
local progress = gw.require("progress")
local screens = gw.require("screens")

local ways = {
  right = { x = 1, y = 0, angle = 0 },
  down = { x = 0, y = 1, angle = 90 },
  left = { x = -1, y = 0, angle = 180 },
  up = { x = 0, y = -1, angle = 270 },
}

local me = entity.gw
local facing = me.animation:match("_(%a+)")
local busy_for, safe_for = 0, 0
local wants_swing = false -- a press during one swing starts the next
local prompt ---@type gw.Sprite

---The first script of this name on each sprite in a square in front of her.
---@param name string
---@param reach number The pixels to the square's centre.
---@param size number
---@return gw.ScriptReference[]
local function ahead(name, reach, size)
  local way, feet, found = ways[facing], entity.transform.position, {}
  local x, y = feet.x + way.x * reach, feet.z - 6 + way.y * reach
  for _, other in ipairs(me.layer:query(x - size / 2, y - size / 2, size, size)) do
    local script = other.kind == "sprite" and other:script(name)
    if script and script.isValid and script.enabled then found[#found + 1] = script end
  end
  return found
end

local function swing()
  local way = ways[facing]
  busy_for, wants_swing = swing_time, false
  me:play("swing_" .. facing)
  me:set_velocity(way.x * 4, way.y * 4)
  audio.vary("swing")
  local slash = me.layer:spawn { animation = "slash", rotation = way.angle, z = 2, lifetime = 0.2 }
  slash:set_nudge(0, 19)
  slash:follow(me)
  for _, health in ipairs(ahead("Health", 14, 28)) do
    health:Hit(entity)
  end
end

---@param dx number
---@param dy number
local function turn(dx, dy)
  local way = ways[facing]
  if dx * way.x + dy * way.y > 0.6 * math.max(math.abs(dx), math.abs(dy)) then return end -- a diagonal keeps it
  if math.abs(dx) > math.abs(dy) then
    facing = dx < 0 and "left" or "right"
  elseif dy ~= 0 then
    facing = dy < 0 and "up" or "down"
  end
end

---Which way to step so as to get past a corner that she has only just caught, if any.
---@return Vector2
local function sidestep()
  local way, x, y, width, height = ways[facing], me:collision_rect()
  for _, aside in ipairs { 0, 3, -3, 6, -6 } do
    local left, top = x + way.x + way.y * aside, y + way.y + way.x * aside
    if #me.layer:query(left, top, width, height, { groups = "world_static" }) == 0 then
      return Vector2(way.y, way.x) * mathT.Sign(aside)
    end
  end
  return Vector2()
end

---@param wish Vector2 The direction held, from 0 to 1 long.
local function walk(wish)
  turn(wish.x, wish.y)
  if busy_for <= 0 and me.animation ~= "cheer" then me:play((wish.length > 0 and "walk_" or "stand_") .. facing) end
  if math.max(math.abs(wish.x), math.abs(wish.y)) > 0.9 then wish = wish + sidestep() end
  local velocity = mathT.Vector2Lerp(Vector2(me:velocity()), wish * speed, grip * GameTime.deltaTime)
  me:set_velocity(velocity.x, velocity.y)
end

function Start()
  prompt = me.layer:spawn { animation = "prompt", z = 20002, visible = false }
  local walls = gw.scene:layer("walls") -- and not her own layer, where water blocks too
  local lantern = { radius = 72, color = "#ff983070", flicker = true, shadows = walls, shadow_softness = 3 }
  local daylight = { radius = 250, color = "#00000000" } -- no glow; it leaves only the view's corners in shade
  areas.lights:add_light(areas.is_dark and lantern or daylight):follow(me)
  if progress.done.star then
    local star = me.layer:spawn { name = "carried_star", animation = "star", position = { me:position() }, z = 2 }
    star.collision = "none"
    star:follow(me, { duration = 0.3, offset = { 0.7, -0.8 } })
    areas.lights:add_light { follow = star, radius = 30, color = "#fff0a0a0" }
  end
  me:on("animation_cycled", function(event)
    local feet = entity.transform.position
    if event.animation:find("walk") and event.index % 2 == 0 then effects.burst("dust", 2, feet.x, feet.z - 3) end
  end)
end

function Update()
  local dt = GameTime.deltaTime
  busy_for, safe_for = busy_for - dt, safe_for - dt
  me.opacity = safe_for > 0 and safe_for % 0.16 < 0.08 and 0.4 or 1

  local is_free = busy_for <= 0 and not cutscene.playing
  local held = Vector2(gw.input.axis("left", "right"), gw.input.axis("up", "down"))
  walk(is_free and mathT.Vector2ClampLength(held, 1) or Vector2())

  local talker = is_free and ahead("Talker", 10, 16)[1]
  prompt.visible = talker and true or false
  if talker then
    local x, y, width = talker.entity.gw:collision_rect()
    prompt:set_center(x + width / 2, y - 21)
    if gw.input.pressed("act") then talker:Talk() end
  elseif gw.input.pressed("act") then
    wants_swing = progress.done.sword and not cutscene.playing
  end
  if wants_swing and is_free then swing() end
end

---@param attacker Entity
function Hurt(self, attacker)
  if safe_for > 0 or cutscene.playing then return end
  local away = attacker.transform:DirectionTo2D(entity)
  me:set_velocity(away.x * 22, away.z * 22)
  busy_for, safe_for = 0.2, safe_time
  progress.hearts = progress.hearts - 1
  me:flash { color = "#ff5060" }
  audio.play("hurt")
  effects.jolt(0.8)
  if progress.hearts == 0 then
    effects.burst("sparks", 30, me:center())
    me.visible = false
    cutscene.play(screens.defeat)
  end
end

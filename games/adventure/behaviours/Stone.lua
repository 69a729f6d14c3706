-- Moves by one cell when the hero leans on it. With every plate covered, the puzzle is solved.
public Entity plate -- where it lies once that is done
public number lean_time = 0.2

local audio = gw.require("audio")
local effects = gw.require("effects")
local progress = gw.require("progress")

local me = entity.gw
local start_x, start_y = me:position()
local leaned = 0

---@param stone Entity
---@return boolean
local function is_on_a_plate(stone)
  for _, other in ipairs(Game.FindEntitiesWithTag("stone")) do
    if stone.transform:DistanceTo2D(other:GetScript("Stone").plate) < 1 then return true end
  end
  return false
end

local function check_plates()
  if not is_on_a_plate(entity) then return end
  effects.burst("sparks", 12, me:center())
  audio.play("heart")
  for _, stone in ipairs(Game.FindEntitiesWithTag("stone")) do
    if not is_on_a_plate(stone) then return end
  end
  progress.done.stones = true
  audio.play("solved")
end

---@param dx integer
---@param dy integer
local function push(dx, dy)
  local x, y = me:collision_rect()
  local obstacles = me.layer:query(x + dx * 16 + 1, y + dy * 16 + 1, 14, 14, { groups = { "world_static", "actors" } })
  leaned = 0
  if #obstacles > 0 then return end
  audio.vary("scrape")
  effects.burst("dust", 8, x + 8, y + 14)
  me:move_by(dx, dy, { duration = 0.25 }):on_complete(check_plates)
end

function GoBack(self)
  if progress.done.stones then return end
  effects.burst("sparks", 8, me:center())
  me:stop()
  me:set_position(start_x, start_y)
end

function Start()
  entity:AddTag("stone")
  me.immovable = true
  if progress.done.stones then me:set_position(plate.gw:position()) end
  me:on("collision_stay", function(event)
    if event.other.name ~= "hero" then return end
    local wish = Vector2(gw.input.axis("left", "right"), gw.input.axis("up", "down")).normalized
    local is_head_on = wish.x * event.normal_x + wish.y * event.normal_y > 0.85 -- and not sliding past
    leaned = is_head_on and me.motion ~= "script" and not progress.done.stones and leaned + GameTime.deltaTime or 0
    if leaned >= lean_time then push(event.normal_x, event.normal_y) end
  end)
end

-- How enemies and rafts get about.
local motion = {}

local GROUND = { groups = { "world_static" } }
local STEP = 6 -- the most pixels that the ground may rise or fall between a walker's middle and its nose

---Walks the way that it faces, over gentle slopes, and turns at walls, ledges and steep ones.
---Its `speed` property is in cells a second.
---@param sprite gw.Sprite
function motion.patrol(sprite)
  local layer, seconds = sprite.layer, 0.05
  local _, cell = layer:tile_size()
  gw.every(seconds, function()
    local x, y, width, height = sprite:collision_rect()
    local middle, feet, nose = x + width / 2, y + height, sprite.flip_x and x - 2 or x + width + 2
    local wall = layer:raycast(middle, feet - STEP, nose, feet - STEP, GROUND)
    if wall or not layer:raycast(nose, feet - STEP, nose, feet + STEP, GROUND) then
      sprite.flip_x = not sprite.flip_x
    end
    local floor = layer:raycast(middle, feet - STEP, middle, feet + STEP, GROUND)
    sprite.vx = sprite.properties.speed * (sprite.flip_x and -1 or 1)
    sprite.vy = floor and (floor.y - feet) / cell / seconds or 0
  end, { owner = sprite })
end

---The line in the "Routes" layer that a sprite's `route` property points at.
---Each room of a world numbers its own objects, so of those with that number it is the nearest.
---@param sprite gw.Sprite
---@return { x: number, y: number }[]
local function route_of(sprite)
  local x, y = sprite:center()
  local points, least = nil, math.huge
  for _, line in ipairs(assert(gw.scene:layer("Routes")):objects()) do
    local distance = math.abs(line.x - x) + math.abs(line.y - y)
    if line.id == sprite.properties.route and distance < least then points, least = line.points, distance end
  end
  return points or error(("object %d needs a route property that points at a line"):format(sprite.object_id))
end

---@param sprite gw.Sprite
---@param from { x: number, y: number }
---@param to { x: number, y: number }
local function glide(sprite, from, to)
  local width, height = sprite.layer:tile_size()
  local dx, dy = (to.x - from.x) / width, (to.y - from.y) / height
  gw.wait(sprite:move_by(dx, dy, { duration = sprite.properties.seconds, easing = "smooth_step" }))
end

---Goes along its route and back, and rests at each end. Its `seconds` property is the time for each leg.
---@param sprite gw.Sprite
function motion.follow_route(sprite)
  gw.run(function()
    while true do
      local points = route_of(sprite)
      for index = 2, #points do glide(sprite, points[index - 1], points[index]) end
      gw.wait(0.5)
      for index = #points, 2, -1 do glide(sprite, points[index], points[index - 1]) end
      gw.wait(0.5)
    end
  end, { owner = sprite })
end

return motion

-- How enemies and rafts get about.
local motion = {}

---Whether there is solid ground at a world pixel.
---@param layer gw.Layer
---@param x number
---@param y number
---@return boolean
local function is_solid(layer, x, y)
  local tile = layer:tile(layer:cell_at(x, y))
  return tile ~= nil and tile.collision == "blocking"
end

---Walks the way that it faces, and turns at walls and ledges. Its `speed` property is in cells a second.
---@param sprite gw.Sprite
function motion.patrol(sprite)
  gw.every(0.05, function()
    local x, y, width, height = sprite:collision_rect()
    local nose = sprite.flip_x and x - 2 or x + width + 2
    if is_solid(sprite.layer, nose, y) or not is_solid(sprite.layer, nose, y + height + 1) then
      sprite.flip_x = not sprite.flip_x
    end
    sprite.vx = sprite.properties.speed * (sprite.flip_x and -1 or 1)
  end, { owner = sprite })
end

---The line in the "Routes" layer that a sprite's `route` property points at.
---@param sprite gw.Sprite
---@return { x: number, y: number }[]
local function route_of(sprite)
  for _, line in ipairs(assert(gw.scene:layer("Routes")):objects()) do
    if line.id == sprite.properties.route then return assert(line.points) end
  end
  error(("object %d needs a route property that points at a line"):format(sprite.object_id))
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

-- gondwana-run collisions --headless --frames N -- WORKLOAD
local CELL = 16

local floor, wall = gw.solid("#304030", CELL, CELL), gw.solid("#908070", CELL, CELL)
local ball = gw.solid("#f0d060", 8, 8)
local solid = { collision = "blocking" }

---A full map whose first `side` columns and rows are walled in, with a pillar in every 8 x 8 cells.
---@param side integer
---@param map_side integer
---@return gw.Layer
local function arena(side, map_side)
  local layer = gw.scene:add_layer { size = { map_side, map_side }, tile = { CELL, CELL } }
  layer:fill(floor)
  for _, edge in ipairs { 0, side - 1 } do
    layer:fill(wall, edge, 0, 1, side, solid)
    layer:fill(wall, 0, edge, side, 1, solid)
  end
  for row = 4, side - 2, 8 do
    for column = 4, side - 2, 8 do layer:set(column, row, wall, solid) end
  end
  return layer
end

---A sprite that goes 2 to 8 cells a second, and loses no speed when it bounces.
---@param layer gw.Layer
---@param column number
---@param row number
---@return gw.Sprite
local function launch(layer, column, row)
  local angle, speed = math.random() * 2 * math.pi, 2 + math.random() * 6
  local velocity = { math.cos(angle) * speed, math.sin(angle) * speed }
  local position = { column, row }
  return layer:spawn { frame = ball, position = position, velocity = velocity, collision = "blocking", bounce = 1 }
end

---An arena with sprites scattered over it, so that their order in memory has nothing to do with their places.
---@param count integer
---@param side integer
---@param map_side? integer
---@return gw.Layer
local function crowd(count, side, map_side)
  local layer = arena(side, map_side or side)
  for _ = 1, count do launch(layer, 1 + math.random() * (side - 3), 1 + math.random() * (side - 3)) end
  return layer
end

local workloads = {}

function workloads.bounce() crowd(10000, 512) end

function workloads.circles()
  for _, sprite in ipairs(gw.sprites.all(crowd(10000, 512))) do sprite.shape = "circle" end
end

function workloads.bounce_many() crowd(100000, 1619) end

function workloads.bounce_wide() crowd(10000, 512, 4096) end

function workloads.ghosts()
  for _, sprite in ipairs(gw.sprites.all(crowd(10000, 512))) do sprite.collision = "none" end
end

function workloads.heap()
  local layer = arena(512, 512)
  for _ = 1, 5000 do launch(layer, 256, 256) end
end

function workloads.giant()
  local options = { center = { 4096, 4096 }, size = { 4000, 4000 }, collision = "trigger", collides_with = "actors" }
  crowd(10000, 512):spawn(options):on("trigger_enter", function() end)
end

function workloads.queries()
  local layer = crowd(10000, 512)
  local sprites = gw.sprites.all(layer)
  return function()
    for index = 1, 1000 do
      local x, y = sprites[index]:center()
      layer:query(x - 32, y - 32, 64, 64)
      layer:raycast(x, y, x + 300, y + 200)
      sprites[index]:move_pixels(0.01, 0)
    end
  end
end

function workloads.churn()
  local layer = arena(512, 512)
  layer:on("collision_enter", function() end)
  return function()
    for _ = 1, 1000 do launch(layer, 1 + math.random() * 509, 1 + math.random() * 509).lifetime = 0.15 end
  end
end

---Every monster is aimed in every tick. Doing that twice changes nothing but the time, which shows what it takes.
---@param times integer
---@param has_moving_goal boolean
---@return fun()
local function horde(times, has_moving_goal)
  local layer = crowd(2000, 128)
  local monsters, field = gw.sprites.all(layer), layer:distances(1, 65)
  for _, monster in ipairs(monsters) do monster.bounce = 0 end
  return function()
    for _ = 1, times do
      -- What they hunt enters a new cell every quarter of a second.
      if has_moving_goal and gw.tick % 15 == 1 then field = layer:distances(2 + gw.tick // 15, 65) end
      for _, monster in ipairs(monsters) do field:steer(monster, 4) end
    end
  end
end

function workloads.monsters() return horde(1, false) end

function workloads.monsters_aimed_twice() return horde(2, false) end

function workloads.hunters() return horde(1, true) end

function workloads.hunters_aimed_twice() return horde(2, true) end

local each_tick

function gw.load()
  each_tick = assert(workloads[gw.args[1] or "bounce"], "unknown workload")()
end

function gw.update()
  if each_tick then each_tick() end
end

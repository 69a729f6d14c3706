-- gondwana-run scenes --headless --frames N -- rotated|isometric|animated|moving|flashing
local random = math.random
local discs = gw.new_sheet { image = "discs.png", tile = { 32, 32 } }
local tiles = gw.new_sheet { image = "tiles.png", tile = { 16, 16 }, regions = { tall = { overhang = { top = 24 } } } }

---@param layer gw.Layer
---@param frame_at fun(): gw.Frame?
local function cover(layer, frame_at)
  local columns, rows = layer:size()
  for row = 0, rows - 1 do
    for column = 0, columns - 1 do layer:set(column, row, frame_at()) end
  end
end

---Spawns 2,000 sprites of 32 px that each circle a place in view.
---@return gw.Sprite[] sprites
---@return function move
local function circling_sprites()
  local layer, sprites, columns, rows = gw.scene:add_layer { size = { 40, 23 }, tile = { 32, 32 } }, {}, {}, {}
  for i = 1, 2000 do
    sprites[i] = layer:spawn { frame = discs:frame(i % 4, 0) }
    columns[i], rows[i] = 1 + random() * 37, 1 + random() * 19
  end
  return sprites, function()
    local turn = gw.time * 3
    for i, sprite in ipairs(sprites) do
      sprite:set_position(columns[i] + math.cos(turn + i), rows[i] + math.sin(turn + i))
    end
  end
end

---Each builds its scene and may return the update.
---@type table<string, fun(): function?>
local workloads = {}

-- 2,000 sprites of 16 to 48 px, each turning at its own speed.
function workloads.rotated()
  local layer, sprites = gw.scene:add_layer { size = { 40, 23 } }, {}
  for i = 1, 2000 do
    local side = random(16, 48)
    sprites[i] = layer:spawn { frame = discs:frame(i % 4, 0), size = { side, side } }
    sprites[i]:set_position(random() * 39, random() * 22)
  end
  return function()
    for i, sprite in ipairs(sprites) do sprite.rotation = i + gw.tick * (1 + i % 7) / 2 end
  end
end

-- A panning isometric map at zoom 1.5, where a fifth of the cells hold a tall tile.
function workloads.isometric()
  local shape = { size = { 256, 256 }, tile = { 32, 16 }, system = "isometric_rhombic" }
  local ground = {}
  for i = 1, 4 do ground[i] = gw.solid({ 0.2, 0.3 + i / 10, 0.2 }, 32, 16, { shape = "diamond" }) end
  cover(gw.scene:add_layer(shape), function() return ground[random(#ground)] end)
  cover(gw.scene:add_layer(shape), function() return random(5) == 1 and tiles:frame(random(0, 7), 2, "tall") or nil end)
  gw.view.zoom = 1.5
  return function()
    local step = math.abs((gw.tick + 300) % 600 - 300)
    gw.view.camera:set_position(step * 3 - 900, 1500 + step * 2)
  end
end

-- A still map where 2,000 of the tiles in view are animated, out of step with each other.
function workloads.animated()
  local layer, frames = gw.scene:add_layer { size = { 80, 45 }, tile = { 16, 16 } }, {}
  for i = 1, 8 do frames[i] = tiles:frame(i - 1, 0) end
  cover(layer, function() return frames[random(#frames)] end)
  for i = 1, 5 do gw.new_animation { name = "cycle" .. i, frames = frames, frame_time = i / 30, mode = "repeating" } end
  for i = 0, 1999 do
    local cell = i * 1103 % 3600
    layer:set(cell % 80, cell // 80, nil, { animation = "cycle" .. random(5) })
  end
end

-- What `flashing` is compared with.
function workloads.moving()
  local _, move = circling_sprites()
  return move
end

-- Each sprite flashes again as its last flash ends, with a length of 12 to 30 ticks and a phase of its own.
function workloads.flashing()
  local sprites, move = circling_sprites()
  local ticks, due, options = {}, {}, {}
  for i = 1, #sprites do
    ticks[i] = random(12, 30)
    due[i], options[i] = random(ticks[i]), { duration = ticks[i] / 60 }
  end
  return function()
    move()
    local tick = gw.tick
    for i, sprite in ipairs(sprites) do
      if tick >= due[i] then
        sprite:flash(options[i])
        due[i] = tick + ticks[i]
      end
    end
  end
end

gw.update = assert(workloads[gw.args[1]], "expected rotated, isometric, animated, moving or flashing")()

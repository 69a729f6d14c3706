-- Collect every gem, as fast as you can. Edit this file while the game runs: each save shows at once.

local speed = 7 -- cells a second

-- # is a wall, * a gem and @ the hero.
local map = {
  "####################",
  "#......#.....*.....#",
  "#.*....#...........#",
  "#......#...####..*.#",
  "#..@..*....#*......#",
  "#..........#.......#",
  "#...####...#...##..#",
  "#.*....#...........#",
  "#......#.*.......*.#",
  "####################",
}

local floors = { gw.solid("#232a45", 32, 32), gw.solid("#262e4b", 32, 32) }
local wall = gw.solid("#4d5d94", 32, 32)
local gem = gw.solid("#ffd166", 14, 18, { shape = "diamond" })
local ball = gw.solid("#5ee6c0", 22, 22, { shape = "ellipse" })

local status = gw.view:add_text { position = { 12, 10 }, font_size = 16, color = "#e8ecff" }

local hero ---@type gw.Sprite
local gems_left, seconds = 0, 0.0
local best = gw.storage.read("best") ---@type number?

---@param event gw.TriggerEvent
local function collect(event)
  event.other:remove()
  gems_left = gems_left - 1
  if gems_left == 0 and seconds < (best or math.huge) then
    best = seconds
    gw.storage.write("best", best)
  end
end

local function start()
  local scene = gw.open_scene(gw.new_scene { name = "level" })
  local layer = scene:add_layer { size = { #map[1], #map }, tile = { 32, 32 }, origin = { 0, -40 } }
  gw.view.camera:set_bounds() -- the camera stays put, with the status line above the map
  gw.view.camera:set_position(0, 0)
  gems_left, seconds = 0, 0.0

  for row = 0, #map - 1 do
    for column = 0, #map[1] - 1 do
      local letter = map[row + 1]:sub(column + 1, column + 1)
      if letter == "#" then
        layer:set(column, row, wall, { collision = "blocking" })
      else
        layer:set(column, row, floors[(column + row) % 2 + 1])
      end
      if letter == "*" then
        layer:spawn { name = "gem", frame = gem, position = { column, row }, align_y = "middle", collision = "trigger" }
        gems_left = gems_left + 1
      elseif letter == "@" then
        hero = layer:spawn { name = "hero", frame = ball, position = { column, row }, align_y = "middle" }
      end
    end
  end
  hero.collision = "blocking"
  hero:on("trigger_enter", collect)
end

function gw.load()
  start()
end

function gw.update(dt)
  if gw.input.pressed("restart") then start() end

  local dx, dy = gw.input.axis("left", "right"), gw.input.axis("up", "down")
  local length = math.max(1, math.sqrt(dx * dx + dy * dy)) -- no faster on a diagonal
  hero:set_velocity(dx / length * speed, dy / length * speed)

  if gems_left > 0 then
    seconds = seconds + dt
    status.text = ("Gems left: %d     Time: %.1f     Move with the arrows or WASD"):format(gems_left, seconds)
  else
    status.text = ("Done in %.1f seconds!     Best: %.1f     Space plays again"):format(seconds, best)
  end
end

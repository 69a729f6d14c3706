local stage = require("stage")

local maze = { "..#.....", "#.#.###.", "..#.#...", ".##.#.##", "....#..." }
local layouts = {
  isometric_rhombic = {}, isometric_axial = {}, hex_flat = {}, hex_pointed = {}, oblique_left = {}, oblique_right = {},
  staggered = { stagger = { side = 16 } },
}

local function walled(rows, system, options)
  options = options or {}
  options.system, options.size, options.tile = system, { #rows[1], #rows }, { 64, 32 }
  local layer, wall = stage.layer(options), gw.solid("#ffffff", 64, 32)
  for row, line in ipairs(rows) do
    for column in line:gmatch("()#") do
      layer:set(column - 1, row - 1, wall, { collision = "blocking" })
    end
  end
  return layer
end

local function walker_on(layer, column, row)
  return layer:spawn { frame = gw.solid("#ff0000", 40, 48), position = { column, row }, collision = "blocking" }
end

for system, options in pairs(layouts) do
  gw.test("a tall sprite walks a maze and rests between its walls: " .. system, function()
    local layer = walled(maze, system, options)
    local walker = walker_on(layer, 0, 0)
    for _, speed in ipairs { 7, 400 } do
      for _, goal in ipairs { { 5, 3 }, { 0, 2 } } do
        local path = layer:find_path(walker.x, walker.y, goal[1], goal[2], { diagonal = speed == 7 })
        walker:follow_path(path, { speed = speed })
        gw.step(300)
        gw.expect({ walker:position() }, goal)
      end
    end
  end)
end

gw.test("staggered diamonds are walked across their edges", function()
  local layer = walled({ "...", "#.#", "#.#", "#.#", "..." }, "staggered")
  local walker = walker_on(layer, 0, 0)
  local path = layer:find_path(1, 0, 1, 3)
  walker:set_position(1, 0)
  walker:follow_path(path, { speed = 5 })
  gw.step(120)
  gw.expect({ walker:position() }, { 1, 3 })
end)

gw.test("a path crosses a seam between walls", function()
  local layer = walled({ "#####", "..#..", "#####", "#####" }, "hex_pointed", { wrap_x = true })
  local walker = walker_on(layer, 3, 1)
  walker.wrap_x = true
  walker:follow_path(layer:find_path(3, 1, 1, 1), { speed = 5 })
  gw.step(120)
  gw.expect({ walker:position() }, { 1, 1 })
end)

gw.test("walls still stop a step that find_path would not take", function()
  for _, has_door in ipairs { false, true } do
    local layer = walled({ ".....#...." }, "hex_pointed")
    local walker, door = walker_on(layer, 0, 0), layer:tile(5, 0)
    door.collision = "none"
    walker:follow_path(has_door and layer:find_path(0, 0, 9, 0) or { { 0, 0 }, { 9, 0 } }, { speed = 5 })
    gw.step(10)
    door.collision = "blocking"
    gw.step(200)
    gw.expect({ walker.x, walker.on_wall_right }, { 4 + 12 / 64, true }, 1e-6)
  end
end)

gw.test("after a path, walls stop any other motion", function()
  local layer = walled({ ".....#...." }, "hex_pointed")
  local walker = walker_on(layer, 0, 0)
  walker:follow_path(layer:find_path(0, 0, 4, 0), { speed = 10 })
  gw.step(60)
  walker.vx = 5
  gw.step(60)
  gw.expect(walker.x, 4 + 12 / 64, 1e-6)
end)

gw.test("on a path, triggers meet the sprite and other sprites stop it", function()
  local layer = walled({ "........" }, "hex_pointed")
  layer:set(2, 0, gw.solid("#00ff00", 64, 32), { collision = "trigger" })
  local walker, entered = walker_on(layer, 0, 0), 0
  walker_on(layer, 5, 0).immovable = true
  walker:on("trigger_enter", function() entered = entered + 1 end)
  walker:follow_path(layer:find_path(0, 0, 7, 0), { speed = 5 })
  gw.step(200)
  gw.expect({ entered, walker.x }, { 1, 5 - 40 / 64 }, 1e-6)
end)

for _, system in ipairs { "hex_flat", "hex_pointed" } do
  gw.test("a step takes as long to each neighbour on " .. system, function()
    local layer = gw.scene:add_layer { size = { 8, 8 }, tile = { 32, 32 }, system = system }
    for _, start in ipairs { { 3, 3 }, { 4, 4 } } do
      for _, neighbor in ipairs(layer:tile(start[1], start[2]):neighbors()) do
        local sprite = layer:spawn { position = start }
        local move = sprite:follow_path({ start, { neighbor.column, neighbor.row }, start }, { speed = 4 })
        gw.step(29)
        assert(move.valid)
        gw.step(2)
        assert(not move.valid)
      end
    end
  end)
end

local stage, fails = require("stage"), gw.expect_error

-- A layer for sprites, and one of walls that is solid to it.
local function pair(wall_options, actor_options)
  local walls, actors = stage.layer(wall_options), stage.layer(actor_options)
  actors.solid_layers = { walls }
  return actors, walls
end

gw.test("a solid layer's tiles stop bodies, one way round, and its sprites do not", function()
  local actors, walls = pair()
  stage.fill(walls, 8, 0, 1, 4)
  stage.sprite(walls, 5, 1)
  stage.tile(actors, 5, 6)
  local box = stage.sprite(actors, 1, 1, { velocity = { 1e7, 0 } })
  local ball = stage.sprite(actors, 1, 3, { velocity = { 12, 0 }, shape = "circle" })
  local ghost = stage.sprite(walls, 1, 6, { velocity = { 12, 0 } })
  gw.step(60)
  gw.expect({ box.x, ball.x, ghost.x, box.on_wall_right, ball.on_wall_right }, { 7, 7, 13, true, true }, 1e-6)
end)

gw.test("the list reads back as a copy, without repeats or the layer itself, and is not passed on", function()
  local actors, walls = pair()
  table.remove(actors.solid_layers)
  gw.expect({ actors.solid_layers, walls.solid_layers }, { { walls }, {} })
  actors.solid_layers = { walls, actors, walls }
  gw.expect(actors.solid_layers, { walls })
  local third = stage.layer { solid_layers = { actors } }
  walls.solid_layers = { actors }
  local tile = stage.tile(walls, 2, 2)
  gw.expect({ third:query(0, 0, 640, 640), actors:query(0, 0, 640, 640) }, { {}, { tile } })
end)

gw.test("edits to the walls and to the list count at once", function()
  local actors, walls = pair()
  local hero = stage.sprite(actors, 2, 4, { acceleration = { 0, 200 } })
  local function lands_at(row)
    gw.step(20)
    gw.expect({ hero.y, hero.on_ground }, { row, true }, 1e-6)
  end
  for row = 6, 14, 2 do stage.tile(walls, 2, row) end
  lands_at(5)
  walls:set(2, 6, nil)
  lands_at(7)
  walls:tile(2, 8).collision = "none"
  lands_at(9)
  walls:tile(2, 10).shape = { { 0, 16 }, { 32, 16 }, { 32, 32 }, { 0, 32 } }
  lands_at(9.5)
  walls:set_origin(0, -16)
  lands_at(10)
  stage.tile(actors, 2, 17)
  actors.solid_layers = {}
  lands_at(16)
end)

gw.test("cells may be of any size, and layers at any origin", function()
  for _, case in ipairs {
    { 8, { 0, 0 }, 80 }, { 48, { 0, 0 }, 480 }, { 20, { -7, 3 }, 207 }, { 100, { 700, 0 }, 300 },
  } do
    local actors, walls = pair({ tile = { case[1], case[1] }, origin = case[2] }, { origin = { 32, 0 } })
    stage.fill(walls, 10, 0, 1, 20)
    local slow = stage.sprite(actors, 1, 1, { velocity = { 20, 0 }, shape = "capsule" })
    local fast = stage.sprite(actors, 1, 3, { velocity = { 1e6, 0 } })
    gw.step(50)
    gw.expect({ slow.x * 32, fast.x * 32, actors:raycast(0, 5, 2000, 5).x }, { case[3], case[3], case[3] }, 1e-6)
  end
end)

gw.test("a floor that is shared between layers has no seams", function()
  for _, shape in ipairs { "rect", "circle" } do
    local actors, small = pair { tile = { 8, 8 }, size = { 80, 80 } }
    local large = stage.layer { tile = { 64, 64 } }
    actors.solid_layers = { small, large }
    stage.fill(actors, 0, 10, 3, 1)
    stage.fill(small, 12, 40, 12, 1)
    stage.fill(large, 3, 5, 4, 1)
    local hero = stage.sprite(actors, 0, 9, { shape = shape, acceleration = { 0, 30 }, velocity = { 9, 0 } })
    for tick = 1, 60 do
      gw.step()
      gw.expect({ hero.x, hero.y, hero.on_ground, hero.on_wall_right }, { tick * 0.15, 9, true, false }, 1e-6)
    end
  end
end)

gw.test("slopes, one-way ledges and ladders work from another layer", function()
  local actors, walls = pair { tile = { 16, 16 }, size = { 40, 40 } }
  stage.fill(walls, 0, 20, 40, 1)
  stage.tile(walls, 6, 19, { shape = { { 0, 16 }, { 16, 0 }, { 16, 16 } } })
  stage.fill(walls, 7, 19, 10, 1, { one_way = true })
  walls:fill(nil, 10, 10, 2, 9, { ladder = true })
  local hero = stage.sprite(actors, 1, 9)
  local legs = gw.platformer(hero, { speed = 4, acceleration = 1e6, braking = 1e6, air_acceleration = 1e6 })
  legs:run(1)
  gw.step(60)
  stage.expect_at(hero, 5, 8.5)
  legs:run(0)
  legs:climb(-1)
  gw.step(12)
  stage.expect_at(hero, 5, 7.5)
end)

gw.test("events name the tile on its own layer, and both layers hear", function()
  local actors, walls = pair()
  local zone, wall = stage.tile(walls, 3, 2, { collision = "trigger", name = "zone" }), stage.tile(walls, 6, 2)
  stage.tile(actors, 3, 2, { collision = "trigger", name = "own" })
  local hero = stage.sprite(actors, 1.5, 2, { name = "hero", velocity = { 60, 0 } })
  local logs = { stage.log(hero), stage.log(zone), stage.log(wall), stage.log(walls, { "collision_enter" }) }
  gw.step(5)
  walls:set(6, 2, nil)
  gw.step()
  table.sort(logs[1])
  gw.expect(logs, {
    {
      "1 trigger_enter own", "1 trigger_enter zone", "3 trigger_exit own", "3 trigger_exit zone",
      "4 collision_enter 6,2", "6 collision_exit 6,2",
    },
    { "1 trigger_enter hero", "3 trigger_exit hero" },
    { "4 collision_enter hero", "6 collision_exit hero" },
    { "4 collision_enter hero" },
  })
end)

gw.test("a tile or a layer of walls hears though nothing on the sprite's layer listens", function()
  for _, is_tile in ipairs { true, false } do
    local actors, walls = pair()
    local tile = stage.tile(walls, 3, 2)
    local log = stage.log(is_tile and tile or walls)
    stage.sprite(actors, 1.5, 2, { velocity = { 60, 0 } })
    gw.step()
    gw.expect(log, { gw.tick .. " collision_enter sprite" })
  end
end)

gw.test("groups and the wall layer's own tile profile decide what is met", function()
  gw.scene:define_group("bars")
  gw.scene:define_profile { name = "bars", group = "bars", collides_with = { "actors" } }
  local actors, walls = pair { tile_profile = "bars" }
  stage.fill(walls, 5, 0, 1, 20)
  local hero = stage.sprite(actors, 1, 1, { velocity = { 60, 0 } })
  local shot = stage.sprite(actors, 1, 3, { velocity = { 60, 0 }, profile = "projectile" })
  gw.step(8)
  gw.expect({ hero.x, shot.x }, { 4, 9 }, 1e-6)
  gw.expect(#actors:query(160, 0, 32, 32, { groups = "bars" }), 1)
end)

gw.test("rays and queries find the nearest and all, on every layer", function()
  local actors, walls = pair { tile = { 16, 16 } }
  local near, own = stage.tile(walls, 8, 4), stage.tile(actors, 6, 2)
  local far = stage.tile(walls, 18, 4, { shape = "circle" })
  stage.sprite(walls, 4, 4)
  gw.expect(actors:raycast(0, 72, 640, 72), { other = near, x = 128, y = 72, normal_x = -1, normal_y = 0 })
  gw.expect(actors:raycast(0, 72, 640, 72, { ignore = near }).other, own)
  gw.expect(actors:raycast(640, 72, 0, 72), { other = far, x = 304, y = 72, normal_x = 1, normal_y = 0 }, 1e-9)
  gw.expect(actors:query(0, 64, 640, 16), { own, near, far })
  gw.expect(actors:query_circle(168, 72, 25, { ignore = own }), { near })
  gw.expect(walls:raycast(150, 72, 280, 72), nil)
end)

gw.test("paths, distances and sight go round another layer's walls, as they change", function()
  local actors, walls = pair({ tile = { 16, 16 }, size = { 10, 6 } }, { size = { 5, 3 } })
  stage.fill(walls, 5, 0, 1, 3)
  gw.expect(#actors:find_path(0, 0, 4, 0), 9)
  local field = actors:distances(4, 0)
  gw.expect({ field:at(0, 0), field:at(2, 1), field:toward(1, 2) }, { 8, nil, 2, 2 })
  gw.expect(#actors:reachable(1, 0, 1), 3)
  for _, cell in ipairs(actors:visible_from(0, 0, 9)) do
    assert(cell[1] < 3 or cell[2] > 0, "it sees through the wall")
  end
  stage.tile(walls, 4, 5)
  gw.expect({ actors:find_path(0, 0, 4, 0), actors:distances(4, 0):at(0, 0) }, {})
  walls:set(5, 2, nil)
  gw.expect(#actors:find_path(0, 0, 4, 0), 7)
  walls:set_origin(0, 32)
  gw.expect(#actors:find_path(0, 0, 4, 0), 5)
end)

gw.test("one large wall tile blocks every cell under it", function()
  local actors, walls = pair({ tile = { 64, 64 } }, { size = { 6, 3 } })
  stage.tile(walls, 1, 0)
  gw.expect({ #actors:reachable(0, 0, 99), #actors:find_path(1, 0, 4, 0) }, { 14, 8 })
end)

gw.test("a layer that is removed stops being solid, and its pairs exit", function()
  local actors, walls = pair()
  stage.tile(walls, 2, 5)
  local hero, exits = stage.sprite(actors, 2, 4, { acceleration = { 0, 30 } }), 0
  hero:on("collision_exit", function() exits = exits + 1 end)
  gw.step(2)
  walls:remove()
  gw.expect({ actors.solid_layers, actors:query(64, 170, 8, 8), actors:raycast(80, 161, 80, 300) }, { {}, {} })
  gw.expect(#actors:find_path(2, 4, 2, 6), 3)
  gw.step(2)
  stage.tile(stage.layer(), 2, 6)
  gw.step(40)
  gw.expect({ exits, hero.y > 8 }, { 1, true })
end)

gw.test("taking a layer off the list ends its pairs", function()
  local actors, walls = pair()
  local log = stage.log(stage.tile(walls, 2, 2, { collision = "trigger" }))
  stage.sprite(actors, 2, 2)
  gw.step()
  actors.solid_layers = {}
  gw.step(2)
  gw.expect(log, { "1 trigger_enter sprite", "2 trigger_exit sprite" })
end)

gw.test("walls that wrap repeat for a layer that does not, and hidden ones still block", function()
  local actors, walls = pair { size = { 4, 4 }, wrap_x = true, visible = false }
  local tile = stage.tile(walls, 0, 2)
  local hero = stage.sprite(actors, 9.5, 2, { velocity = { 1e4, 0 } })
  gw.step()
  gw.expect({ hero.x, actors:query(520, 70, 4, 4) }, { 11, { tile } })
end)

gw.test("isometric walls stop a body on an orthogonal layer", function()
  local actors, walls = pair { system = "isometric_rhombic", tile = { 64, 32 } }
  walls:set(8, 2, nil, { collision = "blocking", shape = "cell" })
  local x, y = walls:cell_center(8, 2)
  local hero = stage.sprite(actors, 0, 0, { center = { x - 100, y }, velocity = { 60, 0 } })
  gw.step(5)
  gw.expect({ hero:center() }, { x - 48, y })
end)

gw.test("a bad list is refused, and the old one kept", function()
  local actors, walls = pair()
  local gone, many = stage.layer(), {}
  gone:remove()
  gw.step()
  for index = 1, 33 do many[index] = stage.layer() end
  fails("same scene", function() actors.solid_layers = { gw.new_scene():add_layer {} } end)
  fails("32", function() actors.solid_layers = many end)
  for _, bad in ipairs { 3, "walls", { 3 }, { gone }, { actors:spawn {} } } do
    fails("solid_layers", function() actors.solid_layers = bad end)
  end
  gw.expect(actors.solid_layers, { walls })
end)

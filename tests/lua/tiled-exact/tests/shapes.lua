local expect = gw.expect

-- Where a ray down the column `x` first meets a solid, or false.
local function top(layer, x)
  local hit = layer:raycast(x, -8, x, 100)
  return hit and hit.y or false
end

local function tops(layer, ...)
  local list = {}
  for index, x in ipairs { ... } do list[index] = top(layer, x) end
  return list
end

local function hero_at(layer, x, y)
  local hero = layer:spawn { frame = gw.solid("#ff8000", 8, 8), center = { x, y } }
  return hero, gw.platformer(hero, { speed = 2 })
end

gw.test("a tile collides as its polygon, ellipse or several shapes", function()
  local layer = gw.open_scene("tiles.tmx"):layer("shapes")
  expect(layer:tile(0, 0).shape, "drawn")
  expect(tops(layer, 4, 12), { 14, 10 }, 1e-9)
  expect(tops(layer, 24, 28), { 4, 8 - 4 * math.sqrt(0.75) }, 0.02)
  expect(tops(layer, 34, 40, 46), { 2, false, 6 })
  expect(tops(layer, 52, 56, 62), { 6, 12, 3 }, 1e-9) -- A notch.
  expect(tops(layer, 65, 70, 75), { false, 2, 3 }, 0.01) -- A square that is turned by 45 degrees.
  expect({ #layer:query(37, 0, 6, 16), #layer:query(32, 0, 16, 16), #layer:query(0, 0, 4, 12) }, { 0, 1, 0 })
end)

gw.test("a tile's shape follows all eight flips", function()
  local layer = gw.open_scene("tiles.tmx"):layer("flips")
  -- Only one of these points is in the wedge: beside its right angle, on its long side.
  local points = { { 11, 15 }, { 5, 15 }, { 11, 1 }, { 5, 1 }, { 15, 11 }, { 1, 11 }, { 15, 5 }, { 1, 5 } }
  local tips = { { 4, 15 }, { 12, 15 }, { 4, 1 }, { 12, 1 }, { 15, 4 }, { 1, 4 }, { 15, 12 }, { 1, 12 } }
  for index, tip in ipairs(tips) do
    local function holds(x, y) return #layer:query_circle(16 * (index - 1) + x, y, 0.1) == 1 end
    local x, y = table.unpack(points[index])
    expect({ index, holds(x, y), holds(tip[1], tip[2]), holds(16 - x, 16 - y), holds(8, 8) }, {
      index, true, true, false, false,
    })
    -- It is thick at one end only.
    local inward = index <= 4 and { 0, y > 8 and -3 or 3 } or { x > 8 and -3 or 3, 0 }
    expect({ holds(x + inward[1], y + inward[2]), holds(tip[1] + inward[1], tip[2] + inward[2]) }, { true, false })
  end
end)

gw.test("a layer's `collision` overrules the kind and keeps the shape", function()
  local scene = gw.open_scene("tiles.tmx")
  local ledges = scene:layer("ledges")
  expect({ top(scene:layer("ghosts"), 8), top(ledges, 8), ledges:raycast(8, 30, 8, 0) }, { false, 12 }, 1e-9)
end)

gw.test("a tile object has its tile's shape, flipped and scaled with it", function()
  expect(tops(gw.open_scene("tiles.tmx"):layer("sprites"), 4, 20, 40), { 14, 10, 28 }, 1e-9)
end)

gw.test("a frame that a script sets brings its shape", function()
  local layer = gw.open_scene("tiles.tmx"):layer("shapes")
  layer:set(7, 0, layer:tile(0, 0).frame, { transform = "flip_horizontal" })
  expect(top(layer, 116), 10, 1e-9)
end)

gw.test("a solid isometric tile with no shape has its cell's outline", function()
  expect(tops(gw.open_scene("diamonds.tmx"):layer("ground"), 8, 20), { 4, 2 }, 1e-9)
end)

gw.test("shape objects collide by their layer's property", function()
  local land = gw.open_scene("objects.tmx"):layer("land")
  expect(tops(land, 8, 36, 52, 68, 76, 92, 104, 112), { 16, 12, 28, 12, 16, 4, false, false }, 0.02)
  local box = land:raycast(8, 0, 8, 100).other
  expect({ box.name, box.class, box.immovable, box.frame }, { "box", "crate", true })
  expect({ #land:objects(), gw.pixel(8, 24) }, { 7, 0, 0, 0 })
end)

gw.test("or by their own, as triggers, ledges and ladders", function()
  local marks = gw.open_scene("objects.tmx"):layer("marks")
  expect(tops(marks, 8, 24, 40, 68), { false, false, 8, false })
  expect({ #marks:query(0, 0, 18, 2), marks:query(23, 7, 2, 2)[1].collision }, { 0, "trigger" })
  expect({ marks:raycast(40, 30, 40, 0), marks:query(66, 30, 1, 1)[1].ladder }, { nil, true })
  local hero, legs = hero_at(marks, 68, 50)
  legs:climb(-1)
  gw.step(12)
  expect({ legs.climbing, hero:center() }, { true, 68, 34 }, 1e-9)
end)

gw.test("another layer's bodies land on shapes once they are among its solid layers", function()
  local scene = gw.open_scene("objects.tmx")
  local actors = scene:add_layer { tile = { 16, 16 }, solid_layers = { scene:layer("land") } }
  local on_box, on_wire = hero_at(actors, 8, 0), hero_at(actors, 78, 0)
  gw.step(40)
  expect({ { on_box:center() }, { on_wire:center() } }, { { 8, 12 }, { 78, 12 } })
end)

gw.test("a platformer walks over a hill of tiles and never leaves the ground", function()
  local scene = gw.open_scene("hill.tmx")
  scene:layer("actors").solid_layers = { scene:layer("ground") }
  local hero, legs = hero_at(scene:layer("actors"), 30, 60)
  legs:run(1)
  local highest = 60
  for _ = 1, 150 do
    gw.step()
    assert(hero.on_ground)
    highest = math.min(highest, (select(2, hero:center())))
  end
  -- Its first stride is half a one.
  expect({ highest, hero:body_rect() }, { 44, 26 + 149.5 * 32 / 60, 56, 8, 8 }, 1e-6)
end)

gw.test("tiles with `ladder` are climbed", function()
  local ground = gw.open_scene("hill.tmx"):layer("ground")
  expect({ ground:tile(0, 2).ladder, ground:tile(0, 2).collision }, { true, "trigger" })
  local hero, legs = hero_at(ground, 8, 60)
  legs:climb(-1)
  gw.step(12)
  expect({ legs.climbing, hero:center() }, { true, 8, 44 }, 1e-9)
end)

local stage = require("stage")

local RISING, NOTCHED = { { 0, 16 }, { 16, 0 }, { 16, 16 } }, { { 0, 0 }, { 8, 4.5 }, { 16, 0 }, { 8, 16 } }

local function save_and_load()
  gw.state.save("slot")
  gw.state.load("states/empty")
  gw.state.load("slot")
end

local function new_layer(options)
  options.size, options.tile = { 8, 8 }, options.tile or { 16, 16 }
  return gw.scene:add_layer(options)
end

gw.test("shapes and ladders come back, on sprites and on tiles with or without a frame", function()
  local layer, shapes = new_layer {}, { "rect", "circle", "ellipse", "capsule", "cell", RISING, NOTCHED }
  for index, shape in ipairs(shapes) do
    local options = { shape = shape, collision = "blocking", ladder = index % 2 == 0 }
    layer:set(index, 0, gw.solid("#ff0000", 16, 16), options)
    layer:set(index, 1, nil, options)
    layer:spawn(options)
  end
  layer:set(0, 2, nil, { ladder = true })
  save_and_load()
  layer = gw.scene:layers()[1]
  for index, shape in ipairs(shapes) do
    for _, piece in ipairs { layer:tile(index, 0), layer:tile(index, 1), gw.sprites.all()[index] } do
      gw.expect({ piece.shape, piece.collision, piece.ladder }, { shape, "blocking", index % 2 == 0 })
    end
  end
  gw.expect({ layer:tile(0, 2).ladder, layer:tile(0, 2).collision }, { true, "trigger" })
  gw.expect(layer:raycast(100, 200, 100, 20).y, 32)
  gw.expect(layer:raycast(100, -50, 100, 20).y, 12, 1e-9)
end)

gw.test("a sprite's pivot, scale, slope and animation speed come back, set or not", function()
  local layer = new_layer {}
  layer:spawn { pivot = { 1.5, -2 }, scale = { -2, 0.5 }, rotate_body = true, max_slope = 0, animation_speed = 2.5 }
  layer:spawn {}
  save_and_load()
  local found = {}
  for index, it in ipairs(gw.sprites.all()) do
    it:set_size(4, 4)
    found[index] = { { it:pivot() }, { it:scale() }, it.rotate_body, it.max_slope, it.animation_speed }
  end
  gw.expect(found, { { { 1.5, -2 }, { -2, 0.5 }, true, 0, 2.5 }, { { 2, 2 }, { 1, 1 }, false, 50, 1 } })
end)

gw.test("a family comes back drawing alike, and still carried, though a child is older than its parent", function()
  local layer = new_layer {}
  local cape = layer:spawn { name = "cape", frame = gw.solid("#ff0000", 20, 10), behind = true }
  local hero = layer:spawn { name = "hero", frame = gw.solid("#00ff00", 16, 16), position = { 2, 1 }, flip_x = true }
  cape.parent = hero
  cape:set_offset(-6.25, 3)
  layer:spawn { name = "pin", frame = gw.solid("#0000ff", 4, 4), parent = cape, offset = { -8, 0 }, scale = 2 }
  local picture = stage.picture()
  save_and_load()
  assert(stage.picture() == picture)
  cape, hero = gw.sprites.find("cape"), gw.sprites.find("hero")
  local pin = gw.sprites.find("pin")
  gw.expect({ cape.parent, pin.parent, cape.behind, cape:offset() }, { hero, cape, true, -6.25, 3 })
  hero.x = 3
  gw.step()
  gw.expect({ pin:center() }, { 70, 27 })
  hero:remove()
  gw.step()
  gw.expect(gw.sprites.count(), 0)
end)

gw.test("solid layers come back in order, named or not, and still block", function()
  local actors, walls, fences = new_layer { z = 5 }, new_layer { tile = { 8, 8 } }, new_layer { name = "fences" }
  walls:set(6, 0, nil, { collision = "blocking" })
  actors.solid_layers = { fences, walls }
  actors:spawn { name = "hero", collision = "blocking" }
  save_and_load()
  local hero = gw.sprites.find("hero")
  local solid = hero.layer.solid_layers
  gw.expect({ #solid, solid[1].name, solid[2]:tile_size() }, { 2, "fences", 8, 8 })
  hero.vx = 600
  gw.step()
  gw.expect(hero.x, 2, 1e-6)
end)

local expect = gw.expect

local function color(x, y) return string.format("%02x%02x%02x", gw.pixel(x, y)) end

gw.test("every encoding gives the same cells", function()
  for _, file in ipairs { "encodings.tmx", "encodings.tmj" } do
    local layers = gw.open_scene(file):layers()
    expect(#layers, 6)
    for _, layer in ipairs(layers) do
      if layer.name ~= "things" then
        local cells = {}
        for index = 0, 11 do
          local tile = layer:tile(index % 4, index // 4)
          cells[index + 1] = tile.frame and (tile.frame.x + 2 * tile.frame.y) .. " " .. tile.transform or "empty"
        end
        expect(cells, {
          "0 identity", "1 identity", "2 identity", "3 identity",
          "empty", "1 flip_horizontal", "1 flip_vertical", "1 flip_diagonal",
          "0 rotate90", "0 rotate270", "3 rotate180", "3 flip_anti_diagonal",
        })
      end
    end
  end
end)

gw.test("a map opens by its bare name, with its background and typed properties", function()
  local scene = gw.open_scene("level")
  expect({ scene.name, scene.background, color(60, 40) }, { "level", "#102030", "102030" })
  expect(scene.properties, { title = "Caves &\ncliffs", fog = "#ff000080" })
  expect(gw.open_scene("encodings.tmj").properties, { boss = { hp = 3, angry = true } })
  expect(color(60, 40), "000000")
end)

gw.test("what is not from Tiled has no properties", function()
  local layer = gw.scene:add_layer { size = { 1, 1 } }
  for _, object in ipairs { gw.scene, layer, layer:tile(0, 0), layer:spawn {} } do
    expect({ object.properties, object.class }, { {} })
  end
  expect(layer:objects(), {})
end)

gw.test("tiles inherit from their tileset, and keep their own while they animate", function()
  local ground = gw.open_scene("level.tmx"):layer("ground")
  expect(ground:tile(0, 0).properties, { biome = "cave" })
  expect({ ground:tile(1, 0).class, ground:tile(1, 0).properties }, { "ledge", { biome = "moss", grip = 0.5 } })
  local water = ground:tile(2, 0)
  gw.step(7)
  expect({ water.frame.y, water.collision, water.properties.collision }, { 0, "trigger", "trigger" })
  ground:set(3, 0, gw.sheet("level.tmx#tiles"):frame(1, 0))
  expect({ ground:tile(3, 0).class, ground:tile(3, 0).collision }, { "ledge", "blocking" })
end)

gw.test("a collision rectangle or property makes a tile solid", function()
  local scene = gw.open_scene("level.tmx")
  local ground, walls = scene:layer("ground"), scene:layer("walls")
  expect({ ground:tile(0, 0).collision, ground:tile(1, 0).collision }, { "none", "blocking" })
  expect({ ground:tile(1, 0):collision_rect() }, { 9, 4, 7, 4 })
  expect({ ground:tile(1, 1):collision_rect() }, { 9, 8, 7, 4 })
  expect({ walls:tile(3, 2).collision, walls:tile(0, 0).collision }, { "blocking", "none" })
end)

gw.test("tile objects are sprites, with what their templates and tiles give", function()
  gw.open_scene("level.tmx")
  local post, crate = gw.sprites.find("post"), gw.sprites.find("crate")
  expect({ post.class, post.object_id, post:rect() }, { "post", 1, 14, 3, 12, 20 })
  expect(post.properties, { weight = 7, wood = false, sound = "art/knock.wav" })
  expect(post:clone().properties, post.properties)
  expect({ crate.flip_x, crate.collision, crate:collision_rect() }, { true, "blocking", 8, 4, 7, 4 })
  gw.open_scene("level.tmx", { sprites = false })
  gw.step()
  expect(gw.sprites.count(), 0)
end)

gw.test("other objects are listed", function()
  local exit, start, slope, more = table.unpack(gw.open_scene("level.tmx"):layer("things"):objects())
  expect(exit, {
    id = 4, name = "exit", class = "door", shape = "rectangle", x = 8, y = 4, width = 6, height = 2, rotation = 90,
    visible = true, properties = { to = 2 },
    points = { { x = 8, y = 4 }, { x = 8, y = 10 }, { x = 6, y = 10 }, { x = 6, y = 4 } },
  })
  expect({ start.shape, start.x, slope.shape, slope.points[3], more }, { "point", 1.5, "polygon", { x = 10, y = 7 } })
  local fence = gw.open_scene("encodings.tmj"):layer("things"):objects()[1]
  expect({ fence.class, fence.shape, fence.points[2] }, { "rail", "polyline", { x = 6, y = 4 } })
end)

gw.test("groups pass their settings down, and an image is a layer", function()
  local sky, hills, hidden = table.unpack(gw.open_scene("groups.tmx"):layers())
  expect({ sky.wrap_x, sky.wrap_y, sky:tile_size() }, { true, false, 12, 20 })
  expect({ hills.opacity, hills.tint, hills.parallax_x, hills.parallax_y }, { 0.5, "#ff8080", 0.25, 2 })
  expect({ hills:grid_to_world(0, 0) }, { 5, 1 })
  expect({ hidden.name, hidden.visible }, { "hills_2", false })
end)

gw.test("an infinite map keeps its negative cells, for drawing, collisions and paths", function()
  local ground = gw.open_scene("infinite.tmx"):layer("ground")
  expect({ { ground:first_cell() }, { ground:size() } }, { { -4, -2 }, { 8, 4 } })
  expect({ ground:bounds() }, { -32, -16, 64, 32 })
  expect({ ground:tile(-4, -2).column, ground:tile(-5, 0), ground:cell_at(-1, -9) }, { -4, nil, -1, -2 })
  gw.view.camera:set_bounds()
  gw.view.camera:set_position(-32, -16)
  expect({ color(4, 4), color(12, 12), color(36, 20), color(60, 28) }, { "ff0000", "00ff00", "ffff00", "ff0000" })
  expect(#ground:find_path(-4, -2, -4, 0), 11)
  expect(ground:raycast(-20, -100, -20, 100).other, ground:tile(-3, -1))
  local box = ground:spawn { position = { -3, -2 }, collision = "blocking", velocity = { 0, 5 } }
  gw.step(30)
  expect({ box:rect() }, { -24, -12, 8, 8 })
  ground:fill(nil, -4, -1, 2, 1)
  expect({ ground:tile(-3, -1).collision, ground:tile(-2, -1).collision }, { "none", "blocking" })
end)

gw.test("staggered cells are picked and walked as they lie", function()
  local layer = gw.scene:add_layer {
    system = "staggered", stagger = { index = "even" }, size = { 5, 9 }, tile = { 32, 16 },
  }
  expect({ layer:stagger() }, { "y", "even", 0 })
  expect({ layer:grid_to_world(1, 2) }, { 48, 16 })
  expect({ { layer:cell_at(64, 24) }, { layer:cell_at(50, 17) } }, { { 1, 2 }, { 1, 1 } })
  expect({ layer:tile(1, 2):neighbor("se"):position() }, { 2, 3 })
  expect({ #layer:find_path(1, 0, 1, 8), #layer:find_path(1, 0, 1, 8, { diagonal = true }) }, { 9, 5 })
  expect(#gw.open_scene("hexagons.tmx"):layer("posts"):tile(1, 1):neighbors(), 6)
end)

gw.test("a state refuses a layout that it cannot hold", function()
  gw.open_scene("infinite.tmx")
  local saved, message = pcall(gw.state.save, "map")
  expect({ saved, message:match("cells that do not count from 0") }, { false, "cells that do not count from 0" })
end)

gw.test("sprite_layer puts tile objects among another layer's bodies, where Tiled shows them", function()
  local scene, find = gw.open_scene("guests.tmx"), gw.sprites.find
  local hero = find("hero")
  expect({ hero.layer.name, { hero:rect() }, hero.visible }, { "ledges", { 8, 0, 8, 8 }, true })
  expect({ find("homebody").layer.name, find("secret").layer.name, find("secret").visible },
    { "actors", "ledges", false })
  hero:set_acceleration(0, 30)
  gw.step(60)
  expect({ hero.y, hero.on_ground, gw.sprites.count(scene:layer("ledges")) }, { 1, true, 3 })
end)

gw.test("a collision property of one_way makes ledges", function()
  local ledges, raft = gw.open_scene("guests.tmx"):layer("ledges"), gw.sprites.find("raft")
  expect({ ledges:tile(0, 2).collision, ledges:tile(0, 2).one_way }, { "blocking", true })
  expect({ ledges:tile(3, 2).collision, ledges:tile(3, 2).one_way }, { "trigger", false })
  expect({ raft.collision, raft.one_way, gw.sprites.find("hero").one_way }, { "blocking", true, false })
end)

-- The view and each room are 64 x 48. row.world has `home` at 0, `hall` to `hall_7` east of it, and two more west.

local expect = gw.expect

local function color(x, y) return string.format("%02x%02x%02x", gw.pixel(x, y)) end

local function loaded(world)
  local names = {}
  for _, room in ipairs(world:rooms()) do names[#names + 1] = room.loaded and room.name or nil end
  return table.concat(names, " ")
end

-- Gives a function that takes the events heard so far.
local function listen(world)
  local heard = {}
  for _, name in ipairs { "loaded", "dropped", "entered", "left" } do
    world:on("room_" .. name, function(event) heard[#heard + 1] = name .. " " .. event.room.name end)
  end
  return function()
    local all = heard
    heard = {}
    return all
  end
end

local function open(path) return gw.open_world(path or "row.world", { follow = { 32, 24 } }) end

-- Follows a point for long enough that all loading and dropping is over.
local function visit(world, x)
  world.follow = { x, 24 }
  gw.view.camera:center_on(x, 24)
  gw.step(12)
end

local function box(layer, x, y) return layer:spawn { frame = gw.solid("#ff8000", 6, 6), center = { x, y } } end

gw.test("listed maps are at their places, in layers that span them", function()
  local world = open()
  local rooms, ground = world:rooms(), world.scene:layer("ground")
  assert(gw.scene == world.scene and world.room == rooms[1])
  expect({ #rooms, rooms[10].name, rooms[10]:rect() }, { 10, "hall_9", -128, 0, 64, 48 })
  expect({ world.scene:bounds() }, { -128, 0, 640, 48 })
  expect({ { ground:first_cell() }, { ground:size() } }, { { -16, 0 }, { 80, 6 } })
  expect({ rooms[1].properties, rooms[8].properties }, { { music = "calm" }, {} })
  expect({ color(0, 0), color(0, 40), color(16, 8) }, { "102030", "ffffff", "00ffff" })
end)

gw.test("a pattern places the maps that it matches", function()
  local world = gw.open_world("grid/grid.world")
  local found, ground = {}, world.scene:layer("ground")
  for _, room in ipairs(world:rooms()) do found[room.name] = { room:rect() } end
  expect(found, { ["at_-1_-1"] = { -8, 8, 16, 8 }, at_0_0 = { 8, 16, 16, 8 }, at_1_0 = { 24, 16, 16, 8 } })
  expect({ ground:tile(-1, 1).frame.x, ground:tile(1, 2).frame.x, ground:tile(3, 2).frame.x }, { 0, 1, 2 })
end)

gw.test("the first room is there at once, and those near it come in one a tick", function()
  local world = open()
  local heard = listen(world)
  expect(loaded(world), "home")
  gw.step()
  expect(heard(), { "loaded home", "entered home", "loaded hall" })
  gw.step()
  expect(heard(), { "loaded hall_8" })
  gw.step(10)
  expect({ heard(), loaded(world) }, { {}, "home hall hall_8" })
end)

gw.test("a room is loaded before it is entered, and dropped well after it is left", function()
  local world = open()
  gw.step(5)
  local heard = listen(world)
  for x = 33, 170 do
    world.follow = { x, 24 }
    gw.view.camera:center_on(x, 24)
    gw.step()
  end
  expect(heard(), {
    "left home", "entered hall", "loaded hall_2", "dropped hall_8", "left hall", "entered hall_2", "loaded hall_3",
    "dropped home",
  })
  expect(world.scene.background, "#302010")
end)

gw.test("pacing over an edge loads and drops nothing", function()
  local world = open()
  visit(world, 60)
  visit(world, 68)
  local heard = listen(world)
  visit(world, 60)
  visit(world, 68)
  expect(heard(), { "left hall", "entered home", "left home", "entered hall" })
end)

gw.test("outside every room, the last one is still the room", function()
  local world = open()
  visit(world, 5000)
  expect(world.room.name, "home")
end)

-- Runs a platformer until it passes `goal`. It must keep its height, its footing and its speed all the way.
local function run_to(world, hero, goal)
  local legs, direction = gw.platformer(hero), goal > hero:center() and 1 or -1
  world.follow = hero
  gw.view.camera:follow(hero)
  legs:run(direction)
  gw.step(20)
  local stride = direction * legs.speed / 60
  repeat
    local x, y = hero:position()
    gw.step()
    expect({ hero.x - x, hero.y - y, hero.on_ground }, { stride, 0, true }, 1e-9)
  until (hero:center() - goal) * direction > 0
end

gw.test("a platformer crosses rooms with no stumble, and into negative cells", function()
  local world = open()
  local hero = box(world.scene:layer("ground"), 32, 37)
  run_to(world, hero, 480)
  expect({ world.room.name, loaded(world) }, { "hall_7", "hall_5 hall_6 hall_7" })
  run_to(world, hero, -100)
  expect({ world.room.name, select(2, hero:center()) }, { "hall_9", 37 })
end)

gw.test("so it does over an LDtk project's solid numbers, on another layer", function()
  local world = gw.open_world("row.ldtk", { solid = { ground = { 1, 2 } } })
  local things, ground = world.scene:layer("things"), world.scene:layer("ground")
  things.solid_layers = { ground }
  local hero = box(things, 32, -19)
  run_to(world, hero, 350)
  expect({ world.room.name, ground:tile(20, -2).value, ground:tile(0, -2).value }, { "F", 3, 0 })
  run_to(world, hero, -100)
  local bat = world.room:objects()[1]
  expect({ bat.name, bat.x, bat.y }, { "bat-H", -112, -40 })
end)

gw.test("a room off the grid is drawn and met at its place", function()
  local world = open("askew.world")
  local ground = world.scene:layer("ground")
  visit(world, 93)
  expect({ world.room:rect() }, { 61, 0, 64, 48 })
  expect({ color(15, 8), color(16, 8), color(32, 40) }, { "102030", "00ffff", "ffffff" })
  expect({ ground:raycast(100, 0, 100, 48).y, #ground:query(100, 41, 1, 1), ground:tile(12, 5).frame }, { 40, 1 })
  run_to(world, box(ground, 32, 37), 230)
  visit(world, 1032)
  expect({ #world.scene:layers(), ground:raycast(100, 0, 100, 48) }, { 2 })
end)

gw.test("cell 0, 0 is at the world's origin, whichever room is first", function()
  expect({ gw.open_world("askew.world#home").scene:layer("ground"):grid_to_world(0, 0) }, { 0, 0 })
end)

gw.test("a room off the grid follows its layer's tint and visibility", function()
  local world = open("askew.world")
  local ground = world.scene:layer("ground")
  visit(world, 93)
  ground.tint = "#ff0000"
  expect(color(32, 40), "ff0000")
  ground.visible = false
  expect(color(32, 40), "102030")
end)

gw.test("rooms that overlap keep the cells that they share while either is loaded", function()
  local world = open("overlap.world")
  local first, shared = world:rooms()[1], world.scene:layer("ground"):tile(7, 5)
  for _ = 1, 2 do
    visit(world, 60)
    visit(world, 180)
    expect({ first.loaded, shared.collision }, { false, "blocking" })
    visit(world, 1032)
    expect(shared.collision, "none")
    visit(world, 140)
    expect({ first.loaded, shared.collision }, { false, "blocking" })
  end
end)

gw.test("a dropped room takes its tiles and objects, and leaves what the game has changed", function()
  local world = open()
  local ground, things = world.scene:layer("ground"), world.scene:layer("things")
  ground:set(1, 5, nil)
  ground:tile(2, 5).tint = "#ff0000"
  ground:set(3, 0, gw.solid("#ff8000", 8, 8))
  visit(world, 480)
  expect({ things:objects(), world:rooms()[1]:objects(), ground:tile(0, 5).frame }, { {}, {} })
  assert(ground:tile(2, 5).frame and ground:tile(3, 0).frame)
  for _ = 1, 2 do
    visit(world, 32)
    expect({ color(0, 40), color(8, 40), color(16, 40), color(24, 0) }, { "ffffff", "102030", "ff0000", "ff8000" })
    expect({ #things:objects(), things:objects()[1].name }, { 1, "sign" })
    visit(world, 480)
  end
end)

gw.test("a map's sprite is made afresh, unless the game has removed it", function()
  local world = open()
  local coin = gw.sprites.find("coin")
  coin.x = 5
  visit(world, 480)
  expect({ coin.valid, gw.sprites.find("coin") }, { false })
  visit(world, 32)
  expect({ gw.sprites.find("coin"):center() }, { 20, 12 })
  gw.sprites.find("coin"):remove()
  for _ = 1, 2 do
    visit(world, 480)
    visit(world, 32)
    expect(gw.sprites.find("coin"), nil)
  end
end)

gw.test("a map's sprite in another room lasts as long as that room, and is never doubled", function()
  local world = open()
  local coin = gw.sprites.find("coin")
  coin:set_center(160, 12)
  visit(world, 200)
  expect({ world:rooms()[1].loaded, coin.valid }, { false, true })
  visit(world, 70)
  coin.name = "taken"
  expect({ world:rooms()[1].loaded, gw.sprites.find("coin") }, { true })
  visit(world, 200)
  visit(world, 480)
  expect(coin.valid, false)
  visit(world, 32)
  assert(gw.sprites.find("coin"))
end)

gw.test("the game's sprites stay, unless a room has been given them", function()
  local world = open()
  local ground = world.scene:layer("ground")
  local own, guest, rover = box(ground, 8, 8), world.room:add(box(ground, 8, 8)), world.room:add(box(ground, 160, 8))
  visit(world, 200)
  expect({ own.valid, guest.valid, rover.valid }, { true, false, true })
  visit(world, 480)
  expect({ own.valid, rover.valid }, { true, false })
  local stranger = gw.new_scene():add_layer { size = { 1, 1 } }:spawn()
  gw.expect_error("another scene", function() world.room:add(stranger) end)
end)

gw.test("a sprite that teleports finds its floor in the same tick", function()
  local world = open()
  local hero = box(world.scene:layer("ground"), 32, 37)
  gw.platformer(hero)
  world.follow = hero
  gw.step(5)
  local heard = listen(world)
  function gw.update()
    gw.update = nil
    hero:set_center(416, 37)
  end
  gw.step()
  expect({ world.room.name, hero.on_ground, hero:center() }, { "hall_6", true, 416, 37 })
  local events = table.concat(heard(), ", ")
  assert(events:find("loaded hall_6.*left home, entered hall_6"), events)
end)

gw.test("a sprite faster than a room a tick is stopped by a room that was not loaded", function()
  local world = open()
  local hero = box(world.scene:layer("ground"), 32, -200)
  visit(world, 5000)
  hero.collision, hero.vy, world.follow = "blocking", 30 * 60, hero
  gw.step(2)
  expect({ hero:center() }, { 32, 37 })
end)

gw.test("a followed sprite is brought from its own scene", function()
  local hero = box(gw.scene:add_layer { name = "ground", tile = { 32, 32 } }, 416, 20)
  local world = gw.open_world("row.world", { follow = hero })
  assert(hero.layer == world.scene:layer("ground") and world.follow == hero)
  expect({ world.room.name, hero:center() }, { "hall_6", 416, 20 })
end)

gw.test("with nothing to follow, the camera decides", function()
  local world = gw.open_world("row.world#hall_5")
  expect({ world.room.name, loaded(world), gw.view.camera:position() }, { "hall_5", "hall_5", 320, 0 })
  gw.view.camera:set_position(-128, 0)
  gw.step()
  expect({ world.room.name, color(0, 40) }, { "hall_9", "ffffff" })
  local hero = box(world.scene:layer("ground"), 224, 24)
  world.follow = hero
  gw.step()
  expect(world.room.name, "hall_3")
  hero:remove()
  gw.step()
  expect({ world.room.name, world.follow }, { "hall_9" })
end)

gw.test("a camera that jumps after its sprite shows a loaded room", function()
  local world = gw.open_world("row.world")
  local hero = box(world.scene:layer("ground"), 32, 24)
  gw.view.camera:follow(hero)
  gw.step()
  hero:set_center(416, 24)
  gw.step()
  expect({ gw.view.camera.x, color(0, 40) }, { 384, "ffffff" })
end)

gw.test("a world ends with its scene, even from one of its own events", function()
  local world = open()
  local room, heard = world.room, listen(world)
  world:on("room_entered", function() gw.open_scene("maps/hall.tmx") end)
  gw.step(5)
  expect({ world.valid, room.valid, gw.scene.name }, { false, false, "hall" })
  expect(heard(), { "loaded home", "entered home" })
  world = open()
  local scene = world.scene
  world:remove()
  gw.step()
  expect(scene.valid, false)
end)

gw.test("a world that is kept waits, and goes on when it is opened again", function()
  local world = open()
  gw.step(5)
  gw.open_scene("maps/hall.tmx", { keep = true })
  visit(world, 480)
  expect(loaded(world), "home hall hall_8")
  gw.open_scene(world.scene)
  visit(world, 480)
  expect(loaded(world), "hall_6 hall_7")
end)

gw.test("a bad world is refused, and the open scene stays", function()
  local scene = gw.scene
  for path, text in pairs {
    ["bad/missing.world"] = "bad/missing.world:1: fileName: bad/maps/lost.tmx",
    ["bad/groups.world"] = "bad/groups.world:1: regexp: expected a pattern with two groups",
    ["bad/place.world"] = "bad/place.world:1: x: expected",
    ["maps/home.tmx"] = "expected a Tiled world (.world) or an LDtk project (.ldtk)",
    ["row.world#hom"] = "did you mean 'home'",
  } do
    gw.expect_error(text, function() gw.open_world(path) end)
  end
  gw.expect_error("did you mean 'ground'", function() gw.open_world("row.ldtk", { solid = { grond = 1 } }) end)
  assert(gw.scene == scene)
end)

local fails = require("fails")

local function fields(object, keys)
  local values = {}
  for key in keys:gmatch("%S+") do values[#values + 1] = object[key] end
  return values
end

local function names(objects)
  local list = {}
  for index, object in ipairs(objects) do list[index] = object.name end
  return list
end

gw.test("the level opens with its sprites and its collision data", function()
  local objects = gw.open_scene("level"):layer("objects")
  gw.expect(names(gw.scene:layers()), { "ground", "objects" })
  gw.expect(names(gw.sprites.all()), { "hero", "coin", "statue" })
  for c, collision in ipairs{ "blocking", "blocking", "none", "trigger" } do
    gw.expect(objects:tile(c - 1, 0).collision, collision)
  end
  gw.expect({ objects:tile(3, 0):collision_rect() }, { 52, 4, 8, 8 })
  gw.expect({ objects:tile(0, 2):rect() }, { 0, 24, 16, 24 })
  gw.step(15)
  gw.expect({ gw.scene:layer("ground"):tile(3, 2).frame.x, gw.sprites.find("hero").animation_frame }, { 1, 1 })
  gw.expect_picture("level")
end)

gw.test("every GSCN field takes effect", function()
  local odd, plain = table.unpack(gw.open_scene("fields/fields.gscn"):layers())
  local settings = "system z parallax visible wrap_x wrap_y show_grid show_collision tile_profile"
  gw.expect(fields(odd, settings), { "hex_flat", -3, 0.5, false, true, true, true, true, "Lake" })
  gw.expect(fields(plain, settings), { "orthogonal", 0, 1, true, false, false, false, false, "world" })
  gw.expect({ { odd:size() }, { odd:tile_size() }, { odd:origin() } }, { { 4, 2 }, { 12, 10 }, { 5, -6 } })
  local gate, playing = odd:tile(1, 1), odd:tile(2, 0)
  gw.expect(
    fields(gate, "name visible transform fog frame animation animating collision profile"),
    { "gate", false, "rotate90", true, gw.sheet("ramp"):frame(1, 1), "Open", false, "trigger", "Ghost" })
  gw.expect({ gate:insets().bottom, #gate.collides_with }, { 3, 5 })
  gw.expect(fields(playing, "animating collision"), { true, "blocking" })
  gw.expect(fields(playing, "groups collides_with"), { { "Water" }, { "actors" } })
  gw.step(3)
  gw.expect(playing.collision, "trigger")
end)

gw.test("every GSPR field takes effect", function()
  gw.open_scene("fields")
  local odd, plain, on, off = table.unpack(gw.sprites.all())
  local settings = "x y visible z rotation align_x align_y fog collision profile"
  gw.expect(fields(odd, settings), { 1.5, 2, false, 7, 330, "right", "top", true, "trigger", "Lake" })
  gw.expect(fields(plain, settings), { 0, 0, true, 1, 0, "center", "bottom", false, "none", "actor" })
  gw.expect(fields(odd, "id animation animating"), { "00000000-0000-0000-0000-0000000000ab", "tick", false })
  gw.expect({ { odd:collision_rect() }, { plain:rect() } }, { { 75, 60, 8, 20 }, { 0, 0, 32, 32 } })
  gw.expect({ on.collision, off.collision, off.animating, off:insets().left }, { "blocking", "none", true, 2 })
end)

gw.test("each load is a fresh instance, with the sprites that were asked for", function()
  local first = gw.open_scene("level", { sprites = { "pickups" } })
  gw.expect(names(gw.sprites.all()), { "coin" })
  first:layer("objects"):fill(nil)
  local second = gw.load_scene("level", { sprites = false })
  gw.expect({ gw.scene, second:layer("objects"):tile(0, 0).name }, { first, "wall" })
  gw.open_scene(second)
  gw.expect({ first.valid, gw.sprites.count() }, { false, 0 })
  gw.expect(names(gw.load_sprites("legacy")), { "statue" })
  gw.expect(gw.sprites.find("statue").layer, second:layer("objects"))
end)

gw.test("a load that fails gives its file and line, and leaves nothing", function()
  local level, created = gw.open_scene("level"), 0
  gw.on("sprite_created", function() created = created + 1 end)
  local lost = "broken/sprites.gspr:3: sprite 'lost' of 'strays': unknown layer 'gruond'; did you mean 'ground'?"
  fails("did you mean 'level'", function() gw.open_scene("levle") end)
  fails("broken/scenes.gscn:4: layer 'ground', tile (1, 0): frame (2, 0)", function() gw.open_scene("bad_frame") end)
  fails(lost, function() gw.open_scene("bad_sprites") end)
  fails("unknown loaded scene 'bad_sprites'", function() gw.load_sprites("strays") end)
  local empty = gw.load_scene("bad_sprites", { sprites = false })
  fails(lost, function() gw.load_sprites("strays") end)
  gw.expect(gw.sprites.all(empty:layer("ground")), {})
  gw.step()
  gw.expect({ gw.scene, gw.sprites.count(), created }, { level, 3, 0 })
end)

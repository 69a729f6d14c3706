local fails = require("fails")

local red = gw.solid("#ff0000", 8, 8)
local layer = gw.scene:add_layer{ name = "ground", size = { 4, 4 }, tile = { 8, 8 } }

gw.test("an object is one value, with a kind, a name and data", function()
  local data = { hp = 3 }
  local sprite = layer:spawn{ name = "hero", data = data }
  layer:tile(1, 2).data.seen = true
  local keys = { [layer:tile(3, 3)] = 1 }
  collectgarbage()
  assert(gw.sprites.find("hero") == sprite and sprite.data == data and sprite.layer == layer)
  gw.expect({ layer:tile(1, 2).data.seen, keys[layer:tile(3, 3)] }, { true, 1 })
  for kind, object in pairs{
    sprite = layer:spawn{}, tile = layer:tile(0, 0), layer = gw.scene:add_layer{}, scene = gw.scene, view = gw.view,
    camera = gw.view.camera, frame = red, text = layer:add_text{}, rect = gw.view:add_rect{},
    image = layer:add_image{ frame = red },
  } do
    gw.expect({ object.kind, object.valid, object.data, object.name }, { kind, true, {} })
    object.name = "it"
    assert(object.name == "it" and tostring(object):find(kind .. " 'it'", 1, true), tostring(object))
  end
end)

gw.test("a removed object is harmless until its tick ends, then an error", function()
  local sprite = layer:spawn{ name = "coin", data = { worth = 5 } }
  sprite:remove()
  sprite:remove()
  sprite:set_position(1, 1)
  gw.expect({ sprite.valid, sprite.x }, { false, 1 })
  gw.step()
  local successor = layer:spawn{}
  sprite:remove()
  assert(successor ~= sprite and successor.valid)
  gw.expect({ sprite.valid, sprite.kind, sprite.name, sprite.data }, { false, "sprite", "coin", { worth = 5 } })
  gw.expect(tostring(sprite), "sprite 'coin' (removed)")
  fails("sprite 'coin' has been removed", function() sprite:position() end)
  fails("has been removed", function() sprite.visible = false end)
  fails("has been removed", function() sprite:on("moved", print) end)
  fails("has been removed", function() gw.view.camera:follow(sprite) end)
end)

gw.test("a layer takes what is on it, and what is made on it afterwards", function()
  local held = { layer:spawn{}, layer:tile(0, 0), layer:add_text{ text = "a" } }
  layer:remove()
  held[4], held[5] = layer:spawn{ frame = red }, layer:add_rect{}
  layer:fill(red)
  gw.expect({ gw.pixel(1, 1) }, { 0, 0, 0 })
  for _, object in ipairs(held) do gw.expect(object.valid, false) end
  gw.step()
  for _, object in ipairs(held) do fails("has been removed", function() object.visible = true end) end
  gw.expect({ gw.sprites.count(), gw.scene:layers(), gw.scene:layer("ground") }, { 0, {} })
end)

gw.test("an unknown name gets the nearest", function()
  local sprite = layer:spawn{}
  fails("'visible'", function() print(sprite.visble) end)
  fails("'data'", function() sprite.health = 1 end)
  fails("'position'", function() layer:spawn{ postion = { 1, 1 } } end)
  fails("'removed'", function() sprite:on("remove", print) end)
  fails("'key_down'", function() gw.on("keydown", print) end)
  fails("'center'", function() sprite.align_x = "centre" end)
  fails("'multiply'", function() sprite.blend = "multipy" end)
  fails("'hex_flat'", function() gw.scene:add_layer{ system = "hexflat" } end)
  fails("'space'", function() gw.input.down("spcae") end)
  fails("'update'", function() gw.updte = print end)
  fails("retained", function() gw.draw = print end)
  fails("set_position", function() sprite.position = { 1, 1 } end)
  fails("named keys", function() layer:spawn{ position = { x = 1, y = 1 } } end)
  fails("gw.image", function() sprite.frame = "hero.png" end)
  fails("with a colon", function() sprite.position() end)
  fails("expected a layer, got a sprite", function() gw.sprites.all(sprite) end)
  local _, here = pcall(error, "", 2); local _, message = pcall(function() sprite.x = "far" end)
  gw.expect(message, here .. 'sprite.x: expected a number, got the string "far"')
end)

gw.test("NaN and infinity are refused everywhere", function()
  local sprite, text = layer:spawn{ position = { 1, 2 } }, layer:add_text{}
  for name, bad in pairs{ NaN = 0 / 0, infinity = math.huge } do
    for object, keys in pairs{
      [sprite] = { "x", "z", "rotation", "opacity", "lifetime" }, [layer] = { "z", "parallax", "opacity" },
      [gw.view] = { "zoom", "z" }, [text] = { "y", "font_size" },
    } do
      for _, key in ipairs(keys) do fails(name, function() object[key] = bad end) end
    end
    fails(name, function() gw.time_scale = bad end)
    fails(name, function() sprite:set_position(3, bad) end)
    fails(name, function() layer:tile(bad, 0) end)
    fails(name, function() layer:spawn{ size = { 1, bad } } end)
    fails(name, function() gw.view.camera:pan_by(bad, 0) end)
  end
  gw.expect({ sprite:position() }, { 1, 2 })
end)

gw.test("a call that fails changes nothing", function()
  local created, tile = 0, layer:tile(0, 0)
  gw.on("sprite_created", function() created = created + 1 end)
  layer:set(0, 0, red, { name = "door", fog = true, data = { key = 1 } })
  fails("rotation", function() layer:spawn{ name = "a", rotation = "left" } end)
  fails("opacity", function() gw.scene:add_layer{ opacity = "half" } end)
  fails("zoom", function() gw.add_view{ zoom = "in" } end)
  fails("color", function() gw.view:add_rect{ size = { 9, 9 }, color = "red" } end)
  fails("transform", function() layer:fill(nil, { name = "x", data = {}, transform = "sideways" }) end)
  fails("data", function() gw.open_scene(gw.scene, { name = "renamed", data = 5 }) end)
  gw.step()
  gw.expect({ created, gw.sprites.count(), gw.scene.name }, { 0, 0 })
  gw.expect({ gw.scene:layers(), gw.views() }, { { layer }, { gw.view } })
  gw.expect({ tile.frame, tile.name, tile.fog, tile.data }, { red, "door", true, { key = 1 } })
  gw.expect({ gw.pixel(8, 8) }, { 0, 0, 0 })
end)

gw.test("subscriptions are heard in order, and may change during delivery", function()
  local sprite, heard, second = layer:spawn{}, {}, nil
  local first
  first = sprite:on("moved", function(event)
    heard[#heard + 1] = event.target == sprite and "first"
    first:cancel()
    second:cancel()
    sprite:on("moved", function() heard[#heard + 1] = "late" end)
  end)
  second = sprite:on("moved", function() heard[#heard + 1] = "second" end)
  local third = sprite:on("moved", function(event) heard[#heard + 1] = event.x end)
  sprite.x = 1
  sprite.x = 2
  sprite.x = 2
  gw.step()
  gw.expect(heard, { "first", 1, 2, "late" })
  sprite:remove()
  gw.step()
  gw.expect(third.valid, false)
  third:cancel()
  first:cancel()
end)

gw.test("pairs takes objects in creation order", function()
  local added = gw.add_view{}
  local made, set, seen = { gw.view, layer, added }, {}, {}
  layer:spawn{}:remove()
  made[4] = layer:spawn{}
  gw.step()
  for index = 5, 40 do made[index] = index % 3 == 0 and layer:add_rect{} or layer:spawn{} end
  for index = #made, 1, -1 do set[made[index]] = true end
  for object in pairs(set) do seen[#seen + 1] = object end
  gw.expect(seen, made)
end)

gw.test("limits are named", function()
  fails("16777216", function() gw.scene:add_layer{ size = { 4097, 4096 } } end)
  fails("negative", function() gw.scene:add_layer{ size = { -1, 1 } } end)
  fails("at least 1", function() gw.scene:add_layer{ tile = { 0, 1 } } end)
  fails("16384", function() gw.solid("#ffffff", 16385, 1) end)
  fails("limit", function() layer:spawn{ position = { 1e30, 0 } } end)
  fails("268435456", function() for _ = 1, 16 do gw.scene:add_layer{ size = { 4096, 4096 } } end end)
  fails("4096 layers", function() for _ = 1, 4096 do gw.scene:add_layer{} end end)
  fails("256 views", function() for _ = 1, 256 do gw.add_view{} end end)
end)

gw.test("a million sprites may be live, and removing one makes room at once", function()
  for _ = 1, 999999 do gw.sprites.create(layer) end
  local last = layer:spawn{}
  fails("1000000 live sprites", function() layer:spawn{} end)
  last:remove()
  gw.expect(layer:spawn{}.valid, true)
end)

gw.test("each filled cell has its own data, which goes when the cell is replaced", function()
  local walls, brick = gw.scene:add_layer{ size = { 4, 1 }, tile = { 8, 8 } }, gw.solid("#804020", 8, 8)
  walls:fill(brick, { data = { hits = 3 } })
  collectgarbage()
  walls:tile(0, 0).data.hits = 0
  walls:set(2, 0, nil)
  walls:set(3, 0, brick, { fog = true })
  local seen = {}
  for column = 0, 3 do seen[column + 1] = walls:tile(column, 0).data end
  gw.expect(seen, { { hits = 0 }, { hits = 3 }, {}, {} })
end)

gw.test("finding a sprite by name agrees with a walk over them all", function()
  local random, sprites = math.random, {}
  local function name() return random(4) > 1 and "n" .. random(9) or nil end
  for _ = 1, 3000 do
    local sprite, act = sprites[random(#sprites + 1)], random(8)
    if act <= 2 then sprites[#sprites + 1] = layer:spawn { name = name() } end
    if act == 3 then sprites[#sprites + 1] = gw.sprites.create(layer, nil, name()) end
    if act == 4 and sprite and sprite.valid then sprite.name = name() end
    if (act == 5 or act == 6) and sprite then sprite:remove() end
    if act == 7 and random(9) == 1 then gw.step() end
    local wanted, oldest = "n" .. random(9), nil
    for _, other in ipairs(act % 2 == 0 and sprites or {}) do
      oldest = oldest or other.valid and other.name == wanted and other or nil
    end
    assert(act % 2 == 1 or gw.sprites.find(wanted) == oldest)
  end
end)

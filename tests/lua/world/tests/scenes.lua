local fails = require("fails")

local red, blue = gw.solid("#ff0000", 8, 8), gw.solid("#0000ff", 6, 10)
local layer = gw.scene:add_layer{ name = "ground", size = { 4, 3 }, tile = { 8, 8 } }

gw.test("a layer has its defaults, or what it was given", function()
  local plain = gw.scene:add_layer{ size = { 2, 1 } }
  gw.expect({ plain.system, plain.z, plain.parallax, plain.opacity, plain.visible }, { "orthogonal", 0, 1, 1, true })
  gw.expect({ { plain:size() }, { plain:tile_size() }, { plain:origin() } }, { { 2, 1 }, { 32, 32 }, { 0, 0 } })
  local moved = gw.scene:add_layer{ size = { 1, 1 }, origin = { 10, 0 }, z = -2, visible = false }
  gw.expect({ moved.z, plain.tile_profile, gw.scene:bounds() }, { -2, "world", -10, 0, 74, 32 })
  gw.expect({ gw.scene:layers(), gw.scene:layer("ground") }, { { layer, plain, moved }, layer })
end)

gw.test("set and fill replace cells whole", function()
  layer:fill(red, { fog = true, z = 2, collision = "trigger" })
  layer:fill(blue, 2, -1, 9, 3, { name = "sea" })
  layer:set(0, 0, nil)
  local function cell(c, r)
    local tile = layer:tile(c, r)
    return { tile.fog, tile.z, tile.collision, tile.frame, tile.name }
  end
  gw.expect(cell(0, 0), { false, 0, "none" })
  gw.expect(cell(3, 1), { false, 0, "none", blue, "sea" })
  gw.expect({ cell(1, 1), cell(3, 2) }, { { true, 2, "trigger", red }, { true, 2, "trigger", red } })
  layer:tile(1, 1).visible = false
  gw.expect(layer:tile(1, 2).visible, true)
  gw.expect({ layer:tile(1.9, 2.9), layer:tile(4, 0), layer:tile(0, -1) }, { layer:tile(1, 2) })
  fails("(4, 0) is outside", function() layer:set(4, 0, red) end)
end)

gw.test("spawn and create place and size sprites", function()
  local spawned = layer:spawn{ frame = blue, position = { 1, 2 }, rotation = -90, z = 0 }
  gw.expect({ spawned.visible, spawned.z, spawned.rotation, spawned:rect() }, { true, 1, 270, 9, 14, 6, 10 })
  gw.expect({ layer:spawn{}:size() }, { 8, 8 })
  local created = gw.sprites.create(layer, blue, "made")
  gw.expect({ created.visible, created.name, created:size() }, { false, "made", 8, 8 })
  gw.sprites.size_to_layer = false
  gw.expect({ gw.sprites.create(layer, blue):size() }, { 6, 10 })
  assert(created.id ~= spawned.id)
  local iso = gw.scene:add_layer{ system = "isometric_rhombic", size = { 2, 2 }, tile = { 64, 32 } }
  gw.expect({ iso:spawn{ position = { 1, 0 } }:rect() }, { iso:tile(1, 0):rect() })
  gw.expect({ iso:spawn{ nudge = { 0, 0 } }:rect() }, { 0, 0, 64, 32 })
end)

gw.test("sprites are found by name, layer and area", function()
  local other = gw.scene:add_layer{ size = { 4, 4 }, tile = { 8, 8 }, wrap_x = true }
  local a, b = layer:spawn{ name = "bat" }, other:spawn{ name = "bat", position = { 1, 0 }, visible = false }
  local c = layer:spawn{ position = { 2, 0 } }
  gw.expect({ gw.sprites.all(), gw.sprites.all(layer), gw.sprites.find("bat") }, { { a, b, c }, { a, c }, a })
  gw.expect(gw.sprites.in_rect(4, 0, 12, 8), { a, b })
  gw.expect(gw.sprites.in_rect(4, 0, 12, 8, { enclosed = true }), { b })
  gw.expect(gw.sprites.in_rect(0, 0, 99, 8, { layer = layer }), { a, c })
  gw.expect(gw.sprites.in_rect(-20, 0, 1, 1), { b })
  gw.sprites.clear()
  gw.step()
  gw.expect({ gw.sprites.count(), gw.sprites.find("bat") }, { 0 })
end)

gw.test("K5: a removed sprite is listed until the tick ends", function()
  local a, b, c, d = layer:spawn{}, layer:spawn{}, layer:spawn{}, layer:spawn{}
  gw.step(3)
  b:remove()
  gw.expect({ gw.sprites.count(), gw.sprites.all() }, { 4, { a, b, c, d } })
  gw.step()
  gw.expect(gw.sprites.all(), { a, c, d })
end)

gw.test("a lifetime runs on the scene's time", function()
  local sprite = layer:spawn{ lifetime = 0.1 }
  gw.paused = true
  gw.step(30)
  gw.paused, gw.time_scale = false, 0.5
  gw.step(11)
  gw.expect(sprite.valid, true)
  gw.step()
  gw.expect({ sprite.valid, gw.tick, gw.time }, { false, 42, 0.7 }, 1e-9)
end)

gw.test("a kept scene is frozen, and a replaced one is removed", function()
  local first, second, opened = gw.scene, gw.new_scene{ name = "menu" }, {}
  local sprite, hud = layer:spawn{ frame = red, position = { 0, 0 }, lifetime = 0.1 }, gw.view:add_text{}
  gw.on("scene_opened", function(event) opened[#opened + 1] = event.target end)
  gw.expect(gw.open_scene(second, { keep = true }), second)
  gw.step(60)
  gw.expect({ sprite.valid, gw.sprites.count(), gw.pixel(1, 1) }, { true, 0, 0, 0, 0 })
  gw.open_scene(first)
  gw.step()
  gw.expect({ second.valid, hud.valid, opened, gw.pixel(1, 1) }, { false, true, { second, first }, 255, 0, 0 })
  fails("removed", function() gw.open_scene(second) end)
  gw.open_scene(first)
  gw.expect(first.valid, true)
  first:remove()
  gw.expect({ gw.scene.valid, gw.scene:layers(), sprite.valid }, { true, {}, false })
end)

gw.test("a handler may open another scene, and no event is skipped", function()
  local heard = {}
  for index = 1, 3 do
    local sprite = layer:spawn{}
    sprite:on("moved", function(event)
      heard[#heard + 1] = "moved " .. event.target.x
      gw.open_scene(gw.new_scene{}):add_layer{}:spawn{}
    end)
    sprite:on("removed", function(event) heard[#heard + 1] = "removed " .. event.target.x end)
    sprite.x = index
  end
  gw.step(2)
  gw.expect(heard, { "moved 1", "moved 2", "moved 3", "removed 1", "removed 2", "removed 3" })
  gw.expect(gw.sprites.count(), 1)
end)

gw.test("removal handlers may remove and create", function()
  local chain, created = {}, 0
  for index = 1, 50 do
    chain[index] = layer:spawn{}
    chain[index]:on("removed", function()
      layer:spawn{}
      if chain[index + 1] then chain[index + 1]:remove() end
    end)
  end
  gw.on("sprite_created", function() created = created + 1 end)
  chain[1]:remove()
  gw.step()
  gw.expect({ chain[50].valid, gw.sprites.count(), created }, { false, 50, 0 })
  gw.step()
  gw.expect(created, 50)
end)

gw.test("what a handler raises waits for the next tick", function()
  local sprite = layer:spawn{}
  sprite:on("moved", function() sprite.x = sprite.x + 1 end)
  sprite.x = 1
  gw.step(3)
  gw.expect(sprite.x, 4)
end)

gw.test("handlers that change anything at random leave the lists sound", function()
  math.randomseed(3)
  local random, removals, watched = math.random, {}, {}
  local act
  local function any(list) return list[random(#list + 1)] end
  local function spawn()
    local layers = gw.scene:layers()
    local home = any(layers) or gw.scene:add_layer{ size = { 4, 4 }, tile = { 8, 8 }, wrap_x = random(2) == 1 }
    local sprite = home:spawn{ frame = red, lifetime = random() }
    watched[#watched + 1] = sprite
    sprite:on("moved", act)
    sprite:on("removed", function()
      removals[sprite] = (removals[sprite] or 0) + 1
      if random(3) == 1 then act() end
    end)
  end
  function act()
    local roll, sprite = random(100), any(gw.sprites.all())
    if roll <= 45 or not sprite then spawn()
    elseif roll <= 75 then sprite.x = random() * 4
    elseif roll <= 88 then sprite:remove()
    elseif roll <= 94 then gw.view.camera:follow(sprite.layer:add_rect{ size = { 3, 3 }, lifetime = 0.1 })
    elseif roll <= 96 then gw.view.camera:follow(sprite)
    elseif roll <= 98 then sprite.layer:remove()
    else gw.open_scene(gw.new_scene{}, { keep = roll == 100 }) end
  end
  function gw.update() for _ = 1, 5 do act() end end
  for _ = 1, 300 do
    gw.step()
    gw.pixel(0, 0)
    for _, sprite in ipairs(gw.sprites.all()) do assert(sprite.valid and sprite.layer.valid) end
  end
  for _, sprite in ipairs(watched) do gw.expect(removals[sprite], not sprite.valid and 1 or nil) end
end)

local stage, fails = require("stage"), gw.expect_error

gw.test("a sprite that changes layer keeps its handle, and meets the new layer's bodies", function()
  local air, ground = stage.layer(), stage.layer()
  stage.fill(ground, 0, 5, 20, 1)
  local hero = stage.sprite(air, 2, 2, { acceleration = { 0, 30 }, data = { lives = 3 } })
  local younger, log = ground:spawn {}, stage.log(hero)
  gw.step(5)
  hero.layer = ground
  gw.step(60)
  stage.expect_at(hero, 2, 4)
  gw.expect({ hero.layer == ground, hero.data.lives, hero.on_ground }, { true, 3, true })
  gw.expect({ gw.sprites.all(air), gw.sprites.all(ground) }, { {}, { hero, younger } })
  gw.expect(log, { "22 collision_enter 2,5" })
  air:remove()
  gw.expect(hero.valid, true)
  ground:remove()
  gw.expect(hero.valid, false)
end)

gw.test("its pairs exit on the layer that it leaves, and queries follow it at once", function()
  local from, to = stage.layer(), stage.layer()
  local hero = stage.sprite(from, 2, 2, { name = "hero" })
  local coin = from:spawn { name = "coin", position = { 2, 2 }, profile = "sensor" }
  local old, new = stage.log(from), stage.log(to)
  gw.step()
  gw.expect({ from:query(64, 64, 8, 8), to:query(64, 64, 8, 8) }, { { hero, coin }, {} })
  hero.layer = to
  gw.expect({ from:query(64, 64, 8, 8), to:query(64, 64, 8, 8) }, { { coin }, { hero } })
  gw.step(2)
  gw.expect(old, { "1 trigger_enter coin", "1 trigger_enter hero", "2 trigger_exit coin", "2 trigger_exit hero" })
  gw.expect(new, {})
end)

gw.test("it stays where it is in the world, on every system", function()
  for _, system in ipairs(stage.systems) do
    local from, to = stage.layer(), stage.layer { system = system, tile = { 48, 20 }, origin = { 7, -90 } }
    local sprite = stage.sprite(from, 3.5, 2.25, { size = { 20, 40 } })
    local rect, move = { sprite:rect() }, sprite:move_to(9, 9, { duration = 1 })
    sprite.layer = to
    gw.expect({ { sprite:rect() }, move.valid }, { rect, false })
    sprite.layer = from
    stage.expect_at(sprite, 3.5, 2.25)
  end
end)

gw.test("between like layers a move goes on, but a composite is left", function()
  local from, to = stage.layer(), stage.layer()
  local sprite, other = stage.sprite(from, 0.1, 0), stage.sprite(from, 5, 5)
  local both = gw.composite { sprite, other }
  sprite:move_to(3, 0, { duration = 0.5 })
  sprite.layer = to
  gw.step(30)
  gw.expect({ sprite.x, both:children() }, { 3, { other } })
end)

gw.test("another scene's layer is refused, and a removed layer takes the sprite with it", function()
  local sprite, doomed = stage.sprite(stage.layer(), 1, 1), stage.layer()
  local far = gw.new_scene {}:add_layer { size = { 2, 2 } }
  fails("another scene", function() sprite.layer = far end)
  fails("read-only", function() doomed:tile(0, 0).layer = sprite.layer end)
  doomed:remove()
  sprite.layer = doomed
  gw.step()
  gw.expect({ sprite.valid, gw.sprites.count() }, { false, 0 })
end)

gw.test("a handler may move either party", function()
  local from, to = stage.layer(), stage.layer()
  local hero = stage.sprite(from, 2, 2)
  from:spawn { position = { 2, 2 }, profile = "sensor" }
  hero:on("trigger_enter", function() hero.layer = hero.layer == from and to or from end)
  to:spawn { position = { 2, 2 }, profile = "sensor" }
  for tick = 1, 4 do
    gw.step()
    gw.expect(hero.layer == to, tick % 2 == 1)
  end
end)

local stage = require("stage")

gw.test("a trigger tile is entered, stayed in and left", function()
  local layer = stage.layer()
  stage.tile(layer, 3, 2, { collision = "trigger" })
  local sprite = stage.sprite(layer, 0, 2, { velocity = { 7, 0 } })
  local log, stays = stage.log(sprite), stage.log(sprite, { "trigger_stay" })
  gw.step(60)
  gw.expect(log, { "18 trigger_enter 3,2", "35 trigger_exit 3,2" })
  gw.expect({ #stays, stays[1], stays[16] }, { 16, "19 trigger_stay 3,2", "34 trigger_stay 3,2" })
  gw.expect(sprite.x, 7, 1e-6)
end)

gw.test("what is passed through in one tick is entered, then left", function()
  local layer = stage.layer()
  stage.tile(layer, 3, 2)
  stage.sprite(layer, 8, 2, { name = "target" })
  local bullet = stage.sprite(layer, 0, 2, { collision = "trigger", velocity = { 1e9, 0 } })
  local log = stage.log(bullet)
  gw.step(3)
  gw.expect(log, { "1 trigger_enter 3,2", "1 trigger_enter target", "2 trigger_exit 3,2", "2 trigger_exit target" })
end)

gw.test("only relative motion makes two sprites pass through each other", function()
  local layer = stage.layer()
  local log = stage.log(stage.sprite(layer, 0, 5, { collision = "trigger", velocity = { 600, 0 } }))
  stage.sprite(layer, 5, 0, { name = "meets", collision = "trigger", velocity = { 0, 600 } })
  stage.sprite(layer, 9, 4, { name = "misses", collision = "trigger", velocity = { 0, 600 } })
  gw.step()
  gw.expect(log, { "1 trigger_enter meets" })
end)

gw.test("both parties hear, then the layer, with normals that point at the target", function()
  local layer = stage.layer()
  local tile, sprite, heard = stage.tile(layer, 2, 5), stage.sprite(layer, 2, 4), {}
  for _, hearer in ipairs { layer, tile, sprite } do
    hearer:on("collision_enter", function(event)
      heard[#heard + 1] = { hearer.kind, event.target.kind, event.other.kind, event.normal_x, event.normal_y }
    end)
  end
  gw.step(2)
  gw.expect(heard, {
    { "sprite", "sprite", "tile", 0, -1 }, { "layer", "sprite", "tile", 0, -1 },
    { "tile", "tile", "sprite", 0, 1 }, { "layer", "tile", "sprite", 0, 1 },
  })
end)

gw.test("a trigger event has the overlap, and a trigger moves nothing", function()
  local layer = stage.layer()
  stage.sprite(layer, 2, 2, { collision = "trigger" })
  local sprite, overlap = stage.sprite(layer, 2.5, 2.75), nil
  sprite:on("trigger_enter", function(event) overlap = event.overlap end)
  gw.step()
  gw.expect(overlap, { 80, 88, 16, 8, x = 80, y = 88, w = 16, h = 8 })
  stage.expect_at(sprite, 2.5, 2.75)
end)

gw.test("exits come first, then enters, then stays", function()
  local layer = stage.layer()
  stage.fill(layer, 0, 5, 20, 1)
  local sprite = stage.sprite(layer, 2.5, 4)
  gw.step()
  local log = stage.log(sprite, { "collision_stay", "collision_enter", "collision_exit" })
  sprite.x = 3.5
  gw.step()
  gw.expect(log, { "2 collision_exit 2,5", "2 collision_enter 4,5", "2 collision_stay 3,5" })
end)

gw.test("disabling and changing type end a pair", function()
  local layer = stage.layer()
  local sprite, other = stage.sprite(layer, 2, 2), stage.sprite(layer, 2, 2, { name = "zone", collision = "trigger" })
  local log = stage.log(sprite)
  gw.step()
  other.collision, other.x = "blocking", 3
  gw.step()
  sprite.collision, other.collision = "none", "none"
  gw.step(2)
  gw.expect(log, { "1 trigger_enter zone", "2 trigger_exit zone", "2 collision_enter zone", "3 collision_exit zone" })
end)

gw.test("removal in a handler gives exits in the same tick, before 'removed'", function()
  local layer = stage.layer()
  local hero, coin = stage.sprite(layer, 2, 2, { name = "hero" }), stage.sprite(layer, 2, 2, { collision = "trigger" })
  coin.name = "coin"
  local hero_log, coin_log = stage.log(hero), stage.log(coin)
  hero:on("trigger_enter", function(event) event.other:remove() end)
  coin:on("removed", function() coin_log[#coin_log + 1] = "removed" end)
  gw.step(3)
  gw.expect(hero_log, { "1 trigger_enter coin", "1 trigger_exit coin" })
  gw.expect(coin_log, { "1 trigger_exit hero", "removed" })
end)

gw.test("removal gives exits while the game is paused", function()
  local layer = stage.layer()
  local sprite, other = stage.sprite(layer, 2, 2), stage.sprite(layer, 3, 2, { name = "crate" })
  gw.step()
  gw.paused = true
  local log = stage.log(sprite)
  other:remove()
  gw.step()
  gw.paused = false
  gw.step()
  gw.expect(log, { "2 collision_exit crate" })
end)

gw.test("two sprites cannot both take one coin", function()
  local layer, taken = stage.layer(), 0
  stage.sprite(layer, 2.5, 2, { collision = "trigger", profile = "sensor" })
  stage.tile(layer, 2, 2, { collision = "trigger" })
  for _, x in ipairs { 1.75, 2.75 } do
    stage.sprite(layer, x, 2):on("trigger_enter", function(event)
      taken = taken + 1
      event.other:remove()
    end)
  end
  gw.step(2)
  gw.expect(taken, 2)
end)

gw.test("a late listener hears an open pair stay and exit, but not enter", function()
  for _, pick in ipairs { "sprite", "layer" } do
    local layer = stage.layer()
    local sprite = stage.sprite(layer, 2, 4)
    stage.tile(layer, 2, 5)
    stage.sprite(layer, 3, 4, { name = "crate" })
    local zone = stage.sprite(layer, 1.5, 4, { name = "zone", collision = "trigger" })
    gw.step(2)
    local heard = {}
    for _, name in ipairs { "collision_enter", "collision_stay", "trigger_enter", "trigger_exit" } do
      (pick == "layer" and layer or sprite):on(name, function(event)
        if event.target == sprite then heard[#heard + 1] = name end
      end)
    end
    zone.x = 10
    gw.step()
    gw.expect(heard, { "trigger_exit", "collision_stay", "collision_stay" })
  end
end)

gw.test("a handler may open another scene", function()
  local layer, enters, exits = stage.layer(), 0, 0
  for _ = 1, 3 do stage.sprite(layer, 2, 2, { collision = "trigger" }) end
  layer:on("trigger_enter", function()
    enters = enters + 1
    gw.open_scene(gw.new_scene { name = "next" })
  end)
  layer:on("trigger_exit", function() exits = exits + 1 end)
  gw.step(2)
  gw.expect({ enters, exits, layer.valid }, { 1, 6, false })
end)

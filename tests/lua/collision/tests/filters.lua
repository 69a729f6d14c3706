local stage, fails = require("stage"), gw.expect_error

gw.test("insets shrink a body, and negative ones grow it", function()
  local options = { size = { 30, 40 }, nudge = { 10, 20 }, align_x = "left", align_y = "top" }
  local sprite = stage.sprite(stage.layer(), 0, 0, options)
  sprite:set_insets { top = 3, bottom = 2, left = 4, right = 1 }
  gw.expect({ sprite:collision_rect() }, { 14, 23, 25, 35 })
  sprite:set_insets { top = -3, bottom = -2, left = -4, right = -1 }
  gw.expect({ sprite:collision_rect() }, { 6, 17, 35, 45 })
end)

gw.test("a custom group meets actors, even older ones", function()
  local layer = stage.layer()
  local actor = stage.sprite(layer, 2, 2, { name = "actor" })
  gw.expect(gw.scene:define_group("pickups"), 16)
  gw.scene:define_profile { name = "pickup", group = "pickups", collides_with = { "actors" } }
  stage.sprite(layer, 2, 2, { name = "coin", profile = "pickup", collision = "trigger" })
  local log = stage.log(actor)
  gw.step()
  gw.expect(log, { "1 trigger_enter coin" })
end)

gw.test("five pairs of the built-in profiles meet", function()
  local profiles, met = { "world", "actor", "projectile", "sensor" }, {}
  for first = 1, 4 do
    for second = first, 4 do
      local layer = stage.layer()
      stage.sprite(layer, 2, 2, { profile = profiles[first], collision = "trigger" })
        :on("trigger_enter", function() met[#met + 1] = profiles[first] .. "-" .. profiles[second] end)
      stage.sprite(layer, 2, 2, { profile = profiles[second], collision = "trigger" })
    end
  end
  gw.step()
  gw.expect(met, { "world-actor", "world-projectile", "actor-actor", "actor-projectile", "actor-sensor" })
end)

gw.test("hidden things collide; empty bodies and other layers do not", function()
  local layer = stage.layer { visible = false }
  stage.fill(layer, 5, 0, 1, 20, { visible = false })
  local hidden = stage.sprite(layer, 0, 0, { visible = false, velocity = { 600, 0 } })
  local empty = stage.sprite(layer, 0, 2, { insets = 16, velocity = { 600, 0 } })
  local apart = stage.sprite(stage.layer(), 0, 4, { velocity = { 600, 0 } })
  gw.step()
  gw.expect({ hidden.x, empty.x, apart.x }, { 4, 10, 10 })
end)

gw.test("a tile's insets turn with it", function()
  local layer = stage.layer()
  stage.tile(layer, 5, 2, { insets = { bottom = 8 }, transform = "rotate90" })
  local sprite = stage.sprite(layer, 0, 2, { velocity = { 600, 0 } })
  gw.step()
  gw.expect(sprite.x, 4.25)
end)

gw.test("insets given as four numbers are refused", function()
  local sprite = stage.sprite(stage.layer(), 0, 0)
  fails("set_insets takes one table", function() sprite:set_insets(1, 2, 3, 4) end)
  gw.expect({ sprite:collision_rect() }, { 0, 0, 32, 32 })
end)

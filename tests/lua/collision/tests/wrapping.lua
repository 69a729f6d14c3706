local stage = require("stage")

gw.test("a query finds a tile once, across any seam", function()
  local layer = stage.layer { size = { 4, 4 }, wrap_x = true, wrap_y = true }
  local tile = stage.tile(layer, 0, 0)
  for _, corner in ipairs { { 125, 10 }, { 125, 125 }, { -3, -3 }, { 509, -259 } } do
    gw.expect(layer:query(corner[1], corner[2], 10, 10), { tile })
  end
  gw.expect(layer:query(-1e12, -1e12, 2e12, 2e12), { tile })
end)

gw.test("copies of tiles and sprites block, and events name the original", function()
  local layer = stage.layer { wrap_x = true }
  stage.tile(layer, 1, 2)
  stage.sprite(layer, -59, 4, { name = "crate" })
  local first = stage.sprite(layer, 18, 2, { velocity = { 30, 0 } })
  local second = stage.sprite(layer, 18, 4, { velocity = { 1e9, 0 }, wrap_x = true })
  local logs = { stage.log(first), stage.log(second) }
  gw.step(10)
  gw.expect({ first.x, second.x }, { 20, 0 })
  gw.expect(logs, { { "4 collision_enter 1,2" }, { "1 collision_enter crate" } })
end)

gw.test("nothing meets its own copies", function()
  local layer = stage.layer { size = { 2, 2 }, wrap_x = true, wrap_y = true }
  local sprite = stage.sprite(layer, 0, 0, { size = { 200, 200 }, velocity = { 60, 0 } })
  local log = stage.log(sprite)
  gw.step(3)
  stage.expect_at(sprite, 3, 0)
  gw.expect(log, {})
end)

gw.test("each party is told of the overlap on its own side of the seam", function()
  local layer, corners = stage.layer { wrap_x = true }, {}
  stage.sprite(layer, 19.5, 2, { collision = "trigger" })
  stage.sprite(layer, 0, 2)
  layer:on("trigger_enter", function(event) corners[#corners + 1] = event.overlap.x end)
  gw.step()
  gw.expect(corners, { 640, 0 })
end)

gw.test("a billion cells a second round a layer neither hangs nor tunnels", function()
  local layer = stage.layer { wrap_x = true, wrap_y = true }
  stage.fill(layer, 0, 5, 20, 1)
  local skater = stage.sprite(layer, 0, 4, { velocity = { 1e9, 1 } })
  local glancing = stage.sprite(layer, 0, 8, { velocity = { 1e9, 1e7 }, collides_with = "world_static" })
  stage.log(stage.sprite(layer, 0, 12, { collision = "trigger", velocity = { 1e9, 0.37e9 } }))
  gw.step(3)
  gw.expect({ skater.x, skater.y, glancing.y }, { 5e7, 4, 24 }, 1e-3)
end)

gw.test("a platform carries its rider over the seam", function()
  local layer = stage.layer { wrap_x = true }
  local rider = stage.sprite(layer, 19.25, 4, { acceleration = { 0, 30 }, wrap_x = true })
  stage.sprite(layer, 19, 5, { immovable = true, velocity = { 6, 0 }, wrap_x = true })
  local log = stage.log(rider)
  gw.step(30)
  stage.expect_at(rider, 2.25, 4)
  gw.expect(#log, 1)
end)

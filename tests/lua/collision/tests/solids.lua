local stage = require("stage")

gw.test("a falling sprite comes to exact rest, with one enter", function()
  local layer = stage.layer()
  stage.fill(layer, 0, 5, 20, 1)
  local sprite = stage.sprite(layer, 2, 2, { acceleration = { 0, 30 } })
  local log = stage.log(sprite)
  gw.step(21)
  gw.expect({ sprite.y, sprite.vy, sprite.on_ground }, { 3.925, 10.5, false }, 1e-6)
  sprite:on("moved", function() assert(gw.tick == 22, "it moved at rest") end)
  for _ = 1, 200 do
    gw.step()
    gw.expect({ sprite.x, sprite.y, sprite.vy, sprite.on_ground }, { 2, 4, 0, true })
  end
  gw.expect(log, { "22 collision_enter 2,5" })
end)

gw.test("a wall takes one axis and leaves the other", function()
  local layer = stage.layer()
  stage.fill(layer, 5, 0, 1, 20)
  local sprite = stage.sprite(layer, 3, 2, { velocity = { 7, 3 } })
  gw.step(9)
  stage.expect_at(sprite, 4, 2.45)
  gw.expect({ sprite:velocity() }, { 0, 3 })
  gw.step(21)
  stage.expect_at(sprite, 4, 3.5)
  gw.expect({ sprite.on_wall_right, sprite.on_wall_left, sprite.on_ground, sprite.on_ceiling },
    { true, false, false, false })
end)

gw.test("a fast sprite stops at the wall", function()
  local layer = stage.layer()
  stage.fill(layer, 5, 0, 1, 20)
  local sprite = stage.sprite(layer, 0.5, 2, { velocity = { 180, 0 } })
  gw.step()
  gw.expect(sprite.x, 3.5)
  gw.step()
  gw.expect({ sprite.x, sprite.vx }, { 4, 0 })
end)

gw.test("a sprite is pushed out the shorter way, and y on a tie", function()
  local layer = stage.layer()
  stage.tile(layer, 5, 2)
  local sprite = stage.sprite(layer, 4.25, 2)
  gw.step()
  stage.expect_at(sprite, 4, 2)
  sprite:set_position(4.25, 1.25)
  gw.step()
  stage.expect_at(sprite, 4.25, 1)
end)

gw.test("seams between tiles do not snag", function()
  local layer = stage.layer()
  stage.fill(layer, 0, 5, 20, 1)
  local sprite = stage.sprite(layer, 3, 4, { velocity = { -3, 12 } })
  gw.step()
  stage.expect_at(sprite, 2.95, 4)
  gw.expect({ sprite:velocity() }, { -3, 0 })

  stage.fill(layer, 10, 6, 1, 14)
  local climber = stage.sprite(layer, 9, 18)
  for _ = 1, 40 do
    climber:set_velocity(5, -15)
    gw.step()
  end
  stage.expect_at(climber, 9, 8)
end)

gw.test("a lone corner blocks y, and ending flush blocks nothing", function()
  local layer = stage.layer()
  stage.tile(layer, 5, 5)
  stage.tile(layer, 5, 10)
  local cornered = stage.sprite(layer, 3.5, 3.5, { velocity = { 60, 60 } })
  local flush = stage.sprite(layer, 3, 10, { velocity = { 60, 0 } })
  gw.step()
  gw.expect({ cornered.x, cornered.y, cornered.vx, cornered.vy }, { 4.5, 4, 60, 0 })
  gw.expect({ flush.x, flush.vx, flush.on_wall_right }, { 4, 60, true })
end)

gw.test("an inside corner blocks both axes, and a gap of the sprite's size lets it through", function()
  local layer = stage.layer()
  stage.fill(layer, 0, 5, 6, 1)
  stage.fill(layer, 5, 0, 1, 5)
  local cornered = stage.sprite(layer, 3.5, 3.5, { velocity = { 60, 60 } })
  stage.fill(layer, 7, 0, 1, 20)
  local fitting = stage.sprite(layer, 6, 0, { velocity = { 1, 600 } })
  gw.step()
  gw.expect({ cornered.x, cornered.y, cornered.vx, cornered.vy }, { 4, 4, 0, 0 })
  stage.expect_at(fitting, 6, 10)
end)

gw.test("of two sprites the mover stops, and both feel it", function()
  local layer = stage.layer()
  local still = stage.sprite(layer, 5, 2)
  local mover = stage.sprite(layer, 0, 2, { velocity = { 1e9, 0 } })
  gw.step()
  gw.expect({ still.x, mover.x, still.on_wall_left, mover.on_wall_right }, { 5, 4, true, true })
  mover.collision = "none"
  gw.step()
  gw.expect({ still.on_wall_left, mover.on_wall_right }, { false, false })
end)

gw.test("teleports are not swept, and scripted moves are", function()
  local layer = stage.layer()
  stage.fill(layer, 5, 0, 1, 20)
  local jumper, walker = stage.sprite(layer, 0, 0), stage.sprite(layer, 0, 2)
  jumper:set_position(9, 0)
  walker:move_to(9, 2, { duration = 0.5 })
  gw.step(40)
  gw.expect({ jumper.x, walker.x }, { 9, 4 })
end)

gw.test("bounce reverses its share of what is blocked, and settles under gravity", function()
  local layer = stage.layer()
  stage.fill(layer, 0, 5, 20, 1)
  local ball = stage.sprite(layer, 2, 3.9, { bounce = 0.5, velocity = { 1, 12 } })
  gw.step()
  gw.expect({ ball.y, ball.vx, ball.vy }, { 4, 1, -6 })
  ball:set_acceleration(0, 30)
  gw.step(240)
  for _ = 1, 5 do
    gw.step()
    gw.expect({ ball.y, ball.vy, ball.on_ground }, { 4, 0, true })
  end
end)

gw.test("a one-way solid blocks only from above, and never pushes out", function()
  local layer = stage.layer()
  stage.fill(layer, 2, 5, 10, 1, { one_way = true })
  local jumper = stage.sprite(layer, 3, 7, { velocity = { 0, -18 }, acceleration = { 0, 30 } })
  local inside = stage.sprite(layer, 6, 4.25, { velocity = { 0, 0.06 } })
  local passing = stage.sprite(layer, 0, 5, { velocity = { 3, 0 }, collides_with = "world_static" })
  local plummeting = stage.sprite(layer, 9, 0.1, { velocity = { 0, 1e9 } })
  local log = stage.log(inside)
  gw.step(120)
  gw.expect({ jumper.y, jumper.on_ground, inside.y, passing.x, plummeting.y }, { 4, true, 4.37, 6, 4 }, 1e-6)
  gw.expect(log, {})
end)

gw.test("nothing tunnels or hangs at a billion cells a second", function()
  local layer = stage.layer { size = { 4096, 4096 } }
  stage.fill(layer, 4000, 0, 1, 4096)
  stage.fill(layer, 0, 4000, 4096, 1)
  local diagonal = stage.sprite(layer, 0, 7, { velocity = { 1e9, 0.9e9 } })
  local from_afar = stage.sprite(layer, -1e7, 2, { velocity = { 1e9, 0 }, size = { 1, 1 }, align_x = "right" })
  local leaving = stage.sprite(layer, 0, 0, { velocity = { -1e9, -1e9 } })
  gw.step()
  stage.expect_at(diagonal, 3999, 3999)
  gw.expect({ from_afar.x, leaving.x }, { 3999, -1e9 / 60 }, 1e-6)
  gw.step(100)
end)

gw.test("two sprites on one spot of a floor part upward", function()
  local layer = stage.layer()
  stage.fill(layer, 0, 5, 20, 1)
  local first, second = stage.sprite(layer, 2, 4), stage.sprite(layer, 2, 4)
  gw.step()
  gw.expect({ first.y, second.y }, { 3, 4 })
end)

gw.test("a heap of sprites spreads out, and a wall still holds it", function()
  local layer = stage.layer { size = { 400, 20 } }
  stage.fill(layer, 0, 10, 400, 1)
  local heap = {}
  for index = 1, 300 do
    heap[index] = stage.sprite(layer, 200, 2, { size = { 4, 4 }, velocity = { index - 150, 40 } })
  end
  gw.step(120)
  local alone = 0
  for _, sprite in ipairs(heap) do
    assert(sprite.y <= 9, "one went through the floor")
    local x, y = sprite:center()
    if #layer:query(x, y, 0.5, 0.5) == 1 then alone = alone + 1 end
  end
  -- One that is wedged between two others is pushed back and forth, and may stay so.
  assert(alone > #heap / 2, alone .. " are alone")
end)

for _, system in ipairs(stage.systems) do
  gw.test("on " .. system .. " a sprite rests flush and slides in pixels", function()
    local layer = stage.layer { system = system, tile = { 64, 32 }, origin = { 7, -3 } }
    local floor = stage.sprite(layer, 10, 10, { size = { 4000, 16 }, immovable = true })
    local x, top = floor:center(), select(2, floor:collision_rect())
    local sprite = stage.sprite(layer, 0, 0, { size = { 16, 16 }, center = { x + 5, top - 50 } })
    sprite:set_acceleration(0, 30)
    gw.step(50)
    gw.expect({ select(2, sprite:collision_rect()) + 16, sprite.on_ground }, { top, true })
    if system ~= "hex_flat" then
      local column, row = sprite:position()
      local _, from = layer:grid_to_world(column, row)
      local _, to = layer:grid_to_world(column + sprite.vx, row + sprite.vy)
      gw.expect(to, from)
    end
  end)
end

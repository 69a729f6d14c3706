local stage = require("stage")

local function platform(layer, x, y, vx, vy, one_way)
  return stage.sprite(layer, x, y, { immovable = true, velocity = { vx, vy }, one_way = one_way, name = "platform" })
end

local function crate(layer, x, y)
  return stage.sprite(layer, x, y, { acceleration = { 0, 30 } })
end

for _, velocity in ipairs { { 3, 0 }, { -3, 0 }, { 0, 7 }, { 0, -7 }, { 2.3, 9.1 }, { -200, -300 }, { 200, 300 } } do
  for _, one_way in ipairs { false, true } do
    local name = ("%s platform at %g, %g"):format(one_way and "a one-way" or "a", velocity[1], velocity[2])
    gw.test(name .. " carries a stack with no break in contact", function()
      local layer = stage.layer()
      local top, rider = crate(layer, 5.5, 3), crate(layer, 5.25, 4)
      local lift = platform(layer, 5, 5, velocity[1], velocity[2], one_way)
      local log = stage.log(rider)
      for tick = 1, 120 do
        if tick == 60 then lift:set_velocity(-velocity[1], -velocity[2]) end
        gw.step()
        stage.expect_at(rider, lift.x + 0.25, lift.y - 1)
        stage.expect_at(top, lift.x + 0.5, lift.y - 2)
        gw.expect({ rider.on_ground, top.on_ground, rider.vy }, { true, true, 0 })
      end
      gw.expect(log, { "1 collision_enter sprite", "1 collision_enter platform" })
    end)
  end
end

gw.test("a rider walks and jumps on top of what it is given", function()
  local layer = stage.layer()
  local rider, lift = crate(layer, 5, 4), platform(layer, 5, 5, 6, 6)
  rider.vx = 1
  gw.step(30)
  stage.expect_at(rider, lift.x + 0.5, lift.y - 1)
  rider.vy = -10
  gw.step()
  gw.expect(rider.on_ground, false)
end)

gw.test("two platforms side by side carry once", function()
  for _, vy in ipairs { -5, 0, 5 } do
    local layer = stage.layer()
    local rider, left = crate(layer, 5.5, 4), platform(layer, 5, 5, 3, vy)
    platform(layer, 6, 5, 3, vy)
    gw.step(30)
    stage.expect_at(rider, left.x + 0.5, left.y - 1)
  end
end)

gw.test("a wall scrapes a stack off, and a floor takes it over", function()
  local layer = stage.layer()
  stage.tile(layer, 7, 4)
  local rider, top = crate(layer, 5, 4), crate(layer, 5, 3)
  platform(layer, 5, 5, 6, 0)
  stage.tile(layer, 11, 7)
  local stepping_off = crate(layer, 10.5, 4)
  platform(layer, 10, 5, 0, 12)
  gw.step(18)
  stage.expect_at(rider, 6, 4)
  stage.expect_at(top, 6, 3)
  stage.expect_at(stepping_off, 10.5, 6)
end)

gw.test("a platform pushes a row of sprites at any speed", function()
  for _, speed in ipairs { 6, 6e6 } do
    local layer = stage.layer()
    local far, near = stage.sprite(layer, 5, 2), stage.sprite(layer, 3, 2.5)
    local ram = platform(layer, 0, 2, speed, 0)
    gw.step(60)
    gw.expect({ near.x - ram.x, far.x - ram.x, near.on_wall_left, far.on_wall_left }, { 1, 2, true, true }, 1e-6)
  end
end)

gw.test("a platform crushes a sprite against a wall, not through it", function()
  local layer = stage.layer()
  stage.fill(layer, 6, 0, 1, 20)
  local sprite = stage.sprite(layer, 4, 2)
  stage.sprite(layer, 2, 6, { immovable = true, velocity = { 6, 0 }, size = { 32, 320 } })
  gw.step(23)
  gw.expect({ sprite.x, sprite.on_wall_left, sprite.on_wall_right }, { 5, true, true })
  for _ = 1, 60 do
    gw.step()
    assert(sprite.x <= 5, "it went into the wall")
  end
end)

gw.test("a one-way platform lifts from below and passes sideways", function()
  local layer = stage.layer()
  local lifted, passed = stage.sprite(layer, 2, 2), stage.sprite(layer, 8, 10)
  local lift = platform(layer, 2, 9, 0, -600, true)
  platform(layer, 4, 10, 600, 0, true)
  gw.step()
  stage.expect_at(lifted, 2, lift.y - 1)
  stage.expect_at(passed, 8, 10)
end)

gw.test("an immovable sprite goes through tiles", function()
  local layer = stage.layer()
  stage.fill(layer, 5, 0, 1, 20)
  local ghost = platform(layer, 0, 2, 10, 0)
  gw.step(60)
  stage.expect_at(ghost, 10, 2)
end)

for _, way in ipairs { { 2, 0 }, { 0, 2 }, { 0, -2 }, { -2, -2 }, { 30, 1 } } do
  for _, one_way in ipairs { false, true } do
    gw.test(("%s platform tweened by %d, %d carries"):format(one_way and "a one-way" or "a", way[1], way[2]), function()
      local layer = stage.layer { wrap_x = true }
      local rider, lift = crate(layer, 5, 4), platform(layer, 5, 5, 0, 0, one_way)
      rider.wrap_x, lift.wrap_x = true, true
      gw.tween(lift, { x = 5 + way[1], y = 5 + way[2] }, { duration = 1, easing = "in_out_quad" })
      for _ = 1, 70 do
        gw.step()
        stage.expect_at(rider, lift.x, lift.y - 1)
        gw.expect(rider.on_ground, true)
      end
      stage.expect_at(lift, (5 + way[1]) % 20, 5 + way[2])
    end)
  end
end

gw.test("a platform tweened during a pause carries nothing afterwards", function()
  local layer = stage.layer()
  local rider, lift = crate(layer, 5, 4), platform(layer, 5, 5, 0, 0)
  gw.paused = true
  gw.tween(lift, { x = 5.5 }, { duration = 0.1, unscaled = true })
  gw.step(6)
  gw.paused = false
  gw.step()
  stage.expect_at(rider, 5, 4)
end)

gw.test("a platform carries when a move of no duration steers it, but not when it is teleported", function()
  local layer = stage.layer()
  local rider, lift = crate(layer, 5, 4), platform(layer, 5, 5, 0, 0, true)
  for tick = 1, 60 do
    local x, y = 5 + math.sin(tick / 9), 5 - math.sin(tick / 5)
    lift:move_to(x, y, { duration = 0 })
    gw.step()
    stage.expect_at(rider, x, y - 1)
  end
  local x = rider.x
  lift.x = 15
  gw.step()
  gw.expect({ rider.x, rider.on_ground }, { x, false })
end)

local function feet(sprite)
  local _, top, _, height = sprite:collision_rect()
  return top + height
end

gw.test("what stands on a one-way ledge stays on it as it grows", function()
  local layer = stage.layer()
  stage.fill(layer, 0, 5, 20, 1, { one_way = true })
  local riders = { crate(layer, 2.5, 4), crate(layer, 8, 4), crate(layer, 12, 4), crate(layer, 16, 4) }
  riders[1].align_y, riders[2].align_y = "middle", "top"
  riders[3]:set_insets { bottom = 6 }
  gw.step(30)
  riders[1]:resize_to(64, 64, { duration = 0.3 })
  riders[2]:set_size(32, 70)
  riders[3]:set_insets { bottom = 0 }
  -- One that makes room for itself is not lifted twice.
  riders[4]:set_nudge(0, 8)
  riders[4]:move_pixels(0, -8)
  for _ = 1, 30 do
    gw.step()
    for _, rider in ipairs(riders) do gw.expect({ feet(rider), rider.on_ground }, { 160, true }) end
  end
  riders[1]:move_pixels(0, 2)
  gw.step(30)
  assert(feet(riders[1]) > 200, "a teleport past the edge still drops it")
end)

gw.test("a one-way platform that grows as it moves lifts its rider", function()
  local layer = stage.layer()
  local rider, lift = crate(layer, 5, 4), platform(layer, 5, 5, 3, 0, true)
  gw.step()
  lift:resize_to(32, 80, { duration = 0.5 })
  gw.step(40)
  gw.expect({ rider.x, feet(rider), rider.on_ground }, { lift.x, 192 - 80, true }, 1e-6)
end)

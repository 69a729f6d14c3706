local stage, fails = require("stage"), gw.expect_error

local RISING, FALLING = { { 0, 32 }, { 32, 0 }, { 32, 32 } }, { { 0, 0 }, { 32, 32 }, { 0, 32 } }
local DIAGONAL = math.sqrt(0.5)
-- The pixels that a slope rises in one cell, by its angle.
local GRADES = { { "22.5", 32 * math.tan(math.pi / 8) }, { "26.6", 16 }, { "45", 32 } }

-- Lays tiles under a line whose heights over y = 320 are given at the left of each column, and gives that line.
local function land(layer, heights, options)
  for column = 0, #heights - 2 do
    local left, right = heights[column + 1], heights[column + 2]
    local storey = math.min(left, right) // 32
    left, right = left - storey * 32, right - storey * 32
    if not (options and options.one_way) then stage.fill(layer, column, 10 - storey, 1, storey + 1) end
    if left + right > 0 then
      local shape = { { 0, 32 }, { 32, 32 } }
      if right > 0 then table.insert(shape, { 32, 32 - right }) end
      if left > 0 then table.insert(shape, { 0, 32 - left }) end
      stage.tile(layer, column, 9 - storey, { shape = shape, one_way = options and options.one_way })
    end
  end
  return heights
end

-- Level ground, a hill with a level top, a sharp dip, a sharp crest, and level ground again.
local function hills(rise)
  local heights = { 0, 0, 0, 1, 2, 2, 1, 0, 1, 2, 1, 0, 0, 0, 0 }
  for index, height in ipairs(heights) do heights[index] = height * rise end
  return heights
end

-- The y of the feet of a body 16 px wide that rests on the line with its middle at `x`.
local function resting(heights, x, is_round)
  local best = -math.huge
  for column = 0, #heights - 2 do
    local grade = (heights[column + 2] - heights[column + 1]) / 32
    local from, to = math.max(column * 32, x - 8), math.min(column * 32 + 32, x + 8)
    if from <= to then
      local touch = is_round and x + 8 * grade / math.sqrt(1 + grade ^ 2) or grade > 0 and to or from
      touch = math.max(from, math.min(to, touch))
      local clearance = is_round and 8 - math.sqrt(math.max(0, 64 - (touch - x) ^ 2)) or 0
      best = math.max(best, heights[column + 1] + grade * (touch - column * 32) - clearance)
    end
  end
  return 320 - best
end

local function feet(sprite)
  return sprite.x * 32 + 16, sprite.y * 32 + 32
end

local function body(layer, x, y, shape, options)
  options = options or {}
  options.size, options.shape = { 16, shape == "circle" and 16 or 24 }, shape
  return stage.sprite(layer, (x - 16) / 32, (y - 32) / 32, options)
end

-- The two kinds of walker. Each gives a function that sets its speed across.
local function by_controller(sprite)
  local legs = gw.platformer(sprite, {
    speed = 30, acceleration = 1e6, braking = 1e6, air_acceleration = 1e6, air_braking = 1e6,
  })
  return function(speed) legs:run(speed / 30) end, legs
end

local function by_gravity(sprite)
  sprite:set_acceleration(0, 30)
  return function(speed) sprite.vx = speed end
end

local function walker(layer, heights, x, shape, drive)
  local sprite = body(layer, x, resting(heights, x, shape ~= "rect"), shape)
  local run, legs = (drive or by_controller)(sprite)
  gw.step(2)
  return sprite, run, legs
end

-- Steps, and checks in each tick that the sprite is on the line, has met no wall, and has gone its whole stride.
local function expect_walk(sprite, heights, speed, ticks)
  local start = feet(sprite)
  for tick = 1, ticks do
    gw.step()
    local x, y = feet(sprite)
    local due = start + speed * 32 * tick / 60
    gw.expect(
      { tick = tick, x = x, y = y, ground = sprite.on_ground, wall = sprite.on_wall_left or sprite.on_wall_right },
      { tick = tick, x = due, y = resting(heights, due, sprite.shape ~= "rect"), ground = true, wall = false },
      1e-4
    )
  end
end

for _, shape in ipairs { "rect", "capsule", "circle" } do
  for _, drive in ipairs { { "a controller", by_controller }, { "gravity", by_gravity } } do
    for _, grade in ipairs(GRADES) do
      gw.test(("a %s with %s keeps its pace on hills of %s degrees"):format(shape, drive[1], grade[1]), function()
        local layer = stage.layer()
        local heights = land(layer, hills(grade[2]))
        local hero, run = walker(layer, heights, 32, shape, drive[2])
        for _, speed in ipairs { 3.75, -3.75, 8, -8, 30, -30 } do
          run(speed)
          expect_walk(hero, heights, speed, 720 / math.abs(speed))
        end
      end)
    end

    gw.test(("a %s with %s stands quite still on a slope, a crest and in a dip"):format(shape, drive[1]), function()
      for _, grade in ipairs(GRADES) do
        local layer = stage.layer()
        local heights = land(layer, hills(grade[2]))
        for _, x in ipairs { 80, 96, 130, 181, 224, 291 } do
          local hero = walker(layer, heights, x, shape, drive[2])
          local place, moves = { hero:position() }, 0
          hero:on("moved", function() moves = moves + 1 end)
          expect_walk(hero, heights, 0, 20)
          gw.expect({ x, { hero:position() }, { hero:velocity() }, moves }, { x, place, { 0, 0 }, 0 })
          hero:remove()
        end
      end
    end)
  end

  gw.test(("a %s lands on a slope without sliding, and is told which way it faces"):format(shape), function()
    for _, grade in ipairs(GRADES) do
      local layer, angle = stage.layer(), math.atan(grade[2], 32)
      local heights = land(layer, hills(grade[2]))
      for x, side in pairs { [80] = -1, [176] = 1 } do
        local hero, normal = body(layer, x, 100, shape, { acceleration = { 0, 200 } }), nil
        hero:on("collision_enter", function(event) normal = { event.normal_x, event.normal_y } end)
        gw.step()
        gw.expect({ hero:ground_normal() }, {})
        gw.step(20)
        gw.expect({ feet(hero) }, { x, resting(heights, x, shape ~= "rect") }, 1e-4)
        local facing = { side * math.sin(angle), -math.cos(angle) }
        gw.expect({ { hero:ground_normal() }, normal }, { facing, facing }, 1e-6)
      end
    end
  end)

  gw.test(("a %s jumps its full height from a slope, standing or running either way"):format(shape), function()
    for _, speed in ipairs { 0, 4, -4 } do
      local layer = stage.layer()
      local heights = land(layer, { 0, 0, 32, 64, 96, 128, 160, 192, 192 })
      local hero, run, legs = walker(layer, heights, 128, shape)
      run(speed)
      gw.step(3)
      local x, y = hero:position()
      legs:jump()
      gw.step(24)
      gw.expect({ hero.x, hero.y, hero.on_ground }, { x + speed * 0.4, y - 3, false }, 1e-6)
    end
  end)

  gw.test(("a %s is stopped by a slope that is too steep, and slides down it"):format(shape), function()
    local layer = stage.layer()
    stage.fill(layer, 0, 10, 20, 1)
    local cliff = { { 0, 128 }, { 64, 0 }, { 64, 128 } }
    stage.sprite(layer, 5.5, 9, { size = { 64, 128 }, shape = cliff, immovable = true })
    local stop = shape == "rect" and 152 or 160 - 8 * math.tan(math.atan(2) / 2)
    local hero = body(layer, 100, 320, shape)
    by_controller(hero)(6)
    gw.step(40)
    gw.expect({ feet(hero) }, { stop, 320 }, 1e-4)
    gw.expect({ hero.on_ground, hero.on_wall_right, { hero:ground_normal() } }, { true, true, { 0, -1 } })
    hero:remove()
    hero = body(layer, 200, 200, shape)
    by_controller(hero)(6)
    hero:set_position(5.5, 5.5)
    for _ = 1, 90 do
      gw.step()
      assert(not hero.on_ground or hero.y > 9 - 1e-6, "it stood on the steep face")
    end
    gw.expect({ feet(hero) }, { stop, 320 }, 1e-4)
  end)

  gw.test(("a %s walks up and down one-way slopes"):format(shape), function()
    for _, grade in ipairs(GRADES) do
      local layer, rise = stage.layer(), grade[2]
      stage.fill(layer, 0, 10, 20, 1)
      local heights = land(layer, { 0, 0, 0, rise, 2 * rise, rise, 0, 0, 0 }, { one_way = true })
      local hero, run = walker(layer, heights, 32, shape)
      for _, speed in ipairs { 4, -4, 12, -12 } do
        run(speed)
        expect_walk(hero, heights, speed, 360 / math.abs(speed))
      end
    end
  end)

  gw.test(("a %s jumps up through a one-way slope, stands on it, and drops through it"):format(shape), function()
    for _, x in ipairs { 112, 128, 122 } do
      local layer = stage.layer()
      stage.fill(layer, 0, 10, 20, 1)
      local heights = land(layer, { 0, 0, 0, 32, 64, 96 }, { one_way = true })
      local hero = body(layer, x, 320, shape)
      local _, legs = by_controller(hero)
      gw.step(2)
      legs:jump()
      gw.step(60)
      gw.expect({ feet(hero) }, { x, resting(heights, x, shape ~= "rect") }, 1e-4)
      gw.expect(legs:drop(), true)
      gw.step(40)
      gw.expect({ feet(hero) }, { x, 320 }, 1e-4)
    end
  end)

  gw.test(("a %s passes through the back of a one-way slope"):format(shape), function()
    local layer = stage.layer()
    stage.fill(layer, 0, 10, 20, 1)
    land(layer, { 0, 0, 0, 32, 64, 96 }, { one_way = true })
    local hero, run = walker(layer, { 0, 0, 0, 0, 0, 0, 0, 0 }, 192, shape)
    run(-4)
    expect_walk(hero, { 0, 0, 0, 0, 0, 0, 0, 0 }, -4, 75)
  end)

  for _, one_way in ipairs { false, true } do
    gw.test(("a %s rides and walks on a moving %s slope"):format(shape, one_way and "one-way" or "solid"), function()
      for _, velocity in ipairs { { 3, 0 }, { -3, 0 }, { 0, -3 }, { 0, 6 }, { 2, 2 }, { -2, -2 } } do
        local layer, heights = stage.layer(), { 0, 16, 32, 48, 64 }
        local ramp = stage.sprite(layer, 1.5, 9, {
          size = { 128, 64 }, shape = { { 0, 64 }, { 128, 0 }, { 128, 64 } }, immovable = true, one_way = one_way,
        })
        local hero, run = walker(layer, heights, 48, shape)
        ramp:set_velocity(velocity[1], velocity[2])
        local along = 48
        for _, speed in ipairs { 0, 3, -3 } do
          run(speed)
          for _ = 1, 20 do
            gw.step()
            along = along + speed * 32 / 60
            local x, y = feet(hero)
            gw.expect(
              { velocity, speed, x - (ramp.x - 1.5) * 32, y - (ramp.y - 9) * 32, hero.on_ground },
              { velocity, speed, along, resting(heights, along, shape ~= "rect"), true },
              1e-4
            )
          end
        end
      end
    end)
  end

  gw.test(("a %s walks over hills across the seam of a wrapping layer"):format(shape), function()
    local layer = stage.layer { size = { 4, 12 }, wrap_x = true }
    local heights = land(layer, { 32, 64, 32, 0, 32 })
    local around = { 32, 64, 32, 0, 32, 64, 32, 0, 32, 64, 32, 0, 32 }
    local hero, run = walker(layer, heights, 48, shape)
    for _, speed in ipairs { 8, -8, -8 } do
      run(speed)
      local start = feet(hero)
      for tick = 1, 60 do
        gw.step()
        local due = start + speed * 32 * tick / 60
        local y = resting(around, due % 128 + 128, shape ~= "rect")
        gw.expect({ hero.on_ground, feet(hero) }, { true, due, y }, 1e-4)
      end
    end
  end)

  gw.test(("a %s that runs off the top of a ramp falls, and is not pulled down"):format(shape), function()
    local layer = stage.layer()
    stage.fill(layer, 0, 10, 20, 1)
    local heights = land(layer, { 0, 0, 32, 64 })
    local hero, run = walker(layer, heights, 16, shape)
    run(8)
    gw.step(22)
    local _, y = feet(hero)
    assert(not hero.on_ground and y >= 256 and y < 268, y)
  end)

  gw.test(("a %s stops at a wall and under a ceiling that meet a slope"):format(shape), function()
    local layer = stage.layer()
    local heights = land(layer, { 0, 0, 32, 64, 96 })
    stage.fill(layer, 3, 0, 1, 10)
    local hero, run = walker(layer, heights, 16, shape)
    run(8)
    gw.step(40)
    gw.expect({ feet(hero) }, { 88, resting(heights, 88, shape ~= "rect") }, 1e-4)
    gw.expect({ hero.on_ground, hero.on_wall_right }, { true, true })
    hero:set_position(0, 9)
    stage.fill(layer, 0, 7, 3, 1)
    gw.step(40)
    local _, top = hero:body_rect()
    local x, y = feet(hero)
    gw.expect({ top, y, hero.on_ground }, { 256, resting(heights, x, shape ~= "rect"), true }, 1e-4)
  end)
end

gw.test("level ground faces straight up, in integers", function()
  local layer = stage.layer()
  local heights = land(layer, hills(32))
  for _, shape in ipairs { "rect", "capsule", "circle" } do
    local hero = walker(layer, heights, 32, shape)
    gw.expect(("%s %s"):format(hero:ground_normal()), "0 -1")
    hero:remove()
  end
end)

gw.test("max_slope parts ground from walls", function()
  local layer = stage.layer()
  local heights = land(layer, hills(32))
  local hero, run = walker(layer, heights, 32, "rect")
  gw.expect(hero.max_slope, 50)
  hero.max_slope = 44
  run(4)
  gw.step(30)
  gw.expect({ hero.on_wall_right, feet(hero) }, { true, 56, 320 }, 1e-6)
  hero.max_slope = 45
  expect_walk(hero, heights, 4, 60)
end)

gw.test("with a high max_slope a sprite walks up and down a steep face", function()
  local layer, heights = stage.layer(), { 0, 0, 0, 64, 128, 64, 0, 0, 0 }
  stage.fill(layer, 0, 10, 20, 1)
  local peak = { { 0, 128 }, { 64, 0 }, { 128, 128 } }
  stage.sprite(layer, 3.5, 9, { size = { 128, 128 }, shape = peak, immovable = true })
  local hero, run = walker(layer, heights, 32, "capsule")
  hero.max_slope = 70
  run(4)
  expect_walk(hero, heights, 4, 90)
end)

gw.test("setting max_slope makes a sprite walk under gravity that the game works out", function()
  local layer = stage.layer()
  local heights = land(layer, hills(32))
  local hero = body(layer, 32, 320, "rect", { max_slope = 50 })
  function gw.update(dt) hero.vy = hero.vy + 30 * dt end
  gw.step(2)
  hero.vx = 6
  expect_walk(hero, heights, 6, 120)
end)

gw.test("with a max_slope of 0 a ball rolls down, and a weightless sprite slides along the face", function()
  local layer = stage.layer()
  local heights = land(layer, { 128, 96, 64, 32, 0, 0 })
  local ball = body(layer, 32, resting(heights, 32, true), "circle", { max_slope = 0, acceleration = { 0, 30 } })
  gw.step(20)
  gw.expect({ ball:velocity() }, { 5, 5 }, 1e-6)
  ball:remove()
  local puck = body(layer, 96, resting(heights, 96, true), "circle", { velocity = { -4, 0 } })
  gw.step(10)
  gw.expect({ puck:velocity() }, { -2, -2 }, 1e-6)
end)

gw.test("a ball bounces off a slope as off a mirror", function()
  local layer = stage.layer()
  land(layer, { 128, 96, 64, 32, 0, 0 })
  local ball = body(layer, 48, 180, "circle", { bounce = 1, velocity = { 0, 6 } })
  gw.step(30)
  gw.expect({ ball:velocity() }, { 6, 0 }, 1e-9)
end)

gw.test("a slope that is flipped or turned is walked as one that is drawn so", function()
  for _, transform in ipairs { "flip_horizontal", "rotate90" } do
    local layer = stage.layer()
    stage.fill(layer, 0, 10, 20, 1)
    stage.tile(layer, 2, 9, { shape = RISING })
    stage.tile(layer, 3, 9, { shape = RISING, transform = transform })
    local heights = { 0, 0, 0, 32, 0, 0, 0 }
    local hero, run = walker(layer, heights, 32, "capsule")
    run(4)
    expect_walk(hero, heights, 4, 60)
  end
end)

gw.test("a walker steps over a lip of less than a pixel, but no more", function()
  for lip, passes in pairs { [0.5] = true, [2] = false } do
    local layer = stage.layer()
    stage.fill(layer, 0, 10, 20, 1)
    stage.tile(layer, 2, 9, { shape = { { 0, 32 - lip }, { 32, 16 }, { 32, 32 }, { 0, 32 } } })
    local hero, run = walker(layer, { 0, 0, 0 }, 32, "rect")
    run(4)
    gw.step(24)
    gw.expect(feet(hero), passes and 83.2 or 56, 1e-6)
  end
end)

gw.test("crossing hills is neither a landing nor a jump, and a slope is entered and left once", function()
  local layer = stage.layer()
  local hero, run = walker(layer, land(layer, hills(32)), 32, "capsule")
  local log, landings = stage.log(layer:tile(2, 9)), 0
  hero:on("landed", function() landings = landings + 1 end)
  run(8)
  gw.step(90)
  gw.expect({ landings, #log }, { 0, 2 })
end)

gw.test("a jump into a slanted ceiling touches a ceiling, and a fast fall never passes a slope", function()
  local layer = stage.layer()
  stage.tile(layer, 2, 2, { shape = FALLING, transform = "flip_vertical" })
  stage.tile(layer, 2, 9, { shape = FALLING })
  local hero = body(layer, 80, 200, "rect", { velocity = { 0, -12 }, acceleration = { 0, 1 } })
  repeat gw.step() until hero.on_ceiling or gw.tick > 60
  gw.expect({ hero.on_ceiling, hero.on_ground }, { true, false })
  hero:set_position(2, 5)
  hero:set_velocity(0, 1e7)
  gw.step()
  gw.expect({ feet(hero) }, { 80, 296 }, 1e-4)
  gw.expect({ hero:ground_normal() }, { DIAGONAL, -DIAGONAL }, 1e-9)
end)

for _, shape in ipairs { "rect", "capsule", "circle" } do
  gw.test(("a %s that runs and jumps at random is never in the ground, stuck, or adrift"):format(shape), function()
    for _, grade in ipairs(GRADES) do
      local layer = stage.layer()
      local heights = land(layer, hills(grade[2]))
      local hero, run, legs = walker(layer, heights, 200, shape)
      local speed = 0
      for tick = 1, 1500 do
        local start, stood = feet(hero), hero.on_ground
        if tick % 9 == 0 then speed = math.random(-12, 12) end
        if start < 48 or start > 400 then speed = start < 48 and 5 or -5 end
        run(speed)
        local jumps = stood and math.random(40) == 1
        if jumps then legs:jump() end
        gw.step()
        local x, y = feet(hero)
        local gap = resting(heights, x, shape ~= "rect") - y
        assert(gap > -1e-4, "it is in the ground")
        if stood and not jumps then
          gw.expect({ tick, x, gap, hero.on_ground }, { tick, start + speed * 32 / 60, 0, true }, 1e-4)
        end
        if hero.on_ground then gw.expect(gap, 0, 1e-4) end
      end
    end
  end)

  gw.test(("a %s can jump wherever it stands against a step at the top of a slope"):format(shape), function()
    for _, grade in ipairs(GRADES) do
      local layer = stage.layer()
      local heights = land(layer, { 0, 0, grade[2] })
      stage.fill(layer, 2, 7, 1, 4)
      local hero, run, legs = walker(layer, heights, 16, shape)
      run(4)
      gw.step(40)
      local y = hero.y
      legs:jump()
      gw.step(24)
      gw.expect({ grade[1], hero.y }, { grade[1], y - 3 }, 1e-6)
    end
  end)
end

gw.test("a walker carries on across a bridge that turns under it", function()
  local layer = stage.layer()
  local plank = stage.sprite(layer, 0, 0, {
    size = { 256, 16 }, center = { 200, 200 }, rotate_body = true, immovable = true,
  })
  local hero = body(layer, 140, 192, "circle")
  by_controller(hero)(2)
  gw.step()
  for tick = 1, 90 do
    plank.rotation = tick / 4
    gw.step()
    local x, y = feet(hero)
    local angle = math.rad(tick / 4)
    local due = 140 + (tick + 1) * 64 / 60
    gw.expect({ hero.on_ground, x, y }, { true, due, 208 + (due - 200) * math.tan(angle) - 16 / math.cos(angle) }, 1e-4)
  end
end)

gw.test("a bad max_slope is refused", function()
  local hero = stage.sprite(stage.layer(), 0, 0)
  for _, bad in ipairs { -1, 91, 0 / 0, math.huge, "steep" } do
    fails("max_slope", function() hero.max_slope = bad end)
  end
  gw.expect(hero.max_slope, 50)
end)

local stage, fails = require("stage"), gw.expect_error
local expect_at = stage.expect_at

-- A hero who stands at (5, 9), at the foot of a ladder of rows 5 to 9.
local function at_ladder(options, shape)
  local layer = stage.layer()
  layer:fill(nil, 0, 10, 20, 1, { collision = "blocking" })
  layer:fill(nil, 5, 5, 1, 5, { ladder = true })
  local hero = layer:spawn { position = { 5, 9 }, shape = shape }
  local legs = gw.platformer(hero, options)
  gw.step()
  return hero, legs, layer
end

local function climb(legs, axis, ticks)
  legs:climb(axis)
  gw.step(ticks)
end

gw.test("a ladder is a trigger that is climbed at climb_speed, and held with no gravity", function()
  local hero, legs, layer = at_ladder()
  local rung = layer:tile(5, 7)
  gw.expect({ rung.ladder, rung.collision, hero.ladder }, { true, "trigger", false })
  gw.expect({ legs.climbing, legs.climb_speed }, { false, 5 })
  climb(legs, -1, 24)
  gw.expect({ hero.y, legs.climbing, hero.on_ground }, { 7, true, false }, 1e-6)
  climb(legs, 0, 30)
  gw.expect({ hero.y, hero.vy, legs.climbing }, { 7, 0, true }, 1e-6)
  climb(legs, 0.5, 12)
  expect_at(hero, 5, 7.5)
  legs.climb_speed = 3
  climb(legs, -7, 20)
  expect_at(hero, 5, 6.5)
end)

gw.test("climbing down ends on the floor", function()
  local hero, legs = at_ladder { climb_speed = 6 }
  climb(legs, -1, 10)
  climb(legs, 1, 14)
  gw.expect({ hero.y, hero.on_ground, legs.climbing }, { 9, true, false }, 1e-6)
end)

gw.test("climb does nothing away from a ladder, or beside one, or on a plain trigger", function()
  local hero, legs, layer = at_ladder()
  layer:set(2, 9, nil, { collision = "trigger" })
  for _, x in ipairs { 2, 4.2, 5.8 } do
    hero.x = x
    climb(legs, -1, 5)
    gw.expect({ hero.y, legs.climbing }, { 9, false }, 1e-6)
  end
end)

gw.test("a fall passes a ladder until it takes hold", function()
  local hero, legs = at_ladder()
  hero.y = 3
  gw.step(22)
  local y = hero.y
  assert(y > 5 and not legs.climbing)
  climb(legs, -1, 6)
  expect_at(hero, 5, y - 0.5)
end)

for _, shape in ipairs { "rect", "capsule" } do
  gw.test(("a %s climbs through a one-way ledge, stands on it, and climbs back down"):format(shape), function()
    local hero, legs, layer = at_ladder({ climb_speed = 7 }, shape)
    layer:fill(nil, 3, 5, 5, 1, { collision = "blocking", one_way = true })
    layer:tile(5, 5).ladder = true
    legs:climb(-1)
    for _ = 1, 60 do
      gw.step()
      assert(hero.y > 4 - 1e-6, "it hopped off the top")
    end
    gw.expect({ hero.y, hero.on_ground, legs.climbing }, { 4, true, false }, 1e-6)
    climb(legs, 1, 12)
    gw.expect({ hero.y, legs.climbing }, { 5.4, true }, 1e-6)
    climb(legs, -1, 20)
    legs:run(1)
    climb(legs, 0, 15)
    gw.expect({ hero.x > 6, hero.y, hero.on_ground }, { true, 4, true }, 1e-6)
    legs:run(0)
    climb(legs, 1, 10)
    gw.expect(hero.y, 4, 1e-6)
  end)
end

gw.test("a ladder sprite behind a ledge is climbed, and so is one that ends just under it", function()
  for _, height in ipairs { 160, 128 } do
    local hero, legs, layer = at_ladder()
    layer:fill(nil, 5, 5, 1, 5)
    layer:set(5, 5, nil, { collision = "blocking", one_way = true })
    layer:spawn { position = { 5, 9 }, size = { 16, height }, ladder = true }
    climb(legs, -1, 70)
    gw.expect({ hero.y, hero.on_ground }, height == 160 and { 4, true } or { 5, false }, 1e-6)
  end
end)

gw.test("with no ledge it stays at the top of the ladder, and can step off onto a wall beside it", function()
  local hero, legs, layer = at_ladder()
  layer:fill(nil, 6, 5, 5, 5, { collision = "blocking" })
  climb(legs, -1, 90)
  gw.expect({ hero.y, hero.vy }, { 4, 0 }, 1e-6)
  legs:run(1)
  gw.step(20)
  gw.expect({ hero.x > 6, hero.y, hero.on_ground, legs.climbing }, { true, 4, true, false }, 1e-6)
end)

gw.test("a jump leaves the ladder at full height, even while climb is held", function()
  for _, axis in ipairs { 0, -1, 1 } do
    local hero, legs = at_ladder()
    local jumps = stage.record(hero, "jumped")
    climb(legs, -1, 12)
    legs:jump()
    climb(legs, axis, 24)
    gw.expect({ hero.y, legs.climbing, #jumps }, { 5, false, 1 }, 1e-6)
    gw.step(3)
    gw.expect(legs.climbing, axis ~= 0)
  end
end)

gw.test("running off the side, or losing the ladder, is a fall", function()
  for _, leave in ipairs {
    function(legs) legs:run(1) end,
    function(_, layer) layer:fill(nil, 5, 5, 1, 5) end,
    function(_, layer) for row = 5, 9 do layer:tile(5, row).ladder = false end end,
  } do
    local hero, legs, layer = at_ladder()
    climb(legs, -1, 24)
    local landings = stage.record(hero, "landed")
    leave(legs, layer)
    climb(legs, 0, 45)
    gw.expect({ hero.y, legs.climbing, #landings }, { 9, false, 1 }, 1e-6)
  end
end)

gw.test("a ceiling stops a climb, and the foot of a hanging ladder drops it", function()
  local hero, legs, layer = at_ladder()
  layer:set(5, 5, nil, { collision = "blocking" })
  climb(legs, -1, 60)
  gw.expect({ hero.y, hero.on_ceiling, legs.climbing }, { 6, true, true }, 1e-6)
  layer:fill(nil, 5, 7, 1, 3)
  climb(legs, 1, 14)
  gw.expect(legs.climbing, false)
  gw.step(20)
  expect_at(hero, 5, 9)
end)

gw.test("a controller that is turned off lets go, and leaves the velocity alone", function()
  local hero, legs = at_ladder()
  climb(legs, -1, 24)
  legs.enabled = false
  hero:set_velocity(12, 0)
  legs:jump()
  gw.step(10)
  gw.expect({ hero.x, hero.y, legs.climbing }, { 7, 7, false }, 1e-6)
  legs.enabled = true
  gw.step()
  gw.expect(hero.vy, 37.5 / 60, 1e-9)
end)

gw.test("gravity_scale multiplies gravity, and not the take-off", function()
  local hero, legs = at_ladder { gravity_scale = 0.5 }
  legs:jump()
  gw.step(10)
  gw.expect({ hero.vy, legs.gravity }, { -15.3125 + 18.75 / 6, 37.5 }, 1e-9)
  legs.gravity_scale = 0
  gw.step(10)
  gw.expect(hero.vy, -15.3125 + 18.75 / 6, 1e-9)
end)

gw.test("bad climbing settings are refused", function()
  local hero, legs = at_ladder()
  fails("climb", function() legs:climb(0 / 0) end)
  fails("climb", function() legs:climb("up") end)
  fails("climb_speed", function() legs.climb_speed = -1 end)
  fails("gravity_scale", function() legs.gravity_scale = math.huge end)
  fails("read-only", function() legs.climbing = true end)
  fails("ladder", function() hero.ladder = "yes" end)
  legs.speed, legs.climb_speed = 0, 0
  climb(legs, -1, 5)
  expect_at(hero, 5, 9)
end)

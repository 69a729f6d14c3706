local stage, fails = require("stage"), gw.expect_error
local step_to, expect_at = stage.step_to, stage.expect_at

local BLOCK = { collision = "blocking" }

-- A hero who stands at (2, 9) on a floor of the first `columns` columns.
local function standing(options, columns)
  local layer, frame = stage.layer(), gw.solid("#808080", 32, 32)
  layer:fill(frame, 0, 10, columns or 20, 1, BLOCK)
  local hero = layer:spawn { position = { 2, 9 } }
  local controller = gw.platformer(hero, options)
  gw.step()
  return hero, controller, layer, frame
end

local function step_until(condition)
  for ticks = 1, 600 do
    gw.step()
    if condition() then return ticks end
  end
  error("it never happened")
end

local function peak_of(hero)
  local top = hero.y
  step_until(function() top = math.min(top, hero.y) return hero.on_ground end)
  return 9 - top
end

gw.test("a jump peaks at its height, on time", function()
  local hero, controller = standing { jump_height = 3, jump_time = 0.4 }
  local jumps, landings = stage.record(hero, "jumped"), stage.record(hero, "landed")
  gw.expect({ hero.collision, hero.on_ground, controller.gravity }, { "blocking", true, 37.5 }, 1e-9)
  controller:jump()
  step_to(2)
  gw.expect({ hero.vy, controller.jumping }, { -15.3125 + 37.5 / 60, true }, 1e-9)
  step_to(25)
  expect_at(hero, 2, 6)
  gw.expect(peak_of(hero), 3, 1e-6)
  gw.step(5)
  gw.expect({ #jumps, #landings, controller.jumping }, { 1, 1, false })
  gw.expect(landings[1].speed, 15, 0.7)
end)

gw.test("height holds under a time scale, and settings change while running", function()
  local hero, controller = standing()
  controller.jump_height, gw.time_scale = 5, 0.5
  controller:jump()
  gw.expect(peak_of(hero), 5, 1e-6)
end)

gw.test("a release cuts the jump once, even before take-off", function()
  local hero, controller = standing()
  controller:jump()
  controller:release_jump()
  gw.step()
  controller:release_jump()
  gw.expect(peak_of(hero), 0.72, 0.01)
  controller:jump()
  gw.expect(peak_of(hero), 3, 1e-6)
end)

gw.test("running speeds up, holds, and brakes less in the air", function()
  local hero, controller = standing { speed = 6, acceleration = 60, braking = 120, air_braking = 30 }
  controller:run(5)
  gw.step(3)
  gw.expect(hero.vx, 3, 1e-9)
  gw.step(10)
  gw.expect(hero.vx, 6)
  controller:run(0)
  controller:jump()
  gw.step()
  gw.expect(hero.vx, 4, 1e-9)
  gw.step(2)
  gw.expect(hero.vx, 3, 1e-9)
end)

for late, jumps in pairs { [5] = true, [6] = false } do
  gw.test(("a jump %d ticks after a ledge"):format(late + 1), function()
    local hero, controller = standing(nil, 3)
    controller:run(1)
    step_until(function() return not hero.on_ground end)
    gw.step(late)
    controller:jump()
    gw.step()
    gw.expect(hero.vy < 0, jumps)
  end)
end

for early, jumps in pairs { [4] = true, [5] = false } do
  gw.test(("a jump %d ticks before landing"):format(early), function()
    local hero, controller = standing()
    hero.y = 5
    local fall = step_until(function() return hero.on_ground end)
    hero.y = 5
    gw.step(fall - early)
    controller:jump()
    gw.step(early + 1)
    gw.expect(hero.vy < 0, jumps)
  end)
end

gw.test("there is no second jump in the air", function()
  local hero, controller = standing()
  controller:jump()
  gw.step(2)
  controller:jump()
  gw.expect(peak_of(hero), 3, 1e-6)
end)

gw.test("a launch is not cut, and not replaced by a jump", function()
  local hero, controller = standing()
  hero.vy = -30
  controller:jump()
  controller:release_jump()
  gw.step(2)
  gw.expect(hero.vy, -30 + 2 * 37.5 / 60, 1e-9)
end)

gw.test("a fall is capped, and slower against a wall", function()
  local hero, controller, layer, frame = standing({ max_fall_speed = 9, wall_slide_speed = 2 }, 0)
  layer:fill(frame, 3, 0, 1, 20, BLOCK)
  gw.step(20)
  gw.expect({ hero.vy, controller.wall_sliding }, { 9, false })
  controller:run(1)
  gw.step(2)
  gw.expect({ hero.vy, controller.wall_sliding }, { 2, true })
end)

gw.test("a drop passes one one-way platform and no more", function()
  local hero, controller, layer, frame = standing()
  gw.expect(controller:drop(), false)
  layer:fill(frame, 0, 7, 20, 2, { collision = "blocking", one_way = true })
  hero.y = 6
  gw.step(2)
  gw.expect(controller:drop(), true)
  gw.step(40)
  gw.expect({ hero.y, hero.on_ground }, { 7, true }, 1e-9)
end)

gw.test("a move suspends the controller", function()
  local hero = standing()
  hero:move_to(2, 3, { duration = 0.5 })
  gw.step(30)
  expect_at(hero, 2, 3)
  gw.step(60)
  expect_at(hero, 2, 9)
end)

gw.test("a controller ends when removed or replaced, or with its sprite", function()
  local hero = stage.sprite()
  local first, second = gw.platformer(hero), gw.platformer(hero, { name = "legs" })
  first:run(1)
  first:remove()
  gw.expect({ first.valid, second.valid, second.axis, second.name }, { false, true, 0, "legs" })
  second:remove()
  gw.step(5)
  expect_at(hero, 0, 0)
  local third = gw.platformer(hero)
  hero:remove()
  third:jump()
  gw.step()
  fails("removed", function() third:jump() end)
end)

gw.test("bad settings change nothing", function()
  local hero = stage.sprite()
  fails("jump_time", function() gw.platformer(hero, { jump_time = 0 }) end)
  fails("not negative", function() gw.platformer(hero, { speed = -1 }) end)
  fails("jump_height", function() gw.platformer(hero, { jump_hieght = 1 }) end)
  gw.expect({ hero.collision, hero.motion }, { "none", "still" })
end)

gw.test("gravity_scale changes how high the same take-off goes", function()
  local hero, controller = standing { gravity_scale = 2 }
  controller:jump()
  gw.expect(peak_of(hero), 1.5, 0.1)
  controller.gravity_scale = 0.5
  controller:jump()
  gw.expect(peak_of(hero), 6, 0.2)
end)

gw.test("a controller that is not enabled leaves the velocity alone, and owes no jump", function()
  local hero, controller = standing(nil, 4)
  controller.enabled = false
  hero:set_velocity(30, 0)
  controller:jump()
  gw.step(12)
  gw.expect({ hero.x, hero.y, hero.vx, hero.on_ground }, { 8, 9, 30, false }, 1e-9)
  controller.enabled = true
  gw.step(2)
  assert(hero.vy > 0 and hero.vx < 30)
end)

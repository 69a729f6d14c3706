local stage, fails = require("stage"), gw.expect_error

local DIAGONAL = math.sqrt(0.5)
local RISING = { { 0, 32 }, { 32, 0 }, { 32, 32 } }
local DIAMOND = { { 16, 0 }, { 32, 16 }, { 16, 32 }, { 0, 16 } }
local CUP = { { 0, 0 }, { 8, 0 }, { 8, 24 }, { 24, 24 }, { 24, 0 }, { 32, 0 }, { 32, 32 }, { 0, 32 } }
-- Each reaches all four sides of a 32 px square.
local SHAPES = {
  { "circle", "circle" }, { "ellipse", "ellipse" }, { "capsule", "capsule" }, { "diamond", DIAMOND }, { "cup", CUP },
}

local function centred(layer, x, y, options)
  return stage.sprite(layer, (x - 16) / 32, (y - 16) / 32, options)
end

-- The middle of a body, which unlike `center` is not rounded.
local function middle(piece)
  local x, y, w, h = piece:body_rect()
  return x + w / 2, y + h / 2
end

local function ray(layer, ...)
  local hit = layer:raycast(...)
  return hit and { hit.x, hit.y, hit.normal_x, hit.normal_y }
end

-- Which of the top-left, top-right, bottom-left and bottom-right corners of the cell 2, 2 are solid.
local function corners(layer)
  local found = ""
  for _, point in ipairs { { 3, 3 }, { 29, 3 }, { 3, 29 }, { 29, 29 } } do
    found = found .. #layer:query_circle(64 + point[1], 64 + point[2], 0.25)
  end
  return found
end

local function fixed_sprite(layer, x, y, options)
  options.immovable = true
  return stage.sprite(layer, x, y, options)
end

for _, entry in ipairs(SHAPES) do
  local name, shape = entry[1], entry[2]

  for _, kind in ipairs { { "tile", stage.tile }, { "sprite", fixed_sprite } } do
    gw.test(("a %s %s stops a body at any speed, or triggers within its outline"):format(name, kind[1]), function()
      for _, speed in ipairs { 7, 500, 1e8 } do
        local layer = stage.layer()
        kind[2](layer, 5, 5, { shape = shape })
        local from_left = stage.sprite(layer, 2, 5, { velocity = { speed, 0 } })
        local from_below = stage.sprite(layer, 5, 8, { velocity = { 0, -speed } })
        gw.step(20)
        gw.expect({ from_left.x, from_left.y, from_below.x, from_below.y }, { 4, 5, 5, 6 }, 1e-4)
        gw.expect({ from_left.on_wall_right, from_below.on_ceiling }, { true, true })
      end
      local layer = stage.layer()
      local zone = kind[2](layer, 5, 5, { shape = shape, collision = "trigger" })
      local log = stage.log(zone)
      local mote = stage.sprite(layer, 0, 0, { name = "mote", size = { 2, 2 } })
      mote:set_center(name == "cup" and 176 or 162, 162)
      gw.step()
      gw.expect(log, {})
      mote:set_center(176, 188)
      gw.step()
      gw.expect(log, { "62 trigger_enter mote" })
    end)
  end

  gw.test(("a moving %s never tunnels, and hears what a rectangle hears"):format(name), function()
    for _, speed in ipairs { 13, 700, 1e8 } do
      local function play(own)
        local layer, start, heard = stage.layer(), gw.tick, {}
        stage.tile(layer, 4, 2, { collision = "trigger" })
        stage.sprite(layer, 6, 2, { name = "coin", collision = "trigger" })
        stage.tile(layer, 9, 2)
        local mover = stage.sprite(layer, 1, 2, { shape = own, velocity = { speed, 0 } })
        for _, event_name in ipairs { "collision_enter", "collision_exit", "trigger_enter", "trigger_exit" } do
          mover:on(event_name, function(event)
            heard[#heard + 1] = ("%d %s %s %s"):format(gw.tick - start, event_name, event.normal_x, event.normal_y)
          end)
        end
        gw.step(40)
        gw.expect({ mover.x, mover.y, mover.vx, mover.vy, mover.on_wall_right }, { 8, 2, 0, 0, true }, 1e-6)
        mover.vx = -1
        gw.step(2)
        return heard
      end
      local expected = play("rect")
      gw.expect({ #expected, play(shape) }, { 6, expected })
    end
  end)

  gw.test(("a %s slides over a floor and down a wall of tiles with no snag"):format(name), function()
    for _, way in ipairs { 1, -1 } do
      local layer = stage.layer()
      stage.fill(layer, 0, 19, 20, 1)
      stage.fill(layer, 0, 0, 1, 19)
      local runner = stage.sprite(layer, 10, 18, { shape = shape, acceleration = { 0, 40 }, velocity = { 6 * way, 0 } })
      local diver = stage.sprite(layer, 1, 8, { shape = shape, acceleration = { -40, 0 }, velocity = { 0, 6 * way } })
      for tick = 1, 60 do
        gw.step()
        local gone = way * tick / 10
        gw.expect({ runner.x, runner.y, diver.x, diver.y }, { 10 + gone, 18, 1, 8 + gone }, 1e-6)
        gw.expect({ runner.on_ground, runner.on_wall_left, runner.on_wall_right }, { true, false, false })
        gw.expect({ diver.on_wall_left, diver.on_ground, diver.on_ceiling }, { true, false, false })
      end
    end
  end)

  gw.test(("a %s passes along a corridor of just its own width"):format(name), function()
    local layer = stage.layer()
    stage.fill(layer, 0, 1, 20, 1)
    stage.fill(layer, 0, 3, 20, 1)
    local mover = stage.sprite(layer, 0, 2, { shape = shape })
    for tick = 1, 60 do
      mover:set_velocity(9, tick % 20 < 10 and 5 or -5)
      gw.step()
    end
    stage.expect_at(mover, 9, 2)
  end)

  gw.test(("a %s jumps up through a one-way ledge, and rides it"):format(name), function()
    local layer = stage.layer()
    local ledge = stage.sprite(layer, 2, 5, { size = { 96, 32 }, one_way = true, immovable = true })
    local hero = stage.sprite(layer, 2, 7, { shape = shape, velocity = { 0, -16 }, acceleration = { 0, 30 } })
    gw.step(70)
    stage.expect_at(hero, 2, 4)
    ledge:set_velocity(3, -3)
    gw.step(20)
    stage.expect_at(hero, 3, 3)
  end)
end

gw.test("a shape reads back, and a clone has it too", function()
  local layer = stage.layer()
  for _, piece in ipairs { stage.sprite(layer, 0, 0), stage.tile(layer, 2, 2) } do
    gw.expect(piece.shape, "rect")
    for _, shape in ipairs { "circle", "ellipse", "capsule", "cell", CUP, "rect", RISING } do
      piece.shape = shape
      gw.expect(piece.shape, shape)
    end
  end
  local copy = stage.sprite(layer, 5, 5, { shape = CUP, rotate_body = true, max_slope = 20 }):clone()
  gw.expect({ copy.shape, copy.rotate_body, copy.max_slope }, { CUP, true, 20 })
end)

gw.test("body_rect is the rectangle around the shape, not rounded", function()
  local sprite = stage.sprite(stage.layer(), 2 + 1 / 128, 2, { size = { 64, 32 } })
  for _, case in ipairs {
    { "rect", { 48.25, 64, 64, 32 } },
    { "circle", { 64.25, 64, 32, 32 } },
    { "ellipse", { 48.25, 64, 64, 32 } },
    { "capsule", { 48.25, 64, 64, 32 } },
    { { { 4, 2 }, { 20, 6.5 }, { 8, 30 } }, { 52.25, 66, 16, 28 } },
  } do
    sprite.shape = case[1]
    gw.expect({ sprite:body_rect() }, case[2], 1e-6)
  end
  sprite:set_insets { left = 24, top = 12 }
  gw.expect({ sprite:body_rect() }, { 52.25, 66, 16, 28 }, 1e-6)
  sprite.shape = "circle"
  gw.expect({ sprite:body_rect() }, { 82.25, 76, 20, 20 }, 1e-6)
end)

gw.test("rays meet the true outline, with a normal of length 1", function()
  local layer = stage.layer()
  local sprite = stage.sprite(layer, 5, 5, { size = { 80, 40 }, center = { 200, 200 }, shape = "circle" })
  gw.expect(ray(layer, 0, 188, 400, 188), { 184, 188, -0.8, -0.6 }, 1e-9)
  gw.expect(ray(layer, 170, 195, 195, 170), nil)
  gw.expect(ray(layer, 200, 200, 400, 200), nil)
  sprite.shape = "capsule"
  gw.expect(ray(layer, 400, 212, 0, 212), { 236, 212, 0.8, 0.6 }, 1e-9)
  gw.expect(ray(layer, 215, 0, 215, 400), { 215, 180, 0, -1 }, 1e-9)
  sprite.shape = "ellipse"
  local length = math.sqrt(3 ^ 2 + 8 ^ 2)
  gw.expect(ray(layer, 224, 0, 224, 400), { 224, 184, 3 / length, -8 / length }, 0.03)
  stage.tile(layer, 2, 2, { shape = RISING })
  gw.expect(ray(layer, 0, 72, 400, 72), { 88, 72, -DIAGONAL, -DIAGONAL }, 1e-9)
  stage.tile(layer, 2, 2, { shape = CUP })
  gw.expect(ray(layer, 80, 0, 80, 400), { 80, 88, 0, -1 }, 1e-9)
  gw.expect(ray(layer, 80, 70, 0, 70), { 72, 70, 1, 0 }, 1e-9)
  gw.expect(ray(layer, 66, 92, 120, 92), nil)
end)

gw.test("a ray's normal along an axis is two integers, on every shape", function()
  for _, shape in ipairs { "rect", "circle", "ellipse", "capsule", "cell", CUP } do
    local layer, normals = stage.layer(), {}
    stage.tile(layer, 2, 2, { shape = shape })
    for index, from in ipairs { { 0, 80 }, { 160, 80 }, { 80, 0 }, { 80, 160 } } do
      local hit = layer:raycast(from[1], from[2], 160 - from[1], 160 - from[2])
      normals[index] = ("%s %s"):format(hit.normal_x, hit.normal_y)
    end
    gw.expect({ shape, normals }, { shape, { "-1 0", "1 0", "0 -1", "0 1" } })
  end
end)

gw.test("a ray never slips between slopes that share a corner, and meets a one-way slope only from above", function()
  local layer = stage.layer()
  stage.tile(layer, 2, 3, { shape = RISING })
  stage.tile(layer, 3, 2, { shape = RISING })
  gw.expect(ray(layer, 64, 64, 128, 128), { 96, 96, -DIAGONAL, -DIAGONAL }, 1e-9)
  stage.tile(layer, 8, 2, { shape = RISING, one_way = true })
  gw.expect(ray(layer, 264, 0, 264, 200), { 264, 88, -DIAGONAL, -DIAGONAL }, 1e-9)
  gw.expect({ ray(layer, 264, 200, 264, 0), ray(layer, 400, 80, 200, 80) }, {})
end)

gw.test("queries go by the true shapes, and query_circle orders and filters as query does", function()
  local layer = stage.layer()
  local ball = stage.sprite(layer, 2, 2, { shape = "circle" })
  gw.expect({ layer:query(60, 60, 8.6, 8.6), layer:query(60, 60, 8.8, 8.8) }, { {}, { ball } })
  gw.expect({ layer:query_circle(50, 40, 33.9), layer:query_circle(50, 40, 34.1) }, { {}, { ball } })
  local low, high = stage.tile(layer, 2, 3), stage.tile(layer, 3, 2, { collision = "trigger" })
  local far = stage.tile(layer, 3, 3)
  gw.expect(layer:query_circle(84, 80, 19.9), { high, low, ball })
  gw.expect(layer:query_circle(84, 80, 20.1), { high, low, far, ball })
  gw.expect(layer:query_circle(84, 80, 20.1, { groups = "actors" }), { ball })
  gw.expect(layer:query_circle(84, 80, 20.1, { ignore = { ball, low } }), { high, far })
  gw.expect(layer:query_circle(0, 0, 1e7), { high, low, far, ball })
end)

gw.test("round shapes are met across the seam of a wrapping layer", function()
  local layer = stage.layer { wrap_x = true }
  local post = stage.tile(layer, 0, 2, { shape = "circle" })
  gw.expect({ layer:query_circle(630, 80, 9), layer:query_circle(630, 80, 11) }, { {}, { post } })
  gw.expect(ray(layer, 500, 80, 900, 80), { 640, 80, -1, 0 }, 1e-9)
  local ball = stage.sprite(layer, 10, 2, { shape = "circle", velocity = { 1e6, 0 } })
  gw.step()
  stage.expect_at(ball, 19, 2)
end)

gw.test("a polygon follows a sprite's flips, but not its scale", function()
  local layer = stage.layer()
  local sprite = stage.sprite(layer, 2, 2, { shape = { { 0, 0 }, { 16, 0 }, { 0, 16 } } })
  gw.expect(corners(layer), "1000")
  sprite.flip_x = true
  gw.expect({ corners(layer), sprite:body_rect() }, { "0100", 80, 64, 16, 16 })
  sprite.flip_y = true
  gw.expect(corners(layer), "0001")
  sprite.flip_x = false
  gw.expect(corners(layer), "0010")
  sprite:set_scale(-3, 2)
  gw.expect({ corners(layer), sprite:body_rect() }, { "0010", 64, 80, 16, 16 })
end)

gw.test("a polygon follows each transform of a tile", function()
  local layer = stage.layer()
  local tile = stage.tile(layer, 2, 2, { shape = { { 0, 0 }, { 16, 0 }, { 0, 8 } } })
  for transform, expected in pairs {
    identity = { 64, 64, 16, 8 }, rotate90 = { 88, 64, 8, 16 }, rotate180 = { 80, 88, 16, 8 },
    rotate270 = { 64, 80, 8, 16 }, flip_horizontal = { 80, 64, 16, 8 }, flip_vertical = { 64, 88, 16, 8 },
    flip_diagonal = { 64, 64, 8, 16 }, flip_anti_diagonal = { 88, 80, 8, 16 },
  } do
    tile.transform = transform
    gw.expect({ transform, tile:body_rect() }, { transform, table.unpack(expected) }, 1e-9)
    local corner = (expected[1] > 64 and 1 or 0) + (expected[2] > 64 and 2 or 0)
    gw.expect({ transform, corners(layer) }, { transform, ("0"):rep(corner) .. 1 .. ("0"):rep(3 - corner) })
  end
end)

gw.test("a polygon may wind either way, and reach outside its cell", function()
  local layer = stage.layer()
  stage.tile(layer, 2, 2, { shape = { { 32, 32 }, { 32, 0 }, { 0, 32 } } })
  gw.expect(ray(layer, 0, 72, 400, 72), { 88, 72, -DIAGONAL, -DIAGONAL }, 1e-9)
  local spur = stage.tile(layer, 10, 10, { shape = { { 0, -96 }, { 32, -96 }, { 32, 32 }, { 0, 32 } } })
  gw.expect(layer:query(330, 230, 2, 2), { spur })
  local ball = stage.sprite(layer, 5, 7, { shape = "circle", velocity = { 30, 0 } })
  gw.step(20)
  stage.expect_at(ball, 9, 7)
end)

gw.test("a ball falls into a cup, and stays between its sides", function()
  local layer = stage.layer()
  stage.tile(layer, 2, 5, { shape = CUP })
  local ball = stage.sprite(layer, 2, 2, { size = { 8, 8 }, shape = "circle", acceleration = { 0, 40 } })
  gw.step(40)
  ball.vx = 100
  gw.step(2)
  gw.expect({ ball.on_ground, ball.vx, middle(ball) }, { true, 0, 84, 180 }, 1e-6)
end)

gw.test("a body turns only with rotate_body, and about the pivot", function()
  local layer = stage.layer()
  local bar = stage.sprite(layer, 0, 0, { size = { 64, 16 }, center = { 200, 200 }, rotation = 90 })
  gw.expect({ bar.rotate_body, bar:body_rect() }, { false, 168, 192, 64, 16 })
  bar.rotate_body = true
  gw.expect({ bar:body_rect() }, { 192, 168, 16, 64 }, 1e-9)
  gw.expect(("%s"):format(layer:raycast(0, 170, 400, 170).normal_x), "-1")
  bar.rotation = 45
  local side = 80 * DIAGONAL
  gw.expect({ bar:body_rect() }, { 200 - side / 2, 200 - side / 2, side, side }, 1e-9)
  gw.expect(ray(layer, 200, 0, 200, 400), { 200, 200 - 16 * DIAGONAL, DIAGONAL, -DIAGONAL }, 1e-9)
  gw.expect({ layer:query(218, 218, 1, 1), layer:query(218, 182, 1, 1) }, { { bar }, {} })
  bar.shape = "capsule"
  side = 48 * DIAGONAL + 16
  gw.expect({ bar:body_rect() }, { 200 - side / 2, 200 - side / 2, side, side }, 1e-9)
  bar:set_pivot(0, 8)
  bar.rotation = 90
  gw.expect({ bar:body_rect() }, { 160, 200, 16, 64 }, 1e-9)
end)

gw.test("a bar that turns pushes out what it comes to overlap, and a turning blade triggers", function()
  local layer = stage.layer()
  local options = { size = { 128, 16 }, center = { 208, 208 }, rotate_body = true }
  local bar = fixed_sprite(layer, 0, 0, options)
  local ball = centred(layer, 228, 160, { name = "ball", shape = "circle" })
  gw.step()
  bar.rotation = 90
  gw.step()
  gw.expect({ middle(ball) }, { 232, 160 }, 1e-6)
  bar.collision, bar.rotation = "trigger", 0
  gw.step()
  local log = stage.log(bar)
  bar.rotation = 120
  gw.step()
  bar.rotation = 60
  gw.step()
  gw.expect(log, { "4 trigger_enter ball", "5 trigger_exit ball" })
end)

gw.test("circles touch along the line between their centres, and a ball bounces about it", function()
  local layer, normals = stage.layer(), {}
  local post = fixed_sprite(layer, 0, 0, { size = { 40, 40 }, center = { 200, 200 }, shape = "circle" })
  local ball = stage.sprite(layer, 0, 0, { size = { 10, 10 }, center = { 100, 185 }, shape = "circle", bounce = 1 })
  layer:on("collision_enter", function(event) normals[event.target] = { event.normal_x, event.normal_y } end)
  ball:set_velocity(10, 0)
  gw.step(30)
  gw.expect({ normals[ball], normals[post] }, { { -0.8, -0.6 }, { 0.8, 0.6 } }, 1e-9)
  gw.expect({ ball:velocity() }, { -2.8, -9.6 }, 1e-9)
end)

gw.test("a circle that starts in a solid is pushed out by the shorter way, and not into a seam", function()
  local layer = stage.layer()
  stage.tile(layer, 5, 5, { shape = "circle" })
  stage.fill(layer, 0, 10, 20, 1)
  local ball, sunk = centred(layer, 188, 192, { shape = "circle" }), centred(layer, 97, 316, { shape = "circle" })
  gw.step()
  gw.expect({ { middle(ball) }, { middle(sunk) } }, { { 176 + 19.2, 176 + 25.6 }, { 97, 304 } }, 1e-6)
end)

gw.test("fast round triggers meet only if their outlines do", function()
  local layer = stage.layer()
  local zone = centred(layer, 300, 300, { shape = "circle", collision = "trigger" })
  local log = stage.log(zone, { "trigger_enter" })
  for name, aside in pairs { hit = 31.9, miss = 32.1 } do
    local options = { name = name, shape = "circle", collision = "trigger", velocity = { 900, 900 } }
    centred(layer, 100 + aside * DIAGONAL, 100 - aside * DIAGONAL, options)
  end
  gw.step(2)
  gw.expect(log, { "1 trigger_enter hit" })
end)

gw.test("a platform pushes a row of balls, and none into a wall", function()
  local layer = stage.layer()
  stage.tile(layer, 9, 2)
  local first, second = stage.sprite(layer, 4, 2, { shape = "circle" }), stage.sprite(layer, 6, 2, { shape = "circle" })
  fixed_sprite(layer, 2, 2, { velocity = { 6, 0 } })
  gw.step(40)
  gw.expect({ first.x, first.y, second.x, second.y }, { 7, 2, 8, 2 }, 1e-6)
  gw.step(2)
  stage.expect_at(second, 8, 2)
end)

for _, system in ipairs { "isometric_rhombic", "isometric_axial", "oblique_right", "oblique_left" } do
  gw.test("a body slides with no snag along a wall of cells that are " .. system, function()
    for _, shape in ipairs { "circle", "rect", "cell" } do
      for _, way in ipairs { 1, -1 } do
        local layer = stage.layer { system = system, tile = { 64, 32 } }
        layer:fill(nil, 10, 0, 1, 20, { collision = "blocking", shape = "cell" })
        local mover = stage.sprite(layer, 0, 0, { shape = shape, size = shape ~= "cell" and { 12, 12 } or nil })
        mover:set_center(layer:cell_center(8, 10))
        local column, stride
        for tick = 1, 90 do
          local y = mover.y
          mover:set_velocity(2, way * 5)
          gw.step()
          if tick == 60 then column, stride = mover.x, mover.y - y end
          if column then gw.expect({ shape, tick, mover.x, mover.y - y }, { shape, tick, column, stride }, 1e-6) end
        end
        assert(stride * way > 0.02, stride)
        gw.expect((layer:cell_at(middle(mover))), 9)
      end
    end
  end)
end

for _, system in ipairs(stage.systems) do
  gw.test("the shape of a cell is the outline that cell_at goes by, on " .. system, function()
    local layer = stage.layer { system = system, tile = { 64, 48 } }
    layer:set(5, 5, nil, { collision = "blocking", shape = "cell" })
    local x, y = layer:cell_center(5, 5)
    for dx = -50.3, 50, 7 do
      for dy = -40.4, 40, 5 do
        local column, row = layer:cell_at(x + dx, y + dy)
        local found = #layer:query_circle(x + dx, y + dy, 1e-3)
        gw.expect({ dx, dy, found }, { dx, dy, column == 5 and row == 5 and 1 or 0 })
      end
    end
  end)
end

for _, system in ipairs { "hex_flat", "hex_pointed" } do
  gw.test("a ball rounds a lone hexagon, and never passes a wall of them, on " .. system, function()
    local layer = stage.layer { system = system, tile = { 64, 64 } }
    layer:set(5, 5, nil, { collision = "blocking", shape = "cell" })
    layer:fill(nil, 12, 0, 1, 20, { collision = "blocking", shape = "cell" })
    layer:fill(nil, 0, 12, 20, 1, { collision = "blocking", shape = "cell" })
    local x, y = layer:cell_center(5, 5)
    local is_flat = system == "hex_flat"
    local ball = stage.sprite(stage.layer { solid_layers = { layer } }, 0, 0, { shape = "circle", size = { 12, 12 } })
    ball:set_center(x + (is_flat and -60 or 4), y + (is_flat and 4 or -60))
    for _ = 1, 40 do
      ball:set_velocity(is_flat and 8 or 0, is_flat and 0 or 8)
      gw.step()
    end
    local at_x, at_y = middle(ball)
    assert(is_flat and at_x > x + 32 or not is_flat and at_y > y + 32, "it stuck")
    ball.layer = layer
    for _, speed in ipairs { 50, 1e3, 1e6 } do
      ball:set_position(8, 8)
      ball:set_velocity(speed, speed)
      gw.step(10)
      local column, row = layer:cell_at(middle(ball))
      assert(column < 12 and row < 12, "it got through")
    end
  end)
end

for _, shape in ipairs { "circle", "rect" } do
  gw.test(("a %s that is steered into a blunt corner comes to rest there, and does not shake"):format(shape), function()
    for _, speed in ipairs { 6, 40, 4000 } do
      local layer = stage.layer()
      local funnel = { { 0, 0 }, { 128, 64 }, { 256, 0 }, { 256, 96 }, { 0, 96 } }
      fixed_sprite(layer, 3.5, 9, { size = { 256, 96 }, shape = funnel })
      local mover = centred(layer, 100, 200, { shape = shape })
      for tick = 1, 90 do
        mover:set_velocity(0, speed)
        gw.step()
        local rest = shape == "rect" and 288 - 24 or 288 - 8 * math.sqrt(5)
        if tick > 80 then gw.expect({ speed, middle(mover) }, { speed, 128, rest }, 1e-4) end
      end
    end
  end)

  gw.test(("a %s that is driven into a sharp corner stops in it"):format(shape), function()
    local layer = stage.layer()
    stage.fill(layer, 0, 10, 20, 1)
    fixed_sprite(layer, 5.5, 9, { size = { 128, 64 }, shape = { { 0, 0 }, { 128, 0 }, { 128, 64 } } })
    local mover = stage.sprite(layer, 0, 9, { shape = shape, velocity = { 20, 0 } })
    gw.step(30)
    local stop = shape == "rect" and 176 or 256 - 16 / math.tan(math.atan(0.5) / 2)
    gw.expect({ { middle(mover) }, { mover:velocity() } }, { { stop, 304 }, { 0, 0 } }, 1e-4)
  end)
end

gw.test("a bad shape is refused, and the old one kept", function()
  local layer, many = stage.layer(), {}
  for index = 1, 257 do many[index] = { 100 * math.cos(index / 41), 100 * math.sin(index / 41) } end
  for _, piece in ipairs { stage.sprite(layer, 0, 0), stage.tile(layer, 2, 2) } do
    piece.shape = "circle"
    fails("did you mean 'circle'", function() piece.shape = "circel" end)
    fails("256", function() piece.shape = many end)
    fails("cross", function() piece.shape = { { 0, 0 }, { 32, 32 }, { 32, 0 }, { 0, 20 } } end)
    for _, bad in ipairs {
      7, true, {}, { { 0, 0 }, { 8, 8 } }, { { 0, 0 }, { 8, 8 }, { 16, 16 } }, { { 1, 1 }, { 1, 1 }, { 1, 1 } },
      { 0, 0, 8, 0, 0, 8 }, { { 0, 0 }, { 8 }, { 0, 8 } }, { { 0, 0 }, { "a", 0 }, { 0, 8 } },
      { { 0, 0 }, { 0 / 0, 0 }, { 0, 8 } }, { { 0, 0 }, { math.huge, 0 }, { 0, 8 } },
      { { 0, 0 }, { 1e30, 0 }, { 0, 8 } },
    } do
      fails("shape", function() piece.shape = bad end)
    end
    gw.expect(piece.shape, "circle")
  end
  for _, radius in ipairs { -1, 0 / 0, math.huge } do
    fails("query_circle", function() layer:query_circle(0, 0, radius) end)
  end
end)

gw.test("shapes of no size, and huge ones, do no harm", function()
  local layer = stage.layer()
  stage.fill(layer, 0, 10, 20, 1)
  for _, shape in ipairs { "circle", "ellipse", "capsule" } do
    stage.sprite(layer, 2, 8, {
      shape = shape, insets = { left = 40 }, acceleration = { 0, 30 }, rotate_body = true, rotation = 10,
    })
  end
  stage.tile(layer, 15, 15, { shape = { { 0, 0 }, { 1e7, 0 }, { 0, 1e7 } } })
  gw.step(30)
  gw.expect(ray(layer, 5e6, 0, 5e6, 1e3), { 5e6, 480, 0, -1 }, 1e-6)
end)

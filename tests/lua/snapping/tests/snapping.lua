local layer = gw.scene:add_layer { size = { 600, 600 }, tile = { 8, 8 } }
local camera = gw.view.camera

local function hero(options)
  options.frame, options.position = gw.solid("#ff0000", 5, 7), options.position or { 300, 300 }
  options.size = { 5, 7 }
  return layer:spawn(options)
end

--- The last pixel of a run in which a channel is full, going from one that is in it. Each look draws a frame.
local function edge(channel, x, y, dx, dy)
  local function is_in(steps) return select(channel, gw.pixel(x + dx * steps, math.max(y + dy * steps, 0))) == 255 end
  assert(is_in(0), "nothing is there")
  local inside, outside = 0, 24
  while outside - inside > 1 do
    local middle = (inside + outside) // 2
    if is_in(middle) then inside = middle else outside = middle end
  end
  return dx ~= 0 and x + dx * inside or y + dy * inside
end

local function outline(channel, x, y)
  x, y = math.floor(x), math.floor(y)
  local function towards(dx, dy) return edge(channel, x, y, dx, dy) end
  return { towards(-1, 0), towards(0, -1), towards(1, 0), towards(0, 1) }
end

local function expect_still(channel, x, y, ticks)
  local first = outline(channel, x, y)
  for _ = 1, ticks or 8 do
    gw.step()
    gw.expect(outline(channel, x, y), first)
  end
end

local function place_of(sprite) return gw.view:world_to_screen(sprite:center()) end

for _, case in ipairs {
  { 1, 0, 5.5, 0 }, { 1, 8, 0.7, -3.1 }, { 4, 8, -2.3, 1.9 }, { 3, 0, 7.5, 3.75 }, { 1.5, 12, 0, 9.1 },
  { 2.37, 5, 1.3, 0.2 }, { 0.75, 20, -17, 11 },
} do
  local zoom, rate, vx, vy = table.unpack(case)
  gw.test(("a followed sprite stands still at zoom %g, rate %g and speed %g, %g"):format(zoom, rate, vx, vy), function()
    local sprite = hero { velocity = { vx, vy } }
    gw.view.zoom = zoom
    camera:follow(sprite, { rate = rate })
    gw.step(240)
    expect_still(1, place_of(sprite))
  end)
end

gw.test("a followed child, or the child of a followed sprite, stands still", function()
  local parent = hero { velocity = { 2.3, 1.1 }, tint = "#000000" }
  local child = hero { position = { 301.3, 300.4 } }
  child.parent = parent
  gw.view.zoom = 2
  camera:follow(child)
  gw.step(5)
  expect_still(1, 48, 32)
  camera:follow(parent)
  gw.step(5)
  expect_still(1, place_of(child))
end)

gw.test("a followed composite stands still", function()
  local sprite = hero { velocity = { 2.3, 1.1 } }
  gw.view.zoom = 3
  camera:follow(gw.composite { sprite })
  gw.step(5)
  expect_still(1, 48, 32)
end)

gw.test("a sprite that a script moves stands still as it passes whole pixels", function()
  local sprite = hero {}
  function gw.update() sprite.x = sprite.x + 1 / 32 end
  gw.view.zoom = 2.5
  camera:follow(sprite)
  gw.step(5)
  expect_still(1, 48, 32, 12)
end)

gw.test("a health bar stands as still as the sprite that it follows", function()
  local sprite = hero { velocity = { 2.3, 0 } }
  gw.ui.health_bar { target = sprite, size = { 8, 6 }, color = "#0000ff" }
  gw.view.zoom = 2
  camera:follow(sprite)
  gw.step(5)
  local y = 24
  while select(3, gw.pixel(48, y)) ~= 255 do y = y - 1 end
  expect_still(3, 48, y - 1)
end)

gw.test("a light stands as still as the sprite that it follows", function()
  local sprite = hero { velocity = { 2.3, 0 } }
  layer:add_light { follow = sprite, radius = 6, color = "#0000ff" }
  gw.view.zoom = 4
  camera:follow(sprite)
  gw.step(5)
  local first = select(3, gw.pixel(54, 32))
  for _ = 1, 8 do
    gw.step()
    gw.expect(select(3, gw.pixel(54, 32)), first, 8)
  end
end)

gw.test("a slow sprite moves by the screen's pixels", function()
  local sprite = hero { vx = 1.875 }
  gw.view.zoom = 4
  camera:center_on(sprite:center())
  local first = edge(1, 50, 32, -1, 0)
  for tick = 1, 6 do
    gw.step()
    gw.expect(edge(1, 50, 32, -1, 0), first + tick)
  end
end)

for _, case in ipairs { { 2, 0, 3.75 }, { 2, 8, 2.9 }, { 1.5, 8, 3.3 }, { 2.37, 0, 1.1 } } do
  local zoom, rate, speed = table.unpack(case)
  gw.test(("the world scrolls evenly and as one at zoom %g and rate %g"):format(zoom, rate), function()
    local sprite = hero { vx = speed, visible = false }
    gw.view.zoom = zoom
    camera:follow(sprite, { rate = rate })
    gw.step(240)
    local column = math.floor(sprite.x)
    layer:set(column, 299, gw.solid("#0000ff", 8, 8))
    layer:spawn { frame = gw.solid("#00ff00", 8, 8), position = { column + 0.04, 300 } }
    layer:add_rect { position = { column * 8, 301 * 8 }, size = { 8, 4 }, color = "#ff0000" }
    local last, gaps
    for _ = 1, 10 do
      gw.step()
      local x, y = gw.view:world_to_screen(column * 8 + 4, 299 * 8 + 4)
      x = math.floor(x)
      local tile = edge(3, x, y, -1, 0)
      local now = { edge(2, x, y + 8 * zoom, -1, 0) - tile, edge(1, x, y + 14 * zoom, -1, 0) - tile }
      gw.expect(now, gaps or now)
      if last then gw.expect(last - tile, speed * 8 * zoom / 60, 0.999) end
      last, gaps = tile, now
    end
  end)
end

gw.test("there are no seams between tiles, or between sprites that move as one", function()
  layer:fill(gw.solid("#0000ff", 8, 8), 290, 290, 20, 10)
  local frame = gw.solid("#0000ff", 8, 8)
  for column = 290, 310 do layer:spawn { frame = frame, position = { column, 300 }, vx = 1.3 } end
  for _, zoom in ipairs { 1, 1.3, 2.55 } do
    gw.view.zoom = zoom
    gw.step(3)
    camera:center_on(2400.37, 2400.61)
    for x = 20, 75 do
      gw.expect({ zoom, x, select(3, gw.pixel(x, 28)), select(3, gw.pixel(x, 35)) }, { zoom, x, 255, 255 })
    end
  end
end)

gw.test("a camera at its bounds does not shake with its sprite", function()
  local sprite = hero { position = { 1, 1 }, vx = 0.05 }
  layer:set(2, 2, gw.solid("#0000ff", 8, 8))
  gw.view.zoom = 2
  camera:follow(sprite, { rate = 8 })
  gw.step(60)
  for _ = 1, 8 do
    gw.step(11)
    gw.expect(outline(3, 40, 40), { 32, 32, 47, 47 })
  end
end)

gw.test("drawing changes nothing that a script reads, however far out", function()
  local sprite = hero { vx = 1.3 }
  camera:set_bounds()
  camera:follow(sprite)
  for _, case in ipairs { { 3, 300 }, { 64, 9e8 }, { 0.01, -9e8 } } do
    gw.view.zoom, sprite.x = case[1], case[2]
    gw.step(3)
    local before = { camera.x, camera.y, sprite.x }
    gw.pixel(0, 0)
    gw.expect({ camera.x, camera.y, sprite.x }, before)
  end
end)

gw.test("the world never scrolls backwards as a followed sprite starts and stops", function()
  local sprite = hero { visible = false }
  layer:set(301, 300, gw.solid("#0000ff", 8, 8))
  gw.view.zoom = 2
  camera:center_on(2404, 2404)
  camera:follow(sprite, { rate = 6 })
  local last = math.huge
  for tick = 1, 120 do
    sprite.vx = math.max(0, math.min(tick, 80 - tick)) / 30
    gw.step()
    local x, y = gw.view:world_to_screen(2412, 2404)
    local left = edge(3, math.floor(x), y, -1, 0)
    assert(left <= last, "backwards in tick " .. tick)
    last = left
  end
end)

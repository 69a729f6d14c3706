local expect, fails = gw.expect, gw.expect_error

local function layer_of(rows, options)
  options = options or {}
  options.size = { #rows[1], #rows }
  local layer = gw.scene:add_layer(options)
  for row, line in ipairs(rows) do
    for column in line:gmatch("()#") do
      layer:set(column - 1, row - 1, gw.solid("#808080", 8, 8), { collision = "blocking" })
    end
  end
  return layer
end

gw.test("a wall is seen, and hides what is behind it", function()
  local layer, shown = layer_of { ".......", "..#....", "......." }, {}
  for row = 1, 3 do shown[row] = { (" "):rep(7):byte(1, -1) } end
  for _, cell in ipairs(layer:visible_from(0, 1, 5)) do shown[cell[2] + 1][cell[1] + 1] = ("o"):byte() end
  for row = 1, 3 do shown[row] = string.char(table.unpack(shown[row])) end
  expect(shown, { "ooooo  ", "ooo    ", "ooooo  " })
  expect(layer:visible_from(3.9, 0.5, 0), { { 3, 0 } })
  expect(layer:visible_from(-1, 0, 9), {})
end)

gw.test("sight on hexagons covers whole rings", function()
  for _, system in ipairs { "hex_flat", "hex_pointed" } do
    local layer = gw.scene:add_layer { size = { 9, 9 }, system = system }
    for _, eye in ipairs { { 4, 4 }, { 3, 3 } } do
      local seen, reached = layer:visible_from(eye[1], eye[2], 3), layer:reachable(eye[1], eye[2], 3)
      table.sort(reached, function(a, b) return a[2] * 9 + a[1] < b[2] * 9 + b[1] end)
      expect({ #seen, seen }, { 37, reached })
    end
  end
end)

gw.test("a field gives distances and next steps, as the layer stood", function()
  local layer = layer_of { "..#.#.", "..#.##", "......" }
  local field = layer:distances(0, 0)
  layer:remove()
  gw.step()
  expect({ field:at(0, 0), field:at(3, 0), field:at(3.7, 1.2) }, { 0, 7, 6 })
  expect({ field:toward(3, 0) }, { 3, 1 })
  for _, cell in ipairs { { 2, 0 }, { 5, 0 }, { -1, 0 }, { 0, 9 } } do
    expect({ field:at(cell[1], cell[2]), field:toward(cell[1], cell[2]) }, {})
  end
  expect(field:toward(0, 0), nil)
end)

gw.test("a field takes costs, diagonals and a budget", function()
  local layer = layer_of { "....", "...." }
  local field = layer:distances(0, 0, { budget = 5, cost = function(column) return column == 2 and 4 or 1 end })
  expect({ field:at(2, 0), field:at(3, 0) }, { 5 })
  expect(layer:distances(0, 0, { diagonal = true }):at(1, 1), math.sqrt(2), 1e-6)
  expect(layer:distances(9, 9):at(0, 0), nil)
end)

gw.test("a generator is SplitMix64, and goes on from a saved state", function()
  local random = gw.new_random(1234567)
  expect(random:next(math.mininteger, math.maxinteger) - math.mininteger, 6457827717110365317)
  gw.storage.write("dice", random.state)
  local rolls = { random:next(), random:next(6), random:next(-3, 3) }
  local other = gw.new_random(0.5)
  other.state = gw.storage.read("dice")
  expect({ other:next(), other:next(6), other:next(-3, 3) }, rolls)
  assert(gw.new_random(0.25):next() ~= gw.new_random(0.5):next())
  fails("no integer from 1 to 0", function() random:next(0) end)
  fails("expected an integer", function() random.state = 0.5 end)
end)

gw.test("each face of a die comes up about as often", function()
  local random, counts = gw.new_random(1), { 0, 0, 0, 0, 0, 0 }
  for _ = 1, 6000 do
    local face = random:next(6)
    counts[face] = counts[face] + 1
  end
  expect(counts, { 1000, 1000, 1000, 1000, 1000, 1000 }, 100)
end)

gw.test("noise is smooth, spans its range and never changes", function()
  local least, most = 0, 0
  for step = 1, 4000 do
    local x, y = step * 0.137, step * 0.051
    for _, z in ipairs { false, 2.5 } do
      local value = gw.noise(x, y, z or nil)
      expect(gw.noise(x + 0.001, y, z or nil), value, 0.02)
      least, most = math.min(least, value), math.max(most, value)
    end
  end
  assert(least >= -1 and least < -0.8 and most > 0.8 and most <= 1)
  expect({ gw.noise(1.5, -2.25), gw.noise(3, 4, 5.5) }, { -0.45322492718696594, -0.44017142057418823 })
  assert(math.abs(gw.noise(1e8, -1e8, 1e8)) <= 1)
  fails("limit", function() gw.noise(1e9, 0) end)
end)

for _, system in ipairs { "orthogonal", "isometric_rhombic", "hex_flat" } do
  gw.test("a field steers a solid sprite round a wall and stops it at its own cell: " .. system, function()
    local map = gw.scene:add_layer { size = { 7, 7 }, tile = { 32, 32 }, system = system }
    map:fill(gw.solid("#808080", 32, 32), 3, 0, 1, 5, { collision = "blocking", shape = "cell" })
    local center = { map:cell_center(1, 1) }
    local monster = map:spawn { frame = gw.solid("#ff0000", 6, 6), center = center, collision = "blocking" }
    local field, ticks = map:distances(5, 1), 0
    while field:steer(monster, 6) and ticks < 300 do
      local vx, vy = monster:velocity()
      gw.expect(math.sqrt(vx * vx + vy * vy), 6, 1e-9)
      gw.step()
      ticks = ticks + 1
    end
    gw.expect({ map:cell_at(monster:center()) }, { 5, 1 })
    gw.expect({ monster:velocity() }, { 0, 0 })
    assert(ticks > 60, "it went through the wall")
  end)
end

gw.test("a field steers across the seam of a wrapping layer", function()
  local map = gw.scene:add_layer { size = { 9, 1 }, tile = { 16, 16 }, wrap_x = true }
  local monster = map:spawn { frame = gw.solid("#ff0000", 16, 16) }
  gw.expect({ map:distances(7, 0):steer(monster, 2), monster:velocity() }, { true, -2, 0 })
end)

local screen = require("screen")

local RED, GREEN, BLUE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#000000"
local red, green, blue = gw.solid(RED, 8, 8), gw.solid(GREEN, 8, 8), gw.solid(BLUE, 8, 8)
local ramp = gw.new_sheet{ image = "ramp.png", tile = { 8, 8 } }
local layer = gw.scene:add_layer{ size = { 40, 40 }, tile = { 8, 8 } }
local camera = gw.view.camera
camera:set_bounds()

local TRANSFORMS = {
  "identity", "rotate90", "rotate180", "rotate270", "flip_horizontal", "flip_vertical", "flip_diagonal",
  "flip_anti_diagonal",
}

local function overhanging(overhang)
  return gw.new_sheet{ image = "ramp.png", tile = { 8, 8 }, overhang = overhang }:frame(0, 0)
end

gw.test("the eight transforms move the artwork as named", function()
  local lands = { { 1, 2 }, { 5, 1 }, { 6, 5 }, { 2, 6 }, { 6, 2 }, { 1, 5 }, { 2, 1 }, { 5, 6 } }
  for index, transform in ipairs(TRANSFORMS) do
    for row = 0, 1 do
      layer:set(index - 1, row, ramp:frame(0, 0), { transform = transform, z = row })
      gw.expect(screen.source(index * 8 - 8 + lands[index][1], row * 8 + lands[index][2]), { 1, 2 })
    end
  end
end)

gw.test("overhang stretches the frame, even from a cell far out of view", function()
  layer:set(2, 2, overhanging{ left = 8, top = 6, bottom = 2 })
  gw.expect({ screen.ink(), screen.source(8, 10), screen.source(23, 25) }, { { 8, 10, 16, 16 }, { 0, 0 }, { 7, 7 } })
  layer:set(2, 2, nil)
  layer:set(30, 30, overhanging{ left = 200, top = 200 })
  gw.expect(screen.ink(), { 40, 40, 24, 8 })
end)

gw.test("parallax scales the camera, and the origin is subtracted", function()
  layer:set(3, 3, red)
  camera:set_position(20, 10)
  for parallax, corner in pairs{ [0] = { 24, 24 }, [0.5] = { 14, 19 }, [1] = { 4, 14 } } do
    layer.parallax = parallax
    gw.expect(screen.ink(), { corner[1], corner[2], 8, 8 })
  end
  layer.parallax = 1
  layer:set_origin(3, -5)
  gw.expect(screen.ink(), { 1, 19, 8, 8 })
end)

gw.test("layers, then z, kind, depth, column and age decide what is on top", function()
  local front = layer:spawn{ frame = green, position = { 0, 0.25 } }
  layer:spawn{ frame = red }
  screen.expect(4, 4, GREEN)
  front:set_position(0.25, 0)
  screen.expect(4, 4, GREEN)
  front:set_position(0, 0)
  screen.expect(4, 4, RED)
  layer:set(0, 0, blue, { z = 1 })
  screen.expect(4, 4, RED)
  layer:add_rect{ size = { 8, 8 }, color = "#ffffff" }
  screen.expect(4, 4, "#ffffff")
  layer:tile(0, 0).z = 2
  screen.expect(4, 4, BLUE)
  local other = gw.scene:add_layer{ size = { 1, 1 }, tile = { 8, 8 } }
  other:fill(green, { z = -9 })
  screen.expect(4, 4, GREEN)
  other.z = -1
  screen.expect(4, 4, BLUE)
  layer.visible = false
  screen.expect(4, 4, GREEN)
end)

gw.test("a later tile covers an earlier one's overhang", function()
  layer:fill(red)
  layer:set(1, 1, overhanging{ left = 4, top = 4, right = 4, bottom = 4 })
  assert(screen.source(6, 12) and screen.source(12, 6) and screen.source(18, 6))
  screen.expect(18, 12, RED)
  screen.expect(6, 18, RED)
end)

gw.test("a sprite's bottom overhang lowers its depth", function()
  layer:spawn{ frame = red }
  layer:spawn{ frame = overhanging{ bottom = 3 }, position = { 0, 0.25 } }
  screen.expect(4, 4, RED)
end)

gw.test("fog dims tiles and sprites, and lines mark cells and bodies", function()
  layer:fill(red)
  layer:tile(1, 0).fog = true
  layer:spawn{ frame = green, position = { 2, 0 }, fog = true }
  screen.expect(4, 4, RED)
  screen.expect(12, 4, "#7f0000")
  screen.expect(20, 4, "#007f00")
  layer.show_grid = true
  screen.expect(28, 20, RED)
  assert(select(3, gw.pixel(24, 20)) > 99 and select(3, gw.pixel(28, 16)) > 99)
  layer:set(5, 4, red, { collision = "blocking", insets = 2 })
  layer.show_collision = true
  screen.expect(42, 35, GREEN)
  screen.expect(43, 35, RED)
end)

gw.test("a layer's opacity fades what is on it", function()
  layer:set(0, 0, red)
  layer:spawn{ frame = green, position = { 1, 0 }, opacity = 0.5 }
  layer.opacity = 0.5
  screen.expect(4, 4, "#800000")
  screen.expect(12, 4, "#004000")
  layer.opacity = 0
  screen.expect(4, 4, BLACK)
end)

gw.test("tiles in blocks give the pixels of tiles drawn singly", function()
  math.randomseed(11)
  local random, glass = math.random, gw.solid("#40c0ff80", 5, 3)
  for round = 1, 16 do
    local side = random(3, 12)
    local map = gw.scene:add_layer{
      size = { 20, 20 }, tile = { side, round % 3 == 0 and random(3, 12) or side },
      opacity = round % 4 == 0 and 0.6 or 1,
      origin = { random(-9, 9), random(-9, 9) }, wrap_x = round % 2 == 0, wrap_y = round % 5 == 0,
    }
    for index = 0, 399 do
      local frame = ({ glass, ramp:frame(random(0, 3), random(0, 3)), ramp:frame(1, 1) })[random(4)]
      map:set(index % 20, index // 20, frame, { transform = round % 3 == 0 and "rotate180" or TRANSFORMS[random(8)] })
    end
    gw.filter = round % 7 == 0 and "linear" or "nearest"
    gw.view.zoom = round <= 3 and round or 0.3 + random() * 3
    camera:set_position(random() * 50 - 10, random() * 50 - 10)
    local in_blocks = screen.capture()
    assert(screen.ink())
    -- Only tiles at z 0 go into blocks.
    for index = 0, 399 do map:tile(index % 20, index // 20).z = 1 end
    gw.expect(screen.capture(), in_blocks)
    map:remove()
  end
end)

gw.test("odd zooms leave no seam and no overlap", function()
  for z = 0, 1 do
    layer:fill(gw.solid("#ffffff80", 8, 8), { z = z })
    for _, zoom in ipairs{ 0.37, 0.9, 1.13, 2.5, 7.77 } do
      gw.view.zoom = zoom
      camera:set_position(101.3, 97.5)
      for _, color in ipairs(screen.capture()) do gw.expect(color, 0x808080) end
    end
  end
end)

for system, shape in pairs{
  orthogonal = "rect", isometric_rhombic = "diamond", isometric_axial = "diamond", hex_flat = "hex_flat",
  hex_pointed = "hex_pointed", oblique_right = "rect", oblique_left = "rect",
} do
  local function add(size, wraps)
    return gw.scene:add_layer{
      system = system, size = { size, size }, tile = { 16, 8 }, wrap_x = wraps, wrap_y = wraps,
    }
  end

  gw.test("a wrapping layer looks like a larger one that repeats, on " .. system, function()
    local function paint(map, size)
      for c = 0, size - 1 do
        for r = 0, size - 1 do
          map:set(c, r, ramp:frame(c % 4, r % 4), { fog = c % 4 == 2 and r % 4 == 1 })
          if c % 4 == 3 and r % 4 == 0 then
            map:spawn{ frame = red, position = { c + 0.5, r }, rotation = 30 }
            map:add_rect{ position = { map:grid_to_world(c, r + 2) }, size = { 5, 3 }, color = GREEN }
          end
        end
      end
      camera:center_on(map:cell_center(20, 20))
      local pixels = screen.capture()
      map:remove()
      return pixels
    end
    gw.expect(paint(add(4, true), 4), paint(add(40, false), 40))
  end)

  gw.test("fog covers the cell that is picked there, and cells leave no gap, on " .. system, function()
    local map = add(40, false)
    map:fill(gw.solid("#ffffff", 16, 8, { shape = shape }))
    map:tile(20, 20).fog = true
    camera:center_on(map:cell_center(20, 20))
    local dimmed = 0
    for index, color in ipairs(screen.capture()) do
      local x, y = (index - 1) % 64 + 0.5, (index - 1) // 64 + 0.5
      local c, r = gw.view:cell_at(x - 0.01, y, map)
      local next_c, next_r = gw.view:cell_at(x + 0.01, y, map)
      if c == next_c and r == next_r then gw.expect(color, c == 20 and r == 20 and 0x7f7f7f or 0xffffff) end
      dimmed = dimmed + (color == 0x7f7f7f and 1 or 0)
    end
    assert(dimmed >= 64)
  end)
end

gw.test("a frame is drawn however far the camera and zoom go", function()
  layer.wrap_x, layer.wrap_y, layer.show_grid = true, true, true
  layer:fill(red)
  layer:spawn{ frame = green, size = { 1e7, 1e7 }, rotation = 10, position = { 1e9, -1e9 }, visible = true }
  layer:add_text{ text = "far", position = { 1e30, 0 } }
  for _, zoom in ipairs{ 0.01, 64 } do
    for _, far in ipairs{ -1e40, -1e15, 3e9, 1e18 } do
      gw.view.zoom = zoom
      camera:set_position(far, -far)
      gw.step()
      gw.pixel(0, 0)
    end
  end
  camera:set_position(4, 4)
  screen.expect(0, 0, RED)
end)

local fails = require("fails")

local SYSTEMS = {
  "orthogonal", "isometric_rhombic", "isometric_axial", "hex_flat", "hex_pointed", "oblique_right", "oblique_left",
}

local function add(system, options)
  options = options or {}
  options.system, options.size, options.tile = system, options.size or { 4, 4 }, options.tile or { 64, 32 }
  return gw.scene:add_layer(options)
end

local function outline(system, w, h)
  local s, m = w // 2, h // 2
  local diamond = { { 0, 0 }, { s, m }, { 0, h }, { -s, m } }
  return ({
    orthogonal = { { 0, 0 }, { w, 0 }, { w, h }, { 0, h } },
    isometric_rhombic = diamond,
    isometric_axial = diamond,
    hex_flat = { { w // 4, 0 }, { 3 * w // 4, 0 }, { w, m }, { 3 * w // 4, h }, { w // 4, h }, { 0, m } },
    hex_pointed = { { s, 0 }, { w, h // 4 }, { w, 3 * h // 4 }, { s, h }, { 0, 3 * h // 4 }, { 0, h // 4 } },
    oblique_right = { { 0, 0 }, { w - s, 0 }, { w, h }, { s, h } },
    oblique_left = { { s, 0 }, { w, 0 }, { w - s, h }, { 0, h } },
  })[system]
end

for _, system in ipairs(SYSTEMS) do
  gw.test("picking inverts placement on " .. system, function()
    math.randomseed(7)
    local random = math.random
    for round = 1, 60 do
      -- Sides that 4 divides put every vertex on a pixel, so points may come much nearer to the outline.
      local unit, reach = table.unpack(round % 2 == 0 and { 4, 0.999 } or { 1, 0.7 })
      local w, h = random(16, 40) * unit, random(16, 40) * unit
      local layer = add(system, { tile = { w, h }, origin = { random(-99, 99), random(-99, 99) } })
      for _ = 1, 10 do
        local c, r = random(-50, 50), random(-50, 50)
        local ax, ay = layer:grid_to_world(c, r)
        local cx, cy = layer:cell_center(c, r)
        gw.expect({ layer:cell_at(cx, cy) }, { c, r })
        for _, vertex in ipairs(outline(system, w, h)) do
          local x, y = cx + (ax + vertex[1] - cx) * reach, cy + (ay + vertex[2] - cy) * reach
          gw.expect({ layer:cell_at(x, y) }, { c, r })
        end
      end
    end
  end)

  gw.test("a move by pixels is exact on " .. system, function()
    local sprite = add(system):spawn{ position = { 2, 1 } }
    local x, y, w, h = sprite:rect()
    sprite:move_pixels(3, -7)
    gw.expect({ sprite:rect() }, { x + 3, y - 7, w, h })
    sprite:set_center(101, 57)
    gw.expect({ sprite:center() }, { 101, 57 })
  end)

  gw.test("bounds hold every cell, and neighbours are mutual, on " .. system, function()
    local layer = add(system, { size = { 5, 3 }, origin = { 7, -3 } })
    local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
    for index = 0, 14 do
      local tile = layer:tile(index % 5, index // 5)
      local x, y, w, h = tile:rect()
      left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x + w), math.max(bottom, y + h)
      for _, other in ipairs(tile:neighbors()) do
        local around = {}
        for _, back in ipairs(other:neighbors()) do around[back] = true end
        assert(around[tile])
      end
    end
    gw.expect({ gw.scene:bounds() }, { left, top, right - left, bottom - top })
    gw.expect(#layer:tile(2, 1):neighbors(), system:find("hex") and 6 or 8)
  end)
end

gw.test("anchors round as scenes expect, and come back as integers", function()
  gw.expect({ add("orthogonal", { tile = { 100, 32 } }):grid_to_world(0.29, -0.3) }, { 29, -9 })
  gw.expect({ add("oblique_right"):grid_to_world(0, -0.3) }, { -10, -10 })
  gw.expect({ add("orthogonal"):cell_at(-0.5, -0.5) }, { -1, -1 })
  gw.expect({ add("hex_pointed", { tile = { 64, 64 } }):cell_at(48, 20) }, { 0, 0 })
  gw.expect({ add("isometric_axial"):cell_center(0, 0) }, { 0, 16 })
  gw.expect(math.type((add("hex_flat"):grid_to_world(1.5, 1))), "integer")
  gw.expect(math.type((add("hex_flat"):cell_at(1.5, 1))), "integer")
end)

gw.test("hexagons have all six neighbours", function()
  local flat, pointed = add("hex_flat"), add("hex_pointed")
  gw.expect({ flat:tile(1, 1):neighbor("n"), flat:tile(1, 1):neighbor("s") }, { flat:tile(1, 0), flat:tile(1, 2) })
  gw.expect(pointed:tile(1, 1):neighbor("e"), pointed:tile(2, 1))
  gw.expect(pointed:tile(1, 1):neighbor("w"), pointed:tile(0, 1))
end)

gw.test("a transform carries overhang and insets, and can grow the bounds", function()
  local layer = add("orthogonal", { size = { 3, 3 }, tile = { 21, 10 } })
  local frame = gw.new_sheet{ image = "dot.png", overhang = { 1, 2, 3, 4 } }:frame(0, 0)
  for transform, edges in pairs{
    identity = { 1, 2, 3, 4 }, rotate90 = { 4, 1, 2, 3, true }, rotate180 = { 3, 4, 1, 2 },
    rotate270 = { 2, 3, 4, 1, true }, flip_horizontal = { 3, 2, 1, 4 }, flip_vertical = { 1, 4, 3, 2 },
    flip_diagonal = { 2, 1, 4, 3, true }, flip_anti_diagonal = { 4, 3, 2, 1, true },
  } do
    local l, t, r, b, swaps = table.unpack(edges)
    local x, y, w, h = table.unpack(swaps and { 26, -6, 10, 21 } or { 21, 0, 21, 10 })
    layer:set(1, 0, frame, { transform = transform, insets = { left = 1, top = 2, right = 3, bottom = 4 } })
    gw.expect({ layer:tile(1, 0):rect() }, { x - l, y - t, w + l + r, h + t + b })
    gw.expect({ layer:tile(1, 0):collision_rect() }, { x, y, w, h })
    gw.expect(select(2, gw.scene:bounds()), transform == "identity" and 0 or y - t)
  end
end)

gw.test("G1: insets shrink or grow a body, never below nothing", function()
  local sprite = add("orthogonal"):spawn{ size = { 30, 40 }, nudge = { 10, 20 }, align_x = "left", align_y = "top" }
  sprite:set_insets{ top = 3, bottom = 2, left = 4, right = 1 }
  gw.expect({ sprite:collision_rect() }, { 14, 23, 25, 35 })
  sprite:set_insets{ top = -3, bottom = -2, left = -4, right = -1 }
  sprite.rotation = 45
  gw.expect({ sprite:collision_rect() }, { 6, 17, 35, 45 })
  sprite:set_insets{ left = 99 }
  gw.expect({ select(3, sprite:collision_rect()) }, { 0, 40 })
end)

gw.test("only wrapping axes wrap", function()
  local layer = add("orthogonal", { wrap_x = true })
  gw.expect({ layer:wrap(-0.5, 9) }, { 3.5, 9 })
  gw.expect({ layer:wrap(-1e-20, 0) }, { 0, 0 })
  gw.expect({ layer:wrapped_tile(-1, 2), layer:wrapped_tile(0, 4), layer:tile(-1, 2) }, { layer:tile(3, 2) })
  gw.expect({ layer:tile(0, 0):neighbor("w"), layer:tile(0, 0):neighbor("n") }, { layer:tile(3, 0) })
end)

gw.test("an impossible period is refused with a size that would work", function()
  fails("4 columns would work", function() add("hex_flat", { size = { 3, 3 }, wrap_x = true }) end)
  fails("4 rows would work", function() add("hex_pointed", { size = { 3, 2 }, tile = { 8, 9 }, wrap_y = true }) end)
  fails("no cells", function() add("orthogonal", { size = { 3, 0 }, wrap_x = true }) end)
  local layer = add("isometric_rhombic", { size = { 3, 3 }, tile = { 9, 8 } })
  fails("4 columns would work", function() layer.wrap_x = true end)
  gw.expect({ layer.wrap_x, #gw.scene:layers() }, { false, 1 })
end)

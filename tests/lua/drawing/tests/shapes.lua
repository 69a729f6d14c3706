local fails, screen = require("fails"), require("screen")

local view = gw.view
local layer = gw.scene:add_layer{ size = { 20, 20 }, tile = { 8, 8 } }

--- A row of pixels: "#" for white, "." for black, and "?" for any other.
local function row(y, from, to)
  local letters = ""
  for x = from, to do letters = letters .. (({ [0] = ".", [255] = "#" })[gw.pixel(x, y)] or "?") end
  return letters
end

--- How many pixels' worth of red is on the screen.
local function area()
  local sum = 0
  for _, color in ipairs(screen.capture()) do sum = sum + (color >> 16) / 255 end
  return sum
end

gw.test("an ellipse is smooth, and its stroke lies where asked", function()
  local ellipse = view:add_ellipse{ position = { 10, 10 }, size = { 30, 30 } }
  gw.expect(screen.ink(), { 10, 10, 30, 30 })
  gw.expect(area(), math.pi * 15 ^ 2, 6)
  assert(row(13, 10, 25):find("^%.+%?+#+$"))
  ellipse.filled, ellipse.stroke_width = false, 4
  for align, outer in pairs{ inside = 15, center = 17, outside = 19 } do
    ellipse.stroke_align = align
    gw.expect(screen.ink(), { 25 - outer, 25 - outer, 2 * outer, 2 * outer })
    gw.expect(area(), math.pi * (outer ^ 2 - (outer - 4) ^ 2), 6)
  end
end)

gw.test("a shape fades as one, with no seam between its fill and its stroke", function()
  local ellipse = view:add_ellipse{ position = { 10, 10 }, size = { 30, 30 }, stroke_width = 6, opacity = 0.5 }
  for _, align in ipairs{ "inside", "center", "outside" } do
    ellipse.stroke_align, ellipse.border_color = align, "#ffffff"
    for x = 12, 38 do screen.expect(x, 22, "#808080") end
  end
  ellipse.stroke_align, ellipse.border_color, ellipse.color, ellipse.opacity = "center", nil, "#ffffff80", 1
  for x = 9, 40 do screen.expect(x, 22, "#808080") end
end)

gw.test("level and upright lines are sharp, and caps extend them", function()
  local line = view:add_line{ points = { { 10, 10 }, { 20, 10 } } }
  gw.expect({ screen.ink(), area() }, { { 10, 10, 10, 1 }, 10 })
  line.points, line.stroke_width = { { 10, 10 }, { 10, 30 }, { 30, 30 } }, 4
  gw.expect({ screen.ink(), area() }, { { 8, 10, 22, 22 }, 160 })
  line.cap = "square"
  gw.expect({ screen.ink(), area() }, { { 8, 8, 24, 24 }, 176 })
  line.cap = "round"
  gw.expect(area(), 160 + 4 * math.pi - (4 - math.pi), 1)
  line.cap, line.corner_radius = "butt", 10
  gw.expect(area(), 4 * (20 + 5 * math.pi), 2)
end)

gw.test("points are writable, count from the position, and stretch to a size", function()
  local polygon = view:add_polygon{ points = { { 4, 4 }, { 24, 4 }, { 4, 24 } }, position = { 1, 2 } }
  gw.expect({ { polygon:rect() }, screen.ink() }, { { 5, 6, 20, 20 }, { 5, 6, 20, 20 } })
  gw.expect(area(), 200, 3)
  polygon:set_point(2, 44, 4)
  gw.expect({ polygon.points, { polygon:point(2) } }, { { { 4, 4 }, { 44, 4 }, { 4, 24 } }, { 44, 4 } })
  gw.expect(area(), 400, 5)
  polygon:set_size(10, 10)
  gw.expect(screen.ink(), { 5, 6, 10, 10 })
  for _, points in ipairs{ {}, { { 5, 5 } }, { { 5, 5 }, { 5, 5 }, { 5, 5 } } } do
    polygon.points = points
    gw.expect(screen.ink(), nil)
  end
  fails("one of its 3 points", function() polygon:set_point(4, 0, 0) end)
  fails("item 2", function() polygon.points = { { 0, 0 }, { 1 } } end)
  fails("limit of 16384", function()
    local many = {}
    for index = 1, 16385 do many[index] = { index, 0 } end
    view:add_line{ points = many }
  end)
end)

gw.test("dashes run on round corners, and fine ones become a faint line", function()
  local line = view:add_line{ points = { { 2, 10 }, { 18, 10 }, { 18, 40 } }, stroke_width = 2, dash = 4, gap = 3 }
  gw.expect(row(10, 0, 20), "..####...####...###..")
  screen.expect(18, 11, "#ffffff")
  screen.expect(18, 12, "#000000")
  line.dash, line.gap = 1e-9, nil
  screen.expect(6, 10, "#808080")
  line:remove()
  view:add_rect{ position = { 4, 4 }, size = { 21, 21 }, filled = false, dash = 2 }
  gw.expect(screen.ink(), { 4, 4, 21, 21 })
  assert(row(4, 4, 24):find("#.?%..?#.?%..?#"))
  gw.expect(area(), 40, 1.5)
end)

gw.test("a pattern repeats, mirrors or clamps on each axis, and moves with its shape", function()
  local frame = gw.new_sheet{ image = "ramp.png", tile = { 4, 4 } }:frame(1, 1)
  local rect = view:add_rect{ position = { 3, 3 }, size = { 30, 30 }, filled = false }
  rect.pattern = frame
  gw.expect({ rect.filled, rect.pattern.frame == frame, screen.source(8, 9) }, { true, true, { 5, 6 } })
  rect.pattern = { frame = frame, wrap_x = "mirror", wrap_y = "clamp" }
  gw.expect(screen.source(8, 9), { 6, 7 })
  rect.pattern = { frame = frame, scale = { 2, 3 }, offset = { 2, 0 } }
  rect.x = 4
  gw.expect({ screen.source(4, 3), screen.source(8, 9), screen.ink() }, { { 7, 4 }, { 5, 6 }, { 4, 3, 30, 30 } })
  rect.pattern = { frame = frame, offset = { 0.5, 0 }, filter = "linear" }
  gw.expect({ gw.pixel(5, 3) }, { 36, 32, 100 })
  fails("did you mean 'mirror'", function() rect.pattern = { frame = frame, wrap_x = "miror" } end)
  fails("above 0", function() rect.pattern = { frame = frame, scale = 0 } end)
end)

gw.test("vast shapes are exact where they are seen", function()
  local far = 2 ^ 23
  view.zoom = 64
  local line = layer:add_line{ points = { { -far, 0.25 }, { far, 0.25 } }, stroke_width = 1 / 32, dash = 1 / 16 }
  gw.expect(row(16, 0, 11), "####....####")
  line:remove()
  local disc = layer:add_ellipse{ position = { -2000 + 0.5, -1000 }, size = { 2000, 2000 } }
  gw.expect(screen.ink(), { 0, 0, 32, 48 })
  disc:remove()
  layer:add_polygon{ points = { { -far, -far }, { far, far }, { -far, far } } }
  gw.expect(area(), 48 * 48 / 2, 8)
end)

gw.test("a shape that is cut into parts looks like one that is not", function()
  local points = { { 2, 2 }, { 60, 20 }, { 10, 44 } }
  local polygon = view:add_polygon{ points = points, border_color = "#ff000080", stroke_width = 4, opacity = 0.6 }
  local whole = screen.capture()
  polygon:remove()
  local wide = view:add_polygon{ points = points, border_color = "#ff000080", stroke_width = 4, opacity = 0.6 }
  wide.points = { points[1], points[2], points[3], points[1], { 2, -700 }, points[1] }
  local cut = screen.capture()
  for index = 12 * 64, #whole do gw.expect(cut[index], whole[index]) end
end)

gw.test("shapes repeat with a wrapping layer, each copy with its own clip", function()
  local wrapping = gw.scene:add_layer{ size = { 4, 6 }, tile = { 8, 8 }, wrap_x = true }
  wrapping:add_line{ points = { { 0, 4 }, { 20, 4 } }, clip = { 2, 0, 4, 9 } }
  gw.expect(row(4, 0, 7), "..####..")
  gw.expect(row(4, 32, 39), "..####..")
end)

local colors = require "colors"

---@param page gallery.Page
local function build(page)
  local view, card = page.view, page:cards(3, 2)

  local at = card("Fills, corners and opacity")
  view:add_rect { position = at(36, 44), size = { 140, 120 }, color = colors.blue, corner_radius = 18 }
  view:add_ellipse { position = at(140, 70), size = { 140, 140 }, color = colors.coral, opacity = 0.85 }
  view:add_polygon { position = at(60, 120), points = { { 0, 110 }, { 64, 0 }, { 128, 110 } }, color = colors.gold }

  at = card("Strokes: inside, center and outside")
  for index, align in ipairs { "inside", "center", "outside" } do
    local x = index * 96 - 62
    view:add_rect {
      position = at(x, 52), size = { 64, 64 }, color = colors.raised, corner_radius = 10,
      border_color = colors.teal, stroke_width = 8, stroke_align = align,
    }
    view:add_ellipse {
      position = at(x, 152), size = { 64, 64 }, filled = false, color = colors.violet,
      stroke_width = 8, stroke_align = align,
    }
  end

  at = card("Dashes and caps")
  for index, cap in ipairs { "butt", "round", "square" } do
    view:add_line {
      position = at(40, 16 + index * 28), points = { { 0, 0 }, { 244, 0 } }, color = colors.gold,
      stroke_width = 10, dash = 26, gap = 17, cap = cap,
    }
  end
  view:add_rect {
    position = at(40, 138), size = { 130, 90 }, filled = false, stroke_width = 2, dash = 8, corner_radius = 16,
  }
  view:add_ellipse { position = at(194, 138), size = { 90, 90 }, filled = false, stroke_width = 4, dash = 4, gap = 8 }

  at = card("Patterns: repeated and mirrored")
  view:add_rect {
    position = at(28, 50), size = { 120, 168 }, corner_radius = 14,
    pattern = { frame = gw.image("images/bricks.png"), scale = 3 },
  }
  view:add_ellipse {
    position = at(164, 50), size = { 136, 168 },
    pattern = { frame = gw.image("images/postcard.png"), wrap_x = "mirror", wrap_y = "mirror" },
  }

  at = card("A pulsing fill and a pulsing border")
  local points = {}
  for index = 1, 10 do
    local radius, angle = index % 2 == 0 and 76 or 34, math.rad(index * 36)
    points[index] = { radius * math.sin(angle), -radius * math.cos(angle) }
  end
  local star = view:add_polygon { position = at(100, 138), points = points, corner_radius = 4 }
  star:pulse_color { from = colors.gold, to = colors.coral, period = 1.5 }
  local ring = view:add_ellipse { position = at(196, 88), size = { 96, 96 }, color = colors.raised, stroke_width = 8 }
  ring:pulse_border { from = colors.teal, to = colors.blue, wave = "triangle" }

  at = card("A line whose points change")
  local wave = view:add_line { position = at(32, 134), color = colors.teal, stroke_width = 5, cap = "round" }
  page:each_tick(function()
    local curve = {}
    for x = 0, 260, 4 do
      table.insert(curve, { x, 80 * math.sin(x / 260 * math.pi) * math.sin(x / 16 - gw.time * 3) })
    end
    wave.points = curve
  end)
end

return {
  title = "Shapes",
  summary = "Make a shape once and then change it. Only what changes is drawn again.",
  build = build,
}

local screen, expect = require("screen"), gw.expect

local view = gw.view
local sheet = gw.new_sheet { image = "ramp.png", tile = { 8, 8 } }

gw.test("a shape turns about its anchor, and keeps its rectangle", function()
  local bar = view:add_rect { position = { 10, 20 }, size = { 20, 4 }, color = "#ff0000", rotation = 90 }
  expect({ screen.ink(), { bar:rect() } }, { { 18, 12, 4, 20 }, { 10, 20, 20, 4 } })
  screen.expect(19, 13, "#ff0000")
  bar:set_anchor(0, 0)
  expect(screen.ink(), { 6, 20, 4, 20 })
  bar.rotation = -360
  expect(screen.ink(), { 10, 20, 20, 4 })
end)

gw.test("half a turn gives each kind's own picture, upside down", function()
  local width = gw.screen_size()
  for index, make in ipairs {
    function(options) return view:add_text(options) end,
    function(options) return view:add_ellipse(options) end,
    function(options) return view:add_rect(options) end,
    function(options) return view:add_polygon(options) end,
    function(options) return view:add_line(options) end,
  } do
    local points = { { 0, 0 }, { 30, 4 }, { 8, 20 } }
    local options = ({
      { text = "Fj" }, { filled = false, dash = 5 }, { pattern = sheet:frame(0, 0), corner_radius = 4 },
      { points = points }, { points = points, stroke_width = 2 },
    })[index]
    options.position, options.size = { 10, 10 }, { 30, 20 }
    local drawing = make(options)
    local upright = screen.capture()
    drawing.rotation = 180
    local turned, inked = screen.capture(), 0
    for y = 5, 34 do
      for x = 5, 44 do
        local color = upright[y * width + x + 1]
        expect({ index, x, y, turned[(39 - y) * width + 49 - x + 1] }, { index, x, y, color })
        inked = inked + math.min(color, 1)
      end
    end
    assert(inked > 20)
    drawing:remove()
  end
end)

gw.test("a group turns its children about its own anchor, on top of their rotation", function()
  local group = view:add_group { position = { 20, 20 }, size = { 20, 20 }, anchor = { 0, 0 }, rotation = 90 }
  local inner = group:add(view:add_group(), { offset = { 0, 0 } })
  local bar = inner:add(view:add_rect { size = { 8, 2 } }, { offset = { 4, 0 } })
  expect({ screen.ink(), { bar:position() } }, { { 18, 24, 2, 8 }, { 24, 20 } })
  inner.rotation = 90
  expect(screen.ink(), { 15, 27, 8, 2 })
  inner:remove()

  local image = group:add(view:add_image { frame = sheet:frame(0, 0) }, { offset = { 4, 0 } })
  expect({ screen.ink(), screen.source(19, 24) }, { { 12, 24, 8, 8 }, { 0, 0 } })
  image:remove()
  group:add(view:add_instances { frame = sheet:frame(0, 0) }):add { position = { 24, 20 } }
  expect({ screen.ink(), screen.source(19, 24) }, { { 12, 24, 8, 8 }, { 0, 0 } })
end)

gw.test("what is turned into view is drawn, however large", function()
  view:add_rect { position = { 0, -100000 }, size = { 100000, 100000 }, anchor = { 0, 1 }, rotation = 90 }
  screen.expect(40, 40, "#ffffff")
end)

gw.test("an image flips", function()
  local image = view:add_image { frame = sheet:frame(0, 0), flip_x = true }
  expect(screen.source(0, 0), { 7, 0 })
  image.flip_y, image.slices = true, 2
  expect(screen.source(0, 0), { 7, 7 })
end)

gw.test("an image plays an animation, even while the scene is paused", function()
  gw.new_animation { name = "blink", frames = { sheet:frame(0, 0), gw.solid("#ff0000", 3, 2) }, hide_on_end = true }
  local image, stops = view:add_image { animation = "blink" }, 0
  image:on("animation_stopped", function(event) stops = stops + (event.target == image and 1 or 100) end)
  gw.paused = true
  gw.step(6)
  expect({ screen.ink(), image.animation_frame }, { { 0, 0, 3, 2 }, 1 })
  image.animation_paused = true
  gw.step(20)
  image:play()
  gw.step(6)
  expect({ image.visible, image.animating, stops }, { false, false, 1 })
  gw.expect_error("option 'frame'", function() view:add_image {} end)
end)

gw.test("a reveal crosses a drawing as it is turned", function()
  view:add_rect { position = { 10, 20 }, size = { 20, 4 }, rotation = 90, reveal = 0.5 }
  expect(screen.ink(), { 18, 12, 2, 20 })
end)

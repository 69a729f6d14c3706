local fails, screen = require("fails"), require("screen")

local view = gw.view
local layer = gw.scene:add_layer{ size = { 20, 20 }, tile = { 8, 8 } }

local function square(surface) return (surface or view):add_rect{ position = { 10, 10 }, size = { 20, 20 } } end

gw.test("a fade is linear, completes once, and can be waited for", function()
  local rect, log = square(), {}
  rect:on("fade_complete", function(event) log[#log + 1] = event.target == rect and gw.tick end)
  local fade = rect:fade_to(0.5, { duration = 10 / 60 }):on_complete(function() log[#log + 1] = "callback" end)
  gw.run(function() table.insert(log, (gw.wait(fade))) end)
  gw.step(4)
  gw.expect({ rect.opacity, rect.fading, fade.valid }, { 0.8, true, true }, 1e-9)
  screen.expect(15, 15, "#cccccc")
  gw.step(20)
  gw.expect({ rect.opacity, rect.fading, fade.valid, log }, { 0.5, false, false, { "callback", 10, true } })
end)

gw.test("a fade that is replaced, cancelled, overwritten or orphaned ends with no event", function()
  for _, ending in ipairs{
    function(rect) rect:fade_to(0.9, { duration = 99 }) end,
    function(rect) rect:cancel_fade() end,
    function(_, fade) fade:cancel() end,
    function(rect) rect.opacity = 0.9 end,
    function(rect) rect:remove() end,
  } do
    local rect, outcome = square(), nil
    rect:on("fade_complete", error)
    local fade = rect:fade_out{ duration = 10 / 60 }
    gw.run(function() outcome = gw.wait(fade) end)
    gw.step()
    ending(rect, fade)
    gw.step(12)
    gw.expect({ outcome, fade.valid, rect.valid and rect.opacity or 0.9 }, { false, false, 0.9 }, 1e-9)
  end
end)

gw.test("fading in shows a drawing, and hide_when_transparent hides it", function()
  local rect = square()
  rect:fade_out{ duration = 0 }
  gw.step()
  gw.expect({ rect.opacity, rect.visible }, { 0, true })
  rect.hide_when_transparent = true
  gw.expect(rect.visible, false)
  rect.opacity = 1
  gw.expect(rect.visible, true)
  rect:fade_in{ duration = 4 / 60, easing = "in_quad" }
  gw.step(2)
  gw.expect(rect.opacity, 0.25, 1e-9)
  rect:fade_out{ duration = 0.1 }
  gw.step(6)
  gw.expect(rect.visible, false)
  rect:fade_in()
  gw.expect(rect.visible, true)
  local hidden = view:add_rect{ visible = false }
  hidden.opacity = 0.5
  gw.expect(hidden.visible, false)
end)

gw.test("a pause freezes a layer's drawings, and not a view's", function()
  local on_view, on_layer = square(), square(layer)
  on_view:fade_out{ duration = 1 }
  on_layer:fade_out{ duration = 1 }
  gw.paused = true
  gw.step(30)
  gw.expect({ on_view.opacity, on_layer.opacity }, { 0.5, 1 }, 1e-9)
  gw.paused, gw.time_scale = false, 0.5
  gw.step(30)
  gw.expect({ on_view.opacity, on_layer.opacity }, { 0, 0.75 }, 1e-9)
end)

gw.test("a reveal grows from its starting edge", function()
  local rect = square()
  rect.reveal = 0.25
  for direction, ink in pairs{
    left_to_right = { 10, 10, 5, 20 }, right_to_left = { 25, 10, 5, 20 },
    top_to_bottom = { 10, 10, 20, 5 }, bottom_to_top = { 10, 25, 20, 5 },
  } do
    rect.reveal_direction = direction
    gw.expect(screen.ink(), ink)
  end
  rect.reveal, rect.reveal_direction = 0, "left_to_right"
  gw.expect(screen.ink(), nil)
  local completed
  rect:on("reveal_complete", function() completed = gw.tick end)
  rect:reveal_to(1, { duration = 10 / 60 })
  gw.step(5)
  gw.expect(screen.ink(), { 10, 10, 10, 20 })
  gw.step(9)
  gw.expect({ completed, rect.reveal }, { 10, 1 })
end)

gw.test("a clip is in the surface's pixels, and stays when the drawing moves", function()
  local rect = layer:add_rect{ size = { 20, 20 }, clip = { 4, 4, 8, 6 } }
  view.zoom = 2
  gw.expect(screen.ink(), { 8, 8, 16, 12 })
  rect.x = 10
  gw.expect({ screen.ink(), { rect:clip() } }, { { 20, 8, 4, 12 }, { 4, 4, 8, 6 } })
  rect:set_clip()
  gw.expect({ screen.ink(), { rect:clip() } }, { { 20, 0, 40, 40 }, {} })
end)

gw.test("colours pulse by a sine or a triangle, and stopping restores them", function()
  for _, radius in ipairs{ 0, 4 } do
    local rect = square()
    rect.color, rect.corner_radius, rect.stroke_width, rect.stroke_align = "#00ff00", radius, 2, "inside"
    rect:pulse_color{ from = "#000000", to = "#ff0000", period = 8 / 60 }
    rect:pulse_border{ from = "#000000", to = "#0000ff", period = 8 / 60, wave = "triangle" }
    for _, shown in ipairs{ { "#800000", "#000000" }, { "#ff0000", "#000080" }, { "#800000", "#0000ff" } } do
      screen.expect(20, 20, shown[1])
      screen.expect(20, 10, shown[2])
      gw.step(2)
    end
    rect.opacity = 0.5
    rect:stop_pulse("color")
    screen.expect(20, 20, "#008000")
    screen.expect(20, 10, "#000040")
    rect:stop_pulse()
    screen.expect(20, 10, "#008000")
    rect:remove()
  end
end)

gw.test("pulsing text looks like text of that colour", function()
  for _, background in ipairs{ "#00000000", "#004000" } do
    local text = view:add_text{ text = "Hi", color = "#ff0000", background = background }
    local expected = screen.capture()
    text.color = "#0000ff"
    text:pulse_color{ from = "#ff0000", to = "#ffffff", wave = "triangle" }
    gw.expect(screen.capture(), expected)
    text:remove()
  end
end)

gw.test("a reveal takes the directions of a wipe", function()
  local rect = square()
  for short, long in pairs{
    right = "left_to_right", left = "right_to_left", down = "top_to_bottom", up = "bottom_to_top",
  } do
    rect.reveal_direction = short
    gw.expect({ rect.reveal_direction, view:add_group{ reveal_direction = short }.reveal_direction }, { long, long })
  end
  rect.reveal, rect.reveal_direction = 0.25, "up"
  gw.expect(screen.ink(), { 10, 25, 20, 5 })
  fails("did you mean 'right'", function() rect.reveal_direction = "rigth" end)
  fails("unknown reveal direction", function() rect.reveal_direction = "up_left" end)
end)

gw.test("bad arguments are refused, and change nothing", function()
  local rect = square()
  fails("did you mean 'duration'", function() rect:fade_in{ duraton = 1 } end)
  fails("not negative", function() rect:fade_out{ duration = -1 } end)
  fails("finite", function() rect:reveal_to(0 / 0) end)
  fails("left_to_right", function() rect.reveal_direction = "left_to_rigth" end)
  fails("must not be negative", function() rect:set_clip(0, 0, -1, 1) end)
  fails("above 0", function() rect:pulse_color{ from = "#000000", to = "#ffffff", period = 0 } end)
  gw.expect({ rect.opacity, rect.fading, screen.ink() }, { 1, false, { 10, 10, 20, 20 } })
end)

local screen = require("screen")

local view = gw.view

for _, case in ipairs{
  { "plain", {} }, { "flipped", { flip_x = true, flip_y = true } }, { "rotated", { rotation = 90 } },
  { "scaled", { scale_x = -1.5, scale_y = 0.5 } }, { "tinted", { tint = "#ff8040" } }, { "faded", { opacity = 0.5 } },
} do
  gw.test("a shader takes a sprite that is " .. case[1], function() screen.expect_turned(screen.ramp(case[2])) end)
end

gw.test("a sprite's shader sees its frame before flips and scale, and its margin follows them", function()
  local sprite = screen.ramp{ shader = gw.shader("effects/places.wgsl", { margin = 2 }) }
  screen.expect(14, 20, 16, 64, 64)
  sprite.flip_x = true
  screen.expect(49, 20, 16, 64, 64)
  sprite.flip_x = false
  sprite:set_size(16, 32)
  screen.expect(23, 20, 24, 64, 64)
  screen.expect(22, 20, 0, 0, 0)
end)

gw.test("a clone shares its source's shader", function()
  local shader = gw.shader("flash", { color = "#ff0000" })
  local sprite = screen.ramp{ shader = shader }
  local clone = sprite:clone()
  sprite:remove()
  assert(clone.shader == shader)
  shader.color = "#00ff00"
  screen.expect(20, 20, 0, 255, 0)
end)

local color, points = "#ff8020", { { 4, 4 }, { 40, 9 }, { 9, 40 } }
for _, case in ipairs{
  { "rect", { position = { 5, 7 }, size = { 20, 20 }, color = color, corner_radius = 6, opacity = 0.5 } },
  { "ellipse", { position = { -5, 7 }, size = { 30, 20 }, color = color } },
  { "line", { points = points, color = color } },
  { "polygon", { points = points, color = color } },
  { "text", { text = "Hi", position = { 3, 3 }, color = color } },
  { "image", { frame = gw.image("ramp.png"), position = { 40, 9 }, rotation = 90 } },
  { "svg", { path = "flag.svg", position = { 3, 3 } } },
  { "light", { position = { 30, 30 }, radius = 20, color = color } },
} do
  gw.test("a shader takes a drawing: " .. case[1], function()
    screen.expect_turned(view["add_" .. case[1]](view, case[2]))
  end)
end

gw.test("a shader takes a drawing on a zoomed layer", function()
  view.zoom = 2
  local layer = gw.scene:add_layer{ size = { 9, 9 }, tile = { 8, 8 } }
  screen.expect_turned(layer:add_ellipse{ position = { 20, 20 }, size = { 30, 15 }, color = color })
end)

gw.test("a group's shader runs on each of its drawings", function()
  local group = view:add_group{}
  group:add(view:add_rect{ size = { 8, 8 }, color = color })
  group:add(view:add_group{}):add(view:add_rect{ position = { 20, 20 }, size = { 4, 4 }, color = color })
  screen.expect_turned(group)
  group.shader = gw.shader("effects/places.wgsl")
  screen.expect(0, 0, 32, 32, 16)
  screen.expect(20, 20, 32, 32, 8)
end)

gw.test("a layer's shader takes its tiles, sprites and drawings, and no others", function()
  local layer = screen.ramp().layer
  layer:set(0, 0, gw.image("ramp.png"))
  layer:add_rect{ position = { 50, 50 }, size = { 8, 8 }, color = color }
  screen.expect_turned(layer)
  view:add_rect{ size = { 2, 2 }, color = color }
  layer.shader = gw.shader("effects/places.wgsl")
  screen.expect(0, 0, 255, 128, 32)
  screen.expect(5, 6, 72, 80, 128)
end)

gw.test("a view's shader takes all that it shows, at its size", function()
  screen.ramp{ shader = gw.shader("effects/turn.wgsl") }
  view.background = "#204060"
  view:add_rect{ size = { 2, 2 }, color = color }
  screen.expect_turned(view)
  gw.add_view{ rect = { 41, 9, 20, 10 }, shader = gw.shader("effects/places.wgsl", { margin = 4 }) }
  screen.expect(41, 9, 32, 32, 40)
  screen.expect(40, 9, 32, 64, 96)
end)

gw.test("a shader takes image instances", function()
  local instances = view:add_instances{ bounds = { 0, 0, 64, 64 }, frame = gw.image("ramp.png") }
  instances:add{ position = { 4, 4 } }
  instances:add{ position = { 44, 30 }, rotation = 90, opacity = 0.5 }
  screen.expect_turned(instances)
end)

gw.test("a shader takes a darkness, and leaves its holes and what is beneath", function()
  local darkness = view:add_darkness{ color = color, opacity = 1 }
  darkness:add_reveal_source{ position = { 32, 32 }, radius = 20 }
  screen.expect_turned(darkness)
  view.background = "#204060"
  darkness.shader = gw.shader("effects/turn.wgsl")
  screen.expect(0, 0, 128, 32, 255)
  screen.expect(32, 32, 32, 64, 96)
end)

gw.test("the limit on drawings with shaders does not count the last frame's", function()
  -- A canvas is drawn in software, so this is quick with either renderer.
  local canvas, shader = gw.new_canvas(50, 50), gw.shader("effects/turn.wgsl")
  view:add_image{ frame = canvas.frame }
  for _ = 1, 2 do
    local rects = {}
    for at = 0, 2499 do
      local position = { at % 50, at // 50 }
      rects[at + 1] = canvas:add_rect{ position = position, size = { 1, 1 }, color = color, shader = shader }
    end
    screen.expect(49, 49, 128, 32, 255)
    for _, rect in ipairs(rects) do rect:remove() end
  end
end)

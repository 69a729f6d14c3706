local fails = require("fails")

local RED, GREEN, BLUE, CLEAR = { 255, 0, 0, 255 }, { 0, 255, 0, 255 }, { 0, 0, 255, 255 }, { 0, 0, 0, 0 }

local function at(canvas, x, y) return { canvas.frame:pixel(x, y) } end

--- Red beside green.
local function flag()
  local canvas = gw.new_canvas(2, 1)
  canvas:set_pixels("\255\0\0\255\0\255\0\255")
  return canvas
end

gw.test("a canvas starts clear, and its paint stays", function()
  local canvas = gw.new_canvas(3, 2)
  gw.expect({ { canvas:size() }, { canvas.frame:size() }, at(canvas, 2, 1) }, { { 3, 2 }, { 3, 2 }, CLEAR })
  canvas:clear("#0000ff")
  canvas:set_pixel(1.9, 0.9, "#ff0000")
  canvas:set_pixel(2, 1, "#00ff0080")
  gw.step(3)
  gw.expect({ at(canvas, 0, 0), at(canvas, 1.5, 0.5), at(canvas, 2, 1) }, { BLUE, RED, { 0, 255, 0, 128 } })
  canvas:clear()
  gw.expect(at(canvas, 1, 0), CLEAR)
end)

gw.test("outside, a write is passed over and a read is an error", function()
  local canvas = gw.new_canvas(2, 2)
  for _, point in ipairs { { -0.5, 0 }, { 0, -0.5 }, { 2, 0 }, { 0, 2 }, { 2 ^ 32, 0 }, { -1e50, 1e50 } } do
    canvas:set_pixel(point[1], point[2], "#ff0000")
    fails("outside", function() canvas.frame:pixel(point[1], point[2]) end)
  end
  gw.expect({ at(canvas, 0, 0), at(canvas, 1, 0), at(canvas, 0, 1), at(canvas, 1, 1) }, { CLEAR, CLEAR, CLEAR, CLEAR })
end)

gw.test("any frame's pixels can be read", function()
  local ball = gw.solid("#00ff00", 9, 9, { shape = "ellipse" })
  gw.expect({ { ball:pixel(4, 4) }, { ball:pixel(0, 0) } }, { GREEN, CLEAR })
  gw.expect({ gw.solid("#ff000080", 300, 200):pixel(299, 199) }, { 255, 0, 0, 128 })
end)

gw.test("drawings lie over the paint, and leave no trace", function()
  local canvas = gw.new_canvas(8, 8)
  local rect = canvas:add_rect { size = { 2, 2 }, color = "#ff0000" }
  canvas:clear("#0000ff")
  gw.expect({ at(canvas, 1, 1), at(canvas, 5, 1) }, { RED, BLUE })
  rect.x = 4
  canvas:set_pixel(0, 7, "#00ff00")
  gw.expect({ at(canvas, 1, 1), at(canvas, 5, 1), at(canvas, 0, 7) }, { BLUE, RED, GREEN })
  rect:remove()
  gw.expect({ at(canvas, 5, 1), { gw.pixel(5, 1) } }, { BLUE, { 0, 0, 0 } })
end)

gw.test("drawings on a canvas move, expire and take shaders", function()
  local canvas = gw.new_canvas(8, 8)
  canvas:add_rect { size = { 2, 2 }, color = "#ff0000", lifetime = 0.05, shader = gw.shader("grayscale") }
  canvas:add_instances { frame = gw.solid("#00ff00", 2, 2) }:add { y = 4, vx = 60 }
  local grey = at(canvas, 0, 0)
  gw.expect({ grey[1], grey[4], at(canvas, 0, 4) }, { grey[2], 255, GREEN })
  gw.step(5)
  gw.expect({ at(canvas, 0, 0), at(canvas, 0, 4), at(canvas, 5, 4) }, { CLEAR, CLEAR, GREEN })
end)

gw.test("a darkness on a canvas has holes in the canvas's pixels", function()
  local canvas = gw.new_canvas(32, 32)
  gw.view.camera:set_bounds()
  gw.view.camera:set_position(100, 100)
  canvas:add_darkness { opacity = 1 }:add_reveal_source { position = { 8, 8 }, radius = 8 }
  gw.expect({ at(canvas, 8, 8), at(canvas, 31, 31) }, { CLEAR, { 0, 0, 0, 255 } })
end)

gw.test("a stamp is a copy, which is sized, turned, flipped, tinted and blended", function()
  local canvas, source = gw.new_canvas(8, 8), flag()
  canvas:stamp(source.frame, 0, 0)
  canvas:stamp(source.frame, 0, 1, { flip_x = true })
  canvas:stamp(source.frame, 4, 0, { size = { 4, 4 }, rotation = 90 })
  canvas:stamp(gw.solid("#ffffff", 1, 1), 0, 2, { tint = "#0000ff", opacity = 0.5 })
  canvas:stamp(gw.solid("#0000ff", 1, 1), 1, 0, { blend = "add" })
  source:clear()
  gw.expect({ at(canvas, 0, 0), at(canvas, 1, 0), at(canvas, 0, 1) }, { RED, { 0, 255, 255, 255 }, GREEN })
  gw.expect({ at(canvas, 7, 0), at(canvas, 4, 3), at(canvas, 0, 2) }, { RED, GREEN, { 0, 0, 255, 128 } }, 1)
end)

gw.test("a canvas can be stamped on itself, with its drawings", function()
  local canvas = gw.new_canvas(4, 1)
  canvas:set_pixel(0, 0, "#ff0000")
  canvas:stamp(canvas.frame, 1, 0)
  gw.expect({ at(canvas, 1, 0), at(canvas, 2, 0) }, { RED, CLEAR })
  local rect = canvas:add_rect { x = 3, size = { 1, 1 }, color = "#00ff00" }
  canvas:stamp(canvas.frame, 0, 0)
  rect:remove()
  gw.expect(at(canvas, 3, 0), GREEN)
end)

gw.test("a canvas is no view, and takes no widgets", function()
  local canvas = gw.new_canvas(4, 4)
  gw.expect(gw.views(), { gw.view })
  fails("a layer or a view", function() gw.ui.label { surface = canvas } end)
end)

gw.test("wrong sizes and bytes are errors", function()
  for _, side in ipairs { 0, 8193 } do fails("8192", function() gw.new_canvas(side, 1) end) end
  for _, side in ipairs { -1, 1e50, 0 / 0 } do fails("", function() gw.new_canvas(1, side) end) end
  fails("16", function() gw.new_canvas(2, 2):set_pixels("abc") end)
end)

gw.test("there is a limit to canvases, and removed ones do not count", function()
  local last
  for _ = 1, 1024 do last = gw.new_canvas(1, 1) end
  fails("limit of 1024", function() gw.new_canvas(1, 1) end)
  last:remove()
  gw.new_canvas(1, 1)
  gw.step()
  fails("removed", function() last:clear() end)
end)

gw.test("extreme stamps do no harm", function()
  local canvas, frame = gw.new_canvas(8, 8), flag().frame
  for _, far in ipairs { 0, 1e-300, 3e9, -3e9, 1e50, -1e50, 1 / 0, 0 / 0 } do
    pcall(canvas.stamp, canvas, frame, far, far)
    pcall(canvas.stamp, canvas, frame, -far, 0, { size = { 2 * far, 3 }, rotation = 33 })
    pcall(canvas.stamp, canvas, frame, 0, 0, { size = { far, far }, rotation = far, opacity = far })
  end
  canvas:stamp(gw.solid("#0000ff", 1, 1), -1e6, -1e6, { size = { 2e6, 2e6 } })
  gw.expect(at(canvas, 4, 4), BLUE)
end)

gw.test("a light on a canvas shows however often it is read between frames", function()
  local canvas = gw.new_canvas(256, 256)
  canvas:add_light { position = { 128, 128 }, radius = 128, color = "#ffffff" }
  -- Together, these reads are more than one frame may spend on lights.
  for _ = 1, 9000 do canvas.frame:pixel(128, 128) end
  gw.expect(at(canvas, 128, 128), { 255, 255, 255, 255 })
  gw.view:add_light { position = { 20, 20 }, color = "#ffffff" }
  gw.expect({ gw.pixel(20, 20) }, { 255, 255, 255 })
end)

gw.test("a removed canvas is clear at once, whether or not it has been drawn", function()
  for _, is_drawn in ipairs { true, false } do
    local canvas = flag()
    local frame = canvas.frame
    if is_drawn then gw.pixel(0, 0) end
    canvas:remove()
    gw.expect({ frame:pixel(0, 0) }, CLEAR)
  end
end)

gw.test("each stamp of a canvas has what it then shows of other canvases", function()
  local target, brush, ink = gw.new_canvas(3, 1), gw.new_canvas(1, 1), gw.new_canvas(1, 1)
  brush:add_image { frame = ink.frame }
  for x, color in ipairs { "#ff0000", "#00ff00", "#0000ff" } do
    ink:clear(color)
    target:stamp(brush.frame, x - 1, 0)
  end
  gw.expect({ at(target, 0, 0), at(target, 1, 0), at(target, 2, 0) }, { RED, GREEN, BLUE })
end)

gw.test("a stamp that erases takes away as much as it covers", function()
  local fog = gw.new_canvas(3, 1)
  fog:clear("#0000ff")
  fog:stamp(gw.solid("#ff0000", 1, 1), 0, 0, { erase = true })
  fog:stamp(gw.solid("#ff0000", 1, 1), 1, 0, { erase = true, opacity = 0.5 })
  gw.expect({ { fog.frame:pixel(0, 0) }, { fog.frame:pixel(1, 0) }, { fog.frame:pixel(2, 0) } },
    { { 0, 0, 0, 0 }, { 0, 0, 255, 127 }, { 0, 0, 255, 255 } }, 1)
end)

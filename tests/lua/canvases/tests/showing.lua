local fails = require("fails")

local function layer(options)
  options = options or {}
  options.size, options.tile = options.size or { 12, 8 }, options.tile or { 8, 8 }
  return gw.scene:add_layer(options)
end

local function shown() return { gw.pixel(12, 12) } end

-- Each puts an 8 by 8 frame over the pixel (12, 12).
local PLACES = {
  { "a sprite", function(frame) layer():spawn { frame = frame, position = { 1, 1 } } end },
  { "a turned, tinted sprite", function(frame)
    layer():spawn { frame = frame, position = { 1, 1 }, rotation = 30, flip_x = true, tint = "#fefefe" }
  end },
  { "a sprite with a shader", function(frame)
    layer():spawn { frame = frame, position = { 1, 1 }, shader = gw.shader("outline") }
  end },
  { "a tile", function(frame) layer():set(1, 1, frame) end },
  { "a still map", function(frame) layer { size = { 200, 200 } }:fill(frame) end },
  { "a map seen from afar", function(frame)
    layer { size = { 200, 200 } }:fill(frame)
    gw.view.zoom = 0.125
  end },
  { "a wrapping map under a turned camera", function(frame)
    layer { wrap_x = true, wrap_y = true }:fill(frame)
    gw.view.camera.rotation = 30
  end },
  { "an image", function(frame) gw.view:add_image { frame = frame, position = { 8, 8 } } end },
  { "a part of an image", function(frame)
    gw.view:add_image { frame = frame, source = { 2, 2, 4, 4 }, size = { 30, 30 }, filter = "linear" }
  end },
  { "an image with a shader", function(frame)
    gw.view:add_image { frame = frame, size = { 30, 30 }, shader = gw.shader("outline") }
  end },
  { "a tiled nine-slice", function(frame)
    gw.view:add_image { frame = frame, size = { 40, 40 }, slices = 2, slice_center = "tile", slice_edges = "tile" }
  end },
  { "an animation", function(frame)
    local animation = gw.new_animation { name = "live", frames = { frame, frame }, mode = "repeating" }
    layer():spawn { position = { 1, 1 }, animation = animation }
  end },
  { "a particle", function(frame)
    local still = { position = { 12, 12 }, life = 99, vx = 0, vy = 0, particle_size = 8, fade = false }
    still.color = "#ffffff"
    gw.view:add_particles { frame = frame, gravity = { 0, 0 } }:burst(still, 1)
  end },
  { "an instance", function(frame) gw.view:add_instances { frame = frame }:add { position = { 8, 8 } } end },
  { "a widget's skin", function(frame)
    gw.ui.panel { position = { 0, 0 }, size = { 40, 40 }, style = { panel_frame = { frame = frame, slices = 2 } } }
  end },
  { "a shader's image", function(frame)
    local shader = gw.shader("image.wgsl", { image = frame })
    layer():spawn { frame = gw.solid("#ffffff", 8, 8), position = { 1, 1 }, shader = shader }
  end },
  { "a view's shader's image", function(frame) gw.view.shader = gw.shader("image.wgsl", { image = frame }) end },
  { "a chain of canvases", function(frame)
    local first, second, third = gw.new_canvas(8, 8), gw.new_canvas(8, 8), gw.new_canvas(8, 8)
    second:add_image { frame = frame }
    third:add_rect { size = { 8, 8 }, shader = gw.shader("image.wgsl", { image = second.frame }) }
    first:add_instances { frame = third.frame }:add()
    gw.view:add_image { frame = first.frame, position = { 8, 8 } }
  end },
}

for _, place in ipairs(PLACES) do
  gw.test("a canvas is live in " .. place[1], function()
    local canvas = gw.new_canvas(8, 8)
    place[2](canvas.frame)
    -- Long enough for what is still to be cached.
    local function expect(color)
      for _ = 1, 4 do
        gw.expect(shown(), color, 2)
        gw.step()
      end
    end
    canvas:clear("#ff0000")
    expect { 255, 0, 0 }
    canvas:set_pixels(("\0\255\0\255"):rep(64))
    expect { 0, 255, 0 }
    local rect = canvas:add_rect { size = { 8, 8 }, color = "#0000ff" }
    expect { 0, 0, 255 }
    rect.color = "#ffff00"
    expect { 255, 255, 0 }
    rect:remove()
    expect { 0, 255, 0 }
    canvas:remove()
    gw.step()
    expect { 0, 0, 0 }
  end)
end

gw.test("what lies under tiles shows once their canvas is no longer opaque", function()
  local canvas = gw.new_canvas(8, 8)
  canvas:clear("#ff0000")
  layer():fill(gw.solid("#0000ff", 8, 8))
  layer():fill(canvas.frame)
  for _ = 1, 4 do gw.expect(shown(), { 255, 0, 0 }) end
  canvas:set_pixel(4, 4, "#00000000")
  gw.expect({ shown(), { gw.pixel(13, 12) } }, { { 0, 0, 255 }, { 255, 0, 0 } })
end)

gw.test("a removed canvas's frame does not show a later canvas", function()
  local old = gw.new_canvas(8, 8)
  local frame = old.frame
  gw.view:add_image { frame = frame, position = { 8, 8 } }
  old:remove()
  gw.step(2)
  collectgarbage()
  gw.new_canvas(8, 8):clear("#ff0000")
  gw.expect({ shown(), { frame:pixel(7, 7) } }, { { 0, 0, 0 }, { 0, 0, 0, 0 } })
end)

gw.test("a canvas cannot hold itself, and goes on after the error", function()
  local one, other = gw.new_canvas(8, 8), gw.new_canvas(8, 8)
  fails("cannot hold itself", function() one:add_image { frame = one.frame } end)
  gw.step()
  other:add_image { frame = one.frame }
  fails("cannot hold itself", function() one:add_image { frame = other.frame } end)
  gw.step()
  local image = one:add_image { frame = gw.solid("#ff0000", 8, 8) }
  fails("cannot hold itself", function() image.frame = other.frame end)
  gw.step()
  fails("cannot hold itself", function() image.shader = gw.shader("image.wgsl", { image = one.frame }) end)
  gw.step()
  gw.expect({ other.frame:pixel(0, 0) }, { 255, 0, 0, 255 })
end)

for name, close in pairs {
  instances = function(canvas) canvas:add_instances { frame = canvas.frame }:add() end,
  particles = function(canvas) canvas:add_particles { frame = canvas.frame }:burst({ life = 9 }, 1) end,
  ["a later frame of an animation"] = function(canvas)
    local frames = { gw.solid("#ff0000", 8, 8), canvas.frame }
    canvas:add_image { animation = gw.new_animation { name = "loop", frames = frames, frame_time = 0.02 } }
  end,
  ["a shader's later image"] = function(canvas)
    canvas:add_rect { size = { 8, 8 }, shader = gw.shader("image.wgsl") }.shader.image = canvas.frame
  end,
} do
  gw.test("a canvas cannot hold itself through " .. name, function()
    local canvas = gw.new_canvas(8, 8)
    gw.expect_error("cannot hold itself", function()
      close(canvas)
      canvas.frame:pixel(0, 0)
      gw.step(3)
    end)
  end)
end

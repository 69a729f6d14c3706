-- The scene behind several pages: three layers that wrap, seen four times enlarged.
local valley = { width = 256, height = 150, ground = 124 }

local kiwi = gw.new_sheet { image = "images/kiwi.png", tile = { 24, 18 } }
valley.kiwi_frame = kiwi:frame(0, 0)
gw.new_animation {
  name = "walk", frames = { kiwi:frame(0, 0), kiwi:frame(1, 0) }, frame_time = 0.18, mode = "repeating",
}

---@param name string
---@param parallax number
---@return gw.Layer
local function backdrop(name, parallax)
  local layer = gw.scene:add_layer {
    size = { 1, 1 }, tile = { valley.width, valley.height }, parallax = parallax, wrap_x = true,
  }
  layer:fill(gw.image(("images/%s.png"):format(name)))
  return layer
end

---@param view gw.View
---@return { sky: gw.Layer, mountains: gw.Layer, meadow: gw.Layer }
function valley.build(view)
  view.zoom = 4
  view.camera:set_position(0, 0)
  return { sky = backdrop("sky", 0), mountains = backdrop("mountains", 0.4), meadow = backdrop("meadow", 1) }
end

---A kiwi that paces between two points, given in world pixels.
---@param from number
---@param to number
---@return gw.Sprite
function valley.add_kiwi(from, to)
  local layer = gw.scene:add_layer { size = { valley.width, valley.height }, tile = { 1, 1 } }
  local row = valley.ground
  local bird = layer:spawn {
    frame = valley.kiwi_frame, size = { 24, 18 }, animation = "walk", position = { from, row },
  }
  gw.run(function()
    while true do
      bird.flip_x = to < from
      gw.wait(bird:move_to(to, row, { duration = math.abs(to - from) / 16 }))
      from, to = to, from
    end
  end, { owner = bird })
  return bird
end

return valley

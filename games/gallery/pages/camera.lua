local colors = require "colors"
local valley = require "valley"

---@param page gallery.Page
local function build(page)
  local view = page.view
  view.zoom, view.background = 3, colors.panel
  local floor = gw.scene:add_layer { size = { 16, 16 }, tile = { 8, 8 } }
  local bricks = gw.image("images/bricks.png")
  floor:fill(bricks)
  floor:fill(nil, 2, 2, 12, 12)
  floor:spawn { frame = valley.kiwi_frame, animation = "walk", size = { 24, 18 }, position = { 7.5, 8 } }
  view.camera:set_bounds()
  view.camera:center_on(64, 64)

  -- What is on the view stays upright.
  local heading = view:add_text { position = { 20, 14 }, font_size = 24, color = colors.gold }
  local speed = gw.ui.slider { min = -0.5, max = 0.5, value = 0.2 }
  page:each_tick(function()
    view.camera.rotation = (view.camera.rotation + speed.value) % 360
    heading.text = ("%d°"):format(view.camera.rotation // 1)
  end)

  page:keep(gw.on("pointer_down", function(event)
    local tile = floor:tile(view:cell_at(event.x, event.y, floor))
    if tile then tile.frame = not tile.frame and bricks or nil end
  end))

  page:toolbar { gw.ui.label { text = "Speed", padding = 8 }, speed }
end

return {
  title = "A turning camera",
  summary = "The layers turn, and picking turns with them. Click to lay a brick or to lift one.",
  build = build,
}

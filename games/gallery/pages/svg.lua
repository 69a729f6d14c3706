local colors = require "colors"

---@param page gallery.Page
local function build(page)
  local view, logo = page.view, "images/logo.svg"
  view.background = colors.panel

  -- On a layer, drawings are in world pixels, and the camera and the zoom apply to them.
  local layer = gw.scene:add_layer {}
  layer:add_svg { path = logo, position = { 0, 0 }, size = { 44, 44 } }
  layer:add_image { frame = gw.image("images/postcard.png"), position = { 52, 0 } }
  layer:add_text { text = "On a layer", position = { 0, 47 }, font_size = 5, color = colors.muted }
  layer:add_line {
    position = { 28, 51 }, points = { { 0, 0 }, { 88, 0 } }, stroke_width = 0.5, dash = 2, color = colors.teal,
  }

  ---@param zoom number
  local function zoom_to(zoom)
    view.zoom = zoom
    view.camera:center_on(58, 22)
  end
  zoom_to(6)

  -- On a view, they are in the view's own pixels.
  view:add_text { text = "On the view", position = { 24, 16 }, color = colors.muted }
  for index, size in ipairs { 16, 32, 64 } do
    view:add_svg { path = logo, position = { index * 40 - 16, 76 - size / 2 }, size = { size, size } }
  end
  local turning = view:add_svg { path = logo, position = { 190, 44 }, size = { 64, 64 }, tint = colors.teal }
  page:each_tick(function() turning.rotation = gw.time * 40 end)

  page:toolbar {
    gw.ui.label { text = "Zoom" },
    gw.ui.slider {
      min = 1, max = 16, value = 6, size = { 320, 0 },
      on_change = function(event) zoom_to(event.value) end,
    },
  }
end

return {
  title = "SVG",
  summary = "An SVG is drawn at its size on the screen, so it stays sharp where a picture turns to blocks.",
  build = build,
}

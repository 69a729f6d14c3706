local colors = require "colors"

---@param page gallery.Page
local function build(page)
  local view, card = page.view, page:cards(4, 2)
  local postcard, frame = gw.image("images/postcard.png"), gw.image("images/frame.png")

  for _, mode in ipairs { "stretch", "fit", "fill", "center", "pixel_perfect" } do
    local at = card(('scale_mode = "%s"'):format(mode))
    view:add_rect { position = at(16, 16), size = { 207, 232 }, color = colors.ink }
    view:add_image { frame = postcard, position = at(16, 16), size = { 207, 232 }, scale_mode = mode }
  end

  local at = card("Source, tint and rotation")
  local turning = view:add_image {
    frame = postcard, source = { 10, 0, 44, 44 }, position = at(54, 66), size = { 132, 132 }, tint = colors.gold,
  }
  page:each_tick(function() turning.rotation = 20 * math.sin(gw.time) end)

  for _, fill in ipairs { "stretch", "tile" } do
    at = card(('Nine-slice: "%s"'):format(fill))
    local box = view:add_image {
      frame = frame, position = at(16, 16), slices = 6, slice_scale = 4, slice_edges = fill, slice_center = fill,
    }
    page:each_tick(function() box:set_size(177 + 30 * math.cos(gw.time), 192 + 40 * math.cos(gw.time * 0.7)) end)
  end
end

return {
  title = "Images",
  summary = "One 64 x 44 picture in each scale mode, and one 18 x 18 frame at any size.",
  build = build,
}

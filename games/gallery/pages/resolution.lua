local valley = require "valley"

local WORDS = "The kiwi cannot fly. It sleeps by day, and finds its food at night with nostrils at the tip of its bill."

---@param page gallery.Page
local function build(page)
  valley.build(page.view)
  valley.add_kiwi(70, 190)

  local left, top = page.view:rect()
  for index, resolution in ipairs { "frame", "window" } do
    local note = page:keep(gw.add_view {
      rect = { left + index * 470 - 422, top + 40, 438, 190 }, layers = {}, resolution = resolution,
    })
    note:add_rect { size = { 438, 190 }, color = "#12141fd0", corner_radius = 16 }
    note:add_text { text = ('resolution = "%s"'):format(resolution), position = { 24, 16 }, font_size = 28 }
    note:add_text { text = WORDS, position = { 24, 68 }, size = { 390, 56 }, font_size = 16 }
    note:add_text { text = WORDS, position = { 24, 134 }, size = { 390, 40 }, font_size = 10 }
  end
end

return {
  title = "Sharp text",
  summary = "A view can be drawn at the window's own pixels. Enlarge the window, or press F11, to see the two differ.",
  build = build,
}

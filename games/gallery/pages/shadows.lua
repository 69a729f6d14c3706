local colors = require "colors"

---@param page gallery.Page
local function build(page)
  local view = page.view
  view.background = "#8a8fa8"
  local room = gw.scene:add_layer { size = { 32, 19 }, tile = { 32, 32 } }
  for _, wall in ipairs { { 6, 4, 1, 4 }, { 6, 11, 1, 3 }, { 12, 3, 3, 1 }, { 18, 3, 3, 1 }, { 25, 8, 2, 2 } } do
    room:fill(gw.image("images/bricks.png"), wall[1], wall[2], wall[3], wall[4], { collision = "blocking" })
  end

  -- A shadow has the shape of the body that casts it.
  local ball = gw.solid(colors.teal, 64, 64, { shape = "ellipse" })
  room:spawn { frame = ball, size = { 64, 64 }, position = { 11, 12 }, collision = "blocking", shape = "circle" }
  local kite = room:spawn {
    frame = gw.solid(colors.coral, 96, 48, { shape = "diamond" }), size = { 96, 48 }, position = { 20, 12 },
    collision = "blocking", shape = { { 48, 0 }, { 96, 24 }, { 48, 48 }, { 0, 24 } },
  }
  page:each_tick(function() kite.rotation = kite.rotation + 0.5 end)

  local lamp = room:add_light { position = { 502, 270 }, radius = 520, color = "#ffbe5080", shadows = room }
  view:add_darkness { color = "#060820", opacity = 0.88 }:track(lamp, { radius_scale = 1.4 })
  page:keep(gw.on("pointer_move", function(event) lamp:set_position(page:from_screen(event.x, event.y)) end))

  page:toolbar {
    gw.ui.check_box {
      text = "Soft", on_change = function(event) lamp.shadow_softness = event.checked and 14 or 0 end,
    },
    gw.ui.check_box {
      text = "Shadows", checked = true, on_change = function(event) lamp.shadows = event.checked and room or nil end,
    },
  }
end

return {
  title = "Shadows",
  summary = "Solid tiles and sprites cast shadows, hard or soft. The light follows the pointer.",
  build = build,
}

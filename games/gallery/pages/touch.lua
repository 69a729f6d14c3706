local colors = require "colors"

local STEPS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

---@param page gallery.Page
local function build(page)
  local view = page.view
  view.background = colors.panel
  local photo = gw.scene:add_layer {}:add_image { frame = gw.image("images/postcard.png") }
  view.zoom = 6
  view.camera:follow(function() return 32, 22 end)
  local last = view:add_text { text = "No gesture yet", position = { 24, 20 }, font_size = 22, color = colors.gold }

  ---@param x number In screen pixels.
  ---@param y number
  ---@param lifetime number
  ---@return gw.Ellipse
  local function ring(x, y, lifetime)
    x, y = page:from_screen(x, y)
    return view:add_ellipse {
      position = { x - 36, y - 36 }, size = { 72, 72 }, filled = false, stroke_width = 5, color = colors.teal,
      lifetime = lifetime,
    }
  end

  ---@param scale number
  local function magnify(scale)
    view.zoom = math.max(2, math.min(14, view.zoom * scale))
    last.text = ("Zoom %.1f"):format(view.zoom)
  end

  page:each_tick(function()
    for _, finger in ipairs(gw.input.touches()) do
      ring(finger.x, finger.y, 0) -- A lifetime of 0 is one frame.
    end
  end)
  page:keep(gw.on("tap", function(event)
    last.text = "Tap"
    ring(event.x, event.y, 0.5):fade_out { duration = 0.5 }
  end))
  page:keep(gw.on("swipe", function(event)
    last.text = ("Swipe %s, at %.0f pixels a second"):format(event.direction, event.speed)
    local step = STEPS[event.direction]
    photo:move_to(step[1] * 40, step[2] * 24, { duration = 0.25, easing = "out_cubic" }):on_complete(function()
      photo:move_to(0, 0, { duration = 0.5, easing = "in_out_cubic" })
    end)
  end))
  page:keep(gw.on("pinch", function(event) magnify(event.scale) end))
  page:keep(gw.on("wheel", function(event) magnify(1.1 ^ event.y) end))
end

return {
  title = "Touch",
  summary = "Tap, swipe and pinch. A mouse taps and swipes too, and its wheel stands in for a pinch.",
  build = build,
}

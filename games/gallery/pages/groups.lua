local colors = require "colors"
local valley = require "valley"

---A picture, a name and a bar, as one drawing.
---@param surface gw.Surface
---@param position gw.Pair
---@return gw.Group
local function badge(surface, position)
  local group = surface:add_group { position = position }
  group:add(surface:add_rect { size = { 220, 88 }, color = colors.raised, corner_radius = 12 }, { offset = { 0, 0 } })
  group:add(surface:add_image { frame = valley.kiwi_frame, size = { 72, 54 } }, { offset = { 14, 16 } })
  group:add(surface:add_text { text = "Kiwi", font_size = 22 }, { offset = { 100, 16 } })
  group:add(surface:add_rect { size = { 100, 10 }, color = colors.teal, corner_radius = 5 }, { offset = { 100, 54 } })
  return group
end

---Plays `animate` towards 0 and towards 1 in turn, for as long as the group lasts.
---@param group gw.Group
---@param animate fun(goal: number): gw.Object
local function alternate(group, animate)
  gw.run(function()
    while true do
      gw.wait(animate(0))
      gw.wait(animate(1))
    end
  end, { owner = group, unscaled = true })
end

---@param page gallery.Page
local function build(page)
  local view, timing = page.view, { duration = 1.5, easing = "in_out_cubic" }
  view.background = colors.panel

  for row, surface in ipairs { view, gw.scene:add_layer {} } do
    local y = row * 240 - 130
    view:add_text { text = row == 1 and "On the view" or "On a layer", position = { 48, y - 64 }, font_size = 22 }
    for column, caption in ipairs { "move_to", "fade_to", "reveal_to" } do
      view:add_text { text = caption, position = { column * 344 - 296, y + 100 }, color = colors.muted }
    end

    local moving, fading, revealing = badge(surface, { 48, y }), badge(surface, { 392, y }), badge(surface, { 736, y })
    alternate(moving, function(goal) return moving:move_to(128 - goal * 80, y, timing) end)
    alternate(fading, function(goal) return fading:fade_to(goal, timing) end)
    alternate(revealing, function(goal) return revealing:reveal_to(goal, timing) end)
  end

  page:toolbar {
    gw.ui.check_box { text = "gw.paused", on_change = function(event) gw.paused = event.checked end },
    gw.ui.label { text = "gw.time_scale", padding = 8 },
    gw.ui.slider { max = 3, value = 1, step = 0.25, on_change = function(event) gw.time_scale = event.value end },
  }
end

return {
  title = "Groups and fades",
  summary = "A group moves, fades and reveals as one. Pausing freezes those on layers, and not those on views.",
  build = build,
}

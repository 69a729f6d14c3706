local valley = require "valley"

---@param page gallery.Page
local function build(page)
  local view = page.view
  local layers = valley.build(view)
  page:each_tick(function() view.camera:pan_by(0.25, 0) end)

  local targets = { view, layers.mountains, layers.meadow }
  local choice = gw.ui.combo_box { items = { "The view", "The mountains", "The meadow" }, selected = 1 }

  ---A button that plays an effect as a task, so that it can wait for one step before the next.
  ---@param text string
  ---@param play fun(target: gw.View|gw.Layer)
  ---@return gw.ui.Button
  local function button(text, play)
    local function start()
      gw.run(function() play(targets[choice.selected]) end, { owner = view })
    end
    return gw.ui.button { text = text, on_click = start }
  end

  page:toolbar {
    button("Fade", function(target)
      if gw.wait(target:fade_out()) then target:fade_in() end
    end),
    button("Slide", function(target)
      if gw.wait(target:slide_out { direction = "down" }) then target:slide_in { direction = "up" } end
    end),
    button("Wipe", function(target)
      if gw.wait(target:wipe_out { direction = "left" }) then target:wipe_in { direction = "down_right" } end
    end),
    choice,
    button("Shake", function() view:shake { intensity = 12 } end),
    button("Zoom", function() view:zoom_to(view.zoom < 5 and 7 or 4, { duration = 0.8, around = { 754, 560 } }) end),
  }
end

return {
  title = "Display effects",
  summary = "Fade, slide, wipe, shake or zoom a whole view, or just one of its layers.",
  build = build,
}

local colors = require "colors"

local STORY = "Long ago the southern lands were one, and ferns grew from coast to coast."

---@param page gallery.Page
local function build(page)
  local view, card = page.view, page:cards(3, 2)

  local at = card("Wrapping to a width that changes")
  local wrapped = view:add_text {
    text = STORY, position = at(20, 20), font_size = 20, padding = { 12, 8 }, background = colors.raised,
  }
  page:each_tick(function() wrapped:set_size(230 + 54 * math.cos(gw.time), 220) end)

  at = card("Alignment")
  for index, align in ipairs { "left", "center", "right" } do
    view:add_text { text = STORY, position = at(20, index * 76 - 52), size = { 284, 70 }, align_x = align }
  end

  at = card("Shrinking to fit, with min_font_size")
  local fitted = view:add_text {
    text = "Mind the gap", position = at(20, 20), font_size = 80, min_font_size = 12, color = colors.ink,
    background = colors.teal, align_x = "center", align_y = "middle",
  }
  page:each_tick(function() fitted:set_size(284, 130 + 90 * math.cos(gw.time)) end)

  at = card("Outlines")
  view:add_text {
    text = "Level up!", position = at(28, 40), font = "fonts/display.ttf", font_size = 58, color = colors.gold,
    outline = { color = "#a3402f", width = 4 },
  }
  view:add_text {
    text = "GAME OVER", position = at(34, 156), font = "fonts/pixel.ttf", font_size = 40, outline = {
      color = colors.blue,
    },
  }

  at = card("Shadows")
  view:add_text {
    text = "Neon", position = at(80, 36), font_size = 68,
    shadow = { color = "#ff40c0", offset = { 0, 0 }, blur = 8 },
  }
  view:add_text {
    text = "HIGH SCORE", position = at(28, 156), font = "fonts/pixel.ttf", font_size = 40,
    shadow = { color = colors.coral },
  }

  at = card("The typewriter")
  local line = view:add_text { position = at(24, 24), size = { 276, 220 }, font_size = 26, color = colors.gold }
  gw.run(function()
    while true do
      for _, words in ipairs { STORY, "Then, very slowly... they drifted apart." } do
        line.text = words
        gw.wait(line:typewrite { characters_per_second = 30 })
        gw.wait(1.5)
      end
    end
  end, { owner = line })
end

return {
  title = "Text",
  summary = "With a size, text wraps and aligns inside it. It can be outlined, shadowed and typed out.",
  build = build,
}

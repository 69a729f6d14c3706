local colors = require "colors"

---@param page gallery.Page
local function build(page)
  local view, card = page.view, page:cards(2, 3)

  local at = card("A TTF, with kerning and ligatures")
  view:add_text {
    text = "Waffles, To Go", position = at(24, 34), font = "fonts/display.ttf", font_size = 58, color = colors.gold,
  }

  at = card("An OTF, set for every text by game.json")
  view:add_text {
    text = "Crème brûlée, smørrebrød, jalapeño\nZażółć gęślą jaźń, Tiếng Việt", position = at(24, 38), font_size = 27,
  }

  at = card("Japanese, Chinese and Korean")
  view:add_text { text = "ようこそ、世界へ。\n欢迎光临 · 환영합니다", position = at(24, 24), font = "fonts/cjk.otf", font_size = 38 }

  at = card("Right to left: Arabic in its own font, Hebrew in the built-in one")
  view:add_text {
    text = "أهلاً وسهلاً بكم\nברוכים הבאים", position = at(24, 12), size = { 446, 140 }, align_x = "right",
    font = "fonts/arabic.ttf", font_size = 38, color = colors.teal,
  }

  at = card("A pixel font stays crisp, at whole multiples of its size")
  for index, y in ipairs { 24, 42, 68, 102 } do
    view:add_text {
      text = "Press START to play", position = at(24, y), font = "fonts/pixel.ttf", font_size = index * 8,
    }
  end

  at = card("Fallbacks: several fonts and two directions in one text")
  view:add_text {
    text = "Hello, 世界, مرحبا, Привет!", position = at(24, 52), font_size = 34, color = colors.violet,
    font = { "fonts/sans.otf", "fonts/cjk.otf", "fonts/arabic.ttf" },
  }
end

return {
  title = "Fonts",
  summary = "The game's own fonts, shaped properly. Each character comes from the first font in a list that has it.",
  build = build,
}

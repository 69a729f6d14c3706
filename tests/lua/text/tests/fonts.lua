local fails, screen, view = require("fails"), require "screen", gw.view
local latin, cjk, arabic, pixel = "fonts/latin.otf", "fonts/cjk.otf", "fonts/arabic.ttf", "fonts/pixel.ttf"

local function size(options)
  local text = view:add_text(options)
  local width, height = text:text_size()
  text:remove()
  return width, height
end

local function width(text, font) return (size { text = text, font = font, font_size = 100, antialias = true }) end

gw.test("font reads back as it was given", function()
  local text = view:add_text {}
  gw.expect(text.font, nil)
  for _, font in ipairs { latin, { latin, cjk }, "fonts/both.ttc#1" } do
    text.font = font
    gw.expect(text.font, font)
  end
  text.font = nil
  gw.expect(text.font, nil)
end)

gw.test("each character comes from the first font that has it", function()
  assert(width("Wag", latin) ~= width("Wag"))
  gw.expect(width("Wag", { cjk, latin }), width("Wag", latin))
  gw.expect(width("日本", { latin, cjk }), 200)
  gw.expect(width("жук", { latin, cjk }), width("жук"))
  gw.expect(width("Wag日本жук", { latin, cjk }), width("Wag", latin) + 200 + width("жук"), 1)
end)

gw.test("a font that another text loaded is no fallback", function()
  local before = screen.with { text = "日本 a" }
  assert(not screen.same(screen.with { text = "日本 a", font = cjk }, before))
  gw.expect(screen.with { text = "日本 a " }, before)
end)

gw.test("gw.font is the default and every text's fallback, and changes the texts that there are", function()
  local plain, own = view:add_text { text = "Wag" }, view:add_text { text = "日本", font = latin }
  local built_in, expected = { plain:size() }, { size { text = "Wag", font = pixel } }
  gw.font = { pixel, cjk }
  gw.expect(gw.font, { pixel, cjk })
  gw.expect({ plain:size() }, expected)
  gw.expect((own:size()), 32)
  gw.font = nil
  gw.expect({ plain:size() }, built_in)
end)

gw.test("a collection gives its first font, or the one that is named", function()
  gw.expect(width("سلام", "fonts/both.ttc"), width("سلام", arabic))
  gw.expect(screen.with { text = "日本", font = "fonts/both.ttc#1" }, screen.with { text = "日本", font = cjk })
  fails("there is no font #2: the file has 2", function() view:add_text { font = "fonts/both.ttc#2" } end)
end)

gw.test("a combining accent joins its letter, even in a font that has only the composed one", function()
  for _, font in ipairs { {}, latin, pixel } do
    gw.expect(screen.with { text = "cafe\u{301}s", font = font }, screen.with { text = "cafés", font = font })
  end
  gw.expect(width("x\u{301}"), width("x"))
end)

gw.test("Arabic letters join", function()
  assert(width("ببب", arabic) < 0.8 * width("ب\u{200c}ب\u{200c}ب", arabic))
  -- Joined letters leave no empty column between them.
  local pixels, columns = screen.with { text = "ببب", font = arabic, font_size = 30 }, {}
  local left, _, w = table.unpack(screen.ink(pixels))
  for index, color in ipairs(pixels) do columns[(index - 1) % 128] = columns[(index - 1) % 128] or color ~= 0 end
  for x = left, left + w - 1 do assert(columns[x], x) end
end)

gw.test("right-to-left words are shown in reverse, inside a left-to-right line", function()
  local forced = "a \u{202d}\u{5d3}\u{5d2} \u{5d1}\u{5d0}\u{202c} b"
  gw.expect(screen.with { text = "a \u{5d0}\u{5d1} \u{5d2}\u{5d3} b" }, screen.with { text = forced })
end)

gw.test("ideographs wrap between any two, but not before a full stop", function()
  local text = view:add_text { text = "日本語。文章", font = cjk, font_size = 10, size = { 30, 60 } }
  local lines = {}
  for count = 0, 5 do
    local _, y, height = text:caret(count * 3)
    lines[count + 1] = math.floor(y / height + 0.5)
  end
  gw.expect(lines, { 0, 0, 1, 1, 1, 2 })
end)

gw.test("a bad font is refused, and changes nothing", function()
  local text = view:add_text { text = "a", font = latin }
  fails("fonts/latim.otf", function() text.font = { cjk, "fonts/latim.otf" } end)
  fails("never the system's", function() text.font = "Arial" end)
  fails("screen.lua: not a font", function() gw.font = "screen.lua" end)
  fails("expected the path of a font, or a list of paths, got 12", function() text.font = 12 end)
  fails("expected the path of a font", function() text.font = { path = cjk } end)
  fails("past the limit of 16", function() text.font = { ("x"):rep(17):match(("(x)"):rep(17)) } end)
  gw.expect({ text.font, gw.font }, { latin })
end)

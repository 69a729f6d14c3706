-- In blocks.fnt a line is 10 high. A is 4 x 8 and advances 5, and a space advances 3.
local fails, screen, view = require("fails"), require "screen", gw.view
local blocks, pixel, arabic = "bitmaps/blocks.fnt", "fonts/pixel.ttf", "fonts/arabic.ttf"
local white, red, green = 0xffffff, 0xff0000, 0x00ff00

--- Options for marked-up text, in blocks.fnt unless they name a font.
local function marked(words, options)
  options = options or {}
  options.text, options.markup, options.font = words, true, options.font or blocks
  return options
end

local function drawn(words, options) return screen.with(marked(words, options)) end

gw.test("without markup, brackets are text", function()
  local words = "[b]x[/b] [[ [nope"
  local text = view:add_text { text = words }
  gw.expect({ text.markup, text.text, text.plain_text, text:links() }, { false, words, words, {} })
  local plain = screen.capture()
  text:remove()
  assert(screen.same(plain, drawn(gw.escape(words), { font = {} })))
end)

gw.test("markup can be turned on and off, and text is always what was given", function()
  local text = view:add_text { text = "[color=#ff0000]a[/color][[b]" }
  text.markup = true
  gw.expect({ text.text, text.plain_text }, { "[color=#ff0000]a[/color][[b]", "a[b]" })
  text.markup = false
  gw.expect({ text.plain_text, screen.ink(screen.capture(), red) }, { "[color=#ff0000]a[/color][[b]" })
  fails("read-only", function() text.plain_text = "x" end)
end)

gw.test("any string that is escaped reads as itself", function()
  local parts = { "[", "[", "]", "/", "=", "b", "[b]", "[/b]", "[icon=x]", "[color=",
    "é", "א", " ", "\n", "\0", "\u{fffc}" }
  local text = view:add_text { markup = true }
  for _ = 1, 500 do
    local words = ""
    for _ = 1, math.random(0, 12) do words = words .. parts[math.random(#parts)] end
    text.text = "[i]" .. gw.escape(words) .. "[/i]"
    gw.expect(text.plain_text, words)
  end
  gw.expect({ gw.escape("[a]["), gw.escape(12) }, { "[[a][[", "12" })
end)

gw.test("marked-up text with no tags, or with tags that change nothing, draws as plain text does", function()
  for _, font in ipairs { {}, pixel, blocks, { "fonts/latin.otf", arabic } } do
    local options = { text = "Waffle AVA مرحبا\tx]\nAB", font = font, size = { 70, 60 }, position = { 4.5, 1 },
      align_x = "center", outline = { color = "#ff0000" }, shadow = { color = "#0000ff" }, line_spacing = 1.2 }
    local plain = screen.with(options)
    assert(screen.same(drawn(options.text, options), plain))
    assert(screen.same(drawn("Waffl[color=#ffffff]e A[/color]V[b][/b]A مرحبا\tx]\nAB", options), plain))
  end
end)

gw.test("colours nest, and the text's own is for the rest", function()
  local pixels = drawn("A[color=#ff0000]A[color=#00ff00]A[/color]A[/color]A", { color = "#0000ff" })
  gw.expect({ screen.ink(pixels, red), screen.ink(pixels, green) }, { { 5, 0, 14, 8 }, { 10, 0, 4, 8 } })
  gw.expect(screen.ink(pixels, 0x0000ff), { 0, 0, 24, 8 })
  gw.expect(screen.colors(drawn("[color=#ff000080]H[/color]", { font = pixel })), { 0, 0x800000 })
  gw.expect(screen.colors(drawn("[color=#ff0000]H[/color]", { font = pixel, opacity = 0.5 }))[2] >> 16, 128, 1)
end)

gw.test("a tag may start or end inside a ligature", function()
  local options = { font = {}, font_size = 40 }
  assert(screen.ink(drawn("of[color=#ff0000]f[/color]ice", options), red), "the second f is not red")
  local alone = screen.ink(drawn("[color=#ff0000]f[/color]", options), red)
  gw.expect(screen.ink(drawn("[color=#ff0000]f[/color]ire", options), red), alone, 1)
end)

gw.test("a change of only a tag is drawn", function()
  local text = view:add_text(marked("[color=#ff0000]A[/color]"))
  gw.expect(screen.colors(screen.capture()), { 0, red })
  text.text = "[color=#00ff00]A[/color]"
  gw.expect(screen.colors(screen.capture()), { 0, green })
end)

gw.test("bold is wider, and italic leans without moving what follows", function()
  gw.expect(screen.ink(drawn("[b]AA[/b]")), { 0, 0, 11, 8 })
  local text = view:add_text(marked("[i]A[/i]"))
  gw.expect({ gw.pixel(0, 0), gw.pixel(4, 0), gw.pixel(0, 7), (gw.pixel(4, 7)) }, { 0, 255, 255, 0 })
  gw.expect({ text:size() }, { 5, 10 })
  text:remove()
  local options = { font = {}, font_size = 40, position = { 20, 0 } }
  local plain = screen.ink(drawn("l", options))
  gw.expect(screen.ink(drawn("[b]l[/b]", options))[3] - plain[3], 2, 1)
  gw.expect(screen.ink(drawn("[i]l[/i]", options))[3] - plain[3], 6, 1)
end)

gw.test("sizes share a baseline, and only their own line grows", function()
  local text = view:add_text(marked("[color=#ff0000]A[/color][size=16]A[/size]\n[color=#00ff00]A[/color]"))
  local pixels = screen.capture()
  gw.expect({ screen.ink(pixels, red), screen.ink(pixels, white) }, { { 0, 8, 4, 8 }, { 5, 0, 8, 16 } })
  gw.expect({ screen.ink(pixels, green), text:size() }, { { 0, 20, 4, 8 }, 15, 30 })
  gw.expect({ { text:caret(2) }, { text:caret(3) } }, { { 15, 0, 20 }, { 0, 20, 10 } })
  gw.expect({ text:index_at(99, 19), text:index_at(99, 21) }, { 2, 4 })
end)

gw.test("a size tag draws as that font size does", function()
  assert(screen.same(drawn("[size=27.5]Wg\nx[/size]", { font = {} }), screen.with { text = "Wg\nx", font_size = 27.5 }))
end)

gw.test("a pixel font stays crisp under every tag", function()
  local words = "[b]H[/b][i]H[/i][size=13]H[/size][wave]HH[/wave][shake]HH[/shake][link=a]H[/link]"
  view:add_text(marked(words, { font = pixel, position = { 2.3, 9 } }))
  for _ = 1, 3 do
    gw.expect(screen.colors(screen.capture()), { 0, white })
    gw.step(7)
  end
end)

for _, tag in ipairs { "wave", "shake" } do
  gw.test(tag .. " moves its letters a little with time, and nothing else", function()
    local words = ("[color=#ff0000]A[/color] [%s]A[/%s]"):format(tag, tag)
    local text = view:add_text(marked(words, { position = { 10, 10 }, font_size = 16 }))
    local places, count = {}, 0
    for _ = 1, 10 do
      local pixels = screen.capture()
      local ink = screen.ink(pixels, white)
      gw.expect(ink, { 26, 10, 8, 16 }, 2)
      gw.expect({ screen.ink(pixels, red), { text:size() }, (text:caret(2)) }, { { 10, 10, 8, 16 }, { 26, 20 }, 16 })
      local place = ink[1] .. " " .. ink[2]
      count, places[place] = count + (places[place] and 0 or 1), true
      gw.step(6)
    end
    assert(count >= 3, count)
  end)
end

gw.test("a wave goes on while the game is paused, and comes round in a second", function()
  view:add_text(marked("[wave]AAAAAAAA[/wave]", { position = { 4, 4 } }))
  gw.paused = true
  local before = screen.capture()
  gw.step(20)
  assert(not screen.same(screen.capture(), before))
  gw.step(40)
  assert(screen.same(screen.capture(), before))
end)

gw.test("moving text is whole across the bands that it is drawn in", function()
  local options = { position = { 4, -40 }, outline = { color = "#ff0000" } }
  view:add_text(marked("[wave]" .. ("A\n"):rep(9) .. "[/wave]", options))
  for _ = 1, 6 do
    gw.step(10)
    local top = screen.ink(screen.capture(), red)[2]
    local lit = 0
    for y = 0, 63 do lit = lit + (select(2, gw.pixel(5, y)) // 255) end
    assert(top == 0 and (lit == 40 or lit == 39), lit)
  end
end)

gw.test("tags go on across wraps and newlines, and are no place to break", function()
  local pixels = drawn("AA [color=#ff0000]A AA\nA[/color]", { size = { 20, 60 } })
  gw.expect({ screen.ink(pixels, white), screen.ink(pixels, red) }, { { 0, 0, 9, 8 }, { 0, 0, 17, 28 } })
  gw.expect(screen.ink(drawn("AA A[color=#ff0000]A[/color]", { size = { 20, 60 } }), red), { 5, 10, 4, 8 })
end)

gw.test("in right-to-left text a tag colours the same letters", function()
  gw.expect(screen.ink(drawn("[color=#ff0000]א[/color]אא"), red), { 10, 0, 4, 8 })
  gw.expect(screen.ink(drawn("A [color=#ff0000]אא[/color] א A"), red), { 16, 0, 9, 8 })
end)

gw.test("Arabic letters join across colours", function()
  local options = { font = arabic, font_size = 30 }
  local plain, colored = drawn("ببب", options), drawn("ب[color=#ff0000]ب[/color]ب", options)
  assert(screen.ink(colored, red))
  local differing = 0
  for index, color in ipairs(plain) do
    if math.abs((color >> 16) - (colored[index] >> 16)) > 8 then differing = differing + 1 end
  end
  -- Only where two letters overlap.
  assert(differing <= 12, differing)
end)

gw.test("outline and shadow keep their colours, and follow each size", function()
  local pixels = drawn("[color=#00ff00][size=16]A[/size][/color]",
    { position = { 10, 10 }, outline = { color = "#ff0000" }, shadow = { color = "#0000ff" } })
  gw.expect(screen.colors(pixels), { 0, 0x0000ff, green, red })
  gw.expect({ screen.ink(pixels, green), screen.ink(pixels, red) }, { { 10, 10, 8, 16 }, { 9, 9, 10, 18 } })
end)

gw.test("a zoom magnifies marked-up text exactly, and a rotation turns it", function()
  local layer = gw.scene:add_layer { size = { 8, 8 } }
  view.camera:set_bounds()
  local options = { position = { 2, 1 }, icons = { dot = gw.solid("#00ff00", 4, 4) } }
  local text = layer:add_text(marked("[color=#ff0000]A[/color][icon=dot][link=a][i]A[/i][/link]", options))
  screen.expect_exact_zoom()
  text:remove()
  options.position, options.rotation = { 20, 20 }, 180
  local turned = drawn("[color=#ff0000]A[/color][icon=dot]A", options)
  gw.expect({ screen.ink(turned, red), screen.ink(turned, green) }, { { 34, 22, 4, 8 }, { 25, 21, 8, 8 } })
end)

gw.test("text that shrinks to fit shrinks its sizes in proportion", function()
  local options = { font_size = 16, min_font_size = 8, size = { 20, 40 }, wrap = false }
  local text = view:add_text(marked("A[size=32][color=#ff0000]A[/color][/size]", options))
  gw.expect({ text.fitted_font_size, screen.ink(screen.capture(), red) }, { 8, { 5, 0, 8, 16 } })
end)

gw.test("the typewriter counts characters and icons, and no tags", function()
  local text = view:add_text(marked("[color=#ff0000]A[icon=dot][/color][b]A[/b]",
    { icons = { dot = gw.solid("#00ff00", 8, 8) } }))
  local events = {}
  text:on("revealed", function(event) events[#events + 1] = event.text end)
  text:typewrite { characters_per_second = 10 }
  for _, colors in ipairs { { 0, red }, { 0, green, red }, { 0, green, red, white } } do
    gw.step(6)
    gw.expect(screen.colors(screen.capture()), colors)
  end
  gw.expect({ events, text.revealed_count, text.typing }, { { "A", "A\u{fffc}", "A\u{fffc}A" }, 3, false })
end)

gw.test("typing goes on when only the tags change", function()
  local text = view:add_text(marked("AAAAAA"))
  local run = text:typewrite { characters_per_second = 10 }
  gw.step(12)
  text.text = "[color=#ff0000]AAAAAA[/color]"
  gw.expect({ run.valid, text.revealed_count, screen.ink(screen.capture(), red) }, { true, 2, { 0, 0, 9, 8 } })
  text.text = "[b]AB[/b]"
  gw.step()
  gw.expect({ run.valid, text.typing }, { false, false })
end)

gw.test("bad markup is an error with its place, and changes nothing", function()
  local text = view:add_text(marked("[color=#ff0000]AAA[/color]"))
  text:typewrite()
  gw.step(2)
  for words, message in pairs {
    ["a [b"] = "line 1, column 3: this '[' has no ']'",
    ["é\r\nאב [b]x"] = "line 2, column 4: [b] is never closed by [/b]",
    ["x[/b]"] = "line 1, column 2: [/b] closes nothing",
    ["[b][i]x[/b][/i]"] = "line 1, column 8: expected [/i], got [/b]",
    ["[colour=#ff0000]"] = "line 1, column 1: unknown tag 'colour'; did you mean 'color'?",
    ["[]"] = "line 1, column 1: unknown tag ''",
    ["[[[3]"] = "line 1, column 3: unknown tag '3'",
    ["[color=red]"] = "line 1, column 1: expected [color=#rrggbb] or [color=#rrggbbaa], got [color=red]",
    ["[color]"] = "line 1, column 1: expected [color=#rrggbb]",
    ["[b=1]"] = "line 1, column 1: expected [b], got [b=1]",
    ["[size=0]"] = "line 1, column 1: expected [size=PIXELS], from 1 to",
    ["[size=nan]"] = "line 1, column 1: expected [size=PIXELS]",
    ["[size=1e9]"] = "line 1, column 1: expected [size=PIXELS]",
    ["[link]"] = "line 1, column 1: expected [link=NAME]",
    ["[icon=]"] = "line 1, column 1: expected [icon=NAME]",
    ["[icon=key]"] = "line 1, column 1: unknown icon 'key'; name it in icons",
    [("[b]"):rep(65)] = "line 1, column 193: tags are nested past the limit of 64",
  } do
    fails("bad markup at " .. message, function() text.text = words end)
  end
  gw.expect({ text.text, text.typing, text.revealed_count }, { "[color=#ff0000]AAA[/color]", true, 1 })
  text:remove()
  fails("line 1, column 2", function() view:add_text(marked("A[b]")) end)
  gw.expect(screen.ink(screen.capture()), nil)
  local plain = view:add_text { text = "slot [1]" }
  fails("line 1, column 6", function() plain.markup = true end)
  gw.expect({ plain.markup, plain.plain_text }, { false, "slot [1]" })
end)

gw.test("any well-formed markup draws, and its carets lead back to themselves", function()
  local tags = { "b", "i", "wave", "shake", "color=#ff8000", "size=9", "size=24", "link=a" }
  local words = { "one ", "x", "\n", "אבג ", "سلام ", "[icon=dot]", "[[", "long\u{ad}er ", "e\u{301}" }
  local function random_markup(depth)
    local parts = {}
    for index = 1, math.random(4) do
      local tag = depth < 3 and math.random(2) == 1 and tags[math.random(#tags)]
      parts[index] = tag and ("[%s]%s[/%s]"):format(tag, random_markup(depth + 1), tag:match("%a+"))
        or words[math.random(#words)]
    end
    return table.concat(parts)
  end
  local text = view:add_text { markup = true, icons = { dot = gw.solid("#00ff00", 6, 30) }, outline = true }
  for _ = 1, 60 do
    text.text, text.font = random_markup(0), ({ {}, pixel, blocks })[math.random(3)]
    text:set_size(math.random(40, 120), 0)
    gw.pixel(0, 0)
    local bytes = 0
    while bytes < #text.plain_text do
      local x, y, height = text:caret(bytes)
      gw.expect({ text.text, text:caret(text:index_at(x, y + height / 2)) }, { text.text, x, y, height })
      bytes = text:next_caret(bytes)
    end
  end
end)

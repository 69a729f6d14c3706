local fails, screen, view = require("fails"), require "screen", gw.view
local pixel, white = "fonts/pixel.ttf", 0xffffff

gw.test("a pixel font is crisp at its own size, with nothing asked for", function()
  local text = view:add_text { text = "Hi!", font = pixel, position = { 3.4, 2 } }
  gw.expect({ text.font_size, text:size() }, { 8, 10, 11 })
  local pixels = screen.capture()
  gw.expect(screen.colors(pixels), { 0, white })
  gw.expect(screen.ink(pixels), { 3, 4, 9, 7 })
  text:set_size(41, 30)
  text.align_x, text.align_y = "center", "middle"
  gw.expect(screen.colors(screen.capture()), { 0, white })
end)

gw.test("a pixel font takes the nearest whole multiple of its size, unless it is antialiased", function()
  local text = view:add_text { text = "H", font = pixel }
  for asked, fitted in pairs { [3] = 8, [12] = 8, [13] = 16, [24] = 24 } do
    text.font_size = asked
    gw.expect({ text.font_size, text.fitted_font_size }, { asked, fitted })
    gw.expect(screen.ink(screen.capture(), white), { 0, fitted // 4, fitted * 5 // 8, fitted * 7 // 8 })
  end
  text.font_size, text.antialias = 13, true
  gw.expect(text.fitted_font_size, 13)
  assert(#screen.colors(screen.capture()) > 2)
end)

gw.test("any font can be hard-edged, with whole advances", function()
  local text = view:add_text { text = "Waltz, ox", font_size = 11, antialias = false, outline = { color = "#ff0000" } }
  gw.expect(screen.colors(screen.capture()), { 0, 0xff0000, white })
  for bytes = 0, #text.text do gw.expect(math.type((text:caret(bytes))), "integer") end
end)

gw.test("a whole zoom magnifies crisp text exactly", function()
  local layer = gw.scene:add_layer { size = { 8, 8 } }
  view.camera:set_bounds()
  layer:add_text { text = "Ag♥", font = pixel, position = { 2, 1 }, outline = { color = "#ff0000" },
    shadow = { color = "#0000ff" } }
  screen.expect_exact_zoom()
end)

gw.test("a crisp outline and shadow are one font pixel, and the shadow is the outline's too", function()
  for scale = 1, 2 do
    local pixels = screen.with { text = "I", font = pixel, font_size = 8 * scale, position = { 10, 10 },
      outline = { color = "#ff0000" }, shadow = { color = "#0000ff" } }
    gw.expect(screen.colors(pixels), { 0, 0x0000ff, 0xff0000, white })
    gw.expect(screen.ink(pixels, 0xff0000), { 10 - scale, 10 + scale, 5 * scale, 9 * scale })
    gw.expect(screen.ink(pixels), { 10 - scale, 10 + scale, 6 * scale, 10 * scale })
  end
end)

gw.test("a shadow has an offset, a colour or alpha, and a blur", function()
  local function with(shadow) return screen.with { text = "█", position = { 40, 20 }, shadow = shadow } end
  local x, y, w, h = table.unpack(screen.ink(with(false), white))
  gw.expect(screen.ink(with { offset = { -30, 20 }, color = "#00ff00", blur = 0 }, 0x00ff00), { x - 30, y + 20, w, h })
  assert(screen.ink(with { offset = { 0, 0 }, color = "#00ff00", blur = 4 })[3] >= w + 16)
  gw.background = "#ffffff"
  gw.expect(screen.colors(with { offset = { 30, 0 }, alpha = 0.25, blur = 0 })[1], 0xbfbfbf)
  gw.expect(with { offset = { 2, 2 }, alpha = 128 / 255, blur = 1.5 }, with(true))
end)

gw.test("an outline reaches as far past the glyphs as it is wide", function()
  local x, y, w, h = table.unpack(screen.ink(screen.with { text = "█", position = { 40, 20 } }))
  local outlined = screen.with { text = "█", position = { 40, 20 }, outline = { color = "#ff0000", width = 14 } }
  gw.expect(screen.ink(outlined), { x - 14, y - 14, w + 28, h + 28 }, 1)
end)

gw.test("shadow and outline read back, and refuse what is wrong", function()
  local text = view:add_text { shadow = true }
  gw.expect({ text.shadow, text.outline }, { true, false })
  text.shadow, text.outline = { offset = { 1, -3 }, alpha = 1 }, { width = 2 }
  fails("did you mean 'blur'", function() text.shadow = { blurr = 1 } end)
  fails("pixels from 0 to 64, got -1", function() text.outline = { width = -1 } end)
  fails("true, false or a table", function() text.outline = "#000000" end)
  gw.expect(text.shadow, { offset = { 1, -3 }, color = "#000000" })
  gw.expect(text.outline, { width = 2, color = "#000000" })
end)

gw.test("text shrinks to the largest size that fits, and no further than its minimum", function()
  local words = "The quick brown fox jumps over the lazy dog"
  for height = 10, 130, 30 do
    local plain = view:add_text { text = words, size = { 90, height }, font_size = 24 }
    while plain.font_size > 7 and select(2, plain:text_size()) > height do plain.font_size = plain.font_size - 1 end
    local expected = screen.capture()
    plain.visible = false
    local text = view:add_text { text = words, size = { 90, height }, font_size = 24, min_font_size = 7 }
    gw.expect({ text.font_size, text.fitted_font_size }, { 24, plain.font_size })
    gw.expect(screen.capture(), expected)
    text:remove()
  end
  local label = view:add_text { text = words, size = { 120, 50 }, wrap = false, min_font_size = 2 }
  assert(label:text_size() <= 120 and label:text_size() > 90)
  local crisp = view:add_text { text = "HHH", font = pixel, font_size = 32, size = { 50, 99 }, min_font_size = 1 }
  gw.expect(crisp.fitted_font_size, 16)
end)

gw.test("max_lines leaves the later lines out", function()
  local options = { text = "one two three", font = pixel, size = { 25, 60 }, max_lines = 2 }
  gw.expect(screen.with(options), screen.with { text = "one\ntwo", font = pixel })
  options.max_lines = 0
  gw.expect(screen.ink(screen.with(options)), nil)
end)

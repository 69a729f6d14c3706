local view, pixel = gw.view, "fonts/pixel.ttf"

local function places(text)
  local list = { 0 }
  while list[#list] < #text.text do list[#list + 1] = text:next_caret(list[#list], 1) end
  return list
end

local function caret_x(text, bytes) return (text:caret(bytes)) end

gw.test("text_size is what the text needs at its present width", function()
  local text = view:add_text { text = "HH HH", font = pixel, padding = { 2, 1 } }
  gw.expect({ text:text_size() }, { text:size() })
  gw.expect({ text:text_size() }, { 31, 13 })
  text:set_size(30, 0)
  gw.expect({ text:text_size() }, { 16, 24 })
  text.wrap = false
  gw.expect({ text:text_size() }, { 31, 13 })
  text.text = ""
  gw.expect({ text:text_size() }, { 4, 13 })
end)

gw.test("an empty text has a caret, where its alignment puts it", function()
  local text = view:add_text { font = pixel, align_y = "middle", padding = { 2, 1 } }
  gw.expect({ text:caret(0) }, { 2, 1, 11 })
  text:set_size(40, 21)
  text.align_x = "right"
  gw.expect({ text:caret(5) }, { 38, 5, 11 })
  gw.expect({ text:index_at(9, 9), text:next_caret(0, 1), text:next_caret(0, -1) }, { 0, 0, 0 })
end)

gw.test("trailing spaces move the caret, but never wrap", function()
  local text = view:add_text { text = "H   ", font = pixel }
  gw.expect({ caret_x(text, 1), caret_x(text, 4), (text:text_size()) }, { 6, 15, 15 })
  gw.expect({ text:index_at(11, 0), text:index_at(99, 0), text:index_at(-99, 0) }, { 3, 4, 0 })
  text:set_size(8, 30)
  gw.expect({ text:caret(4) }, { 15, 0, 11 })
  gw.expect({ text:text_size() }, { 8, 11 })
end)

gw.test("carets follow wraps and newlines", function()
  local text = view:add_text { text = "HH HH\r\n\nH\n", font = pixel, size = { 20, 60 } }
  for _, case in ipairs { { 2, 12, 0 }, { 3, 0, 11 }, { 5, 12, 11 }, { 7, 0, 22 }, { 8, 0, 33 }, { 10, 0, 44 } } do
    gw.expect({ case[1], text:caret(case[1]) }, { case[1], case[2], case[3], 11 })
  end
  gw.expect({ text:index_at(99, 5), text:index_at(99, 12) }, { 2, 5 })
  gw.expect({ text:index_at(0, -50), text:index_at(0, 500) }, { 0, 10 })
  text.max_lines = 2
  gw.expect({ text:caret(10) }, { 12, 11, 11 })
end)

gw.test("next_caret steps by graphemes", function()
  local text = view:add_text { text = "ae\u{301}\u{1f600}\u{200d}\u{1f600}\r\nz", size = { 9, 9 } }
  gw.expect(places(text), { 0, 1, 4, 15, 17, 18 })
  for _, case in ipairs { { 15, -1, 4 }, { 18, -3, 4 }, { 99, -1, 17 }, { 2, -1, 1 }, { 2, 0, 1 }, { 4, 99, 18 } } do
    gw.expect(text:next_caret(case[1], case[2]), case[3])
  end
  gw.expect(text:next_caret(2), 4)
end)

gw.test("in right-to-left text the caret runs leftward, through trailing spaces too", function()
  for _, words in ipairs { "שלום עולם  ", "مرحبا سلام " } do
    local text = view:add_text { text = words, size = { 120, 20 }, wrap = false, align_x = "right" }
    local last = 121
    for _, bytes in ipairs(places(text)) do
      assert(caret_x(text, bytes) < last)
      last = caret_x(text, bytes)
    end
    gw.expect({ caret_x(text, 0), last }, { 120, 120 - text:text_size() }, 1)
  end
end)

gw.test("index_at undoes caret", function()
  local samples = {
    "office waffle", "abc אבג def", "abc אבג", "אבג abc דה", "אבג 123 ", "مرحبا (world) سلام", "a\tb e\u{301}\n\nc ",
  }
  for _, words in ipairs(samples) do
    for _, width in ipairs { 200, 45 } do
      local text = view:add_text { text = words, size = { width, 99 }, align_x = "center", line_spacing = 1.5 }
      for _, bytes in ipairs(places(text)) do
        local x, y, height = text:caret(bytes)
        gw.expect({ words, text:index_at(x + 0.2, y + height / 2) }, { words, bytes })
      end
    end
  end
end)

gw.test("a text with only a width wraps, and its height follows it", function()
  local _, line = gw.view:add_text { text = "aaaa" }:size()
  local text = gw.view:add_text { text = "aaaa bbbb", size = { 60, 0 } }
  gw.expect({ text:size() }, { 60, 2 * line }, 1)
  text.text = "aaaa bbbb cccc"
  gw.expect({ text:size() }, { 60, 3 * line }, 2)
  text:set_size(60, 5)
  text.text = "a"
  gw.expect({ text:size() }, { 60, 5 })
end)

local fails, screen, view = require("fails"), require "screen", gw.view

-- Each event as "tick text".
local function record(text)
  local events = {}
  text:on("revealed", function(event) events[#events + 1] = gw.tick .. " " .. event.text end)
  text:on("complete", function() events[#events + 1] = gw.tick .. " complete" end)
  return events
end

local function typed(words, options)
  local text = view:add_text { text = words }
  local events = record(text)
  text:typewrite(options)
  gw.expect({ text.typing, text.revealed_count }, { true, options.from or 0 })
  gw.step(90)
  gw.expect(text.typing, false)
  return events
end

gw.test("it types whole characters, and lingers after punctuation", function()
  local e = "e\u{301}"
  gw.expect(typed(e .. ",b.c", { characters_per_second = 10 }), {
    "6 " .. e, "12 " .. e .. ",", "24 " .. e .. ",b", "30 " .. e .. ",b.", "51 " .. e .. ",b.c", "51 complete",
  })
end)

gw.test("pauses can be left out", function()
  gw.expect(typed("a.b", { pauses = false }), { "2 a", "4 a.", "6 a.b", "6 complete" })
end)

gw.test("pauses can be set, and it can start part of the way", function()
  gw.expect(typed("a.b!", { pauses = { sentence = 1 }, from = 1 }), { "2 a.", "64 a.b", "66 a.b!", "66 complete" })
end)

gw.test("it types words", function()
  gw.expect(typed(" so-so,\n ok ", { words_per_second = 5 }), { "12  so-so,", "30  so-so,\n ok ", "30 complete" })
end)

gw.test("a fast one raises one event in a tick", function()
  gw.expect(typed("abcde", { characters_per_second = 180 }), { "1 abc", "2 abcde", "2 complete" })
end)

gw.test("an empty text completes too", function()
  gw.expect(typed("", {}), { "1 complete" })
end)

gw.test("it can be moved on by hand", function()
  local text = view:add_text { text = "aéc", revealed_count = 0 }
  local events = record(text)
  gw.expect(screen.ink(screen.capture()), nil)
  for _, count in ipairs { 2, 1, 2.9, 99, 99 } do
    text.revealed_count = count
    gw.step()
  end
  gw.expect(events, { "1 aé", "3 aé", "4 aéc", "4 complete" })
  gw.expect({ text.typing, text.revealed_count }, { false, 3 })
end)

gw.test("what shows is the start of the whole text, in its place", function()
  local function options(words, count)
    return { text = words, size = { 50, 100 }, position = { 9, -20 }, font_size = 12, revealed_count = count,
      shadow = { color = "#00ff00" }, outline = { color = "#ff0000" }, background = "#000080" }
  end
  local text = view:add_text(options("one two three four many more words to wrap here", 0))
  for _, start in ipairs { "one two\nthree\nf", "one two\nthree\nfour\nma", "one two\nthree\nfour\nmany\nm" } do
    text.revealed_count, text.visible = #start, true
    local shown = screen.capture()
    text.visible = false
    gw.expect(shown, screen.with(options(start)))
  end
end)

gw.test("a task can wait for it, and learns how it ended", function()
  local endings = {
    { true, function() gw.step(30) end },
    { true, function(text) text:finish_typing() end },
    { true, function(text) text:finish_typing(); text:typewrite() end },
    { false, function(text) text.text = "other" end },
    { false, function(text) text:typewrite() end },
    { false, function(text) text:remove() end },
    { false, function(_, run) run:cancel() end },
  }
  for _, ending in ipairs(endings) do
    local text, outcome, called = view:add_text { text = "abcdef" }, nil, false
    local run = text:typewrite():on_complete(function() called = true end)
    gw.run(function() outcome = gw.wait(run) end)
    gw.step(4)
    gw.expect({ outcome, run.valid }, { nil, true })
    ending[2](text, run)
    gw.step()
    gw.expect({ outcome, called, run.valid }, { ending[1], ending[1], false })
  end
end)

gw.test("cancelling keeps what shows, and new words show in full", function()
  local text = view:add_text { text = "abcdef" }
  local run = text:typewrite()
  gw.step(4)
  text.text = "abcdef"
  assert(text.typing)
  run:cancel()
  gw.step(30)
  gw.expect({ text.typing, text.revealed_count }, { false, 2 })
  text.text = "xyz"
  gw.expect(text.revealed_count, 3)
end)

gw.test("it follows its layer's time, and goes on on a view", function()
  local options = { text = ("a"):rep(50) }
  local below, above = gw.scene:add_layer { size = { 4, 4 } }:add_text(options), view:add_text(options)
  below:typewrite()
  above:typewrite()
  gw.paused = true
  gw.step(10)
  gw.expect({ below.revealed_count, above.revealed_count }, { 0, 5 })
  gw.paused, gw.time_scale = false, 2
  gw.step(10)
  gw.expect({ below.revealed_count, above.revealed_count }, { 10, 10 })
end)

gw.test("wrong options change nothing", function()
  local text = view:add_text { text = "abc" }
  fails("a number above 0", function() text:typewrite { characters_per_second = 0 } end)
  fails("either", function() text:typewrite { characters_per_second = 1, words_per_second = 1 } end)
  fails("did you mean 'clause'", function() text:typewrite { pauses = { clauses = 1 } } end)
  gw.expect({ text.typing, text.revealed_count }, { false, 3 })
end)

local expect, fails = gw.expect, require("fails")

local log = {}
local function note(text) return function() log[#log + 1] = text end end
local function step()
  log = {}
  gw.step()
  return table.concat(log, " ")
end

gw.test("hooks run in their order, plugin by plugin", function()
  for _, name in ipairs { "a", "b" } do
    local plugin = { name = name }
    for _, hook in ipairs { "load", "input", "before_tick", "after_tick", "before_draw", "after_draw" } do
      plugin[hook] = note(name .. "." .. hook)
    end
    gw.add_plugin(plugin)
  end
  expect(log, { "a.load", "b.load" })
  gw.update = note("update")
  gw.every(1 / 60, note("post"), { phase = "post" })
  local tick = "a.before_tick b.before_tick update post a.after_tick b.after_tick a.before_draw b.before_draw"
  expect(step(), tick)
  gw.input.press("a")
  expect(step(), "a.after_draw b.after_draw a.input b.input " .. tick)
end)

gw.test("the picture falls between before_draw and after_draw, however often it is drawn", function()
  local box, draws = gw.view:add_rect { size = { 4, 4 }, color = "#0000ff" }, 0
  gw.add_plugin {
    before_draw = function(dt) box.color, draws = "#ff0000", draws + dt * 60 end,
    after_draw = function() box.color = "#0000ff" end,
  }
  function gw.update() expect(box.color:sub(1, 7), "#0000ff") end
  gw.step(3)
  expect({ { gw.pixel(1, 1) }, { gw.pixel(2, 2) }, draws }, { { 255, 0, 0 }, { 255, 0, 0 }, 3 }, 1e-9)
end)

gw.test("a plugin is a handle, and registers once", function()
  local hooks = { version = "1.2", data = { n = 1 }, before_tick = note("tick") }
  local plugin = gw.add_plugin(hooks)
  expect(
    { plugin.kind, plugin.version, plugin.data.n, plugin.valid, plugin.failed },
    { "plugin", "1.2", 1, true, false }
  )
  expect(gw.add_plugin(hooks), plugin)
  local named = gw.add_plugin { name = "x" }
  expect(gw.add_plugin { name = "x", before_tick = note("twin") }, named)
  gw.every(1 / 60, note("timer"), { owner = plugin })
  expect(step(), "tick timer")
  plugin:remove()
  plugin:remove()
  expect({ step(), plugin.valid }, { "", false })
end)

gw.test("changes during a hook apply from the next hook", function()
  local second
  gw.add_plugin {
    before_tick = function()
      second:remove()
      gw.add_plugin { name = "third", before_tick = note("3.before"), after_tick = note("3.after") }
    end,
  }
  second = gw.add_plugin { before_tick = note("2.before"), after_tick = note("2.after") }
  expect(step(), "2.before 3.after")
  expect(step(), "3.before 3.after")
end)

gw.test("a plugin that fails gets no more hooks until it is added afresh", function()
  local is_broken = true
  local hooks = { name = "broken", after_tick = note("broken") }
  function hooks.before_tick() assert(not is_broken, "meant to fail") end
  local plugin = gw.add_plugin(hooks)
  gw.add_plugin { before_tick = note("other") }
  gw.update = note("update")
  expect({ step(), plugin.failed, plugin.valid }, { "other update", true, true })
  is_broken = false
  gw.add_plugin(hooks)
  expect(step(), "other update")
  plugin:remove()
  gw.add_plugin(hooks)
  expect(step(), "other update broken")
end)

gw.test("on_error = 'stop' makes a hook's error the game's, and loses no input", function()
  local plugin = gw.add_plugin { on_error = "stop", input = function(event) assert(event.key ~= "b", "boom") end }
  gw.input.press("a")
  gw.step()
  gw.input.press("b")
  gw.input.release("a")
  fails("boom", gw.step)
  gw.step()
  expect({ gw.input.down("a"), gw.input.down("b"), plugin.failed }, { false, false, false })
  fails("early", function()
    gw.add_plugin { on_error = "stop", load = function() error("early") end, after_tick = note("x") }
  end)
  expect(step(), "")
end)

gw.test("mistakes in a plugin are refused", function()
  fails("a table of hooks", function() gw.add_plugin() end)
  fails("'before_tick'", function() gw.add_plugin { before_tik = print } end)
  fails("option 'input': expected a function", function() gw.add_plugin { input = true } end)
  fails("'stop'", function() gw.add_plugin { on_error = "stpo" } end)
  fails("limit of 1024 plugins", function() while true do gw.add_plugin {} end end)
end)

local fails = require("fails")

gw.test("a bad shader is refused with its file and line", function()
  for name, line in pairs{
    syntax = 3, unknown = 3, types = 2, result = 3, signature = 2, recursion = 1, binding = 2, reserved = 2, taken = 2,
  } do
    local file = "bad/" .. name .. ".wgsl"
    fails(("%s:%d"):format(file, line), function() gw.shader(file) end)
  end
  fails("absent.wgsl", function() gw.shader("absent.wgsl") end)
  fails("blur", function() gw.shader("blurr") end)
end)

gw.test("an array that is too large is refused at its line", function()
  fails("bad/large.wgsl:2", function() gw.shader("bad/large.wgsl") end)
end)

gw.test("bad values are refused, and change nothing", function()
  local shader = gw.shader("effects/typed.wgsl")
  for _, case in ipairs{
    { "float", "x" }, { "float", 0 / 0 }, { "truth", {} }, { "pair", { 1 } }, { "list", { 1, 2, "x" } },
    { "rgb", "nope" }, { "matrix", { 1, 2 } }, { "spots", { 1, 2 } }, { "margin", "x" }, { "image", 1 },
  } do
    local key, before = case[1], shader[case[1]]
    fails(key, function() shader[key] = case[2] end)
    gw.expect(shader[key], before)
  end
  fails("radios", function() gw.shader("blur", { radios = 1 }) end)
  local rect = gw.view:add_rect{ size = { 1, 1 } }
  fails("shader", function() rect.shader = "blur" end)
  fails("8", function() rect.shader = { shader, shader, shader, shader, shader, shader, shader, shader, shader } end)
end)

gw.test("endless loops end after 2,048 turns in all", function()
  local shader = gw.shader("effects/endless.wgsl")
  gw.view:add_rect{ size = { 4, 4 }, shader = shader }
  for form, turns in ipairs{ 2048, 2048, 2047, 2048, 0 } do
    shader.form = form - 1
    gw.expect({ gw.pixel(1, 1) }, { turns // 64 * 4, turns % 64 * 4, 4 }, 1)
  end
end)

gw.test("long chains of comparisons or indices are refused before they can fill the stack", function()
  for _, file in ipairs{ "bad/comparisons.wgsl", "bad/indices.wgsl" } do
    fails(file .. ":3: past the limit", function() gw.shader(file) end)
  end
end)

gw.test("a name that would hide a built-in function from the engine is refused", function()
  fails("bad/names.wgsl:1: the engine needs the built-in 'floor'", function() gw.shader("bad/names.wgsl") end)
end)

gw.test("a __gc that is added to the metatable of pointer events never runs", function()
  local ran, heard = 0, 0
  gw.on("pointer_move", function(event)
    heard = heard + 1
    getmetatable(event).__gc = function() ran = ran + 1 end
  end)
  for i = 1, 5 do
    gw.input.set_pointer(i, i)
    gw.step()
  end
  collectgarbage()
  collectgarbage()
  gw.expect({ heard, ran }, { 5, 0 })
end)

local function spoil(library, name)
  for key, member in pairs(library) do
    if type(member) == "function" then
      rawset(library, key, function() error("the game's " .. name .. "." .. key .. " was called") end)
    end
  end
end

gw.test("widgets call nothing that the game has replaced", function()
  local step, expect, ui, type_text = gw.step, gw.expect, gw.ui, gw.input.type
  local button, box = ui.button, ui.text_box
  for name, library in pairs { string = string, table = table, math = math, gw = gw, input = gw.input } do
    spoil(library, name)
  end
  local leaving, name = button { text = "a" }, box { position = { 0, 50 } }
  leaving:fade_out()
  name:focus()
  step()
  type_text("one\ttwo")
  step(30)
  expect({ leaving.visible, name.text }, { false, "one two" })
end)

gw.test("gw.expect needs both values, even when the first is nil", function()
  gw.expect_error("takes the actual value and the expected one", function() gw.expect(nil) end)
  gw.expect_error("takes the actual value and the expected one", function() gw.expect() end)
  gw.expect(nil, nil)
end)

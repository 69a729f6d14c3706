-- luacheck: globals string
gw.test("widgets do not call the game's string.format", function()
  string.format = function() error("the game's format was called") end
  gw.ui.button { text = "a" }
end)

gw.test("widgets do not call the game's gw.tween", function()
  local button = gw.ui.button { text = "a" }
  gw.tween = function() error("the game's tween was called") end
  button:fade_out()
end)

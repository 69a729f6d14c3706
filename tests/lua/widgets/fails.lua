--- Expects `body` to raise an error that holds `text` and is placed at a line of a test.
---@param text string
---@param body function
return function(text, body)
  local ok, message = pcall(body)
  if ok or not (message:find(text, 1, true) and message:find("^tests/[%w_]+%.lua:%d+: ")) then
    error(("expected an error with %q, got %s"):format(text, ok and "none" or message), 2)
  end
end

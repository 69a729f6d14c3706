-- Makes gw.wait. It is Lua because the engine's own functions cannot yield.

---@type fun(...): boolean, any
local wait = ...
local yield = coroutine.yield

return function(...)
  local must_yield, result = wait(...)
  if must_yield then
    return yield()
  end
  return result
end

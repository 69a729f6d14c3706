--- Listens to these events, and gives a function that runs a tick and lists those heard as `{ name, event }`.
---@param ... string
---@return fun(ticks?: integer): table[]
return function(...)
  local heard = {}
  for _, name in ipairs { ... } do
    gw.on(name, function(event) heard[#heard + 1] = { name, event } end)
  end
  return function(ticks)
    heard = {}
    gw.step(ticks)
    return heard
  end
end

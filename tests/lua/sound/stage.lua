local stage = {}

--- The list that it gives gets the tick of each `complete` event.
function stage.completions(voice)
  local ticks = {}
  voice:on("complete", function(event)
    assert(event.target == voice)
    ticks[#ticks + 1] = gw.tick
  end)
  return ticks
end

return stage

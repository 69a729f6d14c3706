-- gondwana-run script --headless --frames N -- NAME[-REPEATS]
local name, repeats = (gw.args[1] or "flock"):match("(%a+)-?(%d*)")
local tick = require(name)

function gw.update()
  for _ = 1, tonumber(repeats) or 1 do tick() end
end

-- Blows along in the wind.
public number speed = 0.4 -- cells a second

function Start()
  entity.gw.vx = speed
end

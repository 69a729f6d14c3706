-- Writes through to one axis of the position.
public number rate = 1

local phase = 0

function Update()
  phase = phase + rate * GameTime.deltaTime
  entity.transform.position.y = 6 + 6 * mathT.Sin(phase * mathT.Tau)
end

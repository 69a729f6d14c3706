-- A sine, one vector and one property.
public number rate = 1

local phase = 0

function Update()
  phase = phase + rate * GameTime.deltaTime
  local level = 0.75 + mathT.Sin(phase * mathT.Tau) / 4
  entity.sprite.color = Vector4(level, level, level, 1)
end

-- Reads the position, works out another from vectors, and writes it: three vectors.
public number rate = 1
public Vector3 heading = Vector3(8, 0, 3)

function Update()
  local transform = entity.transform
  transform.position = transform.position + heading * (rate * GameTime.deltaTime)
end

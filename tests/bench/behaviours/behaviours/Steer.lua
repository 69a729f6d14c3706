-- Faces the way that the engine moves it.
public number rate = 1

function Start()
  entity.rigidbody.velocity = Vector3(8 * rate, 0, 3)
end

function Update()
  local velocity = entity.rigidbody.velocity
  if velocity.lengthSquared > 1 then entity.transform:LookDirection(velocity) end
end

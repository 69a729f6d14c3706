function Lift() entity.transform.position.y = 5 end

function Several()
  local list = { entity }
  list[1].transform.position.x, entity:GetComponents(Component.Sprite)[1].color.y = 8, 0.5
  if true then (entity).rigidbody.velocity.z = entity.transform.position.x * 2 end
end

function Copy()
  local position = entity.transform.position
  position.x = 1000
  local plain = { position = { x = 1 }, entity.transform.position.x, y = 2 }
  plain.position.x = 7
  return plain.position.x
end

function ReadOnly() entity.transform.forward.x = 1 end

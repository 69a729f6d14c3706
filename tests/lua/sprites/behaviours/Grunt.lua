public int rage = 1

function Start()
  started_with = { rage, entity.gw.data.hp, entity.gw.x }
end

updates, fixed = 0, 0

function Update()
  updates, dt = updates + 1, GameTime.deltaTime
  if act then act() end
end

function FixedUpdate() fixed = fixed + 1 end

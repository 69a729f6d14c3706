-- Hurts the hero at a touch.
function OnCollision(other)
  if other.name == "hero" then other:GetScript("Hero"):Hurt(entity) end
end

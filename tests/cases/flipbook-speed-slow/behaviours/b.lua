function Start() entity.flipbook:Play("b") entity.flipbook.speed = 1e9 end
local heard = 0
function OnFlipbookFrame() heard = heard + 1 end
function Update() print(heard) end

public number turns = 0

function Update() turns = turns + 1 end

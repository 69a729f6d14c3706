-- Opens once. Its sprite's name is what `progress` remembers it by.
local progress = gw.require("progress")

function Open(self)
  progress.done[entity.name] = true
  entity.gw.frame = gw.sheet("props"):frame(1, 0, "chest")
  entity:GetScript("Talker").enabled = false
end

function Start()
  if progress.done[entity.name] then Open() end
end

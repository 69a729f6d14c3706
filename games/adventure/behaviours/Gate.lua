-- Sinks into the floor once a puzzle is solved.
public string opened_by -- a key of `progress.done`

local progress = gw.require("progress")

local me = entity.gw

function Update()
  if not progress.done[opened_by] then return end
  me:play("gate")
  me.collision, entity.enabled = "none", false
end

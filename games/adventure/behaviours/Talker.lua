-- Anything that the hero can talk to, read or open.
public string topic -- a function in story.lua

local cutscene = gw.require("cutscene")
local story = gw.require("story")

function Talk(self)
  cutscene.play(story[topic], entity.gw)
end

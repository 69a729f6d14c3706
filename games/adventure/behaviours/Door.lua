-- Leads to another area.
public string area
public string arrival -- a marker there
public bool needs_lantern

local areas = gw.require("areas")
local cutscene = gw.require("cutscene")
local progress = gw.require("progress")
local story = gw.require("story")

function OnTriggerEnter(other)
  if other.name ~= "hero" then return end
  if needs_lantern and not progress.done.lantern then
    cutscene.play(story.too_dark)
  elseif progress.done.star then
    cutscene.play(story.no_time)
  else
    cutscene.play(areas.travel, area, arrival)
  end
end

-- What the player has and has done. Each area is opened afresh, and its behaviours read this to catch up.
---@class Progress
---@field hearts integer
---@field max_hearts integer
---@field seconds number The time played.
---@field done table<string, boolean> Things found and puzzles solved, such as `sword`, `hen_2` or `stones`.
---@field area string Where to try again after a defeat.
---@field arrival string The marker in that area.
local progress = { all_hens = 3 }

function progress.reset()
  progress.hearts, progress.max_hearts, progress.seconds, progress.done = 4, 4, 0, {}
  progress.area, progress.arrival = "village", "square"
end

---@return integer
function progress.hens()
  local count = 0
  for number = 1, progress.all_hens do
    if progress.done["hen_" .. number] then count = count + 1 end
  end
  return count
end

---What to do next.
---@return string
function progress.goal()
  local done = progress.done
  if not done.sword then return "Follow the path east to the lighthouse" end
  if done.star then return "Carry the star to the lighthouse" end
  if done.fires then return "Win back the star" end
  if done.stones then return "Have all four fires burning" end
  if progress.area == "cave" then return "Find a way deeper into the cave" end
  if done.lantern then return "Enter the cave in the north-east" end
  if progress.hens() == progress.all_hens then return "Go back to Gran" end
  if done.met_gran then return ("Catch Gran's hens: %d of %d"):format(progress.hens(), progress.all_hens) end
  return "Ask Gran for her lantern"
end

progress.reset()

return progress

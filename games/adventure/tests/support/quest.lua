-- The adventure, chapter by chapter.
local player = require("tests.support.player")
local progress = require("progress")

local quest = {}

local function catch(name)
  player.chase(gw.sprites.find(name), function() return progress.done[name] end)
end

function quest.begin()
  player.choose("Play")
  player.read()
end

---The rails block part of each of the bridge's tiles, so `find_path` sees no way over, and it is walked straight.
function quest.cross_the_bridge()
  local is_east = gw.sprites.find("hero").x > 16
  player.walk_to(is_east and 19.5 or 13.5, 19)
  player.walk_to(is_east and 13.5 or 19.5, 19)
end

function quest.earn_the_lantern()
  player.talk_to("keeper")
  player.talk_to("gran")
  catch("hen_3")
  catch("hen_1")
  quest.cross_the_bridge()
  catch("hen_2")
  player.talk_to("wood_chest")
  quest.cross_the_bridge()
  player.talk_to("gran")
end

function quest.enter_the_cave()
  player.walk_to(43, 11)
  player.chase(gw.sprites.find("cave_mouth"), function() return gw.scene.name == "cave" end)
  player.read()
end

function quest.push_the_stones()
  for _, push in ipairs {
    { 8, 31, -2, 0 }, { 6, 31, 0, -1 },
    { 10, 33, 0, -2 }, { 10, 31, 2, 0 },
    { 9, 34, 0, -1 }, { 9, 33, -3, 0 }, { 6, 33, 0, 1 },
  } do
    player.push(table.unpack(push))
  end
end

function quest.light_the_fires()
  for _, sprite in ipairs(gw.sprites.all()) do
    local brazier = sprite.valid and sprite:script("Brazier")
    if brazier and brazier.isValid then player.chase(sprite, function() return brazier.fuel > 0 end) end
  end
end

---The king is a fair match for this player, so it may take a few tries.
function quest.win_the_star()
  for _ = 1, 5 do
    player.walk_to(37, 16.5)
    player.fight(gw.sprites.find("king"))
    if progress.hearts > 0 then break end
    player.choose("Try again")
    player.read()
  end
  gw.step()
  catch("star")
  player.read()
end

return quest

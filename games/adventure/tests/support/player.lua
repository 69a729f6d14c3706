-- Plays as a person does: it looks at the world, and changes it only by pressing keys or a pad's controls.
local cutscene = require("cutscene")
local progress = require("progress")

local player = { uses_pad = false, is_peaceful = false }

local function hero() return assert(gw.sprites.find("hero")) end

---The middle of a sprite's body, in world pixels.
local function middle(sprite)
  local x, y, width, height = sprite:collision_rect()
  return x + width / 2, y + height / 2
end

local function from_hero(x, y)
  local hero_x, hero_y = middle(hero())
  return x - hero_x, y - hero_y, math.sqrt((x - hero_x) ^ 2 + (y - hero_y) ^ 2)
end

local function hold(action, is_held)
  (is_held and gw.input.press or gw.input.release)(action, player.uses_pad and 1 or nil)
end

---Holds the directions of an offset in pixels, and runs one tick.
function player.steer(dx, dy)
  if player.uses_pad then
    local length = math.max(math.sqrt(dx * dx + dy * dy), 4)
    gw.input.set_stick("left", dx / length, dy / length)
  else
    local least = math.max(1.5, math.abs(dx) * 0.4, math.abs(dy) * 0.4)
    for action, amount in pairs { left = -dx, right = dx, up = -dy, down = dy } do
      hold(action, amount > least)
    end
  end
  gw.step()
end

function player.tap(action)
  hold(action, true)
  gw.step()
  hold(action, false)
  gw.step()
end

---Repeats `act` until `is_done`, and fails if that takes too long.
function player.keep(what, is_done, act, seconds)
  local deadline = gw.time + (seconds or 30)
  while not is_done() do
    if gw.time > deadline then error(("stuck %s, at %.1f, %.1f"):format(what, hero():position())) end
    act()
  end
end

function player.menu()
  local widget = gw.ui.focused
  return widget and widget.kind == "menu" and widget or nil
end

---Reads on until the controls come back or a menu opens, and gives all that was said.
function player.read()
  local said = {}
  player.steer(0, 0)
  player.keep("reading", function() return not cutscene.playing or player.menu() end, function()
    local box = gw.ui.focused
    if not box or box.kind ~= "conversation_box" then return gw.step() end
    if said[#said] ~= box.text then said[#said + 1] = box.text end
    player.tap("act")
  end)
  return table.concat(said, " ")
end

function player.choose(item)
  player.keep("waiting for a menu", player.menu, gw.step)
  local function is_selected() return player.menu().item == item end
  player.keep("choosing " .. item, is_selected, function() player.tap("down") end, 2)
  player.tap("act")
end

local swung_at = 0

---Swings at something near that can be hit. It walks a little between swings, in case that is just out of reach.
local function swing_at_something()
  if player.is_peaceful or not progress.done.sword or gw.tick < swung_at + 15 then return false end
  local x, y = middle(hero())
  for _, other in ipairs(hero().layer:query(x - 22, y - 22, 44, 42)) do
    local health = other.kind == "sprite" and other:script("Health")
    if health and health.isValid and health.enabled then
      local dx, dy = from_hero(middle(other))
      if math.abs(dx) > math.abs(dy) then player.steer(dx, 0) else player.steer(0, dy) end
      player.tap("act")
      swung_at = gw.tick
      return true
    end
  end
  return false
end

---Cells are dear where something stands that the sword will not clear.
local function cost(column, row)
  for _, other in ipairs(hero().layer:query(column * 16 + 1, row * 16 + 2, 14, 12)) do
    local is_solid = other.kind == "sprite" and other.collision == "blocking" and other.name ~= "hero"
    if is_solid and not other:script("Health").isValid then return 60 end
  end
  return 1
end

local route, planned_at, blocked_for, side = {}, -math.huge, 0, 1

---Takes a step toward a point, around whatever is in the way.
function player.head_for(x, y)
  if cutscene.playing then
    player.read()
    assert(not player.menu(), "defeated, with the goal '" .. progress.goal() .. "'")
    return
  end
  if swing_at_something() then return end
  local dx, dy, distance = from_hero(x, y)
  if distance > 20 and gw.tick > planned_at + 20 then
    local layer = hero().layer
    local column, row = layer:cell_at(middle(hero()))
    local to_column, to_row = layer:cell_at(x, y)
    route, planned_at = layer:find_path(column, row, to_column, to_row, { cost = cost, min_cost = 1 }) or {}, gw.tick
    table.remove(route, 1)
  end
  if distance > 20 and route[1] then
    dx, dy, distance = from_hero(hero().layer:cell_center(route[1][1], route[1][2]))
    if distance < 5 then table.remove(route, 1) end
  end
  local from_x, from_y = middle(hero())
  player.steer(dx, dy)
  blocked_for = select(3, from_hero(from_x, from_y)) < 0.2 and blocked_for + 1 or 0
  if blocked_for == 8 then -- step aside, to left and right by turns
    side, blocked_for, planned_at = -side, 0, -math.huge
    for _ = 1, 18 do player.steer(side * dy, -side * dx) end
  end
end

---In cells, where the middle of the first is 0.5.
function player.walk_to(column, row)
  local x, y = column * 16, row * 16
  planned_at = -math.huge
  player.keep(("walking to %g, %g"):format(column, row), function() return select(3, from_hero(x, y)) < 3 end,
    function() player.head_for(x, y) end)
end

function player.chase(sprite, is_done)
  planned_at = -math.huge
  player.keep("chasing " .. tostring(sprite), is_done, function() player.head_for(middle(sprite)) end)
end

---Talks to a sprite from below, and gives what was said.
function player.talk_to(name)
  local x, y, width, height = assert(gw.sprites.find(name)):collision_rect()
  player.walk_to((x + width / 2) / 16, (y + height + 9) / 16)
  for _ = 1, 20 do player.steer(0, -9) end
  player.tap("act")
  return player.read()
end

---Pushes the stone in a cell by some cells in one direction.
function player.push(column, row, columns, rows)
  local count = math.abs(columns + rows)
  local dx, dy = columns / count, rows / count
  local stone = assert(hero().layer:query(column * 16 + 8, row * 16 + 8, 1, 1)[1])
  player.walk_to(column + 0.5 - dx * 1.1, row + 0.5 - dy * 1.1)
  player.keep("pushing", function()
    return math.abs(stone.x - column) + math.abs(stone.y - row) > count - 0.5
  end, function() player.steer(dx * 9, dy * 9) end, 10)
  for _ = 1, 12 do player.steer(0, 0) end
end

---Strikes while the king rests, and runs while he is in the air.
function player.fight(king)
  player.keep("fighting", function() return not king.valid or progress.hearts == 0 end, function()
    if king.animation ~= "king_leap" then return player.head_for(middle(king)) end
    local dx, dy = from_hero(middle(king))
    local inward_x, inward_y = from_hero(37 * 16, 10 * 16)
    local turn = inward_y * dx - inward_x * dy > 0 and 1 or -1 -- past him, on the side with more room
    while king.valid and king.animation == "king_leap" do player.steer(-turn * dy, turn * dx) end
  end, 120)
end

return player

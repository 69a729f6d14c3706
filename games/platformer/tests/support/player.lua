-- Plays as a person does: it looks at the game, and presses buttons. Places are columns and rows of the map.
local hero = require("hero")
local screens = require("screens")

local player = {}

local keyboard = {
  left = "left", right = "right", up = "up", down = "down", jump = "space", pause = "escape", accept = "enter",
}
local pad = {
  left = "left_stick_left", right = "left_stick_right", up = "left_stick_up", down = "pad_down",
  jump = "pad_south", pause = "pad_start", accept = "pad_south",
}
local buttons, held = keyboard, {}

function player.use_pad() buttons = pad end

local function hold(name, is_down)
  if (held[name] or false) ~= is_down then gw.input[is_down and "press" or "release"](buttons[name]) end
  held[name] = is_down
end

function player.tap(name)
  hold(name, true)
  gw.step()
  hold(name, false)
  gw.step()
end

-- Steps until `is_done`, calling `each_tick` before each step.
function player.wait_until(is_done, each_tick)
  for _ = 1, 900 do
    if is_done() then return end
    if each_tick then each_tick() end
    gw.step()
  end
  error(("stuck at %.1f, %.1f on the screen '%s'"):format(hero.sprite.x, hero.sprite.y, screens.current))
end

function player.wait_for_screen(name)
  hold("left", false)
  hold("right", false)
  player.wait_until(function() return screens.current == name end)
end

-- Picks the item at this place in the open menu.
function player.choose(index)
  gw.step(2)
  for _ = 2, index do player.tap("down") end
  player.tap("accept")
end

local function steer(column)
  local gap = column - hero.sprite.x - hero.sprite.vx * 0.05
  hold("right", gap > 0.15)
  hold("left", gap < -0.15)
end

local function is_over() return screens.current ~= "playing" or not hero.sprite.visible end

function player.walk(column)
  local function is_there() return is_over() or math.abs(column - hero.sprite.x) < 0.3 end
  player.wait_until(is_there, function() steer(column) end)
  hold("left", false)
  hold("right", false)
end

-- Steers for a column until it lands, or is thrown up again.
function player.fly(column)
  local was_falling = false
  player.wait_until(function() return is_over() or was_falling and hero.sprite.vy <= 0 end, function()
    was_falling = hero.sprite.vy > 0
    steer(column)
  end)
  hold("left", false)
  hold("right", false)
end

function player.jump(column)
  player.wait_until(function() return is_over() or hero.sprite.on_ground end)
  hold("jump", true)
  player.fly(column)
  hold("jump", false)
  gw.step()
end

-- Goes up or down the ladder that it is at, as far as a row.
function player.climb(row)
  local way, sign = "down", 1
  if row < hero.sprite.y then way, sign = "up", -1 end
  hold(way, true)
  player.wait_until(function() return is_over() or ((row + 1) * 16 - select(2, hero.feet())) * sign < 0.01 end)
  hold(way, false)
  gw.step(3)
end

-- The nearest sprite of a class.
function player.nearest(class)
  local best, least = nil, math.huge
  for _, sprite in ipairs(gw.sprites.all()) do
    local distance = math.abs(sprite.x - hero.sprite.x) + 3 * math.abs(sprite.y - hero.sprite.y)
    if sprite.class == class and sprite.collision ~= "none" and distance < least then best, least = sprite, distance end
  end
  return best
end

-- Runs at the next enemy of a class, and jumps over it or onto it.
function player.pass(class, column)
  local enemy = player.nearest(class)
  player.wait_until(function() return enemy.x - hero.sprite.x < 2.8 end, function() steer(column) end)
  player.jump(column)
end

-- Stands until a sprite of a class arrives at a cell.
function player.wait_for(class, column, row)
  local function is_there()
    for _, sprite in ipairs(gw.sprites.all()) do
      if sprite.class == class and math.abs(sprite.x - column) + math.abs(sprite.y - row) < 0.3 then return true end
    end
  end
  player.wait_until(function() return not is_there() end)
  player.wait_until(is_there)
end

return player

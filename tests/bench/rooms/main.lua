-- Runs along each row of rooms in turn. The runner writes the world, and reads the ticks at which rooms come and go.
local ACROSS, COLUMNS, ROWS, SPEED = 20, 40, 23, 60

local world = gw.open_world("all.world", { solid = { walls = true } })
local actors = assert(world.scene:layer("things"))
actors.solid_layers = { world.scene:layer("walls") }

local hero = actors:spawn { frame = gw.solid("#f0d060", 12, 12), position = { 20, 11 }, collision = "blocking" }
world.follow = hero
gw.view.camera:follow(hero)

for _, name in ipairs { "room_loaded", "room_dropped", "room_entered" } do
  world:on(name, function() print(name, gw.tick) end)
end

local row = 0

function gw.update()
  local is_eastward = row % 2 == 0
  local gap = (is_eastward and (ACROSS - 1) * COLUMNS + 20 or 20) - hero.x
  if math.abs(gap) > 0.5 then
    hero:set_velocity(is_eastward and SPEED or -SPEED, 0)
  else
    hero:set_velocity(0, SPEED)
    if hero.y > (row + 1) * ROWS + 9.5 then row = row + 1 end
  end
end

local stage, fails = require("stage"), gw.expect_error

-- Four frames of six ticks each.
local function define(mode)
  local frames = {}
  for index = 1, 4 do frames[index] = gw.solid("#ffffff", index, index) end
  return gw.new_animation { name = mode, frames = frames, mode = mode }
end

gw.test("animation_speed multiplies what one sprite plays, and is not passed on", function()
  local layer, loop = stage.layer(), define("repeating")
  local fast = layer:spawn { animation = loop, animation_speed = 3 }
  local slow, still = layer:spawn { animation = loop, animation_speed = 0.5 }, layer:spawn { animation_speed = 0 }
  local child = layer:spawn { animation = loop, parent = fast }
  still:play(loop)
  gw.step(13)
  gw.expect({ fast.animation_frame, slow.animation_frame, still.animation_frame }, { 2, 1, 0 })
  gw.step(2)
  gw.expect({ fast.animation_frame, child.animation_frame, child.animation_speed }, { 3, 2, 1 })
  gw.expect({ fast:clone().animation_speed, still.animating }, { 3, true })
end)

gw.test("a change of speed keeps the place in the frame, and outlasts the animation", function()
  local sprite = stage.layer():spawn { animation = define("repeating") }
  gw.step(3)
  sprite.animation_speed = 0.25
  gw.step(11)
  gw.expect(sprite.animation_frame, 0)
  gw.step()
  gw.expect(sprite.animation_frame, 1)
  sprite:play(define("simple"))
  gw.step(25)
  gw.expect({ sprite.animation_frame, sprite.animation_speed }, { 1, 0.25 })
end)

for _, mode in ipairs { "repeating", "ping_pong" } do
  gw.test(("sync starts a %s animation in step, on sprites and tiles"):format(mode), function()
    local layer, loop = stage.layer(), define(mode)
    local first, players = layer:spawn { animation = loop }, {}
    for tick = 1, 120 do
      gw.step()
      if tick % 7 == 0 or tick == 36 then
        players[#players + 1] = tick % 2 == 0 and layer:spawn {} or layer:tile(tick, 0)
        players[#players]:play(loop, { sync = true })
      end
      for index, player in ipairs(players) do
        gw.expect({ tick, index, player.animation_frame }, { tick, index, first.animation_frame })
      end
    end
  end)
end

gw.test("sync from gw.update or a timer is in step too, under a time scale", function()
  local layer, loop = stage.layer(), define("repeating")
  local first, second, third = layer:spawn { animation = loop }, layer:spawn {}, layer:spawn {}
  gw.time_scale = 0.7
  function gw.update() if gw.tick > 10 then second:play(loop, { sync = true }) end end
  gw.after(0.2, function() third:play(loop, { sync = true }) end)
  gw.step(20)
  for _ = 1, 40 do
    gw.step()
    gw.expect({ second.animation_frame, third.animation_frame }, { first.animation_frame, first.animation_frame })
  end
end)

gw.test("sync goes by the scene's clock, which starts with the scene and stops with it", function()
  local loop = define("repeating")
  gw.step(7)
  gw.open_scene(gw.new_scene())
  gw.step(13)
  gw.paused = true
  gw.step(7)
  gw.paused = false
  local sprite = stage.layer():spawn {}
  sprite:play(loop, { sync = true })
  gw.expect(sprite.animation_frame, 2)
end)

gw.test("a bad animation_speed is refused", function()
  local sprite = stage.layer():spawn { animation = define("repeating") }
  for _, bad in ipairs { -1, 0 / 0, math.huge, "fast" } do
    fails("animation_speed", function() sprite.animation_speed = bad end)
  end
  fails("sync", function() sprite:play("repeating", { sinc = true }) end)
end)

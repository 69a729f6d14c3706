-- Each line of on_boss is an error when it runs, and `check` should warn of each.
-- luacheck: globals on_boss never_assigned
local layer = gw.scene:add_layer { size = { 4, 4 } }

function on_boss()
  local boss = layer:spawn { animation = "no_such_animation" }
  boss:play("no_such_either")
  gw.load_sprites("no_such_group")
  gw.input.pressed("atack")
  gw.opne_scene("x")
  boss:attach("behaviours/Missing")
  print(never_assigned.x)
end

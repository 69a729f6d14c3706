local F = gw.solid("#ff0000", 8, 8)
gw.new_animation { name = "b", frames = { F, F }, mode = "repeating", frame_time = 0.02 }
gw.scene:add_layer { size = { 2, 2 } }:spawn {}:attach("behaviours/b")

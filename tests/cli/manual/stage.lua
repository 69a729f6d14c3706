-- Puts a behaviour on a sprite that has a trigger on it and a wall close by on each side.

local layer = gw.scene:add_layer { size = { 5, 5 } }
layer:fill(gw.solid("#808080", 32, 32), { collision = "blocking" })
layer:fill(nil, 1, 1, 3, 3)
layer:spawn { position = { 2, 2 }, collision = "trigger" }
layer:spawn { frame = gw.solid("#ffffff", 32, 32), position = { 2, 2 }, collision = "blocking" }:attach("BEHAVIOUR")

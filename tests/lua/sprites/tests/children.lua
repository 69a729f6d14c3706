local stage, fails = require("stage"), gw.expect_error
local colors, corners, square = stage.colors, stage.corners, stage.square

-- A parent whose pivot is at 64, 64, and its child.
local function family(options)
  local layer = stage.layer()
  local parent = stage.knight(layer, 56, 56)
  options = options or {}
  options.parent, options.offset = parent, options.offset or { 20, 4 }
  options.frame = parent.frame
  return parent, layer:spawn(options), layer
end

local function expect_center(sprite, x, y)
  gw.expect({ sprite:center() }, { x, y })
end

gw.test("a child keeps its offset, from pivot to pivot, at once", function()
  local parent, child = family()
  gw.expect({ child.parent, parent.parent, parent:children(), child:offset() }, { parent, nil, { child }, 20, 4 })
  expect_center(child, 84, 68)
  parent:set_position(10, 20)
  expect_center(child, 38, 32)
  parent:set_pivot(0, 16)
  expect_center(child, 30, 40)
  child:set_pivot(0, 0)
  child:set_offset(5, -5)
  gw.expect({ child:rect() }, { 15, 31, 16, 16 })
end)

gw.test("a child follows its parent's flips, turn and scale", function()
  local parent = family()
  parent.opacity = 0
  parent.flip_x = true
  gw.expect(corners(36, 60, 16, 16), "grbr")
  parent.flip_x, parent.flip_y = false, true
  gw.expect(corners(76, 52, 16, 16), "rbrg")
  parent.flip_y, parent.rotation = false, 90
  gw.expect(corners(52, 76, 16, 16), "rrbg")
  parent.rotation = 0
  parent:set_scale(2, 0.5)
  gw.expect(corners(88, 62, 32, 8), "rgrb")
end)

gw.test("a child's own flip, turn and scale come on top of its parent's", function()
  local parent, child = family { flip_x = true, scale = 0.5 }
  parent.opacity, parent.flip_x = 0, true
  parent:set_scale(2)
  gw.expect(corners(16, 64, 16, 16), "rgrb")
  -- The mirror image of a quarter turn.
  child.flip_x, child.rotation = false, 90
  gw.expect(corners(16, 64, 16, 16), "rrgb")
  gw.expect({ child.flip_x, child.rotation, child.scale_x, child:offset() }, { false, 90, 0.5, 20, 4 })
end)

gw.test("a grandchild is carried by both its elders", function()
  local parent, child, layer = family { rotation = 90 }
  local tip = layer:spawn { parent = child, size = { 2, 2 }, offset = { 10, 0 } }
  expect_center(tip, 84, 78)
  parent.rotation = 90
  expect_center(tip, 50, 84)
  parent.visible = false
  tip.frame = gw.solid("#ffffff", 2, 2)
  gw.expect({ colors(50, 84, 60, 84), child.visible }, { "..", true })
  parent.visible = true
  gw.expect(colors(50, 84), "w")
end)

gw.test("moving a child changes its offset, and one that is let go stays where it is", function()
  local parent, child = family()
  parent.flip_x = true
  child.x = child.x - 5
  gw.expect({ child:offset() }, { 25, 4 })
  child.vy = 60
  parent.vx = 60
  gw.step(6)
  gw.expect({ child:offset() }, { 25, 10 }, 1e-6)
  expect_center(child, 45, 74)
  child.vy, child.parent = 0, nil
  gw.step(6)
  expect_center(child, 45, 74)
  gw.expect(parent:children(), {})
end)

gw.test("a child that creeps less than a pixel a tick still gets there", function()
  local _, child = family { velocity = { 6, 0 } }
  gw.step(50)
  expect_center(child, 89, 68)
end)

gw.test("a child has no lag behind a parent that moves by any means, or is stopped by a wall", function()
  for _, start in ipairs {
    function(parent) parent.vx = 431 end,
    function(parent) parent:move_to(120, 56, { duration = 0.15 }) end,
    function(parent) gw.tween(parent, { x = 84 }, { duration = 0.15 }) end,
  } do
    local parent, child, layer = family()
    parent.collision = "blocking"
    layer:fill(nil, 100, 50, 4, 30, { collision = "blocking" })
    local function expect_attached()
      local x, y = parent:center()
      expect_center(child, x + 20, y + 4)
    end
    parent:on("collision_enter", expect_attached)
    start(parent)
    for _ = 1, 12 do
      gw.step()
      expect_attached()
    end
    gw.expect({ parent.x, child:offset() }, { 84, 20, 4 }, 1e-6)
  end
end)

gw.test("removing a parent removes its descendants, but not those that have left", function()
  local parent, child, layer = family()
  local tip = layer:spawn { parent = child }
  local freed, moved = layer:spawn { parent = parent }, layer:spawn { parent = parent }
  local removals = 0
  tip:on("removed", function() removals = removals + 1 end)
  freed.parent, moved.parent = nil, freed
  parent:remove()
  gw.step()
  gw.expect({ child.valid, tip.valid, freed.valid, moved.valid, removals }, { false, false, true, true, 1 })
  moved:remove()
  gw.expect(freed:children(), {})
  gw.step()
  gw.expect(gw.sprites.all(), { freed })
end)

gw.test("a child is on its parent's layer, and goes with it to another", function()
  local parent, child, layer = family()
  local other = gw.scene:add_layer { size = { 4, 4 } }
  local hat = other:spawn { size = { 4, 4 }, parent = child }
  gw.expect(hat.layer, layer)
  parent.layer = other
  gw.expect({ child.layer, hat.layer, child.parent }, { other, other, parent })
  expect_center(hat, 84, 68)
end)

gw.test("a family is drawn at the parent's place: children in front, or behind, and by z", function()
  local layer = stage.layer()
  local parent = square(layer, "#ff0000", 8, { z = 5 })
  local first = square(layer, "#00ff00", 8, { parent = parent, z = 100 })
  local second = square(layer, "#0000ff", 8, { parent = parent, z = 2 })
  gw.expect(colors(34, 34), "g")
  first.z = 1
  gw.expect(colors(34, 34), "b")
  second.behind = true
  gw.expect(colors(34, 34), "g")
  first.behind, first.z = true, 100
  gw.expect(colors(34, 34), "r")
  parent.opacity = 0
  gw.expect(colors(34, 34), "g")
  local stranger = square(layer, "#ffffff", 8, { z = 4 })
  first.visible = false
  gw.expect(colors(34, 34), "b")
  first.visible, first.behind, stranger.z = true, false, 6
  gw.expect(colors(34, 34), "w")
end)

gw.test("a child sorts by its parent's feet, not its own", function()
  local layer = stage.layer()
  local parent, stranger = square(layer, "#ff0000", 8, {}), square(layer, "#ffffff", 8, {})
  square(layer, "#00ff00", 8, { parent = parent }):set_offset(0, 6)
  stranger.y = 35
  gw.expect(colors(34, 40), "w")
  stranger.y = 31
  gw.expect(colors(34, 38, 34, 33), "gr")
end)

gw.test("a child in view is drawn though its parent is far out of it", function()
  local parent, child = family()
  parent.x = 5000
  child:set_offset(-4968, 0)
  gw.expect(corners(32, 56, 16, 16), "rgrb")
end)

gw.test("a trigger child meets strangers, at any speed, but never its family", function()
  local parent, blade, layer = family { collision = "trigger", offset = { 10, 0 } }
  parent.collision = "blocking"
  layer:spawn { parent = parent, collision = "blocking", size = { 30, 4 } }
  local heard = {}
  blade:on("trigger_enter", function(event) heard[#heard + 1] = { gw.tick, event.other.name } end)
  stage.knight(layer, 40, 56, { name = "left", collision = "trigger", size = { 7, 4 } })
  stage.knight(layer, 41, 300, { name = "below", collision = "trigger", size = { 7, 4 } })
  gw.step()
  parent.flip_x = true
  gw.step()
  parent.vy = 60000
  gw.step()
  gw.expect({ heard, parent.x, parent.y }, { { { 2, "left" }, { 3, "below" } }, 56, 1056 }, 1e-6)
end)

gw.test("a trigger child meets nothing beyond the wall that stops its parent", function()
  local parent, blade, layer = family { collision = "trigger", offset = { 4, 0 }, collides_with = "actors" }
  layer:fill(nil, 80, 50, 4, 30, { collision = "blocking" })
  stage.knight(layer, 100, 56, { collision = "blocking" })
  blade:on("trigger_enter", function() error("it reached through the wall") end)
  parent.collision, parent.vx = "blocking", 6000
  gw.step(2)
  expect_center(blade, 76, 64)
end)

gw.test("a solid child is stopped by nothing, and pushes what is in its way", function()
  local parent, shield, layer = family { collision = "blocking" }
  local crate = stage.knight(layer, 100, 60, { collision = "blocking" })
  layer:fill(nil, 94, 50, 2, 30, { collision = "blocking" })
  parent.vx = 60
  gw.step(20)
  expect_center(shield, 104, 68)
  gw.expect(crate.x, 112, 1e-6)
end)

gw.test("a child's polygon and turning body follow its parent", function()
  local parent, blade = family { collision = "trigger", shape = { { 0, 0 }, { 8, 0 }, { 0, 4 } }, rotate_body = true }
  gw.expect({ blade:body_rect() }, { 76, 60, 8, 4 }, 1e-9)
  parent.flip_x = true
  gw.expect({ blade:body_rect() }, { 44, 60, 8, 4 }, 1e-9)
  parent.flip_x, parent.rotation = false, 90
  gw.expect({ blade:body_rect() }, { 64, 76, 4, 8 }, 1e-9)
end)

gw.test("cycles, long lines and bad parents are refused", function()
  local parent, child, layer = family()
  fails("own parent or ancestor", function() parent.parent = parent end)
  fails("own parent or ancestor", function() parent.parent = layer:spawn { parent = child } end)
  fails("another scene", function() child.parent = gw.new_scene():add_layer {}:spawn {} end)
  fails("parent", function() child.parent = layer:tile(0, 0) end)
  fails("set_offset", function() child:set_offset(0 / 0, 0) end)
  fails("set_offset", function() child:set_offset(0, 1e30) end)
  local last = child
  for _ = 3, 32 do last = layer:spawn { parent = last } end
  fails("32", function() layer:spawn { parent = last } end)
  fails("32", function() parent.parent = layer:spawn {} end)
  local gone = layer:spawn {}
  gone:remove()
  gw.step()
  fails("removed", function() child.parent = gone end)
  gw.expect({ child.parent, parent.parent, child:offset() }, { parent, nil, 20, 4 })
end)

gw.test("a query that ignores a sprite ignores its descendants, but not its parent", function()
  local layer = stage.layer()
  local parent = square(layer, "#ff0000", 8, { collision = "blocking" })
  local function child_of(elder)
    return layer:spawn { frame = parent.frame, parent = elder, offset = { 16, 0 }, collision = "blocking" }
  end
  local child = child_of(parent)
  local grandchild = child_of(child)
  local stranger = square(layer, "#0000ff", 8, { collision = "blocking" })
  stranger.x = 100
  local function found(ignore) return layer:query(0, 0, 128, 128, { ignore = ignore }) end
  local function first_hit(ignore) return layer:raycast(0, 36, 128, 36, { ignore = ignore }).other end

  gw.expect({ #found(), first_hit() }, { 4, parent })
  gw.expect({ found(parent), first_hit(parent) }, { { stranger }, stranger })
  gw.expect(found { child, stranger }, { parent })
  grandchild.parent = nil
  gw.expect({ found { parent, stranger }, first_hit(parent) }, { { grandchild }, grandchild })
end)

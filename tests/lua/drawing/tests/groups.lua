local fails, screen = require("fails"), require("screen")

local view = gw.view
local layer = gw.scene:add_layer{ size = { 20, 20 }, tile = { 8, 8 } }

local function square(x, y, color, surface)
  return (surface or view):add_rect{ position = { x, y }, size = { 4, 4 }, color = color }
end

gw.test("children keep their place or take an offset, and move with nested groups", function()
  local outer, inner = view:add_group{ position = { 10, 10 } }, view:add_group{}
  local kept, placed = outer:add(square(12, 14)), inner:add(square(0, 0), { offset = { 1, 2 } })
  outer:add(inner, { offset = { 20, 0 } })
  gw.expect({ kept:position() }, { 12, 14 })
  gw.expect({ placed:position() }, { 31, 12 })
  outer:set_position(0, 0)
  gw.expect(screen.ink(), { 2, 2, 23, 6 })
  gw.expect({ outer:rect() }, { 2, 2, 23, 6 })
  kept.x = 5
  outer.y = 1
  gw.expect({ kept:position() }, { 5, 5 })
  assert(kept.group == outer and outer:children()[1] == kept and outer:children()[2] == inner)
  outer:detach(kept)
  outer.x = 9
  gw.expect({ kept.x, placed.x, #outer:children(), kept.group }, { 5, 30, 1 })
end)

gw.test("many fractional moves leave the offsets exact", function()
  local group = view:add_group{}
  local child = group:add(square(3, 7))
  for _ = 1, 500 do group:set_position(math.random() * 1000, math.random() / 3) end
  group:set_position(10, 10)
  assert(child.x == 13 and child.y == 17)
end)

gw.test("a group moves by its controller, and a child's own move goes along", function()
  local group = view:add_group{ velocity = { 60, 0 } }
  local still, mover = group:add(square(1, 1)), group:add(square(0, 0))
  local follower = square(0, 0)
  follower:follow(still)
  mover:move_to(0, 10, { duration = 10 / 60 })
  gw.step(12)
  gw.expect({ still.x, follower.x, mover.x, mover.y }, { 13, 13, 12, 10 }, 1e-9)
  group:follow(function() return 30, 20 end)
  gw.step()
  gw.expect({ still:position() }, { 31, 21 }, 1e-9)
end)

gw.test("visibility, opacity, z, clip and reveal reach the children, who keep their own", function()
  local group = layer:add_group{}
  local child = group:add(square(0, 0, "#ff0000", layer))
  square(0, 0, "#0000ff", layer):set_size(1, 4)
  screen.expect(0, 0, "#0000ff")
  group.z = 1
  screen.expect(0, 0, "#ff0000")
  group.opacity, child.opacity = 0.5, 0.5
  screen.expect(2, 2, "#400000")
  group.visible = false
  screen.expect(2, 2, "#000000")
  gw.expect({ child.visible, child.z, child.opacity }, { true, 1, 0.5 })
  group:fade_in{ duration = 0.1 }
  gw.step(6)
  screen.expect(2, 2, "#800000")
  group:add(square(12, 10, "#ff0000", layer))
  group.reveal = 0.875
  gw.expect(screen.ink(), { 0, 0, 14, 14 })
  group:set_clip(0, 0, 64, 12)
  gw.expect(screen.ink(), { 0, 0, 14, 12 })
end)

gw.test("removing a group removes its children, and a removed child leaves it", function()
  local outer, inner = view:add_group{}, view:add_group{}
  local first, second, free = inner:add(square(0, 0)), inner:add(square(8, 0)), inner:add(square(20, 20))
  outer:add(inner)
  inner:detach(free)
  first:remove()
  gw.expect(#inner:children(), 1)
  gw.step()
  outer.x = 1
  gw.expect(second.x, 9)
  outer:remove()
  gw.expect({ inner.valid, second.valid, free.valid }, { false, false, true })
  gw.step()
  gw.expect(screen.ink(), { 20, 20, 4, 4 })
end)

gw.test("another surface, a second parent, a cycle and deep nesting are refused", function()
  local group, other = view:add_group{}, view:add_group{}
  local child = group:add(square(3, 3))
  fails("same layer or view", function() group:add(square(0, 0, nil, layer)) end)
  fails("same layer or view", function() group:add(gw.add_view{}:add_rect{}) end)
  fails("already in another group", function() other:add(child, { offset = { 9, 9 } }) end)
  gw.expect(child.x, 3)
  fails("cannot hold itself", function() group:add(group) end)
  group:add(other)
  fails("cannot hold itself", function() other:add(group) end)
  fails("expected a drawing", function() group:add(layer) end)
  fails("limit of 128", function()
    for _ = 1, 200 do other = other:add(view:add_group{}) end
  end)
end)

gw.test("lights and darkness take their group's z and clip, and are revealed across the view", function()
  local group = view:add_group{ clip = { 0, 0, 64, 10 } }
  view:add_rect{ size = { 64, 48 }, z = 30000 }
  group:add(view:add_darkness{ opacity = 1, reveal = 0.5 })
  screen.expect(5, 5, "#ffffff")
  group.z = 30000
  screen.expect(31, 9, "#000000")
  screen.expect(32, 9, "#ffffff")
  screen.expect(31, 10, "#ffffff")
  local lamp = layer:add_group{}
  local light = lamp:add(layer:add_light{ radius = 5 }, { offset = { 2, 3 } })
  lamp:set_position(10, 10)
  gw.expect({ light:position() }, { 12, 13 })
end)

local stage, fails = require("stage"), gw.expect_error

local function pair()
  local layer = stage.layer{ tile = { 32, 16 } }
  return layer:spawn{ position = { 2, 3 } }, layer:spawn{ position = { 4, 5 } }
end

gw.test("a composite's position is its rectangle's corner or centre", function()
  local a, b = pair()
  local group = gw.composite{ a, b }
  gw.expect({ group:rect() }, { 64, 48, 96, 48 })
  gw.expect({ group:position() }, { 2, 3 })
  gw.expect({ gw.composite{ a, b, anchor = "center" }:position() }, { 3.5, 4.5 })
  gw.expect({ gw.composite{}:position() }, { 0, 0 })
end)

gw.test("placing or moving a composite shifts every child", function()
  local a, b = pair()
  local group = gw.composite{ a, b }
  group:set_position(6, 7)
  gw.expect({ a.x, a.y, b.x, b.y }, { 6, 7, 8, 9 })
  group:move(-1, 0.5)
  gw.expect({ a.x, a.y, b.x, b.y }, { 5, 7.5, 7, 9.5 })
end)

gw.test("a child may be added at an offset or a position, once", function()
  local a, b = pair()
  local group = gw.composite{ a }
  group:add(b, { offset = { 1, -1 } })
  group:add(b, { position = { 9, 9 } })
  gw.expect({ group:children(), b:position() }, { { a, b }, 3, 2 })
  group:detach(b)
  group:add(b, { position = { 9, 9 } })
  gw.expect({ b:position() }, { 9, 9 })
  gw.composite():add(a, { offset = { 1, 1 } })
  gw.expect({ a:position() }, { 3, 4 })
end)

gw.test("what a composite refuses changes nothing", function()
  local a, b = pair()
  local group, stranger = gw.composite{ a }, stage.layer():spawn{}
  fails("one layer", function() group:add(stranger, { position = { 5, 5 } }) end)
  fails("not both", function() group:add(b, { position = { 5, 5 }, offset = { 1, 1 } }) end)
  fails("one layer", function() gw.composite{ a, stranger } end)
  fails("item 2", function() gw.composite{ a, 7 } end)
  fails("'center'", function() gw.composite{ a, anchor = "centre", position = { 0, 0 } } end)
  gw.expect({ group:children(), stranger.x, a.x, b.x }, { { a }, 0, 2, 4 })
end)

gw.test("a removed child leaves, a removed composite leaves its children, and a layer takes its composites", function()
  local a, b = pair()
  local group, other = gw.composite{ a, b, name = "cart" }, gw.composite{ b }
  a:remove()
  gw.step()
  gw.expect({ group:children(), group:position() }, { { b }, 4, 5 })
  group:remove()
  gw.step()
  gw.expect({ group.valid, group.name, b.valid, other.valid }, { false, "cart", true, true })
  fails("composite 'cart' has been removed", function() group:position() end)
  gw.open_scene(gw.new_scene{})
  gw.expect(other.valid, false)
end)

gw.test("sprites and cameras follow a composite", function()
  local a, b = pair()
  local group, follower = gw.composite{ a, b }, a.layer:spawn{}
  follower:follow(group, { offset = { 0, -1 } })
  gw.view.camera:set_bounds()
  gw.view.camera:follow(group, { anchor = { 0, 0 } })
  group:move(1, 1)
  gw.step()
  gw.expect({ follower:position() }, { 3, 3 })
  gw.expect({ gw.view.camera:position() }, { 144, 88 })
  group:detach(a)
  group:detach(b)
  gw.step()
  gw.expect({ follower.x, (gw.view.camera:position()) }, { 3, 144 })
  group:remove()
  gw.step()
  gw.expect(follower.motion, "still")
end)

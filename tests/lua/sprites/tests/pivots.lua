local stage, fails = require("stage"), gw.expect_error
local corners = stage.corners

gw.test("the pivot is the centre, whatever the size, until it is set", function()
  local knight = stage.knight(stage.layer(), 32, 32)
  gw.expect({ { knight:pivot() }, { knight:scale() } }, { { 8, 8 }, { 1, 1 } })
  knight:set_size(10, 5)
  gw.expect({ knight:pivot() }, { 5, 2.5 })
  knight:set_pivot(-3, 40)
  knight:set_scale(2)
  knight.scale_y = 3
  knight:set_size(16, 16)
  local copy = knight:clone()
  gw.expect({ { copy:pivot() }, { copy:scale() } }, { { -3, 40 }, { 2, 3 } })
end)

gw.test("a sprite turns about its pivot", function()
  local knight = stage.knight(stage.layer(), 32, 32, { pivot = { 0, 0 } })
  gw.expect(corners(32, 32, 16, 16), "rgrb")
  knight.rotation = 90
  gw.expect(corners(16, 32, 16, 16), "rrbg")
  knight:set_pivot(16, 20)
  knight.rotation = 180
  gw.expect(corners(48, 56, 16, 16), "brgr")
end)

gw.test("a sprite scales about its pivot, and a negative scale mirrors it", function()
  local knight = stage.knight(stage.layer(), 32, 32, { scale = 2 })
  gw.expect(corners(24, 24, 32, 32), "rgrb")
  knight:set_pivot(8, 16)
  knight:set_scale(3, 0.5)
  gw.expect(corners(16, 40, 48, 8), "rgrb")
  knight:set_pivot(0, 0)
  knight:set_scale(-1, 2)
  gw.expect(corners(16, 32, 16, 32), "grbr")
  knight.scale_x = 0
  gw.expect(stage.colors(31, 40, 32, 40), "..")
end)

gw.test("it is flipped, then scaled, then turned, and the pivot stays on its pixel", function()
  local knight = stage.knight(stage.layer(), 32, 32, { pivot = { 0, 0 }, flip_x = true })
  gw.expect(corners(32, 32, 16, 16), "grbr")
  knight:set_scale(2, 1)
  gw.expect(corners(16, 32, 32, 16), "grbr")
  knight.rotation = 90
  knight.y = 48
  gw.expect(corners(32, 16, 16, 32), "bgrr")
end)

gw.test("scale and pivot leave the body alone, and scale_by still resizes it", function()
  local layer = stage.layer()
  local knight = stage.knight(layer, 32, 32, { scale = { 4, 3 }, pivot = { 0, 0 }, rotation = 30 })
  knight.collision = "blocking"
  gw.expect({ { knight:body_rect() }, { knight:size() } }, { { 32, 32, 16, 16 }, { 16, 16 } })
  gw.expect(layer:query(49, 32, 40, 40), {})
  knight:scale_by(2, { duration = 0 })
  gw.step()
  gw.expect({ { knight:size() }, { knight:scale() }, (select(3, knight:body_rect())) }, { { 32, 32 }, { 4, 3 }, 32 })
end)

gw.test("a sprite that is out of view is drawn where its scale or pivot brings it in", function()
  local layer = stage.layer()
  local giant = stage.knight(layer, 600, 0, { pivot = { 16, 0 }, scale = { 36, 1 } })
  gw.expect(stage.colors(39, 4, 40, 4), ".r")
  giant:set_scale(1)
  giant:set_pivot(-250, 8)
  giant.rotation = 180
  gw.expect(stage.colors(83, 4, 84, 4, 99, 4, 100, 4), ".br.")
end)

gw.test("a scale can be tweened", function()
  local knight = stage.knight(stage.layer(), 32, 32)
  gw.tween(knight, { scale_x = 3, scale_y = 0 }, { duration = 1 })
  gw.step(30)
  gw.expect({ knight:scale() }, { 2, 0.5 }, 1e-9)
  gw.expect(corners(24, 36, 32, 8), "rgrb")
end)

gw.test("a bad pivot or scale is refused, and the largest is drawn", function()
  local knight = stage.knight(stage.layer(), 32, 32)
  for _, bad in ipairs { 0 / 0, math.huge, 1e30, "big" } do
    fails("set_pivot", function() knight:set_pivot(bad, 0) end)
    fails("set_scale", function() knight:set_scale(1, bad) end)
    fails("scale_x", function() knight.scale_x = bad end)
    fails("scale", function() knight.layer:spawn { scale = bad } end)
  end
  gw.expect({ { knight:pivot() }, { knight:scale() }, gw.sprites.count() }, { { 8, 8 }, { 1, 1 }, 1 })
  knight:set_scale(1e6)
  gw.expect(stage.colors(0, 0, 127, 0, 127, 127), "rgb")
end)

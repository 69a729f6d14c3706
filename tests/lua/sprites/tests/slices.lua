local stage = require("stage")

gw.test("a slice follows the frame, and is nil before its first key and where it is empty", function()
  local knight, seen = stage.knight(stage.layer(), 32, 48), {}
  knight:play("knight.swing")
  for index = 1, 3 do
    seen[index] = { knight:slice("hit") }
    gw.expect({ knight:slice("head") }, { 34, 49, 6, 4 })
    gw.step(6)
  end
  gw.expect(seen, { {}, { 44, 46, 10, 6 }, {} })
end)

gw.test("a slice is mirrored, stretched, scaled and turned with its sprite", function()
  for _, case in ipairs {
    { { flip_x = true }, { 40, 49, 6, 4 } },
    { { flip_y = true }, { 34, 59, 6, 4 } },
    { { flip_x = true, pivot = { 0, 0 } }, { 40, 49, 6, 4 } },
    { { size = { 32, 8 } }, { 36, 48.5, 12, 2 } },
    { { scale = 2 }, { 28, 42, 12, 8 } },
    { { scale = { -1, 2 }, pivot = { 0, 0 } }, { 24, 50, 6, 8 } },
    { { rotation = 90 }, { 43, 50, 4, 6 } },
  } do
    gw.expect({ stage.knight(stage.layer(), 32, 48, case[1]):slice("head") }, case[2], 1e-9)
  end
end)

gw.test("a slice is in world pixels, and on a child it follows the parent", function()
  local layer = stage.layer { origin = { 10, 0 } }
  local knight = stage.knight(layer, 42, 48)
  local child = layer:spawn { frame = knight.frame, parent = knight, offset = { 20, 0 } }
  gw.view.camera:set_position(100, 100)
  knight.flip_x = true
  gw.expect({ child:slice("head") }, { 20, 49, 6, 4 })
end)

gw.test("a sprite with no such slice gives nil", function()
  local layer = stage.layer()
  gw.expect({ stage.knight(layer, 0, 0):slice("tail") }, {})
  gw.expect({ layer:spawn {}:slice("head") }, {})
  for _, frame in ipairs { gw.solid("#ffffff", 4, 4), gw.sheet("tiles"):frame(0, 0), gw.image("level/knight.png") } do
    gw.expect({ layer:spawn { frame = frame }:slice("head") }, {})
  end
  gw.expect_error("slice", function() layer:spawn {}:slice() end)
end)

-- The values that the four scripts of the Sprite component's reference page must give, at 64 ticks a second.
local expect = gw.expect

local function attach(name, fields, system)
  local layer = gw.scene:add_layer { size = { 9, 9 }, tile = { 32, 16 }, system = system }
  return layer:spawn { frame = gw.solid("#ffffff", 8, 8) }:attach("Scripts/Sprites/" .. name, fields)
end

local function fire(script) return script.entity.sprite:GetTextureFileName(0):match("^Textures/Fire/fire(%d)%.png$") end

gw.test("Animate", function()
  local script = attach("Animate")
  for update = 1, 32 do
    gw.step()
    expect(fire(script), tostring(update // 8 % 4 + 1))
  end
end)

gw.test("Animate with two frames, and twice on one sprite", function()
  local first = attach("Animate", { frameCount = 2 })
  gw.step(15)
  expect(fire(first), "2")
  gw.step()
  expect(fire(first), "1")
  gw.step(4)
  first.entity.gw:attach("Scripts/Sprites/Animate", { frameCount = 3 })
  gw.step(4)
  expect(fire(first), "2")
  gw.step(12)
  expect(fire(first), "3")
end)

gw.test("HurtFlash", function()
  local enemy = attach("HurtFlash")
  local white, red = enemy.Vector4(1, 1, 1, 1), enemy.Vector4(1, 0.3, 0.3, 1)
  gw.step()
  assert(enemy.entity.sprite.color == white)
  enemy.entity.gw.layer:spawn():attach("Caller"):Hurt(enemy.entity)
  for update = 1, 11 do
    gw.step()
    assert(enemy.entity.sprite.color == (update <= 10 and red or white), update)
  end
end)

for _, system in ipairs { "orthogonal", "isometric_rhombic", "hex_flat" } do
  gw.test("FaceMovement on " .. system, function()
    local script = attach("FaceMovement", nil, system)
    script.entity.sprite.sideCount = 1
    for _, case in ipairs {
      { 64, 0, 0, 2 }, { 0, 0, -64, 4 }, { -64, 0, 64, 7 }, { 0.5, 0, 0, 7 }, { 0, 50, 0, 7 }, { 0, 0, 0, 7 },
    } do
      script.entity.rigidbody.velocity = script.Vector3(case[1], case[2], case[3])
      for _ = 1, 40 do
        gw.step()
        expect(script.entity.sprite.shownSlot, case[4])
      end
    end
  end)
end

gw.test("Pulse", function()
  local script = attach("Pulse")
  for _, level in ipairs { 1, 0.8, 0.6 } do
    gw.step(8)
    expect(script.entity.sprite.color, { x = level, y = level, z = level, w = 1 }, 1e-5)
  end
end)

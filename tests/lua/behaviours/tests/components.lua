local stage, fails, expect = require("stage"), require("fails"), gw.expect
local BLUE, WHITE = { 0, 0, 255 }, { 255, 255, 255 }

local function xyz(v) return { v.x, v.y, v.z } end

gw.test("position is the feet, and height lifts only the picture", function()
  local s = stage.probe()
  local transform = s.entity.transform
  expect(xyz(transform.position), { 40, 0, 48 })
  transform.position = s.Vector3(24.5, 20, 64)
  expect({ s.entity.gw:position() }, { 1.03125, 3 })
  expect({ stage.pixel(24, 43), stage.pixel(24, 44) }, { WHITE, BLUE })
  transform:AddPosition(s.Vector3(-0.5, -20, 0))
  transform.scale = s.Vector3(4, 9, 30)
  expect({ xyz(transform.position), xyz(transform.scale) }, { { 24, 0, 64 }, { 4, 9, 30 } })
  expect({ s.entity.gw:size() }, { 4, 30 })
  fails("Transform.position: expected Vector3, got Vector2", function() transform.position = s.Vector2() end)
  fails("finite", function() transform.position = s.Vector3(0 / 0, 0, 0) end)
  fails("did you mean 'position'", function() return transform.postion end)
  fails("read-only", function() s.entity.id = 1 end)
  fails("with a colon", function() transform.LookAt(s.Vector3()) end)
end)

gw.test("an assignment to one axis writes through, and a read is a copy", function()
  local s = stage.sprite():attach("behaviours/Through")
  s.Lift()
  s.Several()
  expect(s.Copy(), 7)
  expect({ xyz(s.entity.transform.position), xyz(s.entity.rigidbody.velocity) }, { { 8, 5, 48 }, { 0, 0, 16 } })
  assert(s.entity.sprite.color == s.Vector4(1, 0.5, 1, 1))
  expect(select(2, pcall(s.ReadOnly)), "behaviours/Through.lua:17: Transform.forward is read-only")
end)

gw.test("looking, directions and distances", function()
  local s = stage.probe()
  local transform, Vector3 = s.entity.transform, s.Vector3
  transform:LookAt(Vector3(100, 50, 48))
  transform:LookDirection(Vector3(0, 3, 0))
  expect({ xyz(transform.forward), xyz(transform.right) }, { { 1, 0, 0 }, { 0, 0, -1 } }, 1e-9)
  transform:LookDirection(Vector3(0, 3, -4), false)
  expect(xyz(transform.forward), { 0, 0.6, -0.8 }, 1e-9)
  transform.rotation = s.Vector4(0, 5, 0, 0)
  assert(transform.rotation == s.Vector4(0, 1, 0, 0))
  local point = Vector3(43, 12, 52)
  expect({ transform:DistanceTo(point), transform:DistanceTo2D(point), transform:DistanceTo(s.entity) }, { 13, 5, 0 })
  expect(xyz(transform:DirectionTo2D(point)), { 0.6, 0, 0.8 }, 1e-9)
end)

for _, system in ipairs { "orthogonal", "isometric_rhombic", "isometric_axial", "hex_flat", "hex_pointed" } do
  gw.test("velocity is pixels a second on " .. system, function()
    stage.layer(system)
    local s = stage.probe()
    local body, transform = s.entity.rigidbody, s.entity.transform
    local from = transform.position
    body.velocity = s.Vector3(64, 0, -32)
    gw.step(64)
    expect({ xyz(transform.position - from), xyz(body.velocity) }, { { 64, 0, -32 }, { 64, 0, -32 } }, 1e-6)
    s.entity.gw:move_by(2, 0, { duration = 1 })
    gw.step()
    from = transform.position
    gw.step()
    expect(xyz(body.velocity), xyz((transform.position - from) * 64), 1e-6)
    assert(body.velocity.length > 10)
  end)
end

gw.test("friction, impulses and gravity", function()
  local s = stage.probe()
  local body = s.entity.rigidbody
  body.mass, body.friction, body.gravityScale, s.Game.gravity = 2, 32, 1, 128
  body:AddImpulse(s.Vector3(64, 128, 0))
  gw.step(32)
  expect({ xyz(body.velocity), s.entity.transform.position.y, body.isGrounded }, { { 16, 0, 0 }, 15.5, false }, 1e-9)
  gw.step(40)
  expect({ xyz(body.velocity), body.isGrounded }, { { 0, 0, 0 }, true })
end)

gw.test("the facing picks the side that is drawn", function()
  local s = stage.probe()
  local picture = s.entity.sprite
  for slot = 0, 7 do picture:SetTextureFileName(slot, "art/side" .. slot .. ".png") end
  local function sides()
    local shown = {}
    for index, way in ipairs { { 0, 1 }, { 1, 1 }, { 1, 0 }, { 1, -1 }, { 0, -1 }, { -1, -1 }, { -1, 0 }, { -1, 1 } } do
      s.entity.transform:LookDirection(s.Vector3(way[1], 0, way[2]))
      shown[index] = (gw.pixel(40, 40) - 20) // 30
      expect(picture.shownSlot, shown[index])
    end
    return table.concat(shown)
  end
  expect(sides(), "00000000")
  picture.sideCount = 1
  expect(sides(), "01234567")
  picture.mirrorSides = true
  expect(sides(), "07654321")
  picture.mirrorSides, picture.sideCount = false, 2
  picture.sideCount = 3
  expect(sides(), "02244660")
end)

gw.test("slots win over the frame, and an empty or missing one is black", function()
  local picture = stage.probe().entity.sprite
  picture.eastTextureFileName = "art/side2.png"
  picture:SetTextureFileName(8, "art/side0.png")
  expect({ stage.pixel(40, 40), picture:GetTextureFileName(2), picture:GetTextureFileName(-1) },
    { { 0, 0, 0 }, "art/side2.png", "" })
  picture.northTextureFileName = "art/none.png"
  expect(stage.pixel(40, 40), { 0, 0, 0 })
  fails("outside.png", function() picture.northTextureFileName = "../outside.png" end)
  picture:ClearAllTextureFileNames()
  expect(stage.pixel(40, 40), WHITE)
end)

gw.test("colour, ambient light and cutout", function()
  local s, layer = stage.probe(), stage.layer()
  local picture = s.entity.sprite
  stage.sprite { position = { 0, 0 } }
  picture.color = s.Vector4(2, 0.6, -1, 0)
  expect(stage.pixel(40, 40), { 255, 153, 0 })
  layer.ambient_light = "#8080ff"
  expect({ stage.pixel(40, 40), stage.pixel(8, 8) }, { { 128, 26, 0 }, { 128, 128, 255 } })
  layer.ambient_light, picture.color, picture.northTextureFileName = "#ffffff", s.Vector4(1, 1, 1, 1), "art/mist.png"
  expect({ stage.pixel(34, 40), stage.pixel(44, 40) }, { { 20, 20, 255 }, { 128, 128, 255 } }, 1)
  picture.alphaMode = "cutout"
  expect({ stage.pixel(34, 40), stage.pixel(44, 40) }, { BLUE, WHITE })
end)

gw.test("offsets and static pictures turn with the facing", function()
  local s = stage.probe()
  local first, second = s.entity.sprite, s.entity:AddComponent(s.Component.Sprite)
  second.offset, first.isActive = s.Vector3(0, 0, 32), false
  expect({ stage.pixel(40, 40), stage.pixel(40, 72) }, { BLUE, WHITE })
  s.entity.transform:LookDirection(s.Vector3(1, 0, 0))
  first.isActive, first.isStatic = true, true
  expect({ stage.pixel(72, 40), stage.pixel(26, 54), stage.pixel(44, 36) }, { WHITE, WHITE, BLUE })
  expect(#s.entity:GetComponents(s.Component.Sprite), 2)
  s.entity:RemoveComponent(first)
  assert(not first.isValid and s.entity.sprite == second and second.offset.z == 32)
end)

gw.test("the collider is the sprite's collision", function()
  local s = stage.probe()
  expect({ s.entity.hasCollider, s.entity.collider }, { false })
  local collider = s.entity:AddComponent(s.Component.Collider)
  collider.isActive = false
  collider.isTrigger = true
  expect(s.entity.gw.collision, "none")
  collider.isActive, collider.scale = true, s.Vector3(8, 0, 4)
  expect({ s.entity.gw.collision, s.entity.gw:collision_rect() }, { "trigger", 36, 44, 8, 4 })
end)

gw.test("the flipbook plays animations", function()
  local frames = { stage.white, gw.solid("#ff0000", 16, 16), gw.solid("#00ff00", 16, 16) }
  gw.new_animation { name = "blink", frames = frames, frame_time = 1 / 16 }
  local log = stage.sprite():attach("behaviours/Log", { quiet = true })
  local book = log.entity.flipbook
  book:Play("blink")
  gw.step(4)
  book:Play("blink")
  expect({ book:GetFrame(), book.isPlaying, book.flipbookFileName, stage.log(log) },
    { "1", true, "blink", "a.enable a.start a.frame0 a.frame1" })
  book.speed = 0
  gw.step(9)
  book.speed = 2
  gw.step(2)
  expect(stage.pixel(40, 40), { 0, 255, 0 })
  book:Stop()
  gw.step(9)
  expect({ book:GetFrame(), book.isPlaying }, { "0", false })
  book:SetFrame("2")
  book:Play()
  gw.step(3)
  expect({ book:GetFrame(), book.isPlaying }, { "2", false })
end)

gw.test("the audio source is one voice, which ends with the sprite", function()
  local s = stage.probe()
  local source = s.entity.audioSource
  source.soundFileName, source.looping, source.pitch = "art/beep.wav", true, 9
  source:Play()
  source:Play()
  source.gain = 0.5
  gw.step(64)
  local voices = gw.audio.voices()
  expect({ #voices, voices[1].volume, voices[1].speed, source.isPlaying }, { 1, 0.5, 4, true })
  source:Pause()
  assert(not source.isPlaying)
  source:PlayOneShot("art/beep.wav")
  expect(#gw.audio.voices(), 2)
  fails("bleep.wav", function() source:Play("art/bleep.wav") end)
  s.entity:Destroy()
  gw.step(2)
  expect({ #gw.audio.voices(), source.isValid }, { 0, false })
end)

gw.test("odd sizes leave the feet where they were", function()
  local s = stage.probe()
  for _, side in ipairs { 15, 17, 16, 15, 17 } do
    s.entity.transform.scale = s.Vector3(side, 1, side)
    expect(xyz(s.entity.transform.position), { 40, 0, 48 }, 1e-9)
  end
end)

gw.test("LookDirection gives the rotation of its yaw, all the way round", function()
  local s = stage.probe()
  for degrees = -175, 180, 5 do
    local yaw = math.rad(degrees)
    s.entity.transform:LookDirection(s.Vector3(7 * math.sin(yaw), 3, 7 * math.cos(yaw)))
    local q = s.entity.transform.rotation
    expect({ q.x, q.y, q.z, q.w }, { 0, math.sin(yaw / 2), 0, math.cos(yaw / 2) }, 1e-9)
  end
end)

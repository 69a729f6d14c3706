local stage, expect = require("stage"), gw.expect

local function check_guard(guard)
  local s, post = guard:script("Fields"), gw.sprites.find("post")
  expect({ s.count, math.type(s.count), s.gait, s.speed, s.use }, { 7, "integer", 2, -1.5, s.Key.Space })
  assert(s.aim == s.Vector3(1, 2, 3) and s.glow == s.Vector4(1, 0, 0, 128 / 255))
  assert(s.target.gw == post and s.friend == post:script("Log"))
  local pictures = s.entity:GetComponents(s.Component.Sprite)
  expect({ pictures[1].shownSlot, pictures[2].isStatic, s.entity.transform.position.y }, { 2, true, 4 })
  expect(stage.pixel(44, 40), { 80, 100, 0 })
  gw.step()
  expect(guard:script("Counter").updates, 1)
end

gw.test("a GSPR entry has scripts, fields and pictures", function()
  gw.open_scene("room")
  check_guard(gw.sprites.find("guard"))
end)

gw.test("scripts start by themselves", function()
  gw.open_scene("room")
  gw.step(3)
  expect(gw.sprites.find("guard"):script("Counter").updates, 3)
end)

gw.test("a clone has the same scripts and fields, afresh", function()
  gw.open_scene("room")
  local guard = gw.sprites.find("guard")
  gw.step(3)
  guard:script("Fields").count = 0
  check_guard(guard:clone())
end)

gw.test("a state keeps what files and scripts attached", function()
  gw.open_scene("room")
  local post = gw.sprites.find("post")
  post.layer.ambient_light = "#ffffc0"
  post:attach("behaviours/Fields", { target = gw.sprites.find("guard"), aim = { 7, 8, 9 } })
  gw.step(3)
  gw.state.save("slot")
  gw.open_scene(gw.state.load("slot")[1])
  check_guard(gw.sprites.find("guard"))
  local s = gw.sprites.find("post"):script("Fields")
  expect({ post.valid, s.target.name, s.aim.z, s.entity.gw.layer.ambient_light }, { false, "guard", 9, "#ffffc0" })
end)

gw.test("a Tiled object's properties name a script and set its fields", function()
  gw.open_scene("level/yard.tmx")
  local dog, gate = gw.sprites.find("dog"):script("Fields"), gw.sprites.find("gate")
  expect({ dog.speed, dog.aim.y, dog.owner, dog.entity:HasTag("pet") }, { 2.5, 5, nil, true })
  assert(dog.target.gw == gate and gate:script("Log").isValid)
  expect({ gate.collision, gate:rect() }, { "trigger", 48, 8, 20, 10 })
end)

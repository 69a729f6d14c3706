local stage, fails, expect = require("stage"), require("fails"), gw.expect

gw.test("fields have their defaults, and public is otherwise a name like any other", function()
  local s = stage.sprite():attach("behaviours/Fields")
  expect({ s.speed, s.count, s.armed, s.title, s.gait, s.skin, s.zero },
    { -1.5, 3, true, "public int no = 1", 1, "", 0 })
  assert(s.aim == s.Vector3(0, 1, -2) and s.glow == s.Vector4() and s.use == s.Key.E)
  expect({ s.target, s.friend, s.no, s.neither }, {})
  expect(s.ordinary, 2)
end)

gw.test("given fields come after the top level, in their own types", function()
  local other = stage.probe()
  local s = stage.sprite():attach("behaviours/Fields.lua", {
    count = 5.0, armed = false, aim = { 1, 2, 3 }, glow = other.Vector4(1, 2, 3, 4), gait = "Run", use = "Space",
    target = other.entity.gw, friend = other, anchor = other.entity,
  })
  expect({ s.countAtLoad, s.count, math.type(s.count), s.armed, s.gait }, { 3, 5, "integer", false, 2 })
  assert(s.aim == s.Vector3(1, 2, 3) and s.glow == s.Vector4(1, 2, 3, 4) and s.use == s.Key.Space)
  assert(s.target == other.entity and s.friend == other and s.anchor == other.entity.transform)
end)

gw.test("an attach that fails leaves nothing", function()
  local sprite = stage.sprite()
  local function attach(...)
    local arguments = { ... }
    return function() sprite:attach(table.unpack(arguments)) end
  end
  fails("did you mean 'behaviours/Fields'", attach("behaviours/Feilds"))
  fails("did you mean 'speed'", attach("behaviours/Fields", { sped = 1 }))
  fails("field 'count' of behaviours/Fields.lua: expected a whole number", attach("behaviours/Fields", { count = 1.5 }))
  fails("did you mean 'Walk'", attach("behaviours/Fields", { gait = "walk" }))
  fails("finite", attach("behaviours/Fields", { speed = 0 / 0 }))
  fails("got a sprite", attach("behaviours/Fields", { title = sprite }))
  expect(select(2, pcall(attach("behaviours/Broken"))), "behaviours/Broken.lua:2: no good")
  expect({ sprite:script("Fields").isValid, sprite:clone():script("Broken").isValid }, { false, false })
end)

gw.test("each attachment has its own globals and locals, and none of the game's", function()
  local sprite = stage.sprite()
  local a, b = sprite:attach("behaviours/Fields"), sprite:attach("behaviours/Fields")
  a.count, a.aim.x = 9, 9
  expect({ a:Bump(2), (a:Bump(3)), (b:Bump(1)), b.count, b.aim.x }, { 2, 5, 1, 3, 0 })
  assert(select(2, a:Bump(0)) == a and a.entity == b.entity and a.entity.gw == sprite and a.gw == gw)
  expect({ a.secret, a.os, a.require, rawget(_G, "entity"), rawget(_G, "Vector3") }, {})
  assert(select(2, pcall(a.Fail)):find("^behaviours/Fields.lua:27: "))
end)

gw.test("scripts are found by the end of their path", function()
  local sprite = stage.sprite()
  local counter = sprite:attach("behaviours/enemies/Counter")
  for _, name in ipairs { "Counter", "enemies/Counter", "behaviours/enemies/Counter.lua" } do
    assert(sprite:script(name) == counter and counter.entity:HasScriptNamed(name))
  end
  local miss = counter.entity:GetScript("ounter")
  miss.anything = 1
  expect({ miss.isValid, miss.anything, #counter.entity:GetScripts() }, { false, nil, 1 })
end)

gw.test("scripts run in the order of their sprites, and a switch waits for the pass", function()
  local first, second = stage.sprite(), stage.sprite()
  local c = second:attach("behaviours/Log", { label = "c" })
  local a, b = first:attach("behaviours/Log"), first:attach("behaviours/Log", { label = "b" })
  b.enabled = false
  gw.step()
  expect(stage.log(c), "a.enable a.start a.update c.enable c.start c.update")
  b.enabled, c.entity.enabled = true, false
  expect(stage.log(c), "")
  gw.step()
  expect(stage.log(c), "a.update b.enable b.start b.update c.disable")
  c.entity.enabled = true
  assert(a.entity:RemoveComponent(a))
  gw.step()
  expect(stage.log(c), "a.destroy b.update c.enable c.update")
end)

gw.test("Update follows gw.update and the scene's time, and FixedUpdate runs 60 times a second", function()
  local counter = stage.sprite():attach("behaviours/enemies/Counter")
  local seen
  function gw.update() seen = counter.updates end
  gw.step(64)
  expect({ seen, counter.updates, counter.fixed, counter.dt }, { 63, 64, 60, 1 / 64 })
  expect({ counter.GameTime.timeInSeconds, counter.GameTime.fps }, { 1, 64 })
  fails("read-only", function() counter.GameTime.deltaTime = 1 end)
  gw.time_scale = 64
  gw.step()
  gw.paused = true
  gw.step()
  expect({ counter.updates, counter.fixed, counter.dt }, { 65, 65, 1 })
end)

gw.test("Destroy waits for the end of the tick, and a dead entity is safe", function()
  local witness, log = stage.probe(), stage.sprite():attach("behaviours/Log")
  local entity = log.entity
  local transform, picture = entity.transform, entity.sprite
  gw.step()
  stage.log(log)
  entity:Destroy()
  assert(entity.isValid)
  gw.step()
  expect(stage.log(witness), "a.update a.destroy")
  transform.position, picture.isActive, entity.name = witness.Vector3(), false, "ghost"
  transform:LookAt(witness.entity)
  expect({ entity.isValid, log.isValid, picture.isValid, entity.hasSprite }, { false, false, false, false })
  expect({ entity.transform, transform.position, picture.color, log.label }, {})
end)

gw.test("a removed sprite's scripts stop at once, and a kept scene's wait", function()
  local witness, log = stage.probe(), stage.sprite():attach("behaviours/Log")
  local counter, home = stage.sprite():attach("behaviours/enemies/Counter"), gw.scene
  gw.step()
  stage.log(log)
  log.entity.gw:remove()
  gw.step()
  expect(stage.log(witness), "a.destroy")
  gw.open_scene(gw.new_scene {}, { keep = true })
  gw.step(5)
  gw.open_scene(home)
  gw.step()
  expect(counter.updates, 3)
end)

gw.test("both parties hear of a contact, and the exit comes after a removal", function()
  local a = stage.sprite { name = "coin", collision = "trigger" }:attach("behaviours/Log", { quiet = true })
  local hero = stage.sprite { name = "hero", collision = "blocking" }
  local b = hero:attach("behaviours/Log", { label = "b", quiet = true })
  gw.step()
  expect(stage.log(a):match("b.start (.*)"),
    "a.TriggerEnter(hero) b.TriggerEnter(coin) a.Trigger(hero) b.Trigger(coin)")
  a.entity:Destroy()
  gw.step()
  expect(stage.log(b), "a.Trigger(hero) b.Trigger(coin) a.destroy")
  gw.step()
  expect(stage.log(b), "b.TriggerExit(gone)")
end)

gw.test("a tile can be the other party", function()
  stage.layer():set(3, 2, stage.white, { collision = "blocking", name = "wall" })
  local log = stage.sprite { collision = "blocking", position = { 1.9, 2 } }:attach("behaviours/Log", { quiet = true })
  log.entity.rigidbody.velocity = log.Vector3(640, 0, 0)
  gw.step()
  expect(stage.log(log), "a.enable a.start a.CollisionEnter(wall) a.Collision(wall)")
  log.entity.rigidbody.velocity = log.Vector3(-640, 0, 0)
  gw.step()
  expect(stage.log(log), "a.CollisionExit(wall)")
end)

gw.test("Input, Debug and Game", function()
  local s = stage.probe { name = "me" }
  local Input, Key, Game = s.Input, s.Key, s.Game
  gw.input.press("left_shift")
  gw.input.press("mouse_right")
  gw.input.set_pointer(3, 4)
  gw.step()
  gw.input.press("7")
  gw.input.bind("left", { "7" })
  gw.step()
  assert(Input.GetKey(Key.LShift) and not Input.GetKeyDown(Key.LShift) and Input.GetMouseButton(Input.MouseRight))
  assert(Input.GetDoubleKeyDown(Key.LShift, Key.Alpha7) and Input.GetMousePosition() == s.Vector2(3, 4))
  expect({ Input.GetKeyName(Input.GetAnyKeyDown()), Input.GetAnyKeyUp() }, { "Alpha7" })
  assert(gw.input.down("left") and not Input.GetKey(Key.Left))
  fails("a member of Key", function() Input.GetKey(nil) end)
  fails("did you mean 'Space'", function() return Key.space end)

  s.Debug.Print("at", s.Vector2(1, 2))
  assert(stage.pixel(1, 94)[3] < 100)
  gw.step(8 * 64 + 1)
  expect(stage.pixel(1, 94), { 0, 0, 255 })

  s.entity:AddTag("hero")
  assert(Game.FindEntity("me") == s.entity and Game.FindEntityWithTag("hero") == Game.GetEntity(s.entity.id))
  local older, newer = s.entity, Game.GetEntity(gw.sprites.find("me"):clone { name = "me" })
  newer:AddTag("hero")
  older:RemoveTag("hero")
  expect({ Game.FindEntities("me"), Game.FindEntitiesWithTag("hero") }, { { older, newer }, { newer } })
  older:AddTag("hero")
  expect(Game.FindEntitiesWithTag("hero"), { older, newer })
  newer:Destroy()
  gw.step()
  expect({ Game.FindEntities("me"), Game.FindEntitiesWithTag("hero") }, { { older }, { older } })
  s.Global.score = 4
  Game.LoadLevel("room")
  expect(Game.levelName, "")
  gw.step()
  expect({ Game.levelName, s.isValid, gw.sprites.find("post"):script("Log").Global.score }, { "room", false, 4 })
end)

gw.test("a behaviour shares the game's modules through gw.require", function()
  local script = stage.sprite():attach("behaviours/Modules")
  assert(script.stage == stage)
  assert(select(2, pcall(script.Miss)):find("^behaviours/Modules.lua:3: .*'nowhere'"))
end)

gw.test("an entity is found by its sprite's id", function()
  local s = stage.probe()
  assert(s.Game.GetEntity(s.entity.gw.id) == s.entity and s.Game.GetEntity("nobody") == nil)
end)

gw.test("a removed sprite's components read nil, but for its OnDestroy", function()
  local s, unread = stage.probe(), stage.probe().entity
  local entity, transform, last = s.entity, s.entity.transform, nil
  function s.OnDestroy() last = entity.transform end
  gw.step()
  entity.gw:remove()
  unread.gw:remove()
  expect({ unread.transform, unread.sprite, unread.rigidbody }, {})
  expect({ entity.isValid, entity.transform, entity.hasTransform }, { false, nil, false })
  gw.step()
  assert(last == transform and entity.transform == nil)
end)

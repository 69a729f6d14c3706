local stage = require("stage")

-- Throws the crates up and down through the floor's kinds of tile, and gives where everything ends.
local function play_out()
  for _, speed in ipairs{ 4, -4 } do
    for _, sprite in ipairs(gw.sprites.all()) do
      if sprite.name == "crate" then sprite:set_velocity(0, speed) end
    end
    gw.step(45)
  end
  local places = {}
  for index, sprite in ipairs(gw.sprites.all()) do
    places[index] = { sprite.name or "", sprite.x, sprite.y, sprite.profile, sprite.immovable }
  end
  return places
end

for _, options in ipairs{ {}, { compress = true }, { sources = "loose" }, { sources = "preserve" } } do
  local how = options.sources or options.compress and "compressed" or "inline"

  gw.test("a scripted world comes back drawing and colliding alike, " .. how, function()
    local old = stage.scripted()
    gw.step(8)
    local picture = stage.picture()
    gw.state.save("slot", options)
    local places = play_out()
    assert(stage.picture() ~= picture)
    -- Forgets every sheet and animation, as a new run would.
    gw.state.load("states/empty")
    gw.state.load("slot")
    gw.view.camera:set_position(0, 4)
    assert(stage.picture() == picture)
    gw.expect({ old.valid, gw.scene.name == nil, gw.scene:layers()[2].name == nil }, { false, true, true })
    gw.expect(gw.scene:layers()[2]:tile(4, 0).name, "lamp")
    gw.expect(gw.scene:layers()[2]:tile(2, 3).one_way, true)
    gw.expect(gw.animation("blink").duration, 0.45, 1e-9)
    gw.expect(play_out(), places)
  end)

  gw.test("a scene from files comes back, " .. how, function()
    gw.open_scene("level")
    gw.sprites.find("hero").x = 3
    local picture, id = stage.picture(), gw.sprites.find("hero").id
    gw.state.save("slot", options)
    gw.state.load("states/empty")
    gw.state.load("slot")
    assert(stage.picture() == picture)
    gw.expect({ gw.scene.name, gw.sprites.count(), gw.sprites.find("hero").id }, { "level", 3, id })
    gw.expect(gw.sprites.find("hero").animating, true)
  end)
end

gw.test("a sheet that has not changed keeps its frames", function()
  local frame = stage.scripted():layers()[1]:tile(0, 0).frame
  for _, parts in ipairs{ "all", { "scenes" } } do
    gw.state.save("slot", { parts = parts })
    gw.state.load("slot", { parts = parts })
    assert(gw.scene:layers()[1]:tile(0, 0).frame == frame)
  end
end)

gw.test("scenes and layers that share a name all come back", function()
  local kept = gw.open_scene("level")
  gw.open_scene("level", { keep = true }):add_layer{ name = "ground", size = { 1, 1 } }:spawn{ name = "hero" }
  gw.state.save("slot")
  local scenes, sprites = gw.state.load("slot")
  gw.expect({ #scenes, #sprites, kept.valid, scenes[1].name, scenes[2].name }, { 2, 7, false, "level", "level" })
  assert(gw.scene == scenes[1] and sprites[4].layer == gw.scene:layers()[3])
  gw.expect({ sprites[4].name, sprites[4].layer.name }, { "hero", "ground" })
end)

gw.test("states are listed and deleted", function()
  gw.state.save("b", { sources = "loose" })
  gw.state.save("A")
  gw.expect(gw.state.list(), { "A", "b" })
  gw.state.delete("b")
  gw.expect({ gw.state.list(), gw.storage.list() }, { { "A" }, {} })
end)

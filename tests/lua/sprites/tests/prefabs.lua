local stage, fails = require("stage"), gw.expect_error

gw.test("a prefab is a copy of its entry, on the layer that spawns it", function()
  local layer = stage.layer()
  local orc, twin = layer:spawn { prefab = "orc" }, layer:spawn { prefab = "orc" }
  gw.expect({ orc.name, orc.layer, orc.z, orc:size() }, { "orc", layer, 4, 24, 32 })
  gw.expect({ orc.collision, orc:insets().left }, { "blocking", 2 })
  gw.expect({ orc.animation, orc.animating, orc.visible, orc.id ~= twin.id }, { "orc.walk", true, true, true })
  gw.expect(orc.data, { hp = 3, speed = 1.5, loot = { "coin" }, Boss = false })
  gw.expect(math.type(orc.data.hp), "integer")
end)

gw.test("each copy has data of its own, all the way down", function()
  local layer = stage.layer()
  local data = layer:spawn { prefab = "orc" }.data
  data.hp, data.loot[1] = 0, "sword"
  gw.expect(layer:spawn { prefab = "orc" }.data, { hp = 3, speed = 1.5, loot = { "coin" }, Boss = false })
end)

gw.test("options overrule the entry, and data only the fields that it has", function()
  local extra = { hp = 9, title = "chief" }
  local orc = stage.layer():spawn {
    prefab = "orc", name = "chief", position = { 5, 6 }, size = { 48, 64 }, collision = "trigger", data = extra,
  }
  gw.expect({ orc.name, orc.x, orc.y, orc.collision, orc.z, orc:size() }, { "chief", 5, 6, "trigger", 4, 48, 64 })
  gw.expect(orc.data, { hp = 9, title = "chief", speed = 1.5, loot = { "coin" }, Boss = false })
  gw.expect(extra, { hp = 9, title = "chief" })
end)

gw.test("a prefab's behaviours start with their fields, and see its data and options", function()
  local layer = stage.layer()
  local orc, twin = layer:spawn { prefab = "orc", x = 50, data = { hp = 9 } }, layer:spawn { prefab = "orc" }
  twin:script("Grunt").rage = 2
  gw.step()
  gw.expect({ orc:script("Grunt").started_with, twin:script("Grunt").started_with }, { { 7, 9, 50 }, { 2, 3, 0 } })
end)

gw.test("an entry of any scene can be copied, and prefabs stay out of scenes", function()
  local tent = stage.layer():spawn { prefab = "tent" }
  gw.expect({ tent.x, tent.y, tent.frame, tent.data }, { 2, 1, gw.sheet("tiles"):frame(0, 0), { beds = 2 } })
  gw.open_scene("camp")
  gw.expect({ gw.sprites.count(), gw.sprites.find("tent").data }, { 2, { beds = 2 } })
end)

gw.test("of two entries with one nickname, that of the layer's scene is taken, or else it is an error", function()
  fails("wolf", function() stage.layer():spawn { prefab = "wolf" } end)
  gw.expect(gw.open_scene("camp"):layer("ground"):spawn { prefab = "wolf" }.data, { tame = true })
end)

gw.test("a bad prefab is an error that leaves no sprite", function()
  local layer = stage.layer()
  fails("did you mean 'orc'", function() layer:spawn { prefab = "ork" } end)
  fails("prefab", function() layer:spawn { prefab = {} } end)
  fails("missing", function() layer:spawn { prefab = "wisp" } end)
  fails("colision", function() layer:spawn { prefab = "orc", colision = "none" } end)
  gw.step()
  gw.expect(gw.sprites.count(), 0)
end)

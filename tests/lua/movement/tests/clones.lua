local stage, fails = require("stage"), gw.expect_error

gw.test("a clone looks and collides like its source", function()
  local settings = {
    frame = gw.solid("#ff0000", 8, 8), x = 2.5, y = 3, rotation = 137.5, z = 4, visible = false, flip_x = true,
    align_x = "left", align_y = "top", opacity = 0.5, tint = "#00ff00", blend = "add", collision = "trigger",
    profile = "projectile", collides_with = { "triggers" }, immovable = true, bounce = 0.5,
    size = { 9, 10 }, nudge = { 1, 2 },
  }
  local source = stage.layer():spawn(settings)
  source:set_insets(2)
  local clone = source:clone()
  settings.size, settings.nudge = nil, nil
  for key in pairs(settings) do
    gw.expect({ key, clone[key] }, { key, source[key] })
  end
  gw.expect({ clone:collision_rect() }, { source:collision_rect() })
  assert(clone.id ~= source.id)
end)

gw.test("a clone has no name, data, animation, effects, lifetime or handlers", function()
  local frame = gw.solid("#ff0000", 8, 8)
  gw.new_animation{ name = "spin", frames = { frame, frame }, frame_time = 1 }
  local source = stage.layer():spawn{ name = "a", data = { 1 }, animation = "spin", lifetime = 9 }
  source:on("moved", function() error("the source has not moved") end)
  source:pulse_by(2)
  source:jiggle_once()
  local created = {}
  gw.on("sprite_created", function(event) created[#created + 1] = event.sprite end)
  local clone = source:clone{ x = 5 }
  gw.expect({ clone.name, clone.lifetime, clone.data, clone.x }, { nil, nil, {}, 5 })
  gw.expect({ clone.animating, clone.resizing, clone.jiggling }, { false, false, false })
  gw.step()
  gw.expect(created, { clone })
end)

gw.test("a clone in another scene takes the profile of the same name", function()
  local source = stage.layer():spawn{ profile = "projectile", collides_with = { "triggers" }, position = { 7, 8 } }
  local far = gw.new_scene{}:add_layer{ size = { 3, 3 }, tile = { 8, 8 } }
  local clone = source:clone{ layer = far }
  gw.expect({ clone.layer, clone.profile, clone:position() }, { far, "projectile", 7, 8 })
  gw.expect(clone.collides_with, { "world_static", "actors" })
  gw.scene:define_profile{ name = "ghost", group = "actors", collides_with = {} }
  source.profile = "ghost"
  fails("ghost", function() source:clone{ layer = far } end)
  fails("opacity", function() source:clone{ opacity = "half" } end)
  gw.expect({ gw.sprites.count(), gw.sprites.count(far) }, { 1, 1 })
end)

gw.test("a removed sprite is listed until its tick ends", function()
  local layer = stage.layer()
  local a, b, c, d = layer:spawn{}, layer:spawn{}, layer:spawn{}, layer:spawn{}
  gw.step(3)
  b:remove()
  gw.expect(gw.sprites.all(), { a, b, c, d })
  gw.step()
  gw.expect(gw.sprites.all(), { a, c, d })
  fails("removed", function() b:clone() end)
end)

gw.test("a clone starts at rest, and wraps by its own layer", function()
  local source = stage.layer{ size = { 10, 10 } }:spawn{ x = 2, vx = 5, max_speed = 1, damping = 9, wrap_x = true }
  local clone = source:clone{ layer = stage.layer{ size = { 3, 3 } } }
  gw.expect({ clone.motion, clone.max_speed, clone.damping, clone.wrap_x }, { "still", nil, 0, false })
  clone.wrap_x, clone.vx = true, 2
  gw.step(60)
  gw.expect(clone.x, 1, 1e-6)
end)

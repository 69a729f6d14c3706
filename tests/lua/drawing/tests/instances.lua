local fails, screen = require("fails"), require("screen")

local view = gw.view
local layer = gw.scene:add_layer{ size = { 20, 20 }, tile = { 8, 8 } }
local white = gw.solid("#ffffff", 4, 2)

gw.test("instances move and spin in the surface's pixels, clipped to the bounds", function()
  local field = view:add_instances{ bounds = { 10, 10, 20, 20 }, frame = white }
  local instance = field:add{ position = { 20, 20 }, velocity = { 60, 0 }, spin = 90 * 20, tint = "#ff0000" }
  instance.tag = field
  gw.expect(screen.ink(), { 20, 20, 4, 2 })
  screen.expect(20, 20, "#ff0000")
  gw.step(3)
  gw.expect({ screen.ink(), instance.rotation }, { { 24, 19, 2, 4 }, 90 }, 1e-9)
  instance.spin, instance.rotation = 0, 0
  gw.step(5)
  gw.expect(screen.ink(), { 28, 20, 2, 2 })
  assert(instance.tag == field and field:instances()[1] == instance and instance.frame == white)
end)

gw.test("with no bounds nothing is clipped, and they fade as one", function()
  local field = view:add_instances{ frame = white, opacity = 0.5 }
  field:add{ position = { 50, 40 } }
  field:add{ position = { 52, 40 }, size = { 6, 6 } }
  gw.expect(screen.ink(), { 50, 40, 8, 6 })
  screen.expect(53, 40, "#808080")
end)

gw.test("the hooks run in order, and recycling needs both of its own", function()
  local log = {}
  local field = layer:add_instances{
    count = 2,
    initialize = function(instance, index) instance.tag, instance.vx = index, 60 * index end,
    update = function(instance, dt) log[#log + 1] = { instance.tag, instance.x, dt * 60 } end,
    should_recycle = function(instance) return instance.x > 1.5 end,
  }
  gw.step()
  field.recycle = function(instance) instance.x = instance.tag == 2 and 0 or instance.x end
  gw.step(2)
  gw.paused = true
  gw.step()
  gw.expect(log, { { 1, 1, 1 }, { 2, 2, 1 }, { 1, 2, 1 }, { 2, 4, 1 }, { 1, 3, 1 }, { 2, 2, 1 } }, 1e-9)
end)

gw.test("a hook may add and remove instances, or the drawing", function()
  local field, seen = view:add_instances{ frame = white, count = 3 }, 0
  local first, second, third = table.unpack(field:instances())
  field.update = function(instance)
    seen = seen + 1
    if instance == first then
      second:remove()
      second.x = 5
      field:add()
    end
  end
  gw.step()
  gw.expect({ seen, field.count, second.valid, field:instances()[2] == third }, { 2, 3, false, true })
  fails("has been removed", function() return second.x end)
  field.count = 2
  gw.expect({ third.valid, #field:instances() }, { true, 2 })
  field.update = function() seen = seen + 1; field:remove() end
  gw.step()
  gw.expect({ seen, first.valid }, { 3, false })
  fails("has been removed", function() return first.x end)
end)

gw.test("a failed call leaves no instance behind", function()
  local field = view:add_instances{ frame = white, count = 1 }
  fails("did you mean 'spin'", function() field:add{ spn = 1 } end)
  fails("finite", function() field:add{ x = 0 / 0 } end)
  fails("limit of 1000000", function() field.count = 2000000 end)
  field.initialize = function(_, index) assert(index < 4) end
  assert(not pcall(function() field.count = 9 end))
  gw.expect({ field.count, #field:instances() }, { 1, 1 })
end)

-- Run these with `gondwana-run test`. Each starts a fresh game, with no saves.

local function hero()
  return assert(gw.sprites.find("hero"))
end

gw.test("walking over a gem collects it", function()
  local before = gw.sprites.count()
  gw.input.press("right")
  gw.step(40)
  gw.expect(gw.sprites.count(), before - 1)
end)

gw.test("a wall stops the hero", function()
  gw.input.press("left")
  gw.step(120)
  local left = hero():collision_rect()
  gw.expect(left, 32)
end)

gw.test("the last gem saves the best time", function()
  for _, sprite in ipairs(gw.sprites.all()) do
    if sprite.name == "gem" then
      gw.expect(gw.storage.read("best"), nil)
      hero():set_position(sprite:position())
      gw.step()
    end
  end
  gw.expect(gw.storage.read("best"), gw.time, 1e-9)
end)

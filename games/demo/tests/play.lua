local function hero()
  return gw.sprites.find("hero")
end

local function stars()
  local list = {}
  for _, sprite in ipairs(gw.sprites.all()) do
    if sprite.animation == "star" then list[#list + 1] = sprite end
  end
  return list
end

local function hold(key, ticks)
  gw.input.press(key)
  gw.step(ticks)
  gw.input.release(key)
  gw.step()
end

-- With the hero at home this pixel is bright grass, unless the message's dark band covers it.
local function win_message_is_shown()
  local _, green = gw.pixel(462, 88)
  return green < 100
end

gw.test("the hero walks, turns and stands, and the camera keeps up", function()
  gw.step()
  local x, y = hero():position()
  local left, top = gw.view.camera:position()
  gw.input.press("d")
  gw.step(12)
  gw.expect(hero().animation, "walk_right")
  gw.input.release("d")
  gw.step()
  gw.expect(hero().animation, "stand_right")
  gw.expect({ hero():position() }, { x + 1, y }, 1e-6)
  gw.expect({ gw.view.camera:position() }, { left + 16, top }, 1e-6)
end)

gw.test("a diagonal is no faster", function()
  gw.input.press("left")
  gw.input.press("up")
  gw.step()
  gw.expect({ hero():velocity() }, { -5 / math.sqrt(2), -5 / math.sqrt(2) }, 1e-6)
end)

gw.test("the cottage stops the hero at its doorstep", function()
  hero():set_position(18.5, 17)
  hold("up", 60)
  local _, top = hero():collision_rect()
  gw.expect(top, 16 * 16)
end)

gw.test("the sea stops the hero at the water's edge", function()
  hero():set_position(20, 22)
  hold("down", 60)
  local _, top, _, height = hero():collision_rect()
  gw.expect(top + height, 23.5 * 16)
end)

gw.test("walking to the end of the pier picks up its star", function()
  gw.expect(#stars(), 8)
  hold("down", 180)
  gw.expect(#stars(), 7)
  local _, top, _, height = hero():collision_rect()
  gw.expect(top + height, 26 * 16)
end)

gw.test("the last star wins, and only then does Space start again", function()
  local first_hero, home = hero(), { hero():position() }
  for _, star in ipairs(stars()) do
    hold("space", 1)
    gw.expect(first_hero.valid, true)
    first_hero:set_position(star:position())
    gw.step()
  end
  gw.expect(#stars(), 0)
  first_hero:set_position(table.unpack(home))
  gw.step()
  gw.expect(win_message_is_shown(), true)

  hold("space", 1)
  gw.expect(first_hero.valid, false)
  gw.expect({ hero():position() }, home)
  gw.expect(#stars(), 8)
  gw.expect(win_message_is_shown(), false)
end)

local expect = gw.expect

local function ticks_to_preload(names)
  local began, ended = gw.tick, nil
  gw.run(function()
    gw.wait(gw.preload(names))
    ended = gw.tick
  end)
  gw.step(40)
  return ended - began
end

gw.test("a preload ends at a tick that follows from what it reads, loaded or not", function()
  -- Reading and then decoding take a tick each, and scenes half a second more.
  for _ = 1, 2 do
    expect(ticks_to_preload { "tiles.png" }, 2)
    expect(ticks_to_preload { "maps/home.tmx", "row.ldtk#B" }, 32)
  end
  expect(gw.open_scene("row.ldtk#B").name, "B")
  gw.open_scene("maps/home.tmx")
  expect({ gw.pixel(16, 8) }, { 0, 255, 255 })
end)

gw.test("a scene can be opened while it is being preloaded", function()
  gw.preload { "maps/home.tmx" }
  local frame = gw.open_scene("maps/home.tmx"):layer("ground"):tile(0, 5).frame
  gw.step(40)
  assert(gw.open_scene("maps/home.tmx"):layer("ground"):tile(0, 5).frame == frame)
end)

gw.test("a name that nothing has is an error at once", function()
  gw.expect_error("nowhere", function() gw.preload { "tiles.png", "nowhere" } end)
  gw.expect_error("lost.png", function() gw.preload { "lost.png" } end)
  gw.expect_error("lost.tmx", function() gw.preload { "lost.tmx" } end)
end)

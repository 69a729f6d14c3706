local fails = require("fails")

local function edges(left, top, right, bottom) return { left = left, top = top, right = right, bottom = bottom } end

--- The pixel of ramp.png that a frame shows at (x, y), or nothing where it is clear.
local function source(frame, x, y)
  local image = gw.view:add_image{ frame = frame }
  local r, g, b = gw.pixel(x, y)
  image:remove()
  return b == 100 and { r // 8, g // 8 } or nil
end

local function expect_cut(sheet)
  local first, last = sheet:frame(0, 0, "cut"), sheet:frame(2, 1, "cut")
  gw.expect({ { sheet:size("cut") }, { last:size() } }, { { 3, 2 }, { 4, 6 } })
  gw.expect({ source(first, 0, 0), source(last, 3, 5), source(last, 4, 5) }, { { 5, 15 }, { 24, 28 } })
  gw.expect({ last.sheet, last.region, last.x, last.y, last:overhang() }, { sheet, "cut", 2, 1, edges(1, 2, 3, 4) })
  local layer = gw.scene:add_layer{ size = { 3, 1 } }
  for x, expected in ipairs{
    { "blocking", edges(2, 1, 0, 0) }, { "trigger", edges(2, 1, 0, 0) }, { "blocking", edges(0, 0, 1, 0) },
  } do
    layer:set(x - 1, 0, sheet:frame(x - 1, 0, "cut"))
    gw.expect({ layer:tile(x - 1, 0).collision, layer:tile(x - 1, 0):insets() }, expected)
  end
  layer:remove()
  local masked = sheet:frame(0, 0)
  gw.expect({ source(masked, 9, 10), source(masked, 10, 10), source(masked, 11, 10) }, { { 9, 10 } })
end

gw.test("every GTS field takes effect", function()
  expect_cut(gw.sheet("ramp"))
  gw.expect(gw.sheet("fields/ramp.gts"), gw.sheet("ramp"))
  gw.expect(gw.sheet("ramp"):frame(1, 1), gw.sheet("ramp"):frame(1, 1, "default"))
end)

gw.test("a script makes the same sheet", function()
  local sheet = gw.new_sheet{ name = "made", image = "ramp.png", tile = { 16, 16 }, mask = "#545064", regions = { {
    name = "cut", area = { 2, 12, 23, 20 }, tile = { 4, 6 }, padding = edges(1, 2, 3, 0), margin = edges(2, 1, -3, 1),
    overhang = edges(1, 2, 3, 4), insets = { top = 1, left = 2 }, collision = "blocking",
    frames = { { x = 1, collision = "trigger" }, { x = 2, insets = { right = 1 } } },
  } } }
  expect_cut(sheet)
  gw.expect(gw.sheet("made"), sheet)
  fails("did you mean 'made'", function() gw.sheet("maed") end)
end)

gw.test("images and solids are frames too", function()
  gw.expect({ source(gw.image("ramp.png"), 10, 10), gw.image("./ramp.png") }, { { 10, 10 }, gw.image("ramp.png") })
  gw.expect(gw.solid({ 1, 0, 0 }, 3, 4), gw.solid("#ff0000ff", 3, 4))
  for _, shape in ipairs{ "rect", "ellipse", "diamond", "hex_flat", "hex_pointed" } do
    local solid = gw.solid("#000064", 20, 16, { shape = shape })
    gw.expect({ source(solid, 10, 8), source(solid, 0, 0) }, { { 0, 0 }, shape == "rect" and { 0, 0 } or nil })
  end
end)

gw.test("the first frame brings collision data, and later ones only when asked", function()
  local sheet, layer = gw.sheet("ramp"), gw.scene:add_layer{}
  local sprite = layer:spawn{ frame = sheet:frame(0, 0, "cut") }
  sprite.frame = sheet:frame(1, 0, "cut")
  gw.expect(sprite.collision, "blocking")
  sprite.collision_by_frame = true
  gw.expect(sprite.collision, "trigger")
  sprite.frame = sheet:frame(2, 0, "cut")
  gw.expect({ sprite.collision, sprite:insets() }, { "blocking", edges(2, 1, 0, 0) })
  gw.expect(layer:spawn{ frame = sheet:frame(0, 0, "cut"), collision = "none" }.collision, "none")
end)

gw.test("every GANI field takes effect", function()
  local layer = gw.scene:add_layer{}
  local door, clock = layer:spawn{ animation = "OPEN" }, layer:spawn{ animation = "tick" }
  gw.step(3)
  gw.expect(door.frame, gw.sheet("ramp"):frame(1, 0, "cut"))
  gw.step(6)
  gw.expect({ door.animation, door.visible, door.frame.sheet.name, clock.animation }, { "fade", true, "tiles", "tock" })
  gw.step(6)
  gw.expect({ door.visible, clock.animation }, { false, "tick" })
  gw.expect({ gw.animation("water").mode, gw.animation("hero.walk").mode }, { "repeating", "ping_pong" })
end)

gw.test("a cycle played by its handle finds its successor in a file", function()
  local sprite = gw.scene:add_layer{}:spawn{}
  sprite:play(gw.new_animation{ name = "intro", frames = { gw.image("ramp.png") }, frame_time = 0.1, next = "water" })
  gw.step(6)
  gw.expect({ sprite.animation, sprite.animating }, { "water", true })
end)

gw.test("a bad sheet or cycle gets its file and line", function()
  fails("did you mean 'ramp'", function() gw.sheet("rmap") end)
  fails("2 x 2 frames", function() gw.sheet("ramp"):frame(2, 0) end)
  fails("broken/sheets.gts:2: sheet 'no_image': broken/missing.png", function() gw.sheet("no_image") end)
  fails("broken/sheets.gts:5: sheet 'too_wide': region 'spills'", function() gw.sheet("too_wide") end)
  fails("broken/cycles.gani:2: animation 'bad_region', Frames[0]", function() gw.animation("bad_region") end)
  fails("broken/cycles.gani:3: the animation after 'bad_link'", function() gw.animation("bad_link") end)
  fails("32 x 32", function() gw.new_sheet{ image = "ramp.png", tile = { 64, 64 } } end)
end)

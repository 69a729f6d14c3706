local expect = gw.expect

local function layout(path)
  local rooms = {}
  for index, room in ipairs(gw.open_world(path):rooms()) do
    rooms[index] = string.format("%s %d,%d %dx%d", room.name, room:rect())
  end
  return rooms
end

gw.test("a level in a file of its own starts at 0, 0, and its paths are the project's", function()
  local scene = gw.open_scene("maps/split.ldtk#West")
  local flag = scene:layer("Things"):objects()[1]
  expect({ scene.background, scene.properties.picture, scene:bounds() }, { "#102030", "art/sky.png", 0, 0, 16, 16 })
  expect({ flag.x, flag.y, flag.properties.goal }, { 8, 0, { cx = 1, cy = 1, x = 12, y = 12 } })
end)

gw.test("in a world, tiles, entities and points are at the level's place", function()
  local scene = gw.open_world("maps/split.ldtk").scene
  local flag = scene:layer("Things"):objects()[1]
  expect({ flag.name, flag.x, flag.y, flag.properties.goal }, { "west", -8, 16, { cx = 1, cy = 1, x = -4, y = 28 } })
  expect({ scene:layer("Ground"):tile(-2, 2).frame.x, scene:layer("Ground"):tile(0, 2).frame.x }, { 1, 2 })
end)

gw.test("levels lie as their layout says", function()
  expect(layout("maps/worlds.ldtk#Loose"), { "Hall 5,-7 24x16", "Yard -11,3 16x8" })
  expect(layout("maps/worlds.ldtk#Blocks"), { "Keep 0,0 32x16", "Tower 16,-32 16x32" })
  expect(layout("maps/worlds.ldtk#Across"), { "One 0,0 24x16", "Two 24,0 16x8", "Three 40,0 8x8" })
  expect(layout("maps/worlds.ldtk#Down"), { "Top 0,0 24x16", "Bottom 0,16 16x8" })
end)

gw.test("a level's name chooses its world and its depth", function()
  expect(layout("maps/worlds.ldtk"), layout("maps/worlds.ldtk#Loose"))
  expect(layout("maps/worlds.ldtk#Bottom"), layout("maps/worlds.ldtk#Down"))
  expect(layout("maps/worlds.ldtk#Cellar"), { "Cellar 0,0 16x16" })
  expect(gw.open_scene("maps/worlds.ldtk#Tower").name, "Tower")
end)

gw.test("a world starts in the level that is named, however small", function()
  expect(gw.open_world("maps/worlds.ldtk#Three").room.name, "Three")
  expect(gw.open_world("maps/worlds.ldtk#Across").room.name, "One")
end)

gw.test("a misspelt level gets a suggestion", function()
  gw.expect_error("did you mean 'Tower'", function() gw.open_scene("maps/worlds.ldtk#Towr") end)
  gw.expect_error("did you mean 'Yard'", function() gw.open_world("maps/worlds.ldtk#Yardd") end)
  gw.expect_error("did you mean 'Tower'", function() gw.open_world("maps/worlds.ldtk#Towr") end)
end)

local function refuses(path, ...)
  local message = gw.expect_error(path:match("[^#]*") .. ":", function() gw.open_scene(path) end)
  assert(message:find("%.ldtk:%d+: "), message)
  for _, part in ipairs { ... } do assert(message:find(part, 1, true), message) end
end

gw.test("a bad level names its file, line and field, and the others open", function()
  refuses("bad/levels.ldtk#Short", "level 'Short'", "layer 'Walls'", "intGridCsv", "expected 2 x 1 numbers, found 1")
  refuses("bad/levels.ldtk#Flip", "level 'Flip'", "layer 'Ground'", "f: expected")
  refuses("bad/levels.ldtk#Field", "level 'Field'", "entity 'Bat'", "field 'hp'", "many")
  refuses("bad/levels.ldtk#Icons", "level 'Icons'", "LDtk's own icons")
  refuses("bad/levels.ldtk#Lost", "tileset 'Lost'", "relPath", "bad/lost.png")
  refuses("bad/levels.ldtk#Stranger", "level 'Stranger'", "__tilesetDefUid")
  refuses("bad/levels.ldtk#Away", "level 'Away'", "externalRelPath", "bad/levels/Away.ldtkl")
  expect(gw.open_scene("bad/levels.ldtk#Good").name, "Good")
end)

gw.test("a bad project is refused, and the open scene stays", function()
  local scene = gw.scene
  refuses("bad/cut.ldtk", "cut.ldtk:3: ")
  refuses("bad/empty.ldtk", "levels: the project has none")
  refuses("bad/other.ldtk", "expected an LDtk project")
  refuses("bad/size.ldtk", "level 'Flat'", "pxHei")
  gw.expect_error("level 'Short'", function() gw.open_world("bad/levels.ldtk") end)
  assert(gw.scene == scene and scene.valid)
end)

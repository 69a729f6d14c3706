local stage = {}

--- Every pixel of the screen.
---@return string
function stage.picture()
  local pixels = {}
  for y = 0, 63 do
    for x = 0, 95 do
      pixels[#pixels + 1] = string.char(gw.pixel(x, y))
    end
  end
  return table.concat(pixels)
end

--- Opens a scene that owes nothing to a definition file, and uses what upstream's fields cannot hold.
function stage.scripted()
  local sheet = gw.new_sheet{ image = "level/tiles.png", tile = { 16, 16 } }
  local shadowed = gw.new_sheet{ name = "art", image = "level/tiles.png", tile = { 8, 8 } }
  gw.new_sheet{ name = "art", image = "level/tiles.png", tile = { 4, 4 } }
  local red, ball = gw.solid("#ff0000", 16, 16), gw.solid("#00ff0080", 12, 12, { shape = "ellipse" })
  gw.new_animation{
    name = "blink", frames = { red, ball, sheet:frame(1, 0) }, frame_times = { [2] = 0.25 }, mode = "repeating",
  }
  local scene = gw.open_scene(gw.new_scene())
  scene:define_group("ghosts")
  scene:define_profile{ name = "ghost", group = "ghosts", collides_with = { "actors" } }
  local back = scene:add_layer{ size = { 8, 8 }, tile = { 16, 16 }, opacity = 0.5, parallax = { 1, 0.5 } }
  back:fill(sheet:frame(0, 0))
  local front = scene:add_layer{ size = { 8, 8 }, tile = { 16, 16 }, z = 1 }
  front:fill(red, 0, 3, 2, 1, { collision = "blocking" })
  front:set(2, 3, shadowed:frame(1, 1), { collision = "blocking", one_way = true, transform = "rotate90" })
  front:set(3, 3, red, { collision = "blocking", collides_with = { "ghosts" } })
  front:set(4, 0, ball, { z = 5, name = "lamp" })
  front:tile(5, 1):play("blink")
  front:spawn{ frame = gw.image("level/tiles.png"), position = { 3.5, 0.25 }, size = { 30, 20 }, flip_x = true }
  front:spawn{ frame = sheet:frame(1, 0), position = { 5, 2 }, flip_y = true, tint = "#80ff40", blend = "add" }
  front:spawn{ frame = red, position = { 4, 2 }, opacity = 0.3, rotation = 30, profile = "ghost", immovable = true }
  for column = 0, 3 do
    front:spawn{ name = "crate", frame = ball, position = { column, 1 }, collision = "blocking", bounce = column / 8 }
  end
  gw.view.camera:set_position(0, 4)
  return scene
end

return stage

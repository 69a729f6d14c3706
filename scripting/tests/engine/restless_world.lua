-- Changes everything that is drawn, a little each tick. The argument picks the main layer's coordinate system.
local random = math.random
local function pick(list) return list[random(#list)] end
local function chance(one_in) return random(one_in) == 1 end
local function color() return { random(), random(), random(), chance(2) and 1 or random() } end

local systems = {
  "orthogonal", "isometric_rhombic", "isometric_axial", "hex_flat", "hex_pointed", "oblique_right", "oblique_left",
}
local transforms = {
  "identity", "rotate90", "rotate180", "rotate270",
  "flip_horizontal", "flip_vertical", "flip_diagonal", "flip_anti_diagonal",
}
local blends = { "normal", "normal", "add", "multiply", "screen" }
local sheet = gw.new_sheet {
  image = "noise.png",
  tile = { 8, 8 },
  regions = { tall = { overhang = { top = 6, left = 2 } }, wide = { overhang = { right = 3, bottom = 2 } } },
}
local function frame(region) return sheet:frame(random(0, 3), random(0, 3), region) end
gw.new_animation { name = "flicker", frames = { frame(), frame(), frame() }, frame_time = 0.05, mode = "ping_pong" }

local layers, sprites, drawings, views = {}, {}, {}, { gw.view }
for index, system in ipairs { "orthogonal", systems[gw.args[1] % #systems + 1], "orthogonal" } do
  local tile = pick { { 8, 8 }, { 8, 8 }, { 16, 8 }, { 12, 12 } }
  layers[index] = gw.scene:add_layer { size = { 24, 20 }, tile = tile, system = system, z = index, wrap_x = chance(3) }
  for _ = 1, 900 // index ^ 2 do layers[index]:set(random(0, 23), random(0, 19), frame()) end
end

local function tile() return pick(layers):tile(random(0, 23), random(0, 19)) end
local function spawn()
  sprites[#sprites + 1] = pick(layers):spawn { frame = frame(), position = { random() * 20, random() * 16 } }
end
local function add_drawing()
  local surface = pick { pick(views), pick(layers) }
  local options = { position = { random(-20, 180), random(-20, 120) }, size = { random(70), random(40) } }
  local kind = pick { "text", "rect", "image", "ellipse", "line", "polygon", "instances", "svg" }
  local function point() return { random(-30, 150), random(-30, 150) } end
  if kind == "line" or kind == "polygon" then
    options.size, options.points = nil, { point(), point(), point(), point() }
    options.color, options.stroke_width, options.dash = color(), random(4), pick { 0, 5 }
  elseif kind == "ellipse" then
    options.border_color, options.pattern = color(), chance(2) and frame() or nil
  elseif kind == "instances" then
    options.frame, options.count = frame(), 4
    function options.initialize(one) one.vx, one.vy, one.spin = random(40), random(20), random(0, 1) * 90 end
  elseif kind == "svg" then
    options.path, options.rotation = "disc.svg", chance(3) and random(360) or 0
  elseif kind == "image" then
    options.slices, options.source = chance(3) and 2 or nil, chance(3) and { 1, 1, 6, 5 } or nil
    options.frame, options.scale_mode = frame(), pick { "stretch", "fit", "fill", "center" }
    options.rotation = chance(3) and random(360) or 0
  elseif kind == "rect" then
    options.color, options.border_color = color(), chance(2) and color() or nil
    options.filled, options.corner_radius = chance(2), pick { 0, 0, 5 }
  else
    options.text, options.color, options.shadow = "tick " .. gw.tick, color(), chance(2)
    options.antialias, options.outline = chance(2), chance(2) and { color = color(), width = random(3) }
    options.min_font_size = chance(2) and 6 or nil
  end
  drawings[#drawings + 1] = surface["add_" .. kind](surface, options)
  if kind == "text" and chance(2) then drawings[#drawings]:typewrite { characters_per_second = 10 } end
end
for _ = 1, 40 do spawn() end
for _ = 1, 10 do add_drawing() end

local function change_entity()
  local sprite = sprites[random(8)]
  local script = sprite:script("Probe").isValid and sprite:script("Probe") or sprite:attach("Probe")
  local entity, vector = script.entity, script.Vector3(random(-9, 9), random(0, 9), random(-9, 9))
  local picture = chance(4) and entity:AddComponent("Sprite") or pick(entity:GetComponents("Sprite"))
  entity.transform:LookDirection(vector)
  entity.transform:AddPosition(vector)
  picture.offset, picture.color = vector, script.Vector4(random(), random(), random(), 1)
  picture.isStatic, picture.sideCount, picture.alphaMode = chance(2), random(0, 2), pick { "blend", "cutout" }
  picture:SetTextureFileName(random(0, 7), pick { "", "noise.png" })
end

local small_changes = {
  change_entity,
  function() spawn(); table.remove(sprites, random(#sprites)):remove() end,
  function() add_drawing(); table.remove(drawings, random(#drawings)):remove() end,
  function() pick(sprites):move_pixels(random(-5, 5), random(-5, 5)) end,
  function() pick(sprites):set_position(random() * 20, random() * 16) end,
  function() pick(sprites):set_size(random(0, 40), random(0, 40)) end,
  function() pick(sprites).rotation = pick { 0, 90, random() * 360 } end,
  function() pick(sprites).z = random(3) end,
  function() pick(sprites)[pick { "flip_x", "flip_y", "visible", "fog" }] = chance(2) end,
  function() pick(sprites).tint = color() end,
  function() pick(sprites).blend = pick(blends) end,
  function() pick(sprites).opacity = random() end,
  function() pick { pick(sprites), tile() }:play("flicker") end,
  function() tile().frame = not chance(4) and frame(chance(4) and "tall" or nil) or nil end,
  function() tile().transform = pick(transforms) end,
  function() tile()[pick { "visible", "fog" }] = chance(2) end,
  function() tile().z = random(-1, 2) end,
  function() tile().collision = "blocking" end,
  function() pick(drawings):set_position(random() * 180, random() * 120) end,
  function() pick(drawings).opacity = random() end,
  function() pick(drawings).blend = pick(blends) end,
  function() pick(drawings).z = random(-1, 3) end,
  function() pick(drawings):fade_to(random(), { duration = 0.1 }) end,
  function() pick(drawings):reveal_to(0.3 + random(), { duration = 0.1 }) end,
  function() pick(drawings):set_clip(random(60), random(40), random(150), random(100)) end,
  function()
    local drawing = pick(drawings)
    if drawing.kind == "ellipse" then drawing:pulse_border { from = color(), to = color() } end
  end,
}
local large_changes = {
  function() pick(layers).ambient_light = pick { "#ffffff", color() } end,
  function() pick(views).camera:pan_by(random() * 30 - 15, random() * 30 - 15) end,
  function() pick(views).camera:set_bounds() end,
  function() pick(views).zoom = pick { 1, 1, 2, 0.5, 0.4 + random() * 2 } end,
  function() pick(layers)[pick { "visible", "show_grid", "show_collision", "wrap_y" }] = chance(2) end,
  function() pick(layers).parallax = pick { 1, 0.5, 0 } end,
  function() pick(layers).opacity = pick { 1, random() } end,
  function() pick(layers):set_origin(random(-9, 9), random(-9, 9)) end,
  function() pick(layers):fill(frame(), random(0, 20), random(0, 20), 8, 8) end,
  function() tile().frame = frame("wide") end,
  function() gw.filter = pick { "nearest", "linear" } end,
  function() gw.background = color() end,
  function()
    local target = pick { pick(views), pick(layers) }
    target[pick { "slide_in", "wipe_in" }](target, { duration = 0.1, direction = pick { "left", "down", "up_right" } })
  end,
  function() pick(layers):fade_in { duration = 0.1 } end,
  function() pick(views):fade_in { duration = 0.1, color = color() } end,
  function() pick(views):shake { duration = 0.1 } end,
  function()
    views[2] = views[2] or gw.add_view { background = color() }
    views[2]:set_rect(random(-20, 150), random(-20, 100), random(90), random(70))
  end,
}

function gw.update()
  for _ = 1, random(0, 4) do pick(small_changes)() end
  if chance(4) then pick(large_changes)() end
end

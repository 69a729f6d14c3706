-- Calls, reads and assigns every name in `gw.args` on every kind of object, with wrong, extreme and stale values.
local random, names = math.random, gw.args
local function pick(list) return list[random(#list)] end

local plain = {
  0, 1, 2, 3, -1, 0.5, -0.25, 7, 40, 1e-9, 1e6, -1e6, 2 ^ 24, 1e9, -1e9, 2 ^ 31, 1e49, 1e300, math.mininteger,
  math.maxinteger, math.huge, 0 / 0, true, false, "", "x", "\xff", "#ff8000", "blocking", "trigger", "hex_flat",
  "isometric_axial", "rotate90", "ne", "actor", "all", "spin", "moved", "removed", "collision_enter", "trigger_exit",
  "animation_cycled", "space", "post", "center", "add", "out_quad", function() return 1, 2 end, function() end,
}
local objects, methods, fields = {}, {}, {}

local function value(depth)
  local kind = random(depth > 1 and 6 or 10)
  if kind <= 2 then return random(0, 8) end
  if kind <= 5 then return pick(plain) end
  if kind == 6 then return pick(objects) end
  if kind <= 8 then return { value(depth + 1), value(depth + 1) } end
  return { [pick(kind == 9 and names or { "duration", "speed", "rate", "size", "position" })] = value(depth + 1) }
end

local function populate()
  local frame = gw.solid("#4080ff", 8, 8)
  gw.new_animation { name = "spin", frames = { frame, gw.solid("#ffffff", 4, 4) }, mode = "repeating" }
  local layer = gw.scene:add_layer { size = { 8, 8 }, tile = { 8, 8 }, wrap_x = random(2) == 1 }
  layer:fill(frame, 0, 6, 8, 2, { collision = "blocking" })
  local sprite = layer:spawn { frame = frame, position = { 2, 2 }, collision = "blocking" }
  local other = layer:spawn { frame = frame, position = { 4, 5 }, collision = pick { "blocking", "trigger" } }
  local beep = gw.sound("beep.wav")
  for _, object in ipairs {
    gw.audio, gw.audio.bus("x"), beep, beep:play { owner = other, bus = "x" }, beep:play { loop = true, fade_in = 1 },
    gw, gw.sprites, gw.input, gw.scene, gw.view, gw.view.camera, frame, layer, layer, layer:tile(1, 6), sprite, sprite,
    other, other, gw.platformer(sprite, { speed = 4, jump_height = 2, jump_time = 0.4 }), gw.composite { other },
    gw.view:shake(), layer:wipe_in(),
    other:move_to(1, 1, { duration = 1 }), layer:add_text { text = "a" }, gw.view:add_rect { size = { 9, 9 } },
    gw.view:add_text { text = "é שלום. b", size = { 30, 30 } }, layer:add_text { text = "a, b" }:typewrite(),
    layer:add_image { frame = frame }, gw.every(0.1, function() end), gw.tween(other, { x = 3 }, { duration = 1 }),
    gw.add_plugin { name = "plugin", input = pick { tostring, error }, after_draw = function() end },
  } do
    objects[random(math.min(#objects + 1, 66))] = object
  end
  local points, group = { { 0, 0 }, { 9, 2 }, { 4, 9 } }, layer:add_group {}
  local instances = layer:add_instances { frame = frame, count = 2, update = function(one) one.x = 1 end }
  for _, object in ipairs {
    group, group:add(layer:add_group {}), group:add(layer:add_line { points = points, dash = 2 }), group:fade_out(),
    layer:add_polygon { points = points, pattern = frame }, gw.view:add_ellipse { size = { 9, 9 } }, instances,
    gw.ui.text_box { surface = layer }, gw.ui.dialog { surface = layer }, gw.ui.health_bar { target = other },
    gw.ui.menu { surface = layer, items = { 1, 2 } }, gw.ui.slider { surface = layer },
    instances:add(), layer:add_image { frame = frame, slices = 2, size = { 20, 20 } },
  } do
    objects[random(math.min(#objects + 1, 66))] = object
  end
  local pool, lights = layer:add_particles { capacity = 20 }, layer:add_light_group()
  local darkness, light = pick { layer, gw.view }:add_darkness { lifetime = 0.3 }, lights:add_light { radius = 9 }
  darkness:track(lights)
  for _, object in ipairs {
    pool, pool:add_emitter { on_spawn = function(one) one.x = 1 end }, pool:add_emitter { follow = other }, lights,
    light, darkness, darkness:track(light), darkness:add_reveal_source { radius = 9 },
  } do
    objects[random(math.min(#objects + 1, 66))] = object
  end
end

-- These would end the run, only slow it, or take away what it uses.
local spared = { quit = true, update = true, every = true, time_scale = true, sprites = true, input = true, ui = true }

local function note(ok, result)
  assert(ok or not tostring(result):find("internal error"), result)
  if ok and type(result) == "userdata" then objects[random(#objects)] = result end
end

local function index(object, name) return object[name] end

local function members(object)
  local kind = type(object) == "table" and object or object.kind
  if not methods[kind] then
    methods[kind], fields[kind] = {}, { "kind" }
    for _, name in ipairs(names) do
      local ok, member = pcall(index, object, name)
      if ok and not spared[name] then
        table.insert(type(member) == "function" and methods[kind] or fields[kind], name)
      end
    end
  end
  return methods[kind], fields[kind]
end

function gw.update()
  if gw.tick % 10 == 1 then
    gw.open_scene(gw.new_scene {})
    gw.paused = false
    populate()
  end
  for _ = 1, 100 do
    local object = pick(objects)
    local calls, properties = members(object)
    local arguments = table.pack(value(1), value(1), value(1), value(1), value(1))
    if random(3) == 1 then
      note(pcall(index, object, pick(properties)))
      note(pcall(function() object[pick(properties)] = arguments[1] end))
    elseif type(object) == "table" then
      note(pcall(object[pick(calls)], table.unpack(arguments, 1, random(0, 5))))
    else
      -- A hook is a property that holds a function, so reading it may fail too.
      local _, method = pcall(index, object, pick(calls))
      note(pcall(method, object, table.unpack(arguments, 1, random(0, 5))))
    end
  end
end

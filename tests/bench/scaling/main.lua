-- Makes n of something, lets them run, finds each, then removes them one at a time. The arguments are a case and n.
local name, n = gw.args[1], math.tointeger(gw.args[2])
local frame = gw.solid("#4080ff", 4, 4)
local layer = gw.scene:add_layer { size = { 1024, 1024 }, tile = { 8, 8 } }

local function nothing() end
local function spot(i) return { i % 1000, i // 1000 } end
local function spawn(i) return layer:spawn { frame = frame, position = spot(i), name = "n" .. i } end
local function rect(i) return layer:add_rect { position = spot(i), size = { 2, 2 } } end
local function once(make)
  local made
  return function()
    made = made or make()
    return made
  end
end

local one = once(function() return spawn(0) end)
local group = once(function() return layer:add_group {} end)
local lights = once(function() return layer:add_light_group {} end)
local darkness = once(function() return layer:add_darkness {} end)
local particles = once(function() return layer:add_particles {} end)
local instances = once(function() return layer:add_instances { frame = frame } end)
local composite = once(gw.composite)
local stack = once(function() return gw.ui.stack_panel {} end)

local function with(change)
  return function(i)
    local sprite = spawn(i)
    change(sprite, i)
    return sprite
  end
end

local function save_and_load()
  gw.state.save("scaling")
  gw.state.load("scaling")
  gw.state.load("scaling", { merge = true, overwrite = true })
end

-- Each has `make(i)`, and may have `find(i, made)`, `drop(made)` in place of `remove`, and `finish()` in place of both.
local cases = {
  sprites = { make = spawn, find = function(i) return gw.sprites.find("n" .. i), gw.sprites.count(layer) end },
  namesakes = {
    make = function(i) return layer:spawn { frame = frame, position = spot(i), name = "same" } end,
    drop = function() gw.sprites.find("same"):remove() end,
  },
  colliders = {
    make = with(function(sprite) sprite.collision, sprite.vx = "blocking", 1 end),
    find = function(i) return layer:query(i % 1000 * 8, i // 1000 * 8, 8, 8) end,
  },
  picked_sprites = {
    make = spawn,
    find = function(i) return gw.sprites.in_rect(i % 1000 * 8, i // 1000 * 8, 8, 8), gw.view:sprites_at(i, 0) end,
  },
  profiles = {
    make = function(i) return gw.scene:define_profile { name = "n" .. i, group = "actors" } end,
    drop = nothing,
  },
  queried_spawns = {
    make = with(function(sprite, i)
      sprite.collision = "trigger"
      layer:query(i % 1000 * 8, i // 1000 * 8, 8, 8)
    end),
  },
  moves = { make = function(i) return spawn(i):move_to(0, 0, { duration = 9 }) end },
  followers = { make = with(function(sprite) sprite:follow(one(), { speed = 1 }) end) },
  platformers = { make = function(i) return gw.platformer(spawn(i)) end },
  members = { make = with(function(sprite) composite():add(sprite) end) },
  detached_members = {
    make = with(function(sprite) composite():add(sprite) end),
    drop = function(sprite) composite():detach(sprite) end,
  },
  composites = { make = function(i) return gw.composite { spawn(i) } end },
  layers = {
    make = function(i) return gw.scene:add_layer { size = { 2, 2 }, name = "n" .. i } end,
    find = function(i) return gw.scene:layer("n" .. i) end,
  },
  scenes = { make = function(i) return gw.new_scene { name = "n" .. i } end },
  cells = {
    make = function(i)
      layer:set(i % 1000, i // 1000, frame, { collision = "blocking", name = "n" .. i })
      return layer:tile(i % 1000, i // 1000)
    end,
    drop = function(tile) layer:set(tile.column, tile.row, nil) end,
  },
  animated_cells = {
    make = function(i)
      if i == 1 then gw.new_animation { name = "spin", frames = { frame, frame }, mode = "repeating" } end
      layer:set(i % 1000, i // 1000, frame, { animation = "spin" })
      return layer:tile(i % 1000, i // 1000)
    end,
    drop = function(tile) tile:stop_animation() end,
  },
  solids = { make = function(i) return gw.solid(("#%06x"):format(i), 1, 1) end, drop = nothing },
  new_animations = {
    make = function(i) return gw.new_animation { name = "n" .. i, frames = { frame } } end,
    find = function(i) return gw.animation("n" .. i) end,
    drop = nothing,
  },
  timers = {
    make = function(i) return gw.every(1 + i, nothing, { name = "n" .. i }) end,
    find = function(i) return gw.timers.find("n" .. i), gw.timers.count() end,
  },
  owned_timers = { make = function() return gw.every(0.01, nothing, { owner = one() }) end },
  owners = { make = with(function(sprite) gw.after(9, nothing, { owner = sprite }) end) },
  tasks = { make = function() return gw.run(function() while true do gw.wait() end end) end },
  waiting_tasks = { make = function() return gw.run(function() gw.wait(one(), "moved") end) end },
  tweens = { make = function(i) return gw.tween(spawn(i), { x = 0 }, { duration = 9 }) end },
  table_tweens = { make = function() return gw.tween({ x = 1 }, { x = 0 }, { duration = 9 }) end },
  listeners = { make = function() return one():on("moved", nothing) end },
  game_listeners = { make = function() return gw.on("key_down", nothing) end },
  drawings = { make = rect },
  texts = { make = function(i) return layer:add_text { text = i, position = { i * 20, 0 } } end },
  fades = { make = function(i) return rect(i):fade_out { duration = 9 } end },
  children = { make = function(i) return group():add(rect(i)) end },
  detached_children = {
    make = function(i) return group():add(rect(i)) end,
    drop = function(child) group():detach(child) end,
  },
  groups = { make = function(i) return layer:add_group {}:add(rect(i)).group end },
  instances = { make = function(i) return instances():add { position = spot(i) } end },
  lights = { make = function(i) return lights():add_light { position = { i * 8, 0 }, radius = 4 } end },
  tracked_lights = {
    make = function(i) return darkness():track(layer:add_light { position = { i * 8, 0 }, radius = 4 }).light end,
  },
  emitters = { make = function(i) return particles():add_emitter { position = spot(i), rate = 1 } end },
  pools = { make = function() return layer:add_particles { capacity = 4 }:add_emitter { rate = 1 }.particles end },
  voices = { make = function() return gw.sound("beep.wav"):play() end, drop = function(voice) voice:stop() end },
  plugins = { make = function(i) return gw.add_plugin { name = "n" .. i, after_tick = nothing } end },
  attachments = { make = with(function(sprite) sprite:attach("behaviours/Count") end) },
  widgets = { make = function(i) return gw.ui.button { text = "a", position = { i * 40, 0 } } end },
  contained_widgets = {
    make = function() return gw.ui.label { text = "a" } end,
    finish = function(labels) gw.ui.stack_panel { children = labels } end,
  },
  added_widgets = {
    make = function() return gw.ui.label { text = "a", parent = stack() } end,
    find = function(i, label) label.text = i end,
  },
  detached_widgets = {
    make = function() return stack():add(gw.ui.label { text = "a" }) end,
    drop = function(label) stack():detach(label) end,
  },
  radio_buttons = { make = function(i) return gw.ui.radio_button { text = i, group = "a", selected = true } end },
  saves = {
    make = function(i) return gw.storage.read("n" .. i) or i end,
    drop = function(i) gw.storage.delete("n" .. i) end,
  },
  saved_sprites = { make = spawn, finish = save_and_load },
  saved_cells = { make = function(i) layer:set(i % 1000, i // 1000, frame) end, finish = save_and_load },
  saved_scenes = {
    make = function(i) return gw.new_scene { name = "n" .. i }:add_layer { size = { 1, 1 } }:spawn {} end,
    finish = save_and_load,
  },
  saved_animations = {
    make = function(i) gw.new_animation { name = "n" .. i, frames = { gw.solid(("#%06x"):format(i), 1, 1) } } end,
    finish = save_and_load,
  },
}

local case, made = assert(cases[name], "unknown case"), {}

function gw.update()
  if gw.tick == 1 then
    for i = 1, n do made[i] = case.make(i) end
  elseif gw.tick == 3 and case.finish then
    case.finish(made)
  elseif gw.tick == 3 then
    for i = 1, case.find and n or 0 do case.find(i, made[i]) end
    -- From both ends, since a list may be quick at only one.
    for i = 1, n do
      local it = made[i % 2 == 1 and (i + 1) // 2 or n + 1 - i // 2]
      if case.drop then case.drop(it) else it:remove() end
    end
  elseif gw.tick == 5 then
    gw.quit()
  end
end

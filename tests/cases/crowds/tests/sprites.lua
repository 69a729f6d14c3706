local expect = gw.expect

---The plain way, which `in_rect` must agree with.
local function overlapping(layer, left, top, width, height, period)
  local found = {}
  for _, sprite in ipairs(gw.sprites.all(layer)) do
    local x, y, w, h = sprite:rect()
    if period then x = (x + w - left - 1e-9) % period + 1e-9 + left - w end
    if x < left + width and x + w > left and y < top + height and y + h > top then found[#found + 1] = sprite end
  end
  return found
end

for _, wraps in ipairs { false, true } do
  gw.test("sprites are found by place however they change" .. (wraps and ", on a wrapping layer" or ""), function()
    math.randomseed(1)
    local layer = gw.scene:add_layer { size = { 40, 40 }, tile = { 8, 8 }, wrap_x = wraps }
    local other, sprites, hits = gw.scene:add_layer { size = { 40, 40 }, tile = { 8, 8 } }, {}, 0
    local function spot() return math.random(0, 156) / 4, math.random(0, 156) / 4 end
    local function spawn() return layer:spawn { position = { spot() }, size = { math.random(30), math.random(30) } } end
    for index = 1, 200 do sprites[index] = spawn() end
    for _ = 1, 600 do
      local index, choice = math.random(#sprites), math.random(40)
      local sprite = sprites[index]
      if choice <= 20 then
        sprite:set_position(spot())
      elseif choice <= 26 then
        sprite:set_size(math.random(200), math.random(30))
      elseif choice <= 32 then
        sprite.layer = sprite.layer == layer and other or layer
      elseif choice <= 39 then
        sprites[index] = spawn()
        sprite:remove()
      else
        gw.step()
      end
      local x, y, w, h = math.random(-20, 320), math.random(-20, 320), math.random(60), math.random(60)
      local wanted = overlapping(layer, x, y, w, h, wraps and 320)
      expect(gw.sprites.in_rect(x, y, w, h, { layer = layer }), wanted)
      local camera_x, camera_y = gw.view.camera:position()
      expect(#gw.view:sprites_in(x - camera_x, y - camera_y, w, h, layer), #wanted)
      hits = hits + #wanted
    end
    assert(hits > 600)
  end)
end

gw.test("children keep their order as others are detached", function()
  local layer = gw.scene:add_layer { size = { 4, 4 } }
  local group, composite, rects, sprites = layer:add_group {}, gw.composite(), {}, {}
  for index = 1, 6 do
    rects[index], sprites[index] = group:add(layer:add_rect {}), layer:spawn {}
    composite:add(sprites[index])
  end
  for holder, all in pairs { [group] = rects, [composite] = sprites } do
    for _, index in ipairs { 6, 1, 3 } do holder:detach(all[index]) end
    holder:add(all[1])
    all[4]:remove()
    gw.step()
    expect(holder:children(), { all[2], all[5], all[1] })
  end
end)

gw.test("timers are counted as they and their owners end", function()
  local owner, nothing = gw.view:add_rect {}, function() end
  local lasting = gw.every(9, nothing)
  gw.after(0.01, nothing)
  gw.every(9, nothing, { owner = owner })
  expect(gw.timers.count(), 3)
  owner:remove()
  expect(gw.timers.count(), 2)
  gw.step(2)
  expect(gw.timers.count(), 1)
  lasting:cancel()
  lasting:cancel()
  expect(gw.timers.count(), 0)
end)

gw.test("no drawing's method takes another kind for its own", function()
  local layer, frame = gw.scene:add_layer { size = { 4, 4 } }, gw.solid("#ffffff", 2, 2)
  local points = { { 0, 0 }, { 4, 0 }, { 4, 4 } }
  local kinds = {
    layer:add_rect {}, layer:add_ellipse {}, layer:add_text {}, layer:add_image { frame = frame }, layer:add_group {},
    layer:add_line { points = points }, layer:add_polygon { points = points }, layer:add_instances {},
    layer:add_particles {}, layer:add_light {}, layer:add_light_group {}, layer:add_darkness {},
  }
  local names, calls = { "add", "instances", "add_emitter", "add_light", "track", "children", "clear", "detach",
    "set_point", "set_points", "points", "burst", "emitters", "lights", "play", "typewriter", "measure" }, 0
  for _, own in ipairs(kinds) do
    for _, name in ipairs(names) do
      local has_it, method = pcall(function() return own[name] end)
      for _, other in ipairs(has_it and type(method) == "function" and kinds or {}) do
        for _, arguments in ipairs { {}, { {} }, { 1, 1, 1 }, { points } } do
          pcall(method, other, table.unpack(arguments))
          calls = calls + 1
        end
      end
    end
  end
  gw.step()
  assert(calls > 500)
end)

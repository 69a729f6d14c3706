local expect = gw.expect

---Spends what a tick lays out at once, so that later changes are saved up.
local function tire()
  local busy = gw.ui.stack_panel { visible = false }
  for _ = 1, 60 do busy:add(gw.ui.label { text = "a" }) end
  busy:remove()
end

---Makes random changes, and gives all that it reads and then a part of the picture.
local function play(seed, is_tired)
  math.randomseed(seed)
  local seen, all = {}, {}
  local holders = {
    gw.ui.stack_panel { position = { 0, 0 }, filled = true }, gw.ui.panel { position = { 40, 10 } },
    gw.ui.stack_panel { position = { 10, 40 }, orientation = "horizontal", color = "#405060" },
  }
  for step = 1, 60 do
    if is_tired then tire() end
    local w, holder, choice = all[math.random(#all + 1)], holders[math.random(#holders)], math.random(8)
    if not (w and w.valid) or choice == 1 then
      local kind = ({ "label", "button", "check_box" })[math.random(3)]
      all[#all + 1] = gw.ui[kind] { text = step, parent = math.random(4) > 1 and holder or nil }
    elseif choice == 2 then
      w.text = ("m"):rep(math.random(6))
    elseif choice == 3 then
      w.visible = not w.visible
    elseif choice == 4 then
      holder:add(w)
    elseif choice == 5 then
      w:remove()
    elseif choice == 6 then
      w:activate()
    elseif choice == 7 then
      seen[#seen + 1] = { w:rect() }
    elseif w.parent then
      w.parent:detach(w)
    end
    if not is_tired then gw.step() end
  end
  for at = 0, 399 do seen[#seen + 1] = { gw.pixel(at % 20 * 6, at // 20 * 6) } end
  for _, w in ipairs(table.move(holders, 1, #holders, #all + 1, all)) do w:remove() end
  gw.step()
  return seen
end

gw.test("changes that are saved up give what changes made at once give", function()
  for seed = 1, 4 do expect(play(seed, true), play(seed, false)) end
end)

gw.test("one of a group, or of a container, is selected", function()
  local panel, heard = gw.ui.panel {}, 0
  local function radio(options)
    options.selected, options.on_change = true, function() heard = heard + 1 end
    return gw.ui.radio_button(options)
  end
  local a, b, c, d = radio { group = "g" }, radio { group = "g" }, radio { parent = panel }, radio {}
  panel:add(d)
  expect({ a.selected, b.selected, c.selected, d.selected, heard }, { false, true, true, true, 1 })
  local e = radio { parent = panel }
  expect({ c.selected, d.selected, e.selected, heard }, { false, false, true, 3 })
  e.group = "g"
  expect({ b.selected, e.selected }, { false, true })
  e:remove()
  a.selected = true
  expect(heard, 5)
end)

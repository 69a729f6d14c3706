local fails, player = require("fails"), require "player"
local ui = gw.ui

local function sprite(layer, column)
  layer = layer or gw.scene:add_layer { size = { 20, 15 } }
  return layer:spawn { frame = gw.solid("#ffffff", 32, 32), position = { column or 4, 4 } }, layer
end

local function top(widget) return (select(2, widget:rect())) end

gw.test("widgets are above the darkness of their view or layer", function()
  local target, layer = sprite()
  layer:add_darkness { opacity = 1 }
  local bar = ui.health_bar { target = target, color = "#00ff00" }
  gw.expect(player.color(player.at(bar)), "#00ff00")
  bar.z = 100
  gw.expect(player.color(player.at(bar)), "#000000")
  gw.view:add_darkness { opacity = 1 }
  for _, kind in ipairs { "panel", "menu", "dialog", "conversation_box", "toast", "tooltip", "profiler" } do
    local widget = ui[kind] { position = { 50, 50 }, size = { 300, 200 }, style = { panel_color = "#ff0000" } }
    gw.expect({ kind, player.color(53, 200) }, { kind, "#ff0000" })
    widget:remove()
  end
end)

gw.test("a position is the same as an option, by its setter and by x and y, and reads back", function()
  local _, layer = sprite()
  for kind, make in pairs(ui) do
    local is_for_views = kind == "toast" or kind == "tooltip" or kind == "splash"
    for _, surface in ipairs(kind == "bind" and {} or { gw.view, not is_for_views and layer or nil }) do
      local function made(position)
        return make { surface = surface, position = position, image = kind == "splash" and "red.png" or nil }
      end
      local given, set, assigned, kept = made { 10, 20 }, made(), made(), made()
      local before = { kind, kept:rect() }
      set:set_position(10, 20)
      assigned.x, assigned.y = 10, 20
      kept:set_position(kept:position())
      gw.expect({ kind, kept:rect() }, before, 1)
      for _, widget in ipairs { given, set, assigned } do
        gw.expect({ kind, { widget:position() }, { widget:rect() } }, { kind, { 10, 20 }, { given:rect() } })
      end
      if surface == gw.view and kind ~= "popup" then gw.expect({ kind, given:rect(), top(given) }, { kind, 10, 20 }) end
      for _, widget in ipairs { given, set, assigned, kept } do widget:remove() end
    end
  end
end)

gw.test("a position overrules the anchor on its own axis, until it is anchored again", function()
  local menu = ui.menu { y = 40, size = { 200, 100 } }
  gw.expect({ menu.anchor, menu:position() }, { "center", 220, 40 })
  menu:set_size(100, 100)
  gw.expect({ menu:position() }, { 270, 40 })
  menu.anchor = "center"
  gw.expect({ menu:position() }, { 270, 190 })
  gw.tween(menu, { x = 70 }, { duration = 1 })
  gw.step(30)
  gw.expect({ menu:rect() }, { 170, 190, 100, 100 })
  gw.step(30)
  menu:set_offset(5, -5)
  gw.expect({ { menu:position() }, { menu:offset() } }, { { 275, 185 }, { 5, -5 } })
  fails("'offset' shifts", function() ui.button { anchor = "bottom", position = { 0, -8 } } end)
end)

gw.test("a dragged widget stays anchored", function()
  local panel = ui.panel { anchor = "bottom_right", size = { 100, 100 }, draggable = true }
  player.drag(600, 400, 580, 390)
  panel:set_size(50, 50)
  gw.expect({ { panel:offset() }, { panel:position() } }, { { -20, -10 }, { 570, 420 } })
end)

gw.test("a child's position is inside its container's padding, which may be a pair", function()
  local first, second = ui.button { size = { 40, 20 } }, ui.button { size = { 40, 20 } }
  local stack = ui.stack_panel { x = 100, y = 100, padding = { 8, 2 }, spacing = 5, children = { first, second } }
  gw.expect({ { second:position() }, { second:rect() } }, { { 0, 25 }, { 108, 127, 40, 20 } })
  gw.expect({ stack:size() }, { 56, 49 })
  second.x = 7
  gw.expect({ second:rect() }, { 115, 127, 40, 20 })
  for _, kind in ipairs { "label", "panel", "list_box" } do
    local bare, padded = ui[kind] { padding = 0 }, ui[kind] { padding = { 200, 3 } }
    gw.expect({ kind, select(2, padded:size()) - select(2, bare:size()), padded:size() >= 400 }, { kind, 6, true })
  end
  fails("padding", function() stack.padding = { 1, -1 } end)
end)

gw.test("a popup drifts on from a position", function()
  local popup = ui.popup { size = { 10, 10 }, position = { 100, 100 }, velocity = { 60, 0 } }
  gw.step(10)
  gw.expect({ popup:position() }, { 110, 100 })
  popup.x = 200
  gw.step(10)
  gw.expect({ popup:rect() }, { 205, 95, 10, 10 })
end)

gw.test("bars and tags stack over a sprite, and rise with its height", function()
  local target = sprite()
  local bar, tag = ui.health_bar { target = target }, ui.name_tag { target = target, size = { 40, 10 } }
  gw.expect({ top(tag), bar:position() }, { 101, 112, 113 })
  target:attach("behaviours/Body").entity.transform:AddPosition(target:script("Body").Vector3(0, 20, 0))
  gw.step()
  gw.expect({ top(bar), top(tag), ui.popup { target = target }:position() }, { 93, 81, 144, 124 })
  bar:hide()
  gw.step()
  gw.expect(top(tag), 92)
end)

gw.test("a health bar can follow a composite, or nothing", function()
  local left, layer = sprite()
  local group = gw.composite { left, (sprite(layer, 5)) }
  local bar = ui.health_bar { target = group }
  group:move(1, 0)
  gw.step()
  gw.expect({ bar:position() }, { 160, 113 })
  fails("with a target cannot be put in a container", function() ui.panel { children = { bar } } end)
  fails("has no sprites", function() ui.name_tag { target = gw.composite {} } end)
  left:remove()
  group:children()[#group:children()]:remove()
  gw.step(2)
  gw.expect(player.color(190, 117), "#204060")
  group:remove()
  gw.expect(bar.valid, false)
  local hud = ui.health_bar { anchor = "top_right", color = "#00ff00" }
  gw.step()
  gw.expect({ player.color(player.at(hud)), hud:position() }, { "#00ff00", 576, 0 })
  ui.stack_panel { position = { 5, 6 }, children = { hud } }
  gw.expect({ hud:rect() }, { 5, 6, 64, 9 })
end)

gw.test("a conversation box keeps off the edge of a view only", function()
  local box = ui.conversation_box { size = { 300, 100 }, font_size = 18 }
  gw.expect(top(box), 356)
  ui.stack_panel { position = { 0, 50 }, children = { box } }
  gw.expect({ top(box), top(ui.conversation_box { y = 7 }) }, { 50, 7 })
end)

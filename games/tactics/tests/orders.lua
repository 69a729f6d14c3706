local board = require("board")
local minimap = require("minimap")
local mouse = require("tests.support.mouse")
local orders = require("orders")
local units = require("units")

local cell = board.cell

local function can_reach(unit, goal)
  for _, reached in ipairs(units.reach(unit)) do
    if reached == goal then return true end
  end
  return false
end

--- Sets up a position, which play would take several turns to come to.
local function place(unit, goal)
  unit.cell = goal
  unit.sprite:set_position(goal:position())
  return unit
end

gw.test("a forest costs two moves, and friends, foes and water are no place to stop", function()
  mouse.start("1. Miller's Bridge")
  local archer = place(units.at(cell(3, 6)), cell(7, 8))
  gw.expect(can_reach(archer, cell(4, 8)), false)
  gw.expect(can_reach(archer, cell(6, 8)), true)
  gw.expect(can_reach(archer, cell(4, 7)), true)
  for _, taken in ipairs { cell(5, 8), cell(8, 7), cell(10, 8) } do
    gw.expect(can_reach(archer, taken), false)
  end
end)

gw.test("the path under the pointer is drawn, until the pointer leaves the range", function()
  local function is_white(place_on_path)
    local red, green, blue = gw.pixel(gw.view:world_to_screen(board.center(place_on_path)))
    return red > 240 and green > 240 and blue > 230
  end
  mouse.start("1. Miller's Bridge")
  mouse.click_on(cell(5, 8))
  mouse.point_at(cell(7, 8))
  gw.expect({ is_white(cell(6, 8)), is_white(cell(7, 8)), is_white(cell(6, 7)) }, { true, true, false })
  mouse.point_at(cell(12, 8))
  gw.expect(is_white(cell(7, 8)), false)
end)

gw.test("a click on a foe walks there and strikes, and the foe strikes back", function()
  mouse.start("1. Miller's Bridge")
  local knight, bonesman = units.at(cell(5, 6)), units.at(cell(8, 7))
  mouse.click_on(knight.cell)
  mouse.click_on(bonesman.cell)
  mouse.wait_for_turn()
  gw.expect(board.distance(knight.cell, bonesman.cell), 1)
  gw.expect({ knight.sprite:position() }, { knight.cell:position() })
  gw.expect({ bonesman.health, knight.health, knight.state }, { 5, 12, "done" })
end)

gw.test("an archer can move and then shoot, with no blow in return", function()
  mouse.start("1. Miller's Bridge")
  local archer, bonesman = units.at(cell(3, 6)), units.at(cell(8, 7))
  mouse.click_on(archer.cell)
  mouse.click_on(cell(6, 6))
  mouse.wait_for_turn()
  gw.expect({ orders.selected == archer, archer.state }, { true, "moved" })
  mouse.click_on(bonesman.cell)
  mouse.wait_for_turn()
  gw.expect({ bonesman.health, archer.health }, { 7, 9 })
end)

gw.test("a healer and a village mend the hurt", function()
  mouse.start("1. Miller's Bridge")
  local knight = place(units.at(cell(5, 6)), cell(4, 11))
  knight.health = 1
  mouse.click_on(cell(3, 7))
  mouse.click_on(knight.cell)
  mouse.wait_for_turn()
  gw.expect(knight.health, 6)
  for _, foe in ipairs(units.of("enemy")) do
    place(foe, cell(17, 3))
  end
  mouse.end_turn()
  mouse.wait_for_turn()
  gw.expect(knight.health, 9)
end)

gw.test("a drag pans and gives no order, and a right click lets go", function()
  mouse.start("1. Miller's Bridge")
  local knight = units.at(cell(5, 6))
  mouse.click_on(knight.cell)
  local x, y = gw.view.camera:position()
  mouse.point(540, 270)
  gw.input.press("mouse_left")
  gw.step()
  mouse.point(480, 250)
  gw.input.release("mouse_left")
  gw.step(2)
  gw.expect({ gw.view.camera:position() }, { x + 30, y + 10 })
  gw.expect({ orders.selected == knight, knight.state }, { true, "ready" })
  mouse.click(480, 250, "mouse_right")
  gw.expect({ orders.selected == nil, knight.state }, { true, "ready" })
end)

gw.test("the minimap moves the camera, and its outline follows the zoom", function()
  mouse.start("1. Miller's Bridge")
  gw.expect({ mouse.look_at(cell(12, 8)) }, { 480, 270 }, 1e-6)
  mouse.point(480, 270)
  gw.input.scroll(0, 1)
  gw.step(60)
  gw.expect(gw.view.zoom, 3)
  local left, top = minimap.view:world_to_screen(gw.view:screen_to_world(0, 270))
  gw.expect({ gw.pixel(left + 1, top) }, { 255, 250, 240 })
end)

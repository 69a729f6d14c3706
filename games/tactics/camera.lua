-- Panning and zooming, by the player and to follow the action.
local board = require("board")

local camera = {}

local key_speed = 700 -- Screen pixels a second.
local drag_threshold = 8 -- Screen pixels.
local width, height = gw.screen_size()
local zoom = 2 -- Always whole, which keeps the pixels square.
local grip ---@type { x: number, y: number, is_drag: boolean? }? Where the pointer last had hold of the map.

---Puts a cell in the middle at once, and keeps the camera near the open board.
---@param cell Cell
function camera.reset(cell)
  local x, y, map_width, map_height = board.ground:bounds()
  zoom, grip = 2, nil
  gw.view.zoom = zoom
  gw.view.camera:unfollow()
  gw.view.camera:set_bounds(x - 120, y - 90, map_width + 240, map_height + 180)
  gw.view.camera:center_on(board.center(cell))
end

---Drifts to and fro along the north coast, with open sea above for the title.
function camera.tour()
  gw.view.zoom = 2
  gw.view.camera:set_bounds()
  gw.view.camera:follow(function() return 372 + 110 * math.sin(gw.time / 12), 4 end)
end

---@param cell Cell
---@return boolean
local function is_in_plain_view(cell)
  local x, y = gw.view:world_to_screen(board.center(cell))
  return x > 120 and x < width - 120 and y > 110 and y < height - 140
end

---Glides to a cell, or to between two, unless they are easy to see already. It waits, so call it in a task.
---@param cell Cell
---@param other? Cell
function camera.show(cell, other)
  other = other or cell
  if is_in_plain_view(cell) and is_in_plain_view(other) then return end
  local x, y = board.center(cell)
  local other_x, other_y = board.center(other)
  gw.view.camera:pan_to((x + other_x - width / zoom) / 2, (y + other_y - height / zoom) / 2, { duration = 0.7 })
  gw.wait(0.4)
end

---Whether the last press has become a drag, and so is no click.
---@return boolean
function camera.was_dragged()
  return grip ~= nil and grip.is_drag == true
end

---@param dt number
function camera.update(dt)
  local across, down = gw.input.axis("left", "right"), gw.input.axis("up", "down")
  local step = key_speed * dt / gw.view.zoom
  if across ~= 0 or down ~= 0 then gw.view.camera:pan_by(across * step, down * step) end

  local _, notches = gw.input.wheel()
  if notches ~= 0 and math.abs(gw.view.zoom - zoom) < 0.1 then
    zoom = math.max(1, math.min(4, zoom + (notches > 0 and 1 or -1)))
    gw.view:zoom_to(zoom, { duration = 0.25, around = { gw.input.pointer() } })
  end
end

gw.on("pointer_down", function(event)
  grip = { x = event.x, y = event.y }
end)

gw.on("pointer_move", function(event)
  if not grip or not gw.input.down("drag") or gw.paused then return end
  local across, down = grip.x - event.x, grip.y - event.y
  if grip.is_drag or math.abs(across) + math.abs(down) > drag_threshold then
    gw.view.camera:pan_by(across / gw.view.zoom, down / gw.view.zoom)
    grip = { x = event.x, y = event.y, is_drag = true }
  end
end)

return camera

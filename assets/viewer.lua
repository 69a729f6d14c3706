-- The scene viewer: the main script of a game that has none.
-- gw.args[1] is the scene or world. If gw.args[2] is "framed", it starts with all of the scene in sight.

local PAN_SPEED = 0.8 -- screen heights a second
local KEY_ZOOM = 4 -- the factor for one second
local WHEEL_ZOOM = 1.2 -- the factor for one notch
local MIN_ZOOM, MAX_ZOOM = 0.01, 64

local input, view, camera = gw.input, gw.view, gw.view.camera
local pointer_x, pointer_y = 0, 0

---@param zoom number
local function set_zoom(zoom)
  view.zoom = math.max(MIN_ZOOM, math.min(zoom, MAX_ZOOM))
end

---Zooms, keeping what is under a point of the screen in its place.
---@param factor number
---@param x number
---@param y number
local function zoom_about(factor, x, y)
  local before = view.zoom
  set_zoom(before * factor)
  local shift = 1 / before - 1 / view.zoom
  camera:pan_by(x * shift, y * shift)
end

---Shows the whole scene, at a whole zoom if it fits, so that pixel art stays even.
local function frame_scene()
  local x, y, w, h = gw.scene:bounds()
  if not x or w <= 0 or h <= 0 then return end
  local screen_w, screen_h = gw.screen_size()
  local fit = math.min(screen_w / w, screen_h / h)
  set_zoom(fit >= 1 and math.floor(fit) or fit)
  camera:center_on(x + w / 2, y + h / 2)
end

function gw.load()
  local extension = gw.args[1]:lower():match("%.(%a+)$")
  local open = (extension == "world" or extension == "ldtk") and gw.open_world or gw.open_scene
  open(gw.args[1])
  gw.window.title = gw.args[1] .. " (drag or arrows: pan, wheel or +/-: zoom, Home: fit)"
  input.bind("pan_left", { "left", "a" })
  input.bind("pan_right", { "right", "d" })
  input.bind("pan_up", { "up", "w" })
  input.bind("pan_down", { "down", "s" })
  input.bind("zoom_in", { "equals", "keypad_plus" })
  input.bind("zoom_out", { "minus", "keypad_minus" })
  input.bind("drag", { "mouse_left", "mouse_middle", "mouse_right" })
  if gw.args[2] == "framed" then
    camera:set_bounds()
    frame_scene()
  end
end

---@param dt number
function gw.update(dt)
  local screen_w, screen_h = gw.screen_size()
  local step = PAN_SPEED * screen_h * dt
  local dx, dy = input.axis("pan_left", "pan_right") * step, input.axis("pan_up", "pan_down") * step
  local x, y = input.pointer()
  if input.down("drag") and not input.pressed("drag") then
    dx, dy = dx + pointer_x - x, dy + pointer_y - y
  end
  pointer_x, pointer_y = x, y
  if dx ~= 0 or dy ~= 0 then camera:pan_by(dx / view.zoom, dy / view.zoom) end

  local _, notches = input.wheel()
  if notches ~= 0 then zoom_about(WHEEL_ZOOM ^ notches, x, y) end
  local direction = input.axis("zoom_out", "zoom_in")
  if direction ~= 0 then zoom_about(KEY_ZOOM ^ (direction * dt), screen_w / 2, screen_h / 2) end

  if input.pressed("home") then frame_scene() end
  if input.pressed("escape") then gw.quit() end
end

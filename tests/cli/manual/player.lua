-- Plays an example of the manual with every device, so that its handlers run.

local input = gw.input

local function hold(name, ticks)
  input.press(name)
  gw.step(ticks)
  input.release(name)
  gw.step()
end

-- Those that work widgets, and any that the example names.
local function buttons()
  local names = { "enter", "down", "escape", "tab" }
  for name in gw.read("main.lua"):gmatch('"([%l%d_]+)"') do
    if pcall(input.down, name) then names[#names + 1] = name end
  end
  return names
end

local function use_mouse()
  local width, height = gw.screen_size()
  input.set_pointer(width // 2, height // 2)
  hold("mouse_left", 1)
  hold("mouse_left", 1)
  input.scroll(0, 1)
  gw.step()
end

local function swipe_and_pinch()
  for _, fingers in ipairs { 1, 2 } do
    for spread = 40, 120, 40 do
      for id = 1, fingers do input.touch(id, id * spread, 100) end
      gw.step()
    end
    for id = 1, fingers do input.end_touch(id) end
    gw.step()
  end
end

gw.test("any input", function()
  gw.quit = function() end
  gw.step(2)
  input.connect_pad()
  input.type("hello")
  gw.step(2)
  use_mouse()
  swipe_and_pinch()
  local names = buttons()
  for _, name in ipairs(names) do hold(name, 2) end
  for _ = 1, 150 do hold(names[math.random(#names)], 3) end
  input.disconnect_pad()
  gw.step(2)
  gw.pixel(0, 0)
end)

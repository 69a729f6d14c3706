-- What the tests share: opening pages, finding widgets, and working them as a player would.
local browser = require "browser"

local player = {}

function player.open(name)
  browser.open(name)
  gw.step()
  return browser.page
end

local function search(widgets, wanted)
  for _, widget in ipairs(widgets) do
    local is_container = widget.kind == "stack_panel"
    local labelled = ({ button = true, check_box = true, radio_button = true, label = true })[widget.kind]
    if widget.kind == wanted or labelled and widget.text:find(wanted, 1, true) == 1 then return widget end
    local found = is_container and search(widget:children(), wanted)
    if found then return found end
  end
end

---The page's first widget of that kind, or whose text starts so.
function player.find(wanted)
  return search(browser.page.panels, wanted) or error("no widget is " .. wanted, 2)
end

---Presses and releases each of the buttons in a string.
function player.press(buttons)
  for button in buttons:gmatch("%S+") do
    gw.input.press(button)
    gw.step()
    gw.input.release(button)
    gw.step()
  end
end

---Points at a pixel of the page.
function player.point(x, y)
  local left, top = browser.page.view:rect()
  gw.input.set_pointer(left + x, top + y)
  gw.step()
end

---Clicks a widget of the page, by default in its middle.
function player.click(widget, across, down)
  local x, y, width, height = widget:rect()
  player.point(x + width * (across or 0.5), y + height * (down or 0.5))
  player.press("mouse_left")
end

---The colour of a pixel of the page.
function player.color(x, y)
  local left, top = browser.page.view:rect()
  return ("#%02x%02x%02x"):format(gw.pixel(left + x, top + y))
end

function player.brightness(x, y)
  local left, top = browser.page.view:rect()
  local red, green, blue = gw.pixel(left + x, top + y)
  return red + green + blue
end

return player

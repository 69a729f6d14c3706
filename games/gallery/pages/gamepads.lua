local colors = require "colors"

---Where each button's centre is.
local BUTTONS = {
  pad_north = { 690, 200 }, pad_south = { 690, 290 }, pad_west = { 645, 245 }, pad_east = { 735, 245 },
  pad_up = { 314, 205 }, pad_down = { 314, 285 }, pad_left = { 274, 245 }, pad_right = { 354, 245 },
  pad_select = { 445, 225 }, pad_guide = { 502, 225 }, pad_start = { 559, 225 },
}
local BODY = {
  { 230, 140 }, { 774, 140 }, { 880, 500 }, { 740, 520 }, { 660, 430 }, { 344, 430 }, { 264, 520 }, { 124, 500 },
}

---@param page gallery.Page
local function build(page)
  local view, input = page.view, gw.input
  view.background = colors.panel
  view:add_polygon {
    points = BODY, corner_radius = 60, color = colors.raised, border_color = colors.border, stroke_width = 3,
  }

  ---@param x number
  ---@param y number
  ---@param radius number
  ---@return gw.Ellipse
  local function disc(x, y, radius)
    return view:add_ellipse {
      position = { x - radius, y - radius }, size = { radius * 2, radius * 2 }, color = colors.ink,
    }
  end

  for name, center in pairs(BUTTONS) do
    local button = disc(center[1], center[2], 22)
    page:each_tick(function() button.color = input.down(name) and colors.gold or colors.ink end)
  end

  for side, x in pairs { left = 410, right = 594 } do
    disc(x, 350, 56)
    local thumb = disc(x, 350, 30)
    local bar = { side == "left" and 250 or 614, 96 }
    view:add_rect { position = bar, size = { 140, 24 }, corner_radius = 12, color = colors.ink }
    local trigger = view:add_rect { position = bar, size = { 140, 24 }, corner_radius = 12, color = colors.coral }
    page:each_tick(function()
      local dx, dy = input.stick(side)
      thumb:set_position(x - 30 + dx * 26, 320 + dy * 26)
      thumb.color = input.down(("pad_%s_stick"):format(side)) and colors.gold or colors.teal
      trigger.reveal = input.strength(("pad_%s_trigger"):format(side))
    end)
  end

  local connected = view:add_text { position = { 24, 20 }, color = colors.muted }
  page:each_tick(function()
    local lines = {}
    for _, pad in ipairs(input.pads()) do
      table.insert(lines, ("%d: %s"):format(pad, input.pad_name(pad)))
      local strong, weak = input.strength("pad_left_trigger", pad), input.strength("pad_right_trigger", pad)
      if input.down("pad_south", pad) then strong = 1 end
      if strong + weak > 0 then input.rumble { pad = pad, strong = strong, weak = weak, duration = 0.1 } end
    end
    connected.text = #lines > 0 and table.concat(lines, "\n") or "No gamepad is connected."
  end)
end

return {
  title = "Gamepads",
  summary = "Plug one in at any time, and press south to take it from the list. Then south and the triggers rumble.",
  build = build,
}

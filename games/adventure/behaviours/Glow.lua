-- A light that shows in the dark.
public string color = "#ff903098"
public number radius = 50
public number rise -- pixels above the sprite's centre

local areas = gw.require("areas")

function Start()
  if not areas.is_dark then return end
  local light = areas.lights:add_light {
    radius = radius, color = color, flicker = true, flicker_rate = 3, flicker_phase = entity.gw.x,
  }
  light:follow(entity.gw, { pixel_offset = { 0, -rise } })
end

-- This page shows two settings of game.json: "snap": "screen" and "interpolate": true.
local valley = require "valley"

local ZOOM = 6

---@param page gallery.Page
local function build(page)
  local view, card = page.view, page:cards(1, 3)
  view.layers = {}
  page:keep(gw.add_view { rect = { view:rect() }, zoom = ZOOM })
  local track = gw.scene:add_layer { size = { page.width // ZOOM, page.height // ZOOM }, tile = { 1, 1 } }

  ---@param caption string
  ---@return gw.Sprite
  local function lane(caption)
    local y = card(caption)(0, 140)[2]
    return track:spawn { frame = valley.kiwi_frame, size = { 24, 18 }, y = y // ZOOM }
  end
  local coarse = lane("On whole pixels of the world")
  local fine = lane('On pixels of the screen: "snap": "screen"')
  local smooth = lane('Between ticks too, on a display that is faster than they are: "interpolate": true')

  local ticks = 0
  page:each_tick(function()
    ticks = ticks + 1
    local x, is_going_left = 82 - 64 * math.cos(ticks / 150), math.sin(ticks / 150) < 0
    coarse:teleport(x // 1, coarse.y) -- A teleport is never smoothed.
    fine:teleport(x, fine.y)
    smooth.x = x
    coarse.flip_x, fine.flip_x, smooth.flip_x = is_going_left, is_going_left, is_going_left
  end)
end

return {
  title = "Smooth motion",
  summary = "Three kiwis at one speed, six times enlarged. Watch them as they slow down to turn.",
  build = build,
}

local colors = require "colors"
local valley = require "valley"

local SIDE, ZOOM, LEFT, TOP = 32, 14, 23, 24

---@param page gallery.Page
local function build(page)
  local view, card = page.view, page:cards(2, 1)
  local canvas = page:keep(gw.new_canvas(SIDE, SIDE))
  local function start_again()
    canvas:clear(colors.raised)
    canvas:stamp(valley.kiwi_frame, 4, 10)
  end
  start_again()

  -- Its drawings lie over the paint, and leave no mark on it.
  local leaf = canvas:add_image { frame = gw.image("images/leaf.png"), tint = colors.coral }
  page:each_tick(function() leaf:set_position(24 + 3 * math.sin(2 * gw.time), gw.time * 8 % 40 - 5) end)

  card("A canvas")
  view:add_image { frame = canvas.frame, position = { LEFT, TOP }, size = { SIDE * ZOOM, SIDE * ZOOM } }

  local x, y = table.unpack(card("Its frame, as tiles and as a sprite")(LEFT, TOP))
  local left, top = view:rect()
  view.layers = {}
  page:keep(gw.add_view { rect = { left + x, top + y, SIDE * ZOOM, SIDE * ZOOM }, zoom = 2 })
  local layer = gw.scene:add_layer { size = { 7, 7 }, tile = { SIDE, SIDE } }
  layer:fill(canvas.frame)
  layer:fill(nil, 1, 1, 5, 5)
  local sprite = layer:spawn { frame = canvas.frame, position = { 3, 3 } }
  sprite:set_scale(3)
  page:each_tick(function() sprite.rotation = 15 * math.sin(gw.time) end)

  local ink = colors.gold
  local pen ---@type gw.Pair? Where the stroke has got to, in the canvas's pixels.

  ---@param event gw.PointerEvent
  local function paint(event)
    local page_x, page_y = page:from_screen(event.x, event.y)
    local to_x, to_y = (page_x - LEFT) // ZOOM, (page_y - TOP) // ZOOM
    local from_x, from_y = table.unpack(pen or { to_x, to_y })
    local steps = math.max(math.abs(to_x - from_x), math.abs(to_y - from_y), 1)
    for step = 1, steps do
      canvas:set_pixel(from_x + (to_x - from_x) * step // steps, from_y + (to_y - from_y) * step // steps, ink)
    end
    pen = { to_x, to_y }
  end
  page:keep(gw.on("pointer_down", paint))
  page:keep(gw.on("pointer_move", function(event)
    if pen then paint(event) end
  end))
  page:keep(gw.on("pointer_up", function() pen = nil end))

  local buttons = {}
  for index, name in ipairs { "Gold", "Coral", "Teal" } do
    buttons[index] = gw.ui.button { text = name, on_click = function() ink = colors[name:lower()] end }
  end
  table.insert(buttons, gw.ui.button { text = "Start again", on_click = start_again })
  page:panel { position = { LEFT, 496 }, orientation = "horizontal", children = buttons }
end

return {
  title = "Canvases",
  summary = "Paint with the pointer. A canvas goes wherever a frame does, and stays live there.",
  build = build,
}

local valley = require "valley"

local NAMES = {
  "flash", "outline", "palette", "dissolve", "grayscale", "blur", "bloom", "crt", "ripple", "shaders/shine.wgsl",
}

---@param page gallery.Page
local function build(page)
  local view, card = page.view, page:cards(5, 2)
  local shaded = {} ---@type table<gw.Image|gw.Sprite, gw.Shader>

  -- The kiwis have a view of their own, which lies over the cards.
  view.layers = {}
  local layer = gw.scene:add_layer { size = { 251, 149 }, tile = { 1, 1 } }
  page:keep(gw.add_view { rect = { view:rect() }, zoom = 4 })

  for _, name in ipairs(NAMES) do
    local at, shader = card(name), gw.shader(name)
    -- A drawing is shaded in the screen's pixels, and a sprite in those of its frame.
    local image = view:add_image { frame = gw.image("images/postcard.png"), position = at(14, 16), size = { 160, 110 } }
    local x, y = table.unpack(at(94, 220))
    local kiwi = layer:spawn {
      frame = valley.kiwi_frame, animation = "walk", size = { 24, 18 }, position = { x // 4, y // 4 },
    }
    image.shader, kiwi.shader = shader, shader
    shaded[image], shaded[kiwi] = shader, shader
  end

  ---@param is_on boolean
  local function switch(is_on)
    for target, shader in pairs(shaded) do
      target.shader = is_on and shader or nil
    end
  end
  page:keep(gw.on("pointer_down", function() switch(false) end))
  page:keep(gw.on("pointer_up", function() switch(true) end))
end

return {
  title = "Shaders",
  summary = "The nine that are built in, with no parameters, and one from a file. Hold a mouse button to see without.",
  build = build,
}

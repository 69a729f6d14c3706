local valley = require "valley"

---@param page gallery.Page
local function build(page)
  local view = page.view
  local meadow = valley.build(view).meadow
  local night = view:add_darkness { color = "#060820", opacity = 0.88 }

  -- Tracking a group gives a hole to every light that it has or gets.
  local lanterns = meadow:add_light_group()
  night:track(lanterns, { radius_scale = 1.5 })
  for index, color in ipairs { "#ffbe50b4", "#50d0ffb4", "#ff6090b4" } do
    local x = index * 76 - 26
    meadow:add_image { frame = gw.image("images/lantern.png"), position = { x - 3, valley.ground - 24 } }
    lanterns:add_light {
      position = { x + 0.5, valley.ground - 21 }, radius = 26, color = color, flicker = true, flicker_phase = index,
    }
  end

  local kiwi = valley.add_kiwi(70, 190)
  night:add_reveal_source { follow = kiwi, radius = 24 } -- A hole with no glow.

  local torch = view:add_light { position = { 700, 250 }, radius = 170, color = "#ffffff30" }
  night:track(torch)
  page:keep(gw.on("pointer_move", function(event) torch:set_position(page:from_screen(event.x, event.y)) end))

  page:toolbar {
    gw.ui.check_box {
      text = "Lanterns", checked = true,
      on_change = function(event)
        for _, light in ipairs(lanterns:lights()) do
          light:fade_to(event.checked and 1 or 0)
        end
      end,
    },
    gw.ui.label { text = "Darkness", padding = 8 },
    gw.ui.slider { value = night.opacity, on_change = function(event) night.opacity = event.value end },
  }
end

return {
  title = "Light and darkness",
  summary = "Lights brighten what is under them, and cut holes in darkness. One follows the pointer.",
  build = build,
}

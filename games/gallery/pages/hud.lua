local colors = require "colors"
local valley = require "valley"

local LINES = {
  "Kia ora! This box types its line, and waits for you.",
  "Ow. Each time that you go on, I lose some health.",
  "Ow! The number is a popup, which removes itself.",
  "That is quite enough. I shall have a grub and start again.",
}

---@param page gallery.Page
local function build(page)
  local ui = gw.ui
  valley.build(page.view)
  local kiwi = valley.add_kiwi(90, 170)

  -- These are on the sprite's layer, so their sizes are in world pixels.
  local small = { font = "fonts/pixel.ttf", font_size = 8, corner_radius = 0, padding = 2 }
  local health = ui.health_bar { target = kiwi, max = 40, size = { 26, 4 }, offset = { 0, 3 }, style = small }
  ui.name_tag { target = kiwi, text = "Kiwi", style = small }

  local speech = ui.conversation_box {
    speaker = "Kiwi", portrait = gw.image("images/portrait.png"), font_size = 20, autofocus = false,
    size = { 760, 120 },
  }
  page:panel { anchor = "top", offset = { 0, 24 }, children = { speech } }

  gw.run(function()
    while true do
      health.value = health.max
      for _, line in ipairs(LINES) do
        speech.text = line
        gw.wait(speech, "advance")
        health.value = health.value - 10
        ui.popup { target = kiwi, text = -10, color = colors.coral, velocity = { 20, -30 }, style = small }
      end
    end
  end, { owner = speech })
end

return {
  title = "Speech and HUD",
  summary = "A health bar, a name tag and popups go with a sprite. Click the speech, or press Enter or south.",
  build = build,
}

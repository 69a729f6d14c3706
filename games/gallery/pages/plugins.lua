local colors = require "colors"

local LINES = 14

---Adds an event to the foot of a text, and drops the oldest line once it is full.
---@param text gw.Text
---@param line string
local function log(text, line)
  local lines = text.data
  table.insert(lines, line)
  if #lines > LINES then table.remove(lines, 1) end
  text.text = table.concat(lines, "\n")
end

---@param page gallery.Page
local function build(page)
  local view, card = page.view, page:cards(2, 1)
  local plugin_card, game_card = card("What the plugin sees"), card("What the game hears")
  local seen = view:add_text { position = plugin_card(24, 64), font_size = 20, color = colors.teal }
  local heard = view:add_text { position = game_card(24, 64), font_size = 20, color = colors.gold }
  local clock = view:add_text { position = plugin_card(24, 24), color = colors.muted }
  view:add_text { text = "Press some letters, or west and north.", position = game_card(24, 24), color = colors.muted }

  local greedy = gw.ui.check_box { text = "Take the vowels, and west", checked = true }
  page:panel { position = plugin_card(24, 512), children = { greedy } }

  local ticks = 0
  page:keep(gw.add_plugin {
    name = "key logger",
    input = function(event)
      if event.type ~= "key_down" then return false end
      local taken = greedy.checked and (event.key:match("^[aeiou]$") ~= nil or event.key == "pad_west")
      log(seen, taken and event.key .. " (taken)" or event.key)
      return taken
    end,
    after_tick = function() ticks = ticks + 1 end,
    before_draw = function() clock.text = ("after_tick has run %d times."):format(ticks) end,
  })

  page:keep(gw.on("key_down", function(event) log(heard, event.key) end))
end

return {
  title = "Plugins",
  summary = "A plugin's hooks run beside the game's own. It sees input first, and may take it.",
  build = build,
}

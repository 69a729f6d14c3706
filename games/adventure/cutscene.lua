-- A cutscene is a function that takes the controls from the player, and may wait: for a line, a fade or a menu.
local audio = require("audio")

local cutscene = { playing = false }

local names = { hero = "Wren", keeper = "Keeper Osk", gran = "Gran", fisher = "Marlo", kid = "Pip" }

---Does nothing if another is playing.
---@param body fun(...)
---@param ... any Passed on to `body`.
function cutscene.play(body, ...)
  if cutscene.playing then return end
  cutscene.playing = true
  local arguments = table.pack(...)
  gw.run(function()
    local _ <close> = setmetatable({}, { __close = function() cutscene.playing = false end }) -- after an error too
    body(table.unpack(arguments))
  end, { unscaled = true })
end

---Shows some lines, and waits until they have been read.
---@param who string? A key of `names`, or nil for the narrator.
---@param ... string
function cutscene.say(who, ...)
  local box = gw.ui.conversation_box {
    speaker = names[who],
    portrait = who and gw.sheet("ui"):frame(0, 0, who),
    characters_per_second = 60,
    size = { 320, 0 },
  }
  for _, line in ipairs { ... } do
    audio.play("blip")
    box.text = line
    gw.wait(box, "advance")
  end
  box:remove()
end

---Shows a menu, and waits for a choice.
---@param options gw.ui.MenuOptions
---@return string? item Nil if the menu is removed first.
---@return integer? index
function cutscene.choose(options)
  local menu = gw.ui.menu(options)
  menu:on("change", function() audio.play("blip") end)
  local event = gw.wait(menu, "select") or {}
  menu:remove()
  return event.item, event.index
end

return cutscene

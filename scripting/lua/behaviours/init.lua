-- What the engine calls. `src/behaviours/` has the other half.

local attachments = require("behaviours.attachments")
local contacts = require("behaviours.contacts")
local elevation = require("behaviours.elevation")
local game = require("behaviours.globals.game")
local loading = require("behaviours.loading")
local native = require("behaviours.native")
local records = require("behaviours.records")
local removal = require("behaviours.removal")
local schedule = require("behaviours.schedule")
require("behaviours.entity")

local behaviours = { attach = loading.attach, load_waiting = loading.load_waiting, update = schedule.update }

---@param sprite gw.Sprite
---@param name string
---@return table reference
function behaviours.script(sprite, name)
  loading.load_waiting()
  return attachments.find(records.of(sprite), name)
end

function elevation.of(sprite)
  local _, height = native.position(sprite)
  return height or 0
end

function behaviours.finish_tick()
  contacts.deliver()
  removal.remove_destroyed()
  game.open_next_level()
end

function behaviours.after_reload()
  for _, record in pairs(records.by_sprite) do
    -- A value that an edited declaration no longer takes is no reason to stop the game. `check` reports it.
    pcall(loading.refresh_fields, record)
    for _, attachment in ipairs(record.attachments) do
      contacts.listen(attachment)
    end
  end
end

-- Behaviours keep a few kilobytes each and throw away vectors in every tick. Collecting by generations frees those
-- while they are still in the cache, and does not walk all the rest to do it.
collectgarbage("generational", 5)

gw.on("quit", removal.end_all)

return behaviours

-- The end of scripts and entities, and OnDestroy.

local attachments = require("behaviours.attachments")
local native = require("behaviours.native")
local records = require("behaviours.records")

local removal = {}

---@type gw.Sprite[]
local doomed = {}

---Has an entity go at the end of the tick.
---@param record behaviours.Record
function removal.destroy(record)
  if not record.is_doomed and records.is_valid(record) then
    record.is_doomed, doomed[#doomed + 1] = true, record.sprite
  end
end

function removal.remove_destroyed()
  for index = 1, #doomed do
    if doomed[index].valid then doomed[index]:remove() end
  end
  doomed = #doomed > 0 and {} or doomed
end

---@param attachment behaviours.Attachment
local function say_farewell(attachment)
  if attachment.started then
    attachment.started = false
    attachments.call(attachment, "OnDestroy")
  end
end

---Takes one script off its sprite.
---@param attachment behaviours.Attachment
function removal.detach(attachment)
  local _ <close> = setmetatable({}, {
    __close = function()
      attachments.drop(attachment)
      native.detach(attachment.record.sprite, attachment.number)
    end,
  })
  say_farewell(attachment)
end

function records.on_removed(event)
  local record = records.by_sprite[event.target]
  local _ <close> = setmetatable({}, {
    __close = function()
      for _, attachment in ipairs(record.attachments) do
        attachments.drop(attachment)
      end
      records.forget(record)
    end,
  })
  record.is_ending, record.is_doomed = true, true
  for _, attachment in ipairs(record.attachments) do
    say_farewell(attachment)
  end
  removal.remove_destroyed()
end

---For the end of the game.
function removal.end_all()
  for _, record in pairs(records.by_sprite) do
    for _, attachment in ipairs(record.attachments) do
      say_farewell(attachment)
    end
  end
end

return removal

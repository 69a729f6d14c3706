-- The callbacks that come of a sprite's events. Only events that some script has a callback for are listened to.

local attachments = require("behaviours.attachments")
local records = require("behaviours.records")
local schedule = require("behaviours.schedule")

---In the order of their calls. Each list holds pairs: the record to tell, then the other party's.
local QUEUES = {
  { callback = "OnCollisionExit", events = { "collision_exit" }, is_exit = true },
  { callback = "OnCollisionEnter", events = { "collision_enter" } },
  { callback = "OnCollision", events = { "collision_enter", "collision_stay" } },
  { callback = "OnTriggerExit", events = { "trigger_exit" }, is_exit = true },
  { callback = "OnTriggerEnter", events = { "trigger_enter" } },
  { callback = "OnTrigger", events = { "trigger_enter", "trigger_stay" } },
}

---@param record behaviours.Record
---@param callback string
---@param argument any
local function tell(record, callback, argument)
  for _, attachment in ipairs(record.attachments) do
    -- A script that was attached in this tick is started first, so that it misses nothing.
    if attachment.changed and not attachment.started then schedule.settle(attachment) end
    if attachment.active then attachments.call(attachment, callback, argument) end
  end
end

---@type { callback: string, events: string[], handler: function }[]
local listeners = {
  {
    callback = "OnFlipbookFrame",
    events = { "animation_started", "animation_cycled" },
    handler = function(event)
      if event.target.valid then tell(records.of(event.target), "OnFlipbookFrame", tostring(event.index or 0)) end
    end,
  },
}

for _, queue in ipairs(QUEUES) do
  queue.list, queue.done = {}, 0
  local function handler(event)
    local list = queue.list
    local count = #list
    list[count + 1], list[count + 2] = records.of(event.target), records.of(event.other)
  end
  listeners[#listeners + 1] = { callback = queue.callback, events = queue.events, handler = handler }
end

local contacts = {}

---@param attachment behaviours.Attachment
function contacts.listen(attachment)
  local record = attachment.record
  for _, listener in ipairs(listeners) do
    if attachment.globals[listener.callback] and not (record.events and record.events[listener.callback]) then
      record.events = record.events or {}
      record.events[listener.callback] = true
      for _, event in ipairs(listener.events) do
        record.sprite:on(event --[[@as any]], listener.handler)
      end
    end
  end
end

schedule.on_started = contacts.listen

---The exits that a removal causes are raised after this, and so wait for the next tick. After an error, it goes on
---from where it was.
function contacts.deliver()
  for _, queue in ipairs(QUEUES) do
    local list = queue.list
    while queue.done < #list do
      local record, other = list[queue.done + 1], list[queue.done + 2]
      queue.done = queue.done + 2
      if records.is_valid(record) and (queue.is_exit or records.is_valid(other)) then
        tell(record, queue.callback, other.entity)
      end
    end
    if queue.done > 0 then queue.list, queue.done = {}, 0 end
  end
end

return contacts

-- The pass over the open scene's scripts: OnEnable, Start, OnDisable and Update, then FixedUpdate.

local attachments = require("behaviours.attachments")
local native = require("behaviours.native")
local records = require("behaviours.records")
local time = require("behaviours.globals.time")

local MOST_FIXED_STEPS = 5
local TIME_SLACK = 1e-9

---@class behaviours.Roster
---@field list behaviours.Attachment[] By sprite in creation order, then in attachment order.
---@field is_untidy? boolean Whether the list is out of order, or holds what is gone.
---@field fixed_time number The seconds that FixedUpdate is owed.

---@type table<gw.Scene, behaviours.Roster>
local rosters = setmetatable({}, { __mode = "k" })

local schedule = {}

---Called after a script's Start, which may have defined callbacks. `contacts.lua` sets this.
---@type fun(attachment: behaviours.Attachment)
schedule.on_started = nil

---@param attachment behaviours.Attachment
function schedule.add(attachment)
  local scene = native.scene(attachment.record.sprite)
  local roster = rosters[scene] or { list = {}, fixed_time = 0 }
  local list = roster.list
  roster.is_untidy = roster.is_untidy or #list > 0 and list[#list].record.serial > attachment.record.serial
  rosters[scene], list[#list + 1] = roster, attachment
end

---@param roster behaviours.Roster
local function tidy(roster)
  local list, is_sorted = {}, true
  for _, attachment in ipairs(roster.list) do
    if not attachment.is_gone then
      is_sorted = is_sorted and (#list == 0 or list[#list].record.serial <= attachment.record.serial)
      list[#list + 1] = attachment
    end
  end
  -- The sort is stable, so one sprite's scripts stay in order.
  if not is_sorted then table.sort(list, function(a, b) return a.record.serial < b.record.serial end) end
  roster.list, roster.is_untidy = list, false
end

---Applies a change of `enabled`, and starts a new script.
---@param attachment behaviours.Attachment
function schedule.settle(attachment)
  local record, was_active = attachment.record, attachment.active
  local is_there = not attachment.is_gone and record.sprite.valid
  attachment.changed, attachment.active = false, is_there and attachment.enabled and record.enabled
  if not is_there or attachment.active == was_active then return end
  attachments.call(attachment, attachment.active and "OnEnable" or "OnDisable")
  if attachment.active and not attachment.started then
    attachment.started = true
    attachments.call(attachment, "Start")
    schedule.on_started(attachment)
  end
end

---@param roster behaviours.Roster
---@param count integer
---@param dt number
local function run_fixed_steps(roster, count, dt)
  local owed, list = roster.fixed_time + dt, roster.list
  local steps = (owed + TIME_SLACK) // time.FIXED_STEP
  roster.fixed_time = owed - steps * time.FIXED_STEP
  for _ = 1, math.min(steps, MOST_FIXED_STEPS) do
    for index = 1, count do
      local attachment = list[index]
      local fixed_update = attachment.globals.FixedUpdate
      if fixed_update and attachment.active then fixed_update() end
    end
  end
end

---A script that is attached during the pass waits for the next one.
---@param dt number
function schedule.update(dt)
  time.set_delta(dt)
  local roster = rosters[gw.scene]
  if not roster then return end
  for _, sprite in ipairs(native.removed()) do
    local record = records.by_sprite[sprite]
    for _, attachment in ipairs(record and record.attachments or {}) do
      attachment.changed = true
    end
  end
  if roster.is_untidy then tidy(roster) end
  local list, count = roster.list, #roster.list
  for index = 1, count do
    local attachment = list[index]
    if attachment.changed then
      roster.is_untidy = roster.is_untidy or attachment.is_gone
      schedule.settle(attachment)
    end
    local update = attachment.globals.Update
    if update and attachment.active then update() end
  end
  run_fixed_steps(roster, count, dt)
end

return schedule

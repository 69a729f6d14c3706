-- The pass over the open scene's scripts: OnEnable, Start, OnDisable and Update, then FixedUpdate.

local attachments = require("behaviours.attachments")
local native = require("behaviours.native")
local records = require("behaviours.records")
local time = require("behaviours.globals.time")

local MOST_FIXED_STEPS = 5
local TIME_SLACK = 1e-9

---@class behaviours.Roster
---@field list behaviours.Attachment[] By sprite in creation order, then in attachment order.
---@field running (table|false)[] For each that is active and settled, its globals. The pass waits mostly on memory,
---and this spares it a visit to the attachment.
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
  local roster = rosters[scene] or { list = {}, running = {}, fixed_time = 0 }
  local list = roster.list
  roster.is_untidy = roster.is_untidy or #list > 0 and list[#list].record.serial > attachment.record.serial
  attachment.roster, attachment.place = roster, #list + 1
  rosters[scene], list[attachment.place], roster.running[attachment.place] = roster, attachment, false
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
  local running = {}
  for place, attachment in ipairs(list) do
    running[place], attachment.place = roster.running[attachment.place], place
  end
  roster.list, roster.running, roster.is_untidy = list, running, false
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
---@param steppers behaviours.Attachment[] Those that have a FixedUpdate.
---@param dt number
local function run_fixed_steps(roster, steppers, dt)
  local owed = roster.fixed_time + dt
  local steps = (owed + TIME_SLACK) // time.FIXED_STEP
  roster.fixed_time = owed - steps * time.FIXED_STEP
  for _ = 1, math.min(steps, MOST_FIXED_STEPS) do
    for _, attachment in ipairs(steppers) do
      if attachment.active then attachments.call(attachment, "FixedUpdate") end
    end
  end
end

---@param attachment behaviours.Attachment
---@return table|false globals Unless it is not active.
local function resume(attachment)
  if attachment.changed then schedule.settle(attachment) end
  local globals = attachment.active and attachment.globals
  if globals and not attachment.changed then attachment.roster.running[attachment.place] = globals end
  return globals
end

---A script that is attached during the pass waits for the next one.
---@param dt number
function schedule.update(dt)
  time.set_delta(dt)
  local roster = rosters[gw.scene]
  if not roster then return end
  for _, sprite in ipairs(native.removed()) do
    local record = records.by_sprite[sprite]
    if record then records.hide_components(record) end
    for _, attachment in ipairs(record and record.attachments or {}) do
      attachments.unsettle(attachment)
    end
  end
  if roster.is_untidy then tidy(roster) end
  local list, running, steppers = roster.list, roster.running, {}
  for place = 1, #list do
    local globals = running[place] or resume(list[place])
    if globals then
      local update = globals.Update
      if update then update() end
      if globals.FixedUpdate then steppers[#steppers + 1] = list[place] end
    end
  end
  run_fixed_steps(roster, steppers, dt)
end

return schedule

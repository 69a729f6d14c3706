-- Runs a script's top level for each attachment: those that a game asks for, and those that the world has waiting.

local attachments = require("behaviours.attachments")
local checks = require("behaviours.checks")
local contacts = require("behaviours.contacts")
local fields = require("behaviours.fields")
local native = require("behaviours.native")
local records = require("behaviours.records")
local removal = require("behaviours.removal")
local schedule = require("behaviours.schedule")

local own_globals = { __index = require("behaviours.globals") }

---@class behaviours.Plan
---@field number integer
---@field path string
---@field chunk fun(globals: table)
---@field values table<string, any>

local loading = {}

---Closed as a load ends. If that is by an error, the attachment goes.
local Attempt = {
  __close = function(attempt)
    local attachment = attempt.attachment
    if not attachment then return end
    attachments.drop(attachment)
    if attempt.is_by_script then native.detach(attachment.record.sprite, attachment.number) end
  end,
}

---@param record behaviours.Record
---@param plan behaviours.Plan
---@param objects? table<string, any> Given only when a script attaches it.
---@return behaviours.Attachment
local function run(record, plan, objects)
  local globals = setmetatable({ entity = record.entity }, own_globals)
  ---@type behaviours.Attachment
  local attachment = {
    changed = true, active = false, globals = globals, enabled = true, record = record, number = plan.number,
    path = plan.path, types = {}, defaults = {}, given = {},
  }
  attachments.by_globals[globals] = attachment
  table.insert(record.attachments, attachment)
  local attempt <close> = setmetatable({ attachment = attachment, is_by_script = objects ~= nil }, Attempt)
  plan.chunk(globals)
  for _, name in ipairs { "OnEnable", "Start", "Update", "FixedUpdate", "OnDisable", "OnDestroy" } do
    if globals[name] then checks.expect(globals[name], "function", plan.path .. ": " .. name) end
  end
  fields.apply(attachment, plan.values, objects)
  attempt.attachment = nil
  contacts.listen(attachment)
  schedule.add(attachment)
  return attachment
end

---@param record behaviours.Record
---@return table<integer, behaviours.Attachment>
local function by_number(record)
  local known = {}
  for _, attachment in ipairs(record.attachments) do
    known[attachment.number] = attachment
  end
  return known
end

---Makes a sprite's scripts those that the world lists for it.
---@param record behaviours.Record
local function catch_up(record)
  local known = by_number(record)
  for _, plan in ipairs(native.plans(record.sprite)) do
    if known[plan.number] then fields.apply(known[plan.number], plan.values) else run(record, plan) end
    known[plan.number] = nil
  end
  for _, attachment in pairs(known) do
    removal.detach(attachment)
  end
end

---After an edit to a script, which may now declare other fields.
---@param record behaviours.Record
function loading.refresh_fields(record)
  local known = by_number(record)
  for _, plan in ipairs(native.plans(record.sprite)) do
    if known[plan.number] then fields.apply(known[plan.number], plan.values) end
  end
  fields.resolve_references()
end

local is_loading = false
local load_in_progress = setmetatable({}, { __close = function() is_loading = false end })

---A sprite whose script fails stays waiting, so that it is loaded after the fix.
function loading.load_waiting()
  local sprite = not is_loading and native.waiting()
  if not sprite then return end
  is_loading = true
  local _ <close> = load_in_progress
  while sprite do
    catch_up(records.of(sprite))
    sprite = native.waiting(sprite)
  end
  fields.resolve_references()
end

---@param sprite gw.Sprite
---@param script string
---@param given? table
---@return table reference
function loading.attach(sprite, script, given)
  loading.load_waiting()
  local plain, objects = fields.split(checks.expect(given or {}, "table", "a script's fields"))
  local record = records.of(sprite)
  if record.is_gone then return attachments.find(record, script) end
  local attachment = run(record, native.attach(sprite, script, plain), objects)
  if not is_loading then fields.resolve_references() end
  return attachments.reference(attachment)
end

return loading

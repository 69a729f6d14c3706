-- One script on one sprite, and the reference by which other scripts reach it.

local checks = require("behaviours.checks")
local native = require("behaviours.native")

---@class behaviours.Attachment
---@field number integer The world's for it.
---@field path string
---@field record behaviours.Record
---@field globals table
---@field enabled boolean
---@field active boolean As of the last time that the pass reached it.
---@field changed boolean Whether `active` may be out of date.
---@field roster? behaviours.Roster
---@field place? integer In its roster.
---@field started? boolean
---@field is_gone? boolean
---@field reference? table
---@field types table<string, string> Of its public fields.
---@field defaults table<string, any>
---@field given table<string, any> The values that override defaults, as the world has them.

local attachments = {}

---The key that gives a reference's attachment.
local ATTACHMENT = {}
attachments.KEY = ATTACHMENT

---@type table<table, behaviours.Attachment>
attachments.by_globals = {}

---Has the pass look again at whether a script is active.
---@param attachment behaviours.Attachment
function attachments.unsettle(attachment)
  attachment.changed = true
  if attachment.roster then attachment.roster.running[attachment.place] = false end
end

local Reference = { __metatable = "Script" }

function Reference.__index(reference, key)
  local attachment = rawget(reference, ATTACHMENT)
  local is_valid = attachment ~= nil and not attachment.is_gone
  if key == "isValid" then return is_valid and attachment.record.entity.isValid end
  if not is_valid then return nil end
  if key == "enabled" then return attachment.enabled end
  return attachment.globals[key]
end

function Reference.__newindex(reference, key, value)
  if key == "isValid" or key == "entity" then checks.fail(string.format("a script's %s is read-only", key)) end
  local attachment = rawget(reference, ATTACHMENT)
  if not attachment or attachment.is_gone then return end
  if key == "enabled" then
    attachment.enabled = checks.expect(value, "boolean", "enabled")
    attachments.unsettle(attachment)
  else
    attachment.globals[key] = value
  end
end

function Reference.__tostring(reference)
  return string.format("Script(%s)", reference.isValid and reference[ATTACHMENT].path or "none")
end

local MISSING = setmetatable({}, Reference)

---@param attachment behaviours.Attachment
---@return table
function attachments.reference(attachment)
  attachment.reference = attachment.reference or setmetatable({ [ATTACHMENT] = attachment }, Reference)
  return attachment.reference
end

---The first script whose path ends with these folders and this file name. A miss is a reference that is not valid.
---@param record behaviours.Record
---@param name string
---@return table
function attachments.find(record, name)
  local ending = "/" .. string.gsub(string.gsub(name, "\\", "/"), "%.lua$", "") .. ".lua"
  for _, attachment in ipairs(record.attachments) do
    if string.sub("/" .. attachment.path, -#ending) == ending then return attachments.reference(attachment) end
  end
  return MISSING
end

---Calls one of a script's callbacks, if it has it.
---@param attachment behaviours.Attachment
---@param name string
---@param ... any
function attachments.call(attachment, name, ...)
  local callback = attachment.globals[name]
  if callback then callback(...) end
end

---Ends an attachment, with no callback.
---@param attachment behaviours.Attachment
function attachments.drop(attachment)
  local record, rest = attachment.record, {}
  for _, other in ipairs(record.attachments) do
    rest[#rest + 1] = other ~= attachment and other or nil
  end
  record.attachments, attachments.by_globals[attachment.globals] = rest, nil
  attachment.is_gone, attachment.active = true, false
  attachments.unsettle(attachment)
  if attachment.roster then attachment.roster.is_untidy = true end
  attachment.roster = nil
  native.end_run(attachment.globals)
end

return attachments

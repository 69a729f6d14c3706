-- Keeps a variable or field that several top-level statements define holding the function that a fresh start would
-- leave there. `src/reload/catching_up.rs` calls `begin`, then `pass` for each definition in order, then `finish`.

---@class reload.Run
---@field script integer
---@field version { successors: table<function, function> }
---@field announced? reload.Definition

---@class reload.Slot
---@field get fun(): any
---@field set fun(value: function)
---@field first? function What it held before any of the definitions, such as a constructor's field.
---@field last? function What a definition or a reload last left in it.
---@field definitions table<string, reload.Definition>

---@class reload.Definition
---@field run reload.Run
---@field key integer The function's lasting number in its script.
---@field slot reload.Slot
---@field made? function

local WEAK = { __mode = "k" }

---@type table<any, table<string, reload.Slot>>
local by_owner = setmetatable({}, WEAK)
---The slots with more than one function, by each script that defines one.
---@type table<integer, table<reload.Slot, true>>
local contested = {}
---During a reload, those that it may change, each with the definitions that it has passed.
---@type table<reload.Slot, reload.Definition[]>?
local disturbed
---The definitions that the reload has found to be still in their scripts.
---@type table<string, true>
local passed = {}

local slots = {}

---@param run reload.Run
---@param key integer
---@param owner any
---@param name string
---@param get? fun(): any Given for a local.
---@param set? fun(value: function)
function slots.announce(run, key, owner, name, get, set)
  run.announced = nil
  if type(owner) ~= "table" and type(owner) ~= "userdata" then return end
  by_owner[owner] = by_owner[owner] or {}
  local slot = by_owner[owner][name]
  if not slot then
    -- A table's metamethods would run only in a watched game.
    local is_table = type(owner) == "table"
    slot = {
      get = get or function() if is_table then return rawget(owner, name) else return owner[name] end end,
      set = set or function(value) owner[name] = value end,
      definitions = {},
    }
    local first = (get or is_table) and slot.get()
    slot.first = type(first) == "function" and first or nil
    by_owner[owner][name] = slot
  end
  run.announced = { run = run, key = key, slot = slot }
end

---@param run reload.Run
function slots.confirm(run)
  local definition = run.announced
  if not definition then return end
  local slot = definition.slot
  local is_read, made = pcall(slot.get)
  run.announced = nil
  if not is_read or type(made) ~= "function" then return end
  definition.made, slot.last = made, made
  slot.definitions[run.script .. ":" .. definition.key] = definition
  if not slot.first and not next(slot.definitions, (next(slot.definitions))) then return end
  for _, other in pairs(slot.definitions) do
    contested[other.run.script] = contested[other.run.script] or setmetatable({}, WEAK)
    contested[other.run.script][slot] = true
  end
  if disturbed then disturbed[slot] = disturbed[slot] or {} end
end

---Leaves alone what the game itself has put there since.
---@param slot reload.Slot
---@param wanted function
local function install(slot, wanted)
  local _, held = pcall(slot.get)
  if held ~= slot.last or held == wanted then return end
  slot.set(wanted)
  slot.last = wanted
end

---@param edited integer[] Scripts.
function slots.begin(edited)
  disturbed, passed = {}, {}
  for _, script in ipairs(edited) do
    for slot in pairs(contested[script] or {}) do
      disturbed[slot] = {}
    end
  end
end

---@param script integer
---@param key integer
function slots.pass(script, key)
  local id = script .. ":" .. key
  passed[id] = true
  for slot, order in pairs(disturbed or {}) do
    local definition = slot.definitions[id]
    if definition then
      order[#order + 1] = definition
      install(slot, definition.made)
    end
  end
end

---Whether a definition that stays may call the deleted one, which it took from the slot in order to wrap it.
---@param order reload.Definition[]
---@param deleted reload.Definition
---@param holds fun(holder: function, value: function): boolean
---@return boolean
local function is_wrapped(order, deleted, holds)
  for _, other in ipairs(order) do
    if holds(other.made, deleted.made) then return true end
  end
  return false
end

---Has whoever holds a deleted definition call the one that took its place.
---@param holds fun(holder: function, value: function): boolean Whether one of a function's variables has the value.
---@return table<integer, table<integer, true>> replaced The keys of those, by script.
function slots.finish(holds)
  local replaced = {}
  for slot, order in pairs(disturbed or {}) do
    local heir = order[1] and order[#order].made or slot.first
    for id, definition in pairs(slot.definitions) do
      if heir and not passed[id] and not is_wrapped(order, definition, holds) then
        local run = definition.run
        run.version.successors[definition.made] = heir
        replaced[run.script] = replaced[run.script] or {}
        replaced[run.script][definition.key] = true
        if not order[1] then install(slot, heir) end
      end
    end
  end
  disturbed = nil
  return replaced
end

return slots

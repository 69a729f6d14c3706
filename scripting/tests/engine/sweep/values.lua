-- Good and spoilt values for the types of the stubs.
local examples, stage, stubs = require "examples", require "stage", require "stubs"
local pick, random = stage.pick, math.random
local values = {}

local NUMBERS = {
  0, -0.0, -1, 0.5, -0.25, 2, 7, 40, 255, 1e-9, 1e-300, 5e-324, 4097, 16385, 1e6 + 1, -1e6, 2 ^ 24, 1e9, -1e9, 2 ^ 31,
  -2 ^ 31, 2 ^ 32, 2 ^ 53, 1e49, -1e49, 1e300, math.mininteger, math.maxinteger, math.huge, -math.huge, 0 / 0,
}
local STRINGS = {
  "", " ", "x", "1", "\0", "\xff", "a\xc3", "\n", "%s", "#", "#ééé", "é שלום", ("é"):rep(300), "..", "/", "::",
  "beep.wav", "noise.png", "main.lua", "default", "all",
}

local function cycle()
  local list = {}
  list[1], list[2] = list, list
  return list
end

local ODDITIES = {
  function() return nil end,
  function() return random(2) == 1 end,
  function() return pick(NUMBERS) end,
  function() return pick(STRINGS) end,
  function() return pick { {}, { {} }, { false }, { 1 }, { "x", "y" }, { nil, 1 }, { x = 1 }, { [true] = 1 } } end,
  function() return pick { gw, gw.input, stage.sprite(), stage.frame(), stage.layer(), coroutine.create(type) } end,
  function() return function() end end,
  cycle,
}

local PLAIN = {
  number = 1, integer = 1, string = "x", any = 1, ["function"] = function() return 1, 1 end,
  ["gw.Color"] = "#ff8000", ["gw.Font"] = "font.ttf", ["gw.ui.Picture"] = "noise.png",
}
local LISTS = { table = {}, ["gw.Pair"] = { 2, 3 }, ["gw.Range"] = { 1, 2 }, ["gw.Area"] = { 1, 2, 30, 20 } }

local function is_object(class) return class and stubs.is_a(class, "gw.Object") end

local makers = {}
for _, class in pairs(stubs.classes) do
  for _, method in ipairs(class.functions) do
    local made = stubs.classes[method.result]
    if made and made ~= class then
      makers[made] = makers[made] or {}
      table.insert(makers[made], method)
    end
  end
end

-- The classes that have objects of their own, and are or inherit from `name`.
local concrete = setmetatable({}, { __index = function(known, name)
  known[name] = {}
  for _, class in pairs(stubs.classes) do
    if stubs.is_a(class, name) and (makers[class] or not class.is_inherited) then
      table.insert(known[name], class)
      known[name][class] = true
    end
  end
  return known[name]
end })
values.concrete = concrete

-- A namespace's table, or a new object: the stage's own kind, or else what a function that returns its class gives.
function values.sample(class)
  if class.is_namespace then return load("return " .. class.name)() end
  if stage.samples[class.name] then return stage.keep(stage.samples[class.name]()) end
  if not makers[class] then
    assert(class.is_inherited, class.name .. " has no sample; add one to stage.lua")
    return values.sample(pick(concrete[class.name]))
  end
  -- Some give nil, or refuse arguments that do not go together.
  local ok, made
  for _ = 1, 100 do
    local maker = pick(makers[class])
    local owner = values.sample(maker.owner)
    local arguments = values.arguments(maker, owner, maker.owner)
    if not maker.owner.is_namespace then table.insert(arguments, 1, owner) end
    ok, made = pcall(owner[maker.name], table.unpack(arguments))
    if ok and made then return stage.keep(made) end
  end
  error(("%s has no sample; add arguments to examples.lua: %s"):format(class.name, made))
end

-- The fields of a type that is a table of options.
function values.fields(kind)
  local class = stubs.classes[kind.name]
  return kind.fields or class and not is_object(class) and stubs.all(class, "fields") or nil
end

function values.has_field(kind, name)
  for _, field in ipairs(values.fields(kind)) do
    if field.name == name then return true end
  end
end

function values.good(kind)
  if PLAIN[kind.name] then return PLAIN[kind.name] end
  if LISTS[kind.name] then return { table.unpack(LISTS[kind.name]) } end
  if kind.name == "boolean" then return random(2) == 1 end
  if kind.name == "false" then return false end
  if kind.word then return kind.word end
  if kind.choices then return values.good(pick(kind.choices)) end
  if kind.element then return { values.good(kind.element), values.good(kind.element) } end
  if kind.key then return { [values.good(kind.key)] = values.good(kind.value) } end
  if stubs.aliases[kind.name] then return values.good(stubs.aliases[kind.name]) end
  local fields, options = values.fields(kind), {}
  if not fields then return values.sample(assert(stubs.classes[kind.name], kind.name)) end
  for _, field in ipairs(fields) do
    if not field.optional then options[field.name] = values.good_for(field) end
  end
  return options
end

-- For a parameter, property or option. `owner` is the name of its function or class.
function values.good_for(entry, owner, subject)
  local example = examples.values[(owner or "") .. "." .. entry.name] or examples.values[entry.name]
  if example == nil then return values.good(entry.type) end
  if type(example) == "function" then return example(subject) end
  return example
end

-- A list of arguments that `method` should take, without the object itself.
function values.arguments(method, subject, class)
  local example = examples.arguments[class.name .. "." .. method.name] or examples.arguments[method.name]
  local list = example and { example(subject) } or {}
  if method.name == "on" then list = { stubs.all(class, "events")[1] or "removed" } end
  for position, parameter in ipairs(method.parameters) do
    if list[position] == nil then list[position] = values.good_for(parameter, method.name, subject) end
  end
  return list
end

-- Most often of the right type but extreme, stale or wrong in one part, since that gets furthest.
function values.spoilt(kind)
  if random(4) == 1 then return pick(ODDITIES)() end
  if kind.name == "number" or kind.name == "integer" then return pick(NUMBERS) end
  if kind.name == "string" or kind.word then return pick(STRINGS) end
  if kind.name == "function" then
    local first, second = pick(NUMBERS), pick(ODDITIES)()
    return pick { function() return first, first end, function() return second end }
  end
  if kind.choices then return values.spoilt(pick(kind.choices)) end
  if kind.key then return { [values.good(kind.key)] = values.spoilt(kind.value) } end
  if stubs.aliases[kind.name] and not LISTS[kind.name] then return values.spoilt(stubs.aliases[kind.name]) end
  local value, fields = values.good(kind), values.fields(kind)
  if fields then
    local field = pick(fields)
    value[field.name] = values.spoilt(field.type)
  elseif is_object(stubs.classes[kind.name]) then
    if random(3) == 1 then return stage.stranger() end
    pcall(value.remove, value)
  elseif type(value) == "table" then
    local element, all = kind.element or { name = "number" }, random(3) == 1 and pick(NUMBERS)
    for index = 1, all and #value or 0 do value[index] = all end
    value[random(#value + 1)] = values.spoilt(element)
  else
    return pick(ODDITIES)()
  end
  return value
end

return values

-- The classes and aliases of `stubs.txt`, which holds every stub of the `gw` API.
local stubs = { classes = {}, aliases = {} }

local parse_type

-- Each of these takes text that starts with a type, and gives the type and the text after it.
local function parse_single(text)
  local word, rest = text:match('^"([^"]*)"(.*)')
  if word then return { word = word }, rest end
  if text:find("^fun%(") then
    rest = text:match("^fun%b()(.*)")
    if rest:find("^: ") then rest = select(2, parse_type(rest:sub(3))):gsub("^, %w+", "") end
    return { name = "function" }, rest
  end
  local inside
  inside, rest = text:match("^(%b())(.*)")
  if inside then return parse_type(inside:sub(2, -2)), rest end
  inside, rest = text:match("^table(%b<>)(.*)")
  if inside then
    local key, after = parse_type(inside:sub(2, -2))
    return { key = key, value = parse_type(after:sub(3)) }, rest
  end
  inside, rest = text:match("^(%b{})(.*)")
  if inside then
    local fields = {}
    for name, field in inside:gmatch("([%w_]+): ([^ ,]+)") do
      fields[#fields + 1] = { name = name, type = parse_type(field), optional = field:find("?") or field:find("|nil") }
    end
    return { fields = fields }, rest
  end
  word, rest = text:match("^([%w_.]+)(.*)")
  return { name = assert(word, text) }, rest
end

function parse_type(text)
  local choices = {}
  repeat
    local choice, rest = parse_single(text)
    while rest:find("^%[%]") do choice, rest = { element = choice }, rest:sub(3) end
    if choice.name ~= "nil" then choices[#choices + 1] = choice end
    text = rest:gsub("^%?", "")
    local more = text:find("^|")
    if more then text = text:sub(2) end
  until not more
  return #choices == 1 and choices[1] or { choices = choices }, text
end

local function class(name)
  stubs.classes[name] = stubs.classes[name] or { name = name, parents = {}, fields = {}, functions = {}, events = {} }
  return stubs.classes[name]
end

local open, locals, parameters, generics, result = nil, {}, {}, {}, nil
for line in gw.read("stubs.txt"):gmatch("[^\r\n]+") do
  local tag, text = line:match("^%-%-%-@(%w+) (.*)")
  if tag == "class" then
    open = class(text:match("[%w_.]+"))
    for parent in text:gmatch("[:,] ([%w_.]+)") do
      open.parents[#open.parents + 1], class(parent).is_inherited = class(parent), true
    end
  elseif tag == "field" and text:find("^on ") then
    open.events[#open.events + 1] = text:match('"(.-)"')
  elseif tag == "field" or tag == "param" then
    local name, mark, rest = text:match("^([%w_]+)(%??) (.*)")
    if name then
      local entry = { name = name, type = parse_type(rest), optional = mark == "?" }
      entry.type = generics[entry.type.name] or entry.type
      entry.read_only = rest:find("Read%-only") or rest:find("only at creation") or rest:find("After creation")
      table.insert(tag == "field" and open.fields or parameters, entry)
    end
  elseif tag == "generic" then
    generics[text:match("%w+")] = parse_type(text:match(": (.*)") or "any")
  elseif tag == "return" then
    result = result or text:match("^[^%s?]+")
  elseif tag == "alias" then
    stubs.aliases[text:match("%S+")] = parse_type(text:match(" (.*)"))
  elseif line:find("^local ") then
    locals[line:match("^local (%S+)")] = open
  elseif line:find("^gw[%w_.]* = {}") then
    class(line:match("%S+")).is_namespace = true
  elseif line:find("^function ") then
    local owner, name = line:match("^function (.*)[.:]([%w_]+)%(")
    owner = locals[owner] or class(owner)
    table.insert(owner.functions, { name = name, owner = owner, parameters = parameters, result = result })
    parameters, generics, result = {}, {}, nil
  end
end

-- The `fields`, `functions` or `events` of a class, with those that it inherits and does not replace.
function stubs.all(owner, part, found, seen)
  found, seen = found or {}, seen or {}
  for _, member in ipairs(owner[part]) do
    local name = member.name or member
    if not seen[name] then found[#found + 1], seen[name] = member, true end
  end
  for _, parent in ipairs(owner.parents) do stubs.all(parent, part, found, seen) end
  return found
end

function stubs.is_a(owner, name)
  for _, parent in ipairs(owner.parents) do
    if stubs.is_a(parent, name) then return true end
  end
  return owner.name == name
end

return stubs

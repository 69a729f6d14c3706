-- Reads, assigns and calls each `Owner.member` in `gw.args` with wrong, extreme and stale values.
local random = math.random
local function pick(list) return list[random(#list)] end

local frame = gw.solid("#4080ff", 8, 8)
gw.new_animation { name = "spin", frames = { frame, frame }, mode = "repeating" }
local layer = gw.scene:add_layer { size = { 8, 8 }, tile = { 8, 8 }, system = pick { "orthogonal", "hex_flat" } }

local numbers = { 0, 1, 2, -1, 0.5, 7, 90, 1e-9, 1e9, -1e9, 1e49, 1e300, math.mininteger, math.huge, 0 / 0 }
local plain = { true, false, "", "x", "\xff", "spin", "noise.png", "../x", "Walker", "Sprite", "Script", "cutout", {} }

local function owners()
  local s = layer:spawn { frame = frame, collision = "trigger" }:attach("Walker")
  local entity = s.entity
  return setmetatable({
    Entity = entity, Transform = entity.transform, Rigidbody = entity.rigidbody, Sprite = entity.sprite,
    Collider = entity.collider, Flipbook = entity.flipbook, AudioSource = entity.audioSource,
    Vector2 = s.Vector2(), Vector3 = s.Vector3(), Vector4 = s.Vector4(),
  }, { __index = s }), s
end

local stock, script = owners()
local Vector3, Vector4, members = script.Vector3, script.Vector4, {}
for _, name in ipairs(gw.args) do
  local owner, member = name:match("(.*)%.(.*)")
  assert(stock[owner][member] ~= nil, name .. " has a stub, but is nil")
  if owner ~= "Debug" and owner ~= "Key" and (owner ~= "mathT" or random(9) == 1) then
    members[#members + 1] = { owner, member }
  end
end

for _, owner in ipairs { "mathT", "Input", "Key", "Debug", "Game", "Component" } do
  for member in pairs(stock[owner]) do
    assert((" " .. table.concat(gw.args, " ") .. " "):find(" " .. owner .. "." .. member .. " ", 1, true), member)
  end
end

local recent = { owners(), owners(), (owners()) }

local function value()
  local kind = random(6)
  if kind == 1 then return Vector3(pick(numbers), pick(numbers), pick(numbers)) end
  if kind == 2 then return Vector4(pick(numbers), pick(numbers), pick(numbers), pick(numbers)) end
  if kind == 3 then return pick(recent)[pick { "Entity", "Sprite", "Transform", "Collider" }] end
  return pick(kind == 4 and plain or numbers)
end

-- An error is placed in this file, and is never built-in Lua code tripping over a value.
local function note(ok, message)
  message = tostring(message)
  local is_accident = message:find("internal error") or message:find("attempt to") or message:find("integer repres")
  assert(ok or message:find("^main.lua:%d+: ") and not is_accident, message)
end

local function call(method, ...) return (method(...)) end

function gw.update()
  local replaced = random(#recent)
  if random(2) == 1 then recent[replaced].Entity:Destroy() else recent[replaced] = owners() end
  for _ = 1, 300 do
    local owner, member = table.unpack(pick(members))
    local object = pick(recent)[owner] or stock[owner]
    local ok, found = pcall(function() return object[member] end)
    note(ok, found)
    if type(found) ~= "function" then
      -- A vector is a plain table for speed, so nothing checks what is put in its components.
      note(pcall(function() object[member] = owner:find("^Vector") and pick(numbers) or value() end))
    elseif getmetatable(object) == owner and random(9) > 1 then
      note(pcall(call, found, object, value(), value()))
    else
      note(pcall(call, found, value(), value(), value()))
    end
  end
end

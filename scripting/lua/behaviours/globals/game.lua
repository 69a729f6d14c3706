-- Game: finding entities, and the open scene.

local checks = require("behaviours.checks")
local native = require("behaviours.native")
local records = require("behaviours.records")

local Game = {}

---@type gw.Scene?
local next_level

---The open scene's entities whose sprites `accepts` passes, in creation order.
---@param accepts fun(sprite: gw.Sprite): boolean
---@return table[]
local function entities(accepts)
  local found = {}
  for _, sprite in ipairs(gw.sprites.all()) do
    if sprite.valid and accepts(sprite) then found[#found + 1] = records.of(sprite).entity end
  end
  return found
end

function Game.GetEntities() return entities(function() return true end) end

function Game.GetEntity(key)
  if getmetatable(key) == "sprite" then return records.of(key).entity end
  if type(key) == "string" then return entities(function(sprite) return sprite.id == key end)[1] end
  local sprite = native.sprite_with_serial(math.tointeger(checks.expect(key, "number", "GetEntity")))
  return sprite and records.of(sprite).entity
end

function Game.FindEntity(name)
  local sprite = gw.sprites.find(checks.expect(name, "string", "FindEntity"))
  return sprite and records.of(sprite).entity
end

function Game.FindEntities(name)
  local found = native.sprites_named(checks.expect(name, "string", "FindEntities"))
  for index, sprite in ipairs(found) do found[index] = records.of(sprite).entity end
  return found
end

function Game.FindEntitiesWithTag(tag)
  local found, scene = {}, gw.scene
  for _, sprite in ipairs(native.sprites_of_class(checks.expect(tag, "string", "FindEntitiesWithTag"))) do
    local record = records.of(sprite)
    if not record.tags or record.tags[tag] == nil then found[#found + 1] = record end
  end
  for _, record in pairs(records.tagged[tag] or {}) do
    if record.sprite.valid and native.scene(record.sprite) == scene then found[#found + 1] = record end
  end
  table.sort(found, function(a, b) return a.serial < b.serial end)
  for index, record in ipairs(found) do found[index] = record.entity end
  return found
end

function Game.FindEntityWithTag(tag) return Game.FindEntitiesWithTag(tag)[1] end

---It is loaded at once, so that a fault is the caller's, and opened as the tick ends.
---@param name string
function Game.LoadLevel(name)
  local scene = gw.load_scene(checks.expect(name, "string", "LoadLevel"))
  if next_level then next_level:remove() end
  next_level = scene
end

local getters = { gravity = native.gravity, levelName = function() return gw.scene.name or "" end }

setmetatable(Game, {
  __index = function(_, key)
    local get = getters[key] or checks.unknown("Game", key, Game, getters)
    return get()
  end,
  __newindex = function(_, key, value)
    if key ~= "gravity" then checks.fail(string.format("Game.%s cannot be set; keep shared values in Global", key)) end
    native.set_gravity(value)
  end,
})

local function open_next_level()
  local scene = next_level
  next_level = nil
  if scene and scene.valid then gw.open_scene(scene) end
end

return { Game = Game, open_next_level = open_next_level }

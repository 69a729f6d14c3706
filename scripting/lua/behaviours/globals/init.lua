-- The globals that every behaviour shares. Each attachment's own table falls back on these.

local checks = require("behaviours.checks")
local input = require("behaviours.globals.input")
local vectors = require("behaviours.vectors")

---@type table<string, any>
local shared = {
  -- The game's own, not the copy that built-in code has.
  gw = require("behaviours.native").gw,
  Vector2 = vectors.Vector2,
  Vector3 = vectors.Vector3,
  Vector4 = vectors.Vector4,
  mathT = require("behaviours.math"),
  GameTime = require("behaviours.globals.time").GameTime,
  Input = input.Input,
  Key = input.Key,
  Debug = require("behaviours.globals.debug"),
  Game = require("behaviours.globals.game").Game,
  Global = {},
  Component = checks.strict("Component", {
    Transform = "Transform", Sprite = "Sprite", Rigidbody = "Rigidbody", Collider = "Collider", Flipbook = "Flipbook",
    AudioSource = "AudioSource", Script = "Script",
  }),
  -- What a `public` line becomes a call of.
  __public = require("behaviours.fields").declare,
}
require("behaviours.components.class").add_write_through(shared)

local BASE = "_VERSION assert collectgarbage error getmetatable ipairs next pairs pcall print rawequal rawget rawlen "
  .. "rawset select setmetatable tonumber tostring type xpcall"

for name in string.gmatch(BASE, "%S+") do
  shared[name] = _G[name]
end

-- Copies, so that a script cannot change what the engine's own Lua uses.
for _, library in ipairs { "math", "string", "table" } do
  shared[library] = {}
  for name, member in pairs(_G[library]) do
    shared[library][name] = member
  end
end

return shared

-- Notes each callback in Global.log.
public string label = "a"
public bool quiet

local function note(what)
  Global.log = Global.log or {}
  table.insert(Global.log, label .. "." .. what)
end

function OnEnable() note("enable") end
function Start() note("start") end
function Update() if not quiet then note("update") end end
function OnDisable() note("disable") end
function OnDestroy() note(entity.isValid and entity.transform.position and "destroy" or "?") end

for _, name in ipairs { "CollisionEnter", "Collision", "CollisionExit", "TriggerEnter", "Trigger", "TriggerExit" } do
  _ENV["On" .. name] = function(other) note(name .. "(" .. (other.isValid and other.name or "gone") .. ")") end
end

function OnFlipbookFrame(name) note("frame" .. name) end

--- A layer of 16 px cells, and sprites on it whose behaviour globals a test can reach.
local stage = {}

stage.white = gw.solid("#ffffff", 16, 16)

function stage.layer(system)
  return gw.scene:layers()[1] or gw.scene:add_layer { size = { 6, 6 }, tile = { 16, 16 }, system = system }
end

--- A white sprite whose feet are at (40, 48).
function stage.sprite(options)
  options = options or {}
  options.frame, options.position = stage.white, options.position or { 2, 2 }
  return stage.layer():spawn(options)
end

--- A reference to an empty script, which gives `entity`, `Vector3` and the rest.
function stage.probe(options) return stage.sprite(options):attach("behaviours/Empty") end

--- What the `Log` scripts have noted since the last call.
function stage.log(script)
  local lines = table.concat(script.Global.log or {}, " ")
  script.Global.log = {}
  return lines
end

function stage.pixel(x, y) return { gw.pixel(x, y) } end

return stage

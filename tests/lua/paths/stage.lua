-- What this suite's tests start from.
local stage = {}

--- A 20 x 20 layer of 32 px cells, unless `options` say otherwise.
function stage.layer(options)
  options = options or {}
  options.size = options.size or { 20, 20 }
  options.tile = options.tile or { 32, 32 }
  return gw.scene:add_layer(options)
end

return stage

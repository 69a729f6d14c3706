-- What the tests are built from: a 20 x 20 layer of 32 px cells, and blocking sprites and tiles of that size.
local stage = {}

local function with(defaults, options)
  for key, value in pairs(options or {}) do defaults[key] = value end
  return defaults
end

function stage.layer(options)
  return gw.scene:add_layer(with({ size = { 20, 20 }, tile = { 32, 32 } }, options))
end

function stage.fill(layer, column, row, columns, rows, options)
  layer:fill(gw.solid("#808080", 32, 32), column, row, columns, rows, with({ collision = "blocking" }, options))
  return layer:tile(column, row)
end

function stage.tile(layer, column, row, options)
  return stage.fill(layer, column, row, 1, 1, options)
end

function stage.sprite(layer, x, y, options)
  return layer:spawn(with({ position = { x, y }, collision = "blocking" }, options))
end

function stage.expect_at(sprite, x, y)
  gw.expect({ sprite:position() }, { x, y }, 1e-6)
end

local function label(piece)
  return piece.name or (piece.kind == "tile" and ("%d,%d"):format(piece.column, piece.row)) or "sprite"
end

-- A list that gains "TICK EVENT OTHER" for each of these events, by default every enter and exit.
function stage.log(hearer, events)
  local log = {}
  for _, name in ipairs(events or { "collision_enter", "collision_exit", "trigger_enter", "trigger_exit" }) do
    hearer:on(name, function(event) log[#log + 1] = ("%d %s %s"):format(gw.tick, name, label(event.other)) end)
  end
  return log
end

stage.systems = {
  "orthogonal", "isometric_rhombic", "isometric_axial", "hex_flat", "hex_pointed", "oblique_right", "oblique_left",
}

return stage

local compute = {}

function compute.grid_to_world(layer, case) return { layer:grid_to_world(table.unpack(case.grid)) } end

function compute.world_to_grid(layer, case) return { layer:world_to_grid(table.unpack(case.world)) } end

function compute.tile_rect(layer, case)
  local tile = layer:tile(table.unpack(case.grid))
  tile.frame = gw.new_sheet{ image = "dot.png", overhang = case.overhang }:frame(0, 0)
  return { tile:rect() }
end

function compute.adjacent(layer, case)
  local tile = layer:tile(table.unpack(case.grid)):neighbor(case.direction)
  return tile and { tile.column, tile.row }
end

function compute.sprite_rect(layer, case)
  return { layer:spawn{
    position = case.grid, size = case.render_size, align_x = case.align[1], align_y = case.align[2], nudge = case.nudge,
  }:rect() }
end

function compute.compose(layer, case)
  local tile = layer:tile(0, 0)
  tile.transform = case.current
  tile:turn(case.operation)
  return tile.transform
end

gw.test("every vector from Gondwana holds", function()
  local count = 0
  for line in gw.read("vectors.jsonl"):gmatch("[^\r\n]+") do
    local case = gw.json.decode((line:gsub(',"expect":null', "")))
    local layer = gw.scene:add_layer{ system = case.system, size = case.size, tile = case.tile, origin = case.origin }
    local tolerance = case.kind == "world_to_grid" and 0.001 or 0
    local ok, message = pcall(gw.expect, compute[case.kind](layer, case), case.expect, tolerance)
    assert(ok, ("%s\n%s"):format(line, message))
    layer:remove()
    count = count + 1
  end
  gw.expect(count, 599)
end)

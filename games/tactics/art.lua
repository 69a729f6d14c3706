-- The sheets, and the animations that are cut from them.
local rules = require("rules")

local art = {
  -- Hills reach above their cells, and cliffs below.
  ground = gw.new_sheet { image = "images/ground.png", tile = { 36, 48 }, overhang = { top = 8, bottom = 8 } },
  roads = gw.new_sheet { image = "images/roads.png", tile = { 36, 32 } },
  shallows = gw.new_sheet { image = "images/shallows.png", overhang = 32 },
  surf = gw.new_sheet { image = "images/surf.png", tile = { 68, 64 }, overhang = 16 },
  waves = gw.new_sheet { image = "images/waves.png", tile = { 128, 96 } },
  -- A sprite's overhang sorts it further back: within a cell, scenery comes behind marks, and marks behind a unit.
  scenery = gw.new_sheet { image = "images/scenery.png", tile = { 56, 56 }, overhang = { bottom = 10 } },
  marks = gw.new_sheet { image = "images/marks.png", tile = { 36, 32 }, overhang = { bottom = 12 } },
  units = gw.new_sheet { image = "images/units.png", tile = { 64, 48 } },
  portraits = gw.new_sheet { image = "images/portraits.png", tile = { 72, 80 } },
  skins = gw.new_sheet { image = "images/skins.png", tile = { 12, 12 } },
  banners = gw.new_sheet { image = "images/banners.png", tile = { 480, 32 } },
  ink = "#221c35",
  gold = "#ffd35c",
  side_colors = { player = "#72b6f7", enemy = "#f5605b" },
}

---@param sheet gw.Sheet
---@param row integer
---@param first integer
---@param last integer
---@return gw.Frame[]
local function strip(sheet, row, first, last)
  local frames = {}
  for column = first, last do
    table.insert(frames, sheet:frame(column, row))
  end
  return frames
end

---@param name string
---@param frames gw.Frame[]
---@param frame_time number
local function loop(name, frames, frame_time)
  gw.new_animation { name = name, frames = frames, frame_time = frame_time, mode = "repeating" }
end

loop("surf", strip(art.surf, 0, 0, 7), 0.22)
loop("waves", strip(art.waves, 0, 0, 7), 0.2)
loop("windmill", strip(art.scenery, 3, 0, 7), 0.14)
loop("castle", strip(art.scenery, 4, 0, 7), 0.11)
loop("barrow", strip(art.scenery, 5, 0, 7), 0.11)
loop("cursor", strip(art.marks, 0, 1, 2), 0.35)

for _, kind in pairs(rules.kinds) do
  loop(kind.name .. " stands", strip(art.units, kind.row, 0, 3), 0.2)
  loop(kind.name .. " walks", strip(art.units, kind.row, 4, 7), 0.09)
  local blow = strip(art.units, kind.row, 8, 11)
  gw.new_animation { name = kind.name .. " strikes", frames = blow, frame_time = 0.11, next = kind.name .. " stands" }
end

return art

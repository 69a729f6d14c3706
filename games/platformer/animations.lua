-- The animations that scripts play by name. Those that simply loop, such as an ember's, are in the Tiled tilesets.
local things = gw.new_sheet { image = "images/things.png", tile = { 32, 32 } }
local beacon = gw.new_sheet { image = "images/beacon.png", tile = { 48, 80 } }

---@param name string
---@param sheet gw.Sheet
---@param row integer
---@param columns integer[]
---@param frame_time number
---@param mode? gw.AnimationMode
local function define(name, sheet, row, columns, frame_time, mode)
  local frames = {}
  for index, column in ipairs(columns) do
    frames[index] = sheet:frame(column, row)
  end
  gw.new_animation { name = name, frames = frames, frame_time = frame_time, mode = mode or "repeating" }
end

define("idle", things, 0, { 0, 1, 2, 3, 4, 5, 6, 7 }, 0.16)
define("run", things, 1, { 0, 1, 2, 3, 4, 5, 6, 7 }, 0.055)
define("jump", things, 2, { 0 }, 1)
define("fall", things, 2, { 1, 2 }, 0.08)
define("hurt", things, 2, { 3 }, 1)
define("cheer", things, 3, { 0, 1, 2, 3, 4, 5 }, 0.08)
define("lit_lantern", things, 4, { 1, 2, 3, 4 }, 0.12)
define("bounce", things, 5, { 1, 2, 3, 4, 0 }, 0.07, "simple")
define("lit_beacon", beacon, 0, { 1, 2, 3, 4, 5, 6, 7, 8 }, 0.08)

--- Declares tests of shaders that show one case in each row, for 16 values of `x`.
local rows = {}

local function declare(name, file, cases, parts, color_of)
  gw.test(name, function()
    gw.view:add_rect{ size = { 16 * parts, #cases(0) }, shader = gw.shader(file) }
    local wrong, is_told = {}, {}
    for column = 0, 16 * parts - 1 do
      for row, value in ipairs(cases(column % 16)) do
        local ok, message = pcall(gw.expect, { gw.pixel(column, row - 1) }, color_of(value, column // 16), 3)
        if not ok and not is_told[row] then
          is_told[row] = true
          wrong[#wrong + 1] = ("case %d, x = %d, should be %s: %s"):format(row - 1, column % 16, value, message)
        end
      end
    end
    if #wrong > 0 then error(table.concat(wrong, "\n"), 0) end
  end)
end

--- Red shows the float coarsely, and green and blue are waves that show it finely.
function rows.floats(name, file, cases)
  local function wave(value) return math.abs(value % 1 * 2 - 1) * 255 end
  declare(name, file, cases, 1, function(value)
    return { math.min(math.max(value / 64 + 0.5, 0), 1) * 255, wave(value * 0.37), wave(value * 3.1) }
  end)
end

--- Each channel of three pixels shows five bits of the word.
function rows.words(name, file, cases)
  declare(name, file, cases, 3, function(value, part)
    local word = (value & 0xffffffff) >> part * 15
    return { (word & 31) * 8, (word >> 5 & 31) * 8, (word >> 10 & 31) * 8 }
  end)
end

return rows

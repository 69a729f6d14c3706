---@meta

---A generator that `math.random` and other generators do not disturb. A seed gives the same numbers in every release.
---@param seed number
---@return gw.Random
function gw.new_random(seed) end

---Smooth noise from -1 to 1, with about one rise and fall in a unit. The same place always gives the same value.
---@param x number
---@param y number
---@param z? number
---@return number
function gw.noise(x, y, z) end

---A generator of random numbers.
---@class gw.Random: gw.Object
---@field state integer All that decides its next numbers. Save it, and set it to go on from there.
local Random = {}

---As `math.random`: a float from 0 up to 1, an integer from 1 to `m`, or an integer from `m` to `n`.
---@param m? integer
---@param n? integer
---@return number
function Random:next(m, n) end

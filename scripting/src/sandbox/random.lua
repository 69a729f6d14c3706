-- Seeds math.random from the run's seed, and keeps math.randomseed from reaching for the real clock.

---@type integer
local run_seed = ...
local randomseed, time = math.randomseed, os.time
local pack, unpack, number_type, tointeger = string.pack, string.unpack, math.type, math.tointeger
local fresh_seeds = 0

---With no seed, or with os.time(), the script wants different numbers in each run. Game time is the same in all of
---them, so both draw on the run's seed.
---@param seed? number
---@param second? integer
---@return any ... The two parts of the seed in use.
local function seed_repeatably(seed, second)
  if seed == nil or (second == nil and seed == time()) then
    fresh_seeds = fresh_seeds + 1
    seed, second = run_seed, fresh_seeds
  elseif number_type(seed) == "float" and not tointeger(seed) then
    -- Lua would drop the fraction, which is all that tells two such seeds apart.
    seed = unpack("<i8", pack("<d", seed == seed and seed or 0.5))
  end
  return randomseed(seed, second)
end

randomseed(run_seed)
rawset(math, "randomseed", seed_repeatably)

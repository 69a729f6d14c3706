local util = require('util') -- luacheck: ignore
local function probe() return 1 end
local due = true
function gw.reloaded() due = true end
function gw.update() if due then due = false; print(select(2, pcall(probe))) end end

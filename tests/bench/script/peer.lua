-- `lua5.4 peer.lua FOLDER NAME TICKS`, or the same with luajit, prints the milliseconds of one tick.
local tick, ticks = dofile(arg[1] .. "/" .. arg[2] .. ".lua"), assert(tonumber(arg[3]))
local began = os.clock()
for _ = 1, ticks do tick() end
print((os.clock() - began) * 1000 / ticks)

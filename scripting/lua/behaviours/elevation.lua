-- How far a sprite is above the ground, for the parts of the engine that must not load behaviours to ask.

local elevation = {}

---`init.lua` replaces this.
---@type fun(sprite: gw.Sprite|gw.Tile): number
elevation.of = function() return 0 end

return elevation

-- A steady stream of particles.
public string effect -- a kind of particle in effects.lua
public Vector2 shift -- pixels from the sprite's centre

local effects = gw.require("effects")

function Start()
  local x, y = entity.gw:center()
  effects.emit(effect, x + shift.x, y + shift.y)
end

-- entity.sprite: one of an entity's pictures.

local checks = require("behaviours.checks")
local classes = require("behaviours.components.class")
local native = require("behaviours.native")
local ID, PLACE, texture, set_texture = classes.ID, classes.PLACE, native.texture, native.set_texture

local SLOTS = { [0] = "north", "northEast", "east", "southEast", "south", "southWest", "west", "northWest" }

local Sprite = classes.new("Sprite")
Sprite:vector("color", "Vector4", native.color, native.set_color)
Sprite:vector("offset", "Vector3", native.offset, native.set_offset)
Sprite:value("isActive", "boolean", native.is_active, native.set_is_active)
Sprite:value("isStatic", "boolean", native.is_static, native.set_is_static)
Sprite:value("mirrorSides", "boolean", native.mirror_sides, native.set_mirror_sides)

Sprite:value("sideCount", "number", native.side_count, function(sprite, place, count)
  if count == 0 or count == 1 or count == 2 then native.set_side_count(sprite, place, count) end
end)

Sprite:value("alphaMode", "string", function(sprite, place)
  return native.cutout(sprite, place) and "cutout" or "blend"
end, function(sprite, place, mode)
  if mode ~= "blend" and mode ~= "cutout" then
    checks.fail(native.unknown_name("alpha mode", mode, { "blend", "cutout" }))
  end
  native.set_cutout(sprite, place, mode == "cutout")
end)

for slot, side in pairs(SLOTS) do
  Sprite:value(side .. "TextureFileName", "string", function(sprite, place)
    return texture(sprite, place, slot)
  end, function(sprite, place, path)
    set_texture(sprite, place, slot, path)
  end)
end

function Sprite.getters.shownSlot(picture) return (native.shown_slot(picture[ID], picture[PLACE])) end

function Sprite.getters.isValid(picture) return picture[classes.SPRITE].valid and picture.shownSlot ~= nil end

Sprite:method("GetTextureFileName", function(picture, slot)
  return texture(picture[ID], picture[PLACE], slot) or ""
end)

Sprite:method("SetTextureFileName", function(picture, slot, path)
  set_texture(picture[ID], picture[PLACE], slot, path)
end)

Sprite:method("ClearTextureFileName", function(picture, slot)
  set_texture(picture[ID], picture[PLACE], slot, "")
end)

Sprite:method("ClearAllTextureFileNames", function(picture)
  for slot = 0, #SLOTS do
    set_texture(picture[ID], picture[PLACE], slot, "")
  end
end)

return Sprite

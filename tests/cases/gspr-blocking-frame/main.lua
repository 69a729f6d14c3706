-- One 16 x 24 Blocking frame with a top inset of 16, placed from GSPR and from Lua.
gw.open_scene("s"):layer("l"):spawn { name = "lua", frame = gw.sheet("body"):frame(0, 0) }
for _, s in ipairs(gw.sprites.all()) do
  print(s.name, s.collision, "size", s:size())
  print("  body", s:collision_rect())
end

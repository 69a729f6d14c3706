-- Past 16 MiB, a solid that is not being shown gives up its pixels.

local function fill_the_budget(first)
  local sprite = gw.scene:add_layer { size = { 1, 1 }, tile = { 1, 1 } }:spawn { position = { 300, 0 } }
  for shade = first, first + 79 do
    sprite.frame = gw.solid(("#%06x"):format(shade), 256, 256)
    gw.step()
    gw.pixel(0, 0)
  end
end

gw.test("a solid shows in every role, however many others have come and gone", function()
  local early = gw.solid("#ff0000", 20, 20, { shape = "ellipse" })
  fill_the_budget(0)
  local late, layer = gw.solid("#00ff00", 256, 256), gw.scene:add_layer { size = { 4, 1 }, tile = { 20, 20 } }
  for _, case in ipairs { { early, "#ff0000" }, { late, "#00ff00" } } do
    local frame, color = case[1], case[2]
    for _, show in ipairs {
      function() return layer:spawn { frame = frame, size = { 20, 20 } } end,
      function() layer:tile(0, 0).frame = frame return layer:tile(0, 0) end,
      function() return gw.view:add_image { frame = frame, source = { 1, 1, 18, 18 } } end,
      function() return gw.view:add_rect { size = { 20, 20 }, pattern = frame } end,
    } do
      local shown = show()
      gw.expect(("#%02x%02x%02x"):format(gw.pixel(10, 10)), color)
      shown:remove()
      fill_the_budget(0)
    end
  end
end)

local colors = require "colors"
local valley = require "valley"

---@param page gallery.Page
local function build(page)
  local layers = valley.build(page.view)

  layers.sky:add_instances {
    frame = gw.image("images/cloud.png"), count = 6,
    initialize = function(cloud, index)
      cloud:set_position(math.random(valley.width), index * 10)
      cloud.vx, cloud.opacity = 9 - index, 0.9 - index * 0.1
    end,
    should_recycle = function(cloud) return cloud.x > valley.width end,
    recycle = function(cloud) cloud.x = -cloud:size() end,
  }

  local tints = { colors.gold, colors.coral, "#f09a4a" }
  local leaves = page.view:add_instances {
    frame = gw.image("images/leaf.png"), count = 120,
    initialize = function(leaf)
      local size = math.random(10, 22)
      leaf:set_size(size, size)
      leaf:set_position(math.random(page.width), math.random(page.height))
      leaf.vy, leaf.spin, leaf.tint = size * 4, math.random(-120, 120), tints[math.random(#tints)]
    end,
    update = function(leaf) leaf.vx = 40 * math.sin(leaf.y / 50 + leaf.spin) end,
    should_recycle = function(leaf) return leaf.y > page.height end,
    recycle = function(leaf) leaf:set_position(math.random(page.width), -24) end,
  }

  page:toolbar {
    gw.ui.label { text = "Leaves" },
    gw.ui.slider {
      max = 1000, step = 40, value = leaves.count,
      on_change = function(event) leaves.count = event.value end,
    },
  }
end

return {
  title = "Image instances",
  summary = "One drawing holds many pictures that move by themselves: clouds on a layer, leaves on the view.",
  build = build,
}

-- mathT

local mathT = {}

for _, part in ipairs { "numbers", "random", "vectors", "quaternions" } do
  for name, member in pairs(require("behaviours.math." .. part)) do
    mathT[name] = member
  end
end

return require("behaviours.checks").strict("mathT", mathT)

-- Ordinary gameplay code with no engine call: 2,000 boids in a spatial hash.
local floor, sqrt = math.floor, math.sqrt
local WIDTH, HEIGHT, CELL, COLUMNS = 1280, 720, 32, 64

local seed = 12345
local function random()
  seed = seed * 16807 % 2147483647
  return seed / 2147483647
end

local Boid = {}
Boid.__index = Boid

function Boid:move()
  self.x, self.y = (self.x + self.vx) % WIDTH, (self.y + self.vy) % HEIGHT
end

function Boid:steer(cells)
  local column, row = floor(self.x / CELL), floor(self.y / CELL)
  local ax, ay, near = 0, 0, 0
  for y = row - 1, row + 1 do
    for x = column - 1, column + 1 do
      local cell = cells[x + y * COLUMNS]
      for i = 1, cell and #cell or 0 do
        local other = cell[i]
        local dx, dy = other.x - self.x, other.y - self.y
        local squared = dx * dx + dy * dy
        if squared > 0 and squared < CELL * CELL then
          ax, ay, near = ax + other.vx - dx / squared * 8, ay + other.vy - dy / squared * 8, near + 1
        end
      end
    end
  end
  if near == 0 then return end
  local vx, vy = self.vx + ax / near * 0.05, self.vy + ay / near * 0.05
  local speed = sqrt(vx * vx + vy * vy)
  self.vx, self.vy = vx / speed, vy / speed
end

local boids = {}
for i = 1, 2000 do
  local x, y = random() * WIDTH, random() * HEIGHT
  boids[i] = setmetatable({ x = x, y = y, vx = random() * 2 - 1, vy = random() * 2 - 1 }, Boid)
end

return function()
  local cells = {}
  for _, boid in ipairs(boids) do
    local key = floor(boid.x / CELL) + floor(boid.y / CELL) * COLUMNS
    local cell = cells[key] or {}
    cells[key], cell[#cell + 1] = cell, boid
  end
  for _, boid in ipairs(boids) do
    boid:steer(cells)
    boid:move()
  end
end

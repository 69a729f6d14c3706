-- The numbers of the game. Change one while it runs, and the next move uses it.
local rules = {}

---@class Terrain
---@field name string
---@field color string On the minimap.
---@field cost? integer The moves that it takes to enter. With none, it is a wall.
---@field cover? integer Taken off the damage to a unit on it.
---@field vantage? integer Added to the damage of a unit on it.
---@field rest? integer The health that a unit on it regains each turn.
---@field height? integer Pixels.
---@field ground? integer Its row of images/ground.png.
---@field scenery? integer Its row of images/scenery.png.
---@field animation? string In place of `scenery`.
---@field road? boolean Whether roads lead to it.
---@field light? string Its glow after dark.

---By their signs in levels.lua.
---@type table<string, Terrain>
rules.terrain = {
  ["."] = { name = "Meadow", color = "#79b956", cost = 1, ground = 0 },
  [":"] = { name = "Sand", color = "#e8cd91", cost = 1, ground = 4 },
  ['"'] = { name = "Wheat", color = "#e8bf52", cost = 1, ground = 5 },
  ["-"] = { name = "Road", color = "#c9b377", cost = 1, ground = 0, road = true },
  ["="] = { name = "Bridge", color = "#ad7846", cost = 1, ground = 6, road = true },
  ["*"] = { name = "Forest", color = "#327a52", cost = 2, cover = 1, ground = 1, scenery = 0 },
  ["^"] = { name = "Hill", color = "#a5cc62", cost = 2, vantage = 1, height = 6, ground = 2 },
  ["&"] = { name = "Village", color = "#eb9c58", cost = 1, rest = 3, ground = 0, scenery = 2, light = "#ffb04a70" },
  ["#"] = { name = "Mountain", color = "#8587a6", ground = 3, scenery = 1 },
  ["+"] = { name = "Windmill", color = "#f7ead0", ground = 0, animation = "windmill" },
  ["@"] = { name = "Castle", color = "#dcdde6", ground = 0, animation = "castle", road = true, light = "#ffb04a70" },
  ["!"] = { name = "Barrow", color = "#54436f", ground = 3, animation = "barrow", road = true, light = "#60f0a070" },
  ["~"] = { name = "Water", color = "#24578c" },
}

---@alias Side "player"|"enemy"

---@class Kind
---@field name string
---@field role string
---@field side Side
---@field row integer Its row of images/units.png.
---@field health integer
---@field attack integer
---@field moves integer
---@field range integer[] The nearest and the furthest that it can strike or heal.
---@field armor? integer Taken off the damage to it.
---@field heal? integer
---@field missile? "arrow"|"spark"

---By their letters in levels.lua.
---@type table<string, Kind>
rules.kinds = {
  K = {
    name = "Knight", role = "Armoured. Holds the front.", side = "player", row = 0,
    health = 14, attack = 5, moves = 4, range = { 1, 1 }, armor = 1,
  },
  A = {
    name = "Archer", role = "Shoots far, but not up close.", side = "player", row = 1,
    health = 9, attack = 4, moves = 3, range = { 2, 3 }, missile = "arrow",
  },
  R = {
    name = "Rider", role = "Fast. Runs down bowmen.", side = "player", row = 2,
    health = 12, attack = 6, moves = 6, range = { 1, 1 },
  },
  H = {
    name = "Healer", role = "Heals 5. Click a hurt friend.", side = "player", row = 3,
    health = 8, attack = 2, moves = 4, range = { 1, 2 }, heal = 5, missile = "spark",
  },
  b = {
    name = "Bonesman", role = "Armoured, but slow.", side = "enemy", row = 4,
    health = 10, attack = 5, moves = 3, range = { 1, 1 }, armor = 1,
  },
  a = {
    name = "Bowman", role = "Shoots far, but not up close.", side = "enemy", row = 5,
    health = 6, attack = 4, moves = 3, range = { 2, 3 }, missile = "arrow",
  },
  h = {
    name = "Hound", role = "Fast. Hunts the weak.", side = "enemy", row = 6,
    health = 8, attack = 4, moves = 6, range = { 1, 1 },
  },
  w = {
    name = "Witch", role = "Mends the dead by 4.", side = "enemy", row = 7,
    health = 7, attack = 3, moves = 4, range = { 1, 2 }, heal = 4, missile = "spark",
  },
  k = {
    name = "Barrow King", role = "Hits hard. Surround him.", side = "enemy", row = 8,
    health = 20, attack = 7, moves = 3, range = { 1, 1 }, armor = 1,
  },
}

---The share of its damage that a unit deals when it strikes back.
rules.counter = 0.5

---An enemy stays put until one of yours is this many cells away, plus one for each turn that has passed.
rules.sight = 4

return rules

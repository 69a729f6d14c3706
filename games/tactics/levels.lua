-- The battles. A cell is a sign from `rules.terrain`, and perhaps a letter from `rules.kinds`.
-- Save a change to the terrain and it shows at once; its size and units are read when a battle starts.

---@class Level
---@field name string
---@field season "summer"|"autumn" Picks the pictures, the music and the weather.
---@field is_dusk? boolean
---@field focus integer[] The column and row that the camera starts on.
---@field map string

---@type Level[]
local levels = {
  {
    name = "Miller's Bridge",
    season = "summer",
    focus = { 6, 7 },
    map = [[
      ~   ~   ~   ~   *   #   #   *   ~   ~   ~   ~   *   #   #   #   *   ~   ~   ~
        ~   ~   *   *   #   #   ^   *   .   ~   ~   *   *   ^   #   #   #   *   ~   ~
      ~   :   *   *   ^   ^   .   .   *   ~   ~   .   *   .   ^   ^   #   *   *   ~
        ~   .   .   *   .   .   &   .   ^   ~   ~   .   .   .a  .   .   .   .   *   ~
      ~   .   "   "   .   -   -   -   -   =   =   -   -b  -   .   .   &   .   *   *
        :   "   +   "   -   .R  .   *   .   ~   ~   .   .   -   *   .   .w  !   #   *
      ~   .   "   .A  -   .K  .   .   ^   ~   ~   ^   *   *   -   -   -b  -   .   ~
        .   @   -   -H  .   .   .   .   .b  ~   ~   ^   .   -   *   .   ^a  .   *   ~
      :   .   .   .A  -   .K  *   .   .   .   ~   ~   .   -   .   .h  .   ^   *   ~
        ~   *   .   .   -   .   ^   ^   .   .h  ~   .   -   .   "   "   .   .   :   ~
      ~   *   *   .   .   -   -   -   -   -   =   -   -   .h  "   +   "   .   :   ~
        ~   :   *   *   &   .   .   *   .   ~   ~   .   &   .   "   "   *   :   ~   ~
      ~   ~   :   *   .   ^   *   *   :   ~   ~   :   .   *   *   .   :   ~   ~   *
        ~   ~   :   :   *   #   *   :   ~   ~   ~   :   *   *   :   ~   ~   ~   #   :
      ~   ~   ~   ~   :   :   ~   ~   ~   ~   ~   ~   :   :   ~   ~   ~   ~   :   ~
    ]],
  },
  {
    name = "The Barrow",
    season = "autumn",
    is_dusk = true,
    focus = { 6, 9 },
    map = [[
      ~   ~   ~   ~   ~   *   *   ~   ~   ~   ~   ~   *   #   #   #   #   *   ~   ~
        ~   ~   ~   *   *   #   #   *   *   ~   *   *   #   #   ^   !   #   #   *   ~
      ~   ~   :   *   ^   ^   #   *   .   .   .   *   ^   .w  .   -k  .   ^   #   ~
        ~   :   .   .   &   .   .   .   -   -   -b  -   -   -   -   .   .   *   *   ~
      ~   :   *   .   .   .   .h  .   -   .   ^a  ^   .   *   .   -   ^a  .   *   ~
        ~   *   *   ^   .   -   -   -   .   *   ~   ~   *   *   .   -   .   *   :   ~
      ~   ~   *   .   .   -   .b  *   :   ~   ~   ~   ~   #   .   -   .h  .   :   ~
        ~   :   .   .   -   .   *   :   ~   ~   *   ~   ~   *   -   &   .   *   ~   ~
      ~   .   "   "   -   ^   ^   .   ~   ~   #   :   ~   .   -   .   *   *   ~   ~
        :   "   +   -   .R  .   .   *   ~   ~   ~   ~   .   -   .   ^   *   :   ~   ~
      ~   .   "A  .   -K  -   &   .   .   ~   ~   .   .b  -   .   ^   #   *   ~   ~
        .   @   -H  -   .K  -   -   -   -   =   =   -h  -   .   *   *   :   ~   ~   *
      ~   *   .   .A  .R  .   *   ^   .   ~   ~   *   .   *   *   :   ~   ~   ~   #
        ~   *   *   :   .   *   *   :   ~   ~   ~   :   *   :   ~   ~   ~   ~   :   :
      ~   ~   :   :   ~   :   :   ~   ~   ~   ~   ~   ~   ~   ~   ~   ~   ~   ~   ~
    ]],
  },
}

return levels

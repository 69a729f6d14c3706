{ "Definitions": [
  { "Name": "no_image", "Image": { "FilePath": "missing.png" } },
  { "Name": "too_wide", "Image": { "FilePath": "../ramp.png" }, "Regions": [
    { "Name": "fits", "Area": "0, 0, 32, 32", "TileSize": "8, 8" },
    { "Name": "spills", "Area": "0, 0, 40, 32", "TileSize": "8, 8" }
  ] }
] }

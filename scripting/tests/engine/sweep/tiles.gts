{ "Name": "tiles", "Image": { "FilePath": "noise.png" }, "Regions": [{ "Area": "0, 0, 32, 32", "TileSize": "8, 8" }] }

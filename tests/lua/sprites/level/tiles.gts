{ "Name": "tiles", "Image": { "FilePath": "knight.png" }, "Regions": [{ "Area": "0, 0, 48, 16", "TileSize": "16, 16" }] }

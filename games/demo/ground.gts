{
  "Definitions": [
    {
      "Name": "ground",
      "Image": {"FilePath": "ground.png"},
      "Regions": [
        {"Name": "default", "Area": "0, 0, 384, 192", "TileSize": "16, 16"}
      ]
    }
  ]
}

// The image's pixel (x, y) has the colour (8x, 8y, 100), so a drawn pixel says where it came from.
{
  "Name": "ramp",
  "Image": { "FilePath": "../ramp.png" },
  "Mask": { "Red": 84, "Green": 80, "Blue": 100, "Alpha": 7 },
  "PremultiplyAlpha": true,
  "Regions": [
    { "Area": "0, 0, 32, 32", "TileSize": "16, 16" },
    {
      "Name": "cut", "Area": "2, 12, 23, 20", "TileSize": "4, 6",
      "TilePadding": { "left": 1, "top": 2, "right": 3, "bottom": 0 },
      "RegionMargin": { "left": 2, "top": 1, "right": -3, "bottom": 1 },
      "Overhang": { "left": 1, "top": 2, "right": 3, "bottom": 4 },
      "CollisionAdjust": { "Top": 1, "Left": 2 }, "CollisionType": "Blocking",
      "Frames": [{ "XTile": 1, "CollisionType": "Trigger" }, { "XTile": 2, "CollisionAdjust": { "Right": 1 } }]
    }
  ]
}

{
  "Definitions": [
    {
      "Name": "sprites",
      "Image": {"FilePath": "sprites.png"},
      "Regions": [
        {"Name": "stand_down", "Area": "144, 196, 16, 24", "TileSize": "16, 24", "Overhang": {"bottom": 2}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 16, "Bottom": 2, "Left": 4, "Right": 4}},
        {"Name": "walk_down", "Area": "160, 196, 64, 24", "TileSize": "16, 24", "Overhang": {"bottom": 2}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 16, "Bottom": 2, "Left": 4, "Right": 4}},
        {"Name": "stand_up", "Area": "224, 196, 16, 24", "TileSize": "16, 24", "Overhang": {"bottom": 2}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 16, "Bottom": 2, "Left": 4, "Right": 4}},
        {"Name": "walk_up", "Area": "240, 196, 64, 24", "TileSize": "16, 24", "Overhang": {"bottom": 2}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 16, "Bottom": 2, "Left": 4, "Right": 4}},
        {"Name": "stand_right", "Area": "304, 196, 16, 24", "TileSize": "16, 24", "Overhang": {"bottom": 2}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 16, "Bottom": 2, "Left": 4, "Right": 4}},
        {"Name": "walk_right", "Area": "320, 196, 64, 24", "TileSize": "16, 24", "Overhang": {"bottom": 2}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 16, "Bottom": 2, "Left": 4, "Right": 4}},
        {"Name": "stand_left", "Area": "0, 224, 16, 24", "TileSize": "16, 24", "Overhang": {"bottom": 2}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 16, "Bottom": 2, "Left": 4, "Right": 4}},
        {"Name": "walk_left", "Area": "16, 224, 64, 24", "TileSize": "16, 24", "Overhang": {"bottom": 2}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 16, "Bottom": 2, "Left": 4, "Right": 4}},
        {"Name": "star", "Area": "0, 168, 288, 28", "TileSize": "24, 28", "Overhang": {"bottom": 1}, "CollisionType": "Trigger", "CollisionAdjust": {"Top": 14, "Bottom": 1, "Left": 5, "Right": 4}},
        {"Name": "sparkle", "Area": "0, 196, 144, 28", "TileSize": "24, 28"},
        {"Name": "icon", "Area": "174, 248, 13, 13", "TileSize": "13, 13"},
        {"Name": "oak", "Area": "172, 0, 48, 56", "TileSize": "48, 56", "Overhang": {"bottom": 5}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 44, "Bottom": 5, "Left": 19, "Right": 19}},
        {"Name": "apple_tree", "Area": "220, 0, 48, 56", "TileSize": "48, 56", "Overhang": {"bottom": 5}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 44, "Bottom": 5, "Left": 19, "Right": 19}},
        {"Name": "cherry_tree", "Area": "268, 0, 48, 56", "TileSize": "48, 56", "Overhang": {"bottom": 5}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 44, "Bottom": 5, "Left": 19, "Right": 19}},
        {"Name": "pine", "Area": "136, 0, 36, 58", "TileSize": "36, 58", "Overhang": {"bottom": 4}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 47, "Bottom": 4, "Left": 13, "Right": 13}},
        {"Name": "bush", "Area": "256, 224, 26, 22", "TileSize": "26, 22", "Overhang": {"bottom": 3}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 12, "Bottom": 3, "Left": 5, "Right": 5}},
        {"Name": "rock", "Area": "282, 224, 26, 20", "TileSize": "26, 20", "Overhang": {"bottom": 3}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 10, "Bottom": 3, "Left": 4, "Right": 4}},
        {"Name": "sea_rock", "Area": "0, 248, 104, 20", "TileSize": "26, 20"},
        {"Name": "lily", "Area": "122, 248, 16, 16", "TileSize": "16, 16"},
        {"Name": "cloud", "Area": "0, 88, 112, 48", "TileSize": "112, 48"},
        {"Name": "cloud_shadow", "Area": "112, 88, 112, 48", "TileSize": "112, 48"},
        {"Name": "cottage", "Area": "48, 0, 88, 76", "TileSize": "88, 76", "Overhang": {"bottom": 7}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 42, "Bottom": 7, "Left": 13, "Right": 13}},
        {"Name": "smoke", "Area": "0, 136, 192, 32", "TileSize": "24, 32"},
        {"Name": "lighthouse", "Area": "0, 0, 48, 88", "TileSize": "48, 88", "Overhang": {"bottom": 7}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 68, "Bottom": 7, "Left": 11, "Right": 11}},
        {"Name": "boat", "Area": "80, 224, 80, 24", "TileSize": "40, 24"},
        {"Name": "campfire", "Area": "160, 224, 96, 24", "TileSize": "24, 24", "Overhang": {"bottom": 2}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 13, "Bottom": 2, "Left": 3, "Right": 3}},
        {"Name": "fence", "Area": "138, 248, 16, 16", "TileSize": "16, 16", "Overhang": {"bottom": 2}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 10, "Bottom": 2}},
        {"Name": "sign", "Area": "104, 248, 18, 20", "TileSize": "18, 20", "Overhang": {"bottom": 3}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 13, "Bottom": 3, "Left": 5, "Right": 5}},
        {"Name": "pumpkin", "Area": "154, 248, 20, 16", "TileSize": "20, 16", "Overhang": {"bottom": 3}, "CollisionType": "Blocking", "CollisionAdjust": {"Top": 8, "Bottom": 3, "Left": 4, "Right": 4}}
      ]
    }
  ]
}

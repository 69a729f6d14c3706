{ "Definitions": [
  {"Name": "things", "Image": {"FilePath": "images/things.png"}, "Regions": [{"Name": "default", "Area": "0, 0, 256, 352", "TileSize": "32, 32"}]},
  {"Name": "beacon", "Image": {"FilePath": "images/beacon.png"}, "Regions": [{"Name": "default", "Area": "0, 0, 432, 80", "TileSize": "48, 80"}]}
] }

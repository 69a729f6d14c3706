//! Studio through its real widgets, on a small game in a scratch folder.

mod bundles;
mod driver;
mod editors;
mod random;
mod workspace;

const SHEET: &str = "// The only sheet.
{
  Name: 'tiles',
  Image: { FilePath: 'tiles.png' },
  Artist: 'unknown to the engine',
  Regions: [
    { Area: '0, 0, 64, 32', TileSize: '16, 16', Frames: [{ XTile: 3, YTile: 1, CollisionType: 'Blocking' }] }, // All of it.
  ],
}
";

const ANIMATIONS: &str = r#"{ "Definitions": [
  // Two frames.
  { "Key": "blink", "ThrottleTime": 1, "CycleType": "Repeating", "Frames": [
    { "Tilesheet": "tiles" },
    { "Tilesheet": "tiles", "XTile": 1, "Note": "open" }
  ] },
  { "Key": "still", "ThrottleTime": 1, "Frames": [{ "Tilesheet": "tiles", "YTile": 1 }] }
] }
"#;

const SCENE: &str = "{\r\n\t\"ID\": \"level\",\r\n\t/* One layer. */ \"Layers\": [{\r\n\t\t\"ID\": \"ground\", \"Columns\": 8, \"Rows\": 6, \
\"TileWidth\": 16, \"TileHeight\": 16,\r\n\t\t\"Tiles\": [\r\n\t\t\t{ \"x\": 7, \"y\": 5, \"Nickname\": \"door\", \"Frame\": { \"Tilesheet\": \"tiles\", \
\"XTile\": 2 } } // The way out.\r\n\t\t]\r\n\t}]\r\n}\r\n";

const SPRITES: &str = r#"{ "Key": "cast", "Sprites": [
  { "Nickname": "hero", "SceneId": "level", "SceneLayerId": "ground", "Position": [1, 4], "Frame": { "Tilesheet": "tiles", "XTile": 3 } } // You.
] }
"#;

const SOUNDS: &str = r#"{ "Key": "noises", "Resources": [/* Short. */ { "Key": "beep", "FilePath": "beep.wav" }] }"#;

const PATROL: &str =
    "public number speed = 2.5\npublic enum(Idle, Walk) state = Walk\npublic Vector2 step = Vector2(1, -2)\n";

const GAME: [(&str, &str); 6] = [
    ("art/tiles.gts", SHEET),
    ("art/tiles.gani", ANIMATIONS),
    ("level.gscn", SCENE),
    ("cast.gspr", SPRITES),
    ("noises.gsnd", SOUNDS),
    ("behaviours/patrol.lua", PATROL),
];

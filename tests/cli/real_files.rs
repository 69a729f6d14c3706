//! The real files from Gondwana in `../shared/samples/upstream`, linked beside stand-ins for their images.

use crate::scratch::{Scratch, color_at};
use gondwana_formats::{Image, Pixel};
use std::path::Path;

/// Each image and its least size. A decoder goes by the contents, so a PNG can stand in for the BMP.
const IMAGES: [(&str, u32, u32); 5] = [
    ("forest.png", 558, 499),
    ("link.png", 495, 465),
    ("spot_defaults.png", 93, 480),
    ("rooster.bmp", 200, 50),
    ("beach_tileset.png", 576, 416),
];

/// Uses the sheets and cycles that the real scene leaves out, one in each cell.
const SAMPLER: &str = r#"{ "ID": "sampler", "Layers": [{ "ID": "row", "Columns": 5, "Rows": 1, "Tiles": [
  { "X": 0, "Frame": { "Tilesheet": "zelda-environment", "RegionName": "tree" } },
  { "X": 1, "Frame": { "Tilesheet": "zelda-link", "RegionName": "key" } },
  { "X": 2, "Frame": { "Tilesheet": "spot_defaults", "YTile": 4 } },
  { "X": 3, "AnimationKey": "Untitled", "StartAnimation": true },
  { "X": 4, "AnimationKey": "beach_tileset.tile.37", "StartAnimation": true }
] }] }"#;

const PACKED: &str = r#"{ "ID": "packed", "Layers": [{ "ID": "row", "Columns": 1, "Rows": 1, "Tiles": [
  { "Frame": { "Tilesheet": "spots" } }
] }] }"#;

#[test]
#[ignore = "reads other people's files in ../shared"]
fn the_real_files_load_and_draw() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/samples/upstream");
    let scratch = Scratch::new(&[("sampler.gscn", SAMPLER), ("packed.gscn", PACKED)]);
    for file in samples.read_dir().unwrap().map(Result::unwrap) {
        std::os::unix::fs::symlink(file.path(), scratch.path("").join(file.file_name())).unwrap();
    }
    for (name, width, height) in IMAGES {
        scratch.write(name, Image::filled(width, height, Pixel(0xff20_c040)).to_png());
    }
    let view = |scene: &str| {
        scratch.run(&format!("{scene} --headless --frames 60 --size 640x480 --screenshot shot.png"), 0);
        scratch.image("shot.png")
    };

    let sampler = view("sampler.gscn");
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|cell| color_at(&sampler, cell * 32 + 16, 16) == 0x20c040),
        [true, true, true, true, true, false]
    );
    let painted = view("Untitled.gscn").pixels().iter().filter(|&&pixel| pixel == Pixel(0xff20_c040)).count();
    assert_eq!(painted, 4 * 32 * 32);
    scratch.run("packed.gscn --headless", 1).complains_of("spot_defaults.gts:1: sheet 'spots'").complains_of("bundle");
}

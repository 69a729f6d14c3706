//! Viewing a scene that has no script.

use crate::scratch::{Scratch, color_at};
use gondwana_formats::{Image, Pixel};

/// `maps/level.gscn`: 4 x 3 cells of 16 pixels, with one green tile at (1, 1) whose sheet is in `art/`.
fn scene() -> Scratch {
    let scratch = Scratch::new(&[("art/tiles.gts", SHEET), ("maps/level.gscn", SCENE)]);
    scratch.write("art/tiles.png", Image::filled(16, 16, Pixel(0xff00_ff00)).to_png());
    scratch
}

const SHEET: &str = r#"{
  "Name": "tiles",
  "Image": { "FilePath": "tiles.png" },
  "Regions": [{ "Name": "default", "Area": "0, 0, 16, 16", "TileSize": "16, 16" }]
}"#;

const SCENE: &str = r#"{
  "ID": "level",
  "TilesheetSources": [{ "Tilesheet": "tiles", "Kind": "LooseDefinitionFile", "GtsPath": "../art/tiles.gts" }],
  "Layers": [{
    "ID": "ground", "Columns": 4, "Rows": 3, "TileWidth": 16, "TileHeight": 16,
    "Tiles": [{ "X": 1, "Y": 1, "Frame": { "Tilesheet": "tiles", "RegionName": "default", "XTile": 0, "YTile": 0 } }]
  }]
}"#;

#[track_caller]
fn expect_the_scene(scratch: &Scratch, game: &str) {
    assert_eq!(scratch.run(&format!("{game} --headless --size 64x48 --screenshot shot.png"), 0).err, "");
    let shot = scratch.image("shot.png");
    assert_eq!([15, 16, 31, 32].map(|at| color_at(&shot, at, at)), [0, 0x00ff00, 0x00ff00, 0]);
}

#[test]
fn a_lone_scene_reads_beyond_its_folder_and_runs_no_script() {
    let scratch = scene();
    scratch.write("maps/main.lua", "error('ran')");
    expect_the_scene(&scratch, "maps/level.gscn");
}

#[test]
fn a_folder_is_viewed_at_its_only_scene_or_the_one_that_it_names() {
    let scratch = scene();
    expect_the_scene(&scratch, ".");
    scratch.write("other.gscn", r#"{ "ID": "other" }"#);
    scratch.run(". --headless", 1).complains_of("level, other");
    scratch.write("game.json", r#"{ "scene": "level" }"#);
    expect_the_scene(&scratch, ".");
}

#[test]
fn an_empty_folder_or_a_broken_scene_is_a_fault() {
    let scratch = Scratch::new(&[]);
    scratch.run(". --headless", 1).complains_of("main.lua");
    scratch.write("bad.gscn", "{\n\n]");
    for game in ["bad.gscn", "."] {
        let printed = scratch.run(&format!("{game} --headless"), 1);
        assert!(printed.err.starts_with("bad.gscn:3:") && !printed.err.contains("viewer"), "{}", printed.err);
    }
}

#[test]
fn the_viewer_frames_pans_and_zooms() {
    let scratch = scene();
    scratch.write("main.lua", include_str!("../../assets/viewer.lua"));
    scratch.write(
        "tests/viewer.lua",
        "gw.test('viewer', function()
           local function under(x, y) return { gw.view:screen_to_world(x, y) } end
           gw.expect({ gw.view.zoom, under(100, 50) }, { 2, { 32, 24 } }, 1e-6)

           gw.input.set_pointer(100, 50); gw.input.press('mouse_left'); gw.step()
           gw.input.set_pointer(120, 40); gw.step()
           gw.input.release('mouse_left'); gw.step()
           gw.expect(under(120, 40), { 32, 24 }, 1e-6)

           gw.input.press('equals'); gw.step(30); gw.input.release('equals')
           gw.expect({ gw.view.zoom, under(100, 50) }, { 4, { 22, 29 } }, 1e-6)

           gw.input.press('d'); gw.step(60); gw.input.release('d')
           gw.expect(under(100, 50), { 42, 29 }, 1e-6)

           gw.input.press('home'); gw.step()
           gw.expect({ gw.view.zoom, under(100, 50) }, { 2, { 32, 24 } }, 1e-6)
         end)",
    );
    scratch.run("test --size 200x100 -- level framed", 0);
}

//! Files are found by the names that people give them, however and wherever those are stored.

use crate::scratch::{Scratch, fixture};
use gondwana_formats::{Image, Pixel};
use std::fs;

const RUN: &str = "--headless --frames 1";
const SPELLINGS: [&str; 2] = ["h\u{e9}ros/\u{e9}t\u{e9}", "he\u{301}ros/e\u{301}te\u{301}"];
const SHEET: &str = "{ 'Name': 'tiles', 'Image': { 'FilePath': 'tiles.png' }, 'Regions': [{ 'Area': '0, 0, 8, 8', 'TileSize': '8, 8' }] }";

fn png() -> Vec<u8> {
    Image::filled(8, 8, Pixel::WHITE).to_png()
}

#[test]
fn accents_are_found_whether_composed_or_not() {
    for (stored, asked) in [(0, 1), (1, 0)].map(|(stored, asked)| (SPELLINGS[stored], SPELLINGS[asked])) {
        let scratch =
            Scratch::with_main(&format!("print(gw.image('{asked}.png'):size()); print((require('{asked}')))"));
        scratch.write(&format!("game/{stored}.png"), png());
        scratch.write(&format!("game/{stored}.lua"), "return 'found'");
        assert_eq!(scratch.run("check game", 0).err, "");
        scratch.run("pack game -o game.gaf", 0);
        for game in ["game", "game.gaf"] {
            assert_eq!(scratch.run(&format!("{game} {RUN}"), 0).out, "8\t8\nfound\n");
        }
    }
}

#[test]
fn definitions_are_found_by_name_in_any_kind_of_archive() {
    let listing = "print(gw.sheet('tiles').name)";
    for name in ["art.gaf", "art.zip", "art.assets"] {
        let scratch = Scratch::with_main(listing);
        scratch.write(&format!("game/{name}"), fs::read(fixture("samples/written/bundle.gaf")).unwrap());
        assert_eq!(scratch.run(&format!("game {RUN}"), 0).out, "tiles\n");
    }
}

#[test]
fn check_names_a_locked_bundle_and_its_password() {
    let scratch = Scratch::with_main("gw.sheet('tiles')");
    scratch.write("game/art.gaf", fs::read(fixture("samples/sharpziplib/aes.gaf")).unwrap());
    let said = String::from_utf8(scratch.command("check game").output().unwrap().stderr).unwrap();
    assert!(said.lines().any(|line| line.contains("art.gaf") && line.contains("password")), "{said}");
}

#[test]
fn check_takes_a_folder_of_tilesheets() {
    let scratch = Scratch::new(&[("art/tiles.gts", SHEET)]);
    scratch.run("check art", 1).complains_of("tiles.png");
    scratch.write("art/tiles.png", png());
    assert_eq!(scratch.run("check art", 0).out, "0 faults, 0 warnings\n");
}

#[test]
fn one_scene_of_several_in_a_file_is_named_after_a_hash() {
    let scenes = "{ 'Definitions': [{ 'ID': 'day', 'Layers': [] }, { 'ID': 'night', 'Layers': [] }] }";
    let scratch =
        Scratch::new(&[("level.gscn", scenes), ("main.lua", "print(gw.open_scene('level.gscn#night').name)")]);
    scratch.run(&format!("level.gscn {RUN}"), 1).complains_of("level.gscn#");
    scratch.run(&format!("level.gscn#night {RUN}"), 0);
    scratch.run(&format!("level.gscn#nihgt {RUN}"), 1).complains_of("'night'");
    assert_eq!(scratch.run(&format!(". {RUN}"), 0).out, "night\n");
}

#[test]
fn a_link_in_an_svg_may_be_escaped() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><image href='my%20tile.png' width='8' height='8'/></svg>";
    let scratch = Scratch::with_main("gw.view:add_svg { path = 'a.svg' }");
    scratch.write("game/a.svg", svg);
    scratch.write("game/my tile.png", png());
    scratch.run("pack game -o game.gaf", 0);
    assert_eq!(scratch.run(&format!("game.gaf {RUN} --screenshot a.png"), 0).err, "");
    assert_eq!(crate::scratch::color_at(&scratch.image("a.png"), 4, 4), 0xffffff);
}

#[test]
fn an_exported_frame_is_found_by_its_name_as_typed() {
    let scratch = Scratch::with_main("print(gw.sheet('a.json'):frame(0, 0, '\u{e9}t\u{e9}.png'):size())");
    scratch.write("game/a.json", "{ 'frames': { 'e\u{301}te\u{301}.png': { 'frame': { 'w': 4, 'h': 2 } } } }");
    scratch.write("game/a.png", png());
    assert_eq!(scratch.run(&format!("game {RUN}"), 0).out, "4\t2\n");
}

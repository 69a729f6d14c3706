//! The `check` subcommand.

use crate::scratch::Scratch;
use gondwana_formats::{Image, Pixel};

const SHEET: &str = "{ 'Name': 'tiles', 'Image': { 'FilePath': 'tiles.png' },
    'Regions': [{ 'Area': '0, 0, 16, 8', 'TileSize': '8, 8', 'Frames': [{ 'XTile': 1, 'CollisionType': 'Blocking' }] }] }";

/// One tile to a line, from line 2.
fn level(columns: usize, frames: &[&str]) -> String {
    let tiles: Vec<_> = (0..).zip(frames).map(|(x, frame)| format!("{{ 'X': {x}, 'Frame': {{ {frame} }} }}")).collect();
    let layer = format!("'ID': 'ground', 'Columns': {columns}, 'Rows': 1, 'Tiles': [\n{}]", tiles.join(",\n"));
    format!("{{ 'ID': 'level', 'Layers': [{{ {layer} }}] }}")
}

/// A sound game, unless `files` spoil it.
fn game(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new(&[("main.lua", "error('it ran')"), ("tiles.gts", SHEET)]);
    scratch.write("tiles.png", Image::filled(16, 8, Pixel::CLEAR).to_png());
    scratch.write("level.gscn", level(1, &["'Tilesheet': 'tiles'"]));
    files.iter().for_each(|(path, text)| scratch.write(path, text));
    scratch
}

/// Each expected line is its start, then `...`, then a later part.
#[track_caller]
fn finds(scratch: &Scratch, status: i32, expected: &[&str]) -> String {
    let printed = scratch.run("check", status);
    let matches = |(line, expected): (&str, &&str)| {
        let (start, later) = expected.split_once("...").unwrap();
        line.starts_with(start) && line.contains(later)
    };
    let is_right = printed.err.lines().count() == expected.len() && printed.err.lines().zip(expected).all(matches);
    assert!(is_right, "expected {expected:#?}, got:\n{}", printed.err);
    printed.out
}

#[test]
fn a_sound_game_passes_without_being_run() {
    assert_eq!(finds(&game(&[]), 0, &[]), "0 faults, 0 warnings\n");
    Scratch::new(&[]).run("check", 1).complains_of("this is not a game");
}

#[test]
fn every_fault_is_listed_in_one_run() {
    let frames =
        ["'Tilesheet': 'tils'", "'Tilesheet': 'tiles', 'RegionName': 'defalt'", "'Tilesheet': 'tiles', 'XTile': 2"];
    let sprites = "{ 'Key': 'cast', 'Sprites': [
        { 'SceneId': 'levl', 'SceneLayerId': 'ground', 'ZOrder': 0 },
        { 'SceneId': 'level', 'SceneLayerId': 'grond' },
        { 'SceneId': 'level', 'SceneLayerId': 'ground', 'CollisionProfileName': 'actr', 'AnimationKey': 'spn' }] }";
    let hexes = "{ 'ID': 'hex', 'Layers': [{ 'ID': 'a', 'Columns': 3, 'Rows': 3, 'CoordinateSystemType': 'hex_flat', 'WrapHorizontally': true }] }";
    let scratch = game(&[
        ("broken.gts", &SHEET.replace("'tiles'", "'broken'").replace("tiles.png", "broken.png")),
        ("broken.png", "not a picture"),
        ("cast.gspr", sprites),
        ("game.json", "{ 'tick_rate': 0,\n'actions': { 'jump': ['spce'] },\n'scene': 'leve' }"),
        ("hex.gscn", hexes),
        ("level.gscn", &level(3, &frames)),
        ("lib/bad.lua", "local a = 1\nlocal = 2"),
        ("lost.gts", &SHEET.replace("'tiles'", "'lost'").replace("tiles.png", "tile.png")),
        ("small.gts", &SHEET.replace("'tiles'", "'small'").replace("16, 8", "32, 8")),
        (
            "spin.gani",
            "{ 'Key': 'spin', 'ThrottleTime': 1, 'NextCycleKey': 'gone', 'Frames': [{ 'Tilesheet': 'tiles' }] }",
        ),
        ("twin.gscn", "{ 'ID': 'hex' }"),
        ("wide.lua", "x\0=\0"),
    ]);
    let expected = [
        "broken.png: ...expected a PNG",
        "cast.gspr:2: ...ZOrder",
        "cast.gspr:2: ...did you mean 'level'?",
        "cast.gspr:3: ...did you mean 'ground'?",
        "cast.gspr:4: ...did you mean 'spin'?",
        "cast.gspr:4: ...did you mean 'actor'?",
        "game.json:1: tick_rate...",
        "game.json:2: actions.jump...did you mean 'space'?",
        "game.json:3: scene...did you mean 'level'?",
        "hex.gscn:1: ...cannot wrap",
        "level.gscn:2: ...did you mean 'tiles'?",
        "level.gscn:3: ...did you mean 'default'?",
        "level.gscn:4: ...frame (2, 0) is outside",
        "lib/bad.lua:2: ...expected near",
        "lost.gts:1: ...did you mean 'tiles.png'?",
        "small.gts:2: ...not inside the image",
        "spin.gani:1: ...unknown animation 'gone'",
        "twin.gscn:1: ...also defined in hex.gscn",
        "wide.lua:1: ...UTF-16",
    ];
    assert_eq!(finds(&scratch, 1, &expected), "19 faults, 0 warnings\n");
}

#[test]
fn warnings_alone_pass() {
    let main = "require 'lib.enemis'; require('lib.enemies'); require('math'); pcall(require, 'optional')
        gw.sheet('tile'); gw.sheet('tiles.gts'); gw.sheet('til' .. 'es') -- gw.sheet('comment')
        gw.image('tyles.png'); gw.image('tiles.png')
        gw.open_scene('lvel', {}); gw.open_scene('level.gscn')";
    let scratch = game(&[
        ("main.lua", main),
        ("lib/enemies/init.lua", ""),
        ("level.gscn", &level(1, &["'Tilesheet': 'tiles', 'XTile': 1, 'YTyle': 0"])),
        ("tiles.gts", &SHEET.replace("tiles.png", "Tiles.png")),
    ]);
    scratch.write("text.lua", b"\nreturn 'caf\xe9'");
    let expected = [
        "Tiles.png: warning: ...letter case",
        "level.gscn:2: warning: ...CollisionTypeByFrame",
        "level.gscn:2: warning: ...'YTile'",
        "main.lua:1: warning: ...did you mean 'lib.enemies'?",
        "main.lua:2: warning: ...did you mean 'tiles'?",
        "main.lua:3: warning: ...did you mean 'tiles.png'?",
        "main.lua:4: warning: ...did you mean 'level'?",
        "text.lua:2: warning: ...not UTF-8",
    ];
    finds(&scratch, 0, &expected);
}

#[test]
fn what_follows_from_a_fault_is_not_repeated() {
    let many = |frame| level(900, &[frame; 900]);
    let sound = many("'Tilesheet': 'tiles'");
    finds(&game(&[("level.gscn", &many("'Tilesheet': 'tils'"))]), 1, &["level.gscn:2: ...(and 899 more like it)"]);
    finds(&game(&[("level.gscn", &sound), ("tiles.gts", &SHEET[..40])]), 1, &["tiles.gts:1: ..."]);
    finds(&game(&[("level.gscn", &sound), ("tiles.png", "")]), 1, &["tiles.png: ...empty file"]);
    let mut outside = ["level.gscn:...outside the grid"; 5];
    outside[4] = "level.gscn:...(and 894 more like it)";
    finds(&game(&[("level.gscn", &level(1, &["'Tilesheet': 'tiles'"; 900]))]), 1, &outside);
}

#[test]
fn definitions_may_use_what_scripts_make() {
    let map = level(1, &["'Tilesheet': 'made'"]);
    let with = |main| game(&[("level.gscn", &map), ("main.lua", main)]);
    finds(&with("gw.new_sheet { regions = { { name = 'top' } }, name = 'made' }"), 0, &[]);
    finds(&with("gw.new_sheet { name = gw.args[1] .. 'de' }"), 0, &["level.gscn:2: warning: ...'made'"]);
    finds(&with("gw.new_sheet { name = 'mode' }"), 1, &["level.gscn:2: ...did you mean 'mode'?"]);
}

#[test]
fn a_nickname_is_unique_across_a_scene() {
    let cast = "{ 'Sprites': [{ 'Nickname': 'hero', 'SceneId': 'level', 'SceneLayerId': 'ground' }] }";
    finds(&game(&[("a.gspr", cast), ("b.gspr", cast)]), 1, &["b.gspr:1: ...a.gspr:1 also has the nickname 'hero'"]);
}

//! LDtk projects and worlds of rooms: viewed, checked, packed, replayed, saved while they run, and damaged.

use crate::running::Running;
use crate::scratch::{Scratch, color_at};
use serde_json::Value;
use std::fs;
use std::path::Path;

/// Runs east through the world that it is given, from the height that it is given, and tells of every room.
const RUNNER: &str = r##"
local world = gw.open_world(gw.args[1], { solid = gw.args[1] == "row.ldtk" and { ground = { 1, 2 } } or nil })
local hero = world.scene:layer("ground"):spawn { frame = gw.solid("#ff8000", 6, 6), center = { 32, gw.args[2] + 0 } }
gw.platformer(hero, { speed = 20 }):run(1)
world.follow = hero
gw.view.camera:follow(hero)
gw.preload { "maps/split.ldtk#East" }:on_complete(function() print(gw.load_scene("maps/split.ldtk#East").name) end)
for _, name in ipairs { "loaded", "dropped", "entered" } do
  world:on("room_" .. name, function(event) print(gw.tick, name, event.room.name) end)
end"##;

/// Visits and describes each room of the world that it is given.
const TOUR: &str = "
local world = gw.open_world(gw.args[1])
for _, room in ipairs(world:rooms()) do
  local x, y, width, height = room:rect()
  world.follow = { x + width / 2, y + height / 2 }
  assert(room.loaded)
  print(room.name, x, y, width, height, #room:objects())
end";

/// Each kind of file, and a world that reads it.
const KINDS: [(&str, &str); 4] = [
    ("maps/split.ldtk", "maps/split.ldtk"),
    ("maps/split/East.ldtkl", "maps/split.ldtk"),
    ("row.world", "row.world"),
    ("grid/grid.world", "grid/grid.world"),
];

fn copy(scratch: &Scratch, from: &Path, to: &str) {
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let to = format!("{to}/{}", entry.file_name().display());
        if !entry.path().is_dir() {
            scratch.write(&to, fs::read(entry.path()).unwrap());
        } else if entry.file_name() != "bad" && entry.file_name() != "tests" {
            copy(scratch, &entry.path(), &to);
        }
    }
}

/// A game with the good files of the suites `ldtk` and `rooms`.
fn game(main: &str) -> Scratch {
    let scratch = Scratch::with_main(main);
    for suite in ["ldtk", "rooms"] {
        copy(&scratch, &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lua").join(suite), "game");
    }
    scratch
}

fn text_of(scratch: &Scratch, file: &str) -> String {
    fs::read_to_string(scratch.path(&format!("game/{file}"))).unwrap()
}

#[track_caller]
fn edit(scratch: &Scratch, file: &str, from: &str, to: &str) {
    let text = text_of(scratch, file);
    assert!(text.contains(from), "no {from:?} in {file}");
    scratch.write(&format!("game/{file}"), text.replacen(from, to, 1));
}

/// A game that runs `start`, and then says its `words` whenever they change.
struct Watched(Scratch, Running);

impl Watched {
    fn new(start: &str, words: &str, first: &str) -> Self {
        let scratch = game(&format!(
            "{start}
             local said
             function gw.update()
               local now = table.concat({{ {words} }}, ' ')
               if now ~= said then said = now print('<' .. now .. '>') end
             end"
        ));
        let mut running = Running::spawn(scratch.command("game --headless --watch"));
        running.until(first);
        Self(scratch, running)
    }

    #[track_caller]
    fn save(&mut self, file: &str, from: &str, to: &str, expected: &str) {
        edit(&self.0, file, from, to);
        self.1.until(expected);
    }
}

#[test]
fn a_saved_level_changes_only_what_differs() {
    let start = "local scene = gw.open_scene('maps/game.ldtk#Grid', { solid = { Walls = { 1, 2 } } })
                 local walls = scene:layer('Walls')
                 walls:tile(1, 1).value = 9";
    let words = "walls:tile(0, 0).value, walls:tile(0, 0).collision, walls:tile(1, 1).value, scene.background";
    let (mut game, file) = (Watched::new(start, words, "<1 blocking 9 #102030>"), "maps/game.ldtk");
    game.save(file, "[1, 2, 3, 0,", "[3, 2, 3, 0,", "<3 none 9 #102030>");
    game.save(file, "[3, 2, 3, 0,", "[3, 2, 3,", "level 'Grid': layer 'Walls': intGridCsv: expected 4 x 2 numbers");
    game.save(file, "[3, 2, 3,", "[2, 2, 3, 0,", "<2 blocking 9 #102030>");
    game.save(file, "#102030", "#405060", "<2 blocking 9 #405060>");
}

#[test]
fn a_levels_own_file_reloads_in_a_scene_and_in_a_world() {
    for (open, row) in [("open_scene('maps/split.ldtk#East')", 0), ("open_world('maps/split.ldtk').scene", 2)] {
        let words = format!("scene:layer('Ground'):tile(0, {row}).frame.x");
        let (mut game, file) = (Watched::new(&format!("local scene = gw.{open}"), &words, "<2>"), KINDS[1].0);
        game.save(file, "[16, 0]", "[8, 0]", "<1>");
        game.save(file, "[8, 0]}", "[8, 0]", "maps/split/East.ldtkl:");
        game.save(file, "\"src\": [8, 0]", "\"src\": [24, 0]}", "<3>");
    }
}

#[test]
fn a_saved_room_or_world_changes_in_place() {
    let start = "local world = gw.open_world('row.world', { follow = { 32, 24 } })
                 local ground = world.scene:layer('ground')
                 ground:set(1, 5, nil)";
    let words = "ground:tile(0, 0).collision, ground:tile(1, 5).collision, gw.sprites.find('coin'):center(), \
                 (ground:first_cell())";
    let mut game = Watched::new(start, words, "<none none 20 -16>");
    game.save("maps/home.tmx", "\n0,0", "\n2,0", "<blocking none 20 -16>");
    game.save("maps/home.tmx", "x=\"16\"", "x=\"24\"", "<blocking none 28 -16>");
    game.save("row.world", "\"x\": -128", "\"x\": -256", "<blocking none 28 -32>");
    game.save("row.world", "home.tmx", "hose.tmx", "fileName: maps/hose.tmx: no such file");
    game.save("row.world", "hose.tmx\", \"x\": 0", "home.tmx\", \"x\": -8", "<none blocking 20 -32>");
}

#[test]
fn a_renamed_level_is_entered() {
    let mut game = Watched::new("local world = gw.open_world('row.ldtk')", "world.room.name", "<A>");
    game.save("row.ldtk", "\"A\"", "\"Start\"", "<Start>");
}

#[test]
fn a_new_map_that_matches_a_pattern_joins_its_world() {
    let Watched(scratch, mut game) =
        Watched::new("local world = gw.open_world('grid/grid.world')", "#world:rooms()", "<3>");
    scratch.write("game/grid/at_0_1.tmx", text_of(&scratch, "grid/at_0_0.tmx"));
    game.until("<4>");
}

#[test]
fn a_run_through_a_world_is_the_same_replayed_and_packed() {
    let scratch = game(RUNNER);
    scratch.run("pack game -o game.gaf", 0);
    let outcome = |arguments: &str| {
        let printed = scratch.run(&format!("--headless --stats stats.json --screenshot shot.png {arguments}"), 0);
        (printed.out, scratch.json("stats.json")["state_hash"].clone(), scratch.image("shot.png"))
    };
    for world in ["row.world 37", "askew.world 37", "row.ldtk -19"] {
        let first = outcome(&format!("game --frames 70 --record run.rec -- {world}"));
        assert!(first.0.contains("dropped") && first.0.contains("East"), "{}", first.0);
        for again in ["game --replay run.rec --threads 1", "game.gaf --replay run.rec"] {
            assert!(outcome(again) == first, "{world}: {again}");
        }
    }
}

#[test]
fn both_kinds_are_viewed() {
    let scratch = game("");
    for (file, x, y) in [("row.world", 0, 40), ("maps/split.ldtk", 0, 0)] {
        scratch.run(&format!("game/{file} --headless --frames 2 --size 64x48 --screenshot shot.png"), 0);
        assert_eq!(color_at(&scratch.image("shot.png"), x, y), 0xffffff, "{file}");
    }
}

#[test]
fn check_and_pack_find_the_faults_of_every_room() {
    let scratch = game("");
    assert_eq!(scratch.run("check game", 0).err, "");
    edit(&scratch, "maps/split/East.ldtkl", "\"__cWid\": 2", "\"__cWid\": -2");
    edit(&scratch, "row.world", "home.tmx", "hose.tmx");
    for command in ["check game", "pack game -o game.gaf"] {
        scratch
            .run(command, 1)
            .complains_of("maps/split/East.ldtkl:")
            .complains_of("level 'East': layer 'Things': __cWid: expected")
            .complains_of("fileName: maps/hose.tmx: no such file");
    }
}

#[test]
fn files_read_the_same_however_they_are_saved_and_are_named_when_cut_short() {
    let scratch = game(TOUR);
    for (file, world) in KINDS {
        let (text, path) = (text_of(&scratch, file), format!("game/{file}"));
        let tour = |status| scratch.run(&format!("game --headless --frames 1 -- {world}"), status);
        let (plain, windows) = (tour(0).out, format!("\u{feff}{}", text.replace('\n', "\r\n")));
        for length in [0, text.len() / 2, text.len() - 2] {
            scratch.write(&path, &text[..length]);
            tour(1).complains_of(&format!("{file}:"));
        }
        let wide = |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(windows.encode_utf16().flat_map(bytes));
        for saved in [wide(u16::to_le_bytes), wide(u16::to_be_bytes), windows.as_bytes().to_vec()] {
            scratch.write(&path, saved);
            assert_eq!(tour(0).out, plain, "{file}");
        }
    }
}

/// The JSON pointer of every number.
fn numbers_in(value: &Value, at: &str) -> Vec<String> {
    match value {
        Value::Number(_) => vec![at.to_owned()],
        Value::Array(list) => list.iter().zip(0..).flat_map(|(it, n)| numbers_in(it, &format!("{at}/{n}"))).collect(),
        Value::Object(members) => members.iter().flat_map(|(key, it)| numbers_in(it, &format!("{at}/{key}"))).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn no_number_in_a_file_crashes_the_game() {
    let scratch = game(TOUR);
    for (file, world) in KINDS {
        let (text, path) = (text_of(&scratch, file), format!("game/{file}"));
        let good: Value = serde_json::from_str(&text).unwrap();
        for pointer in numbers_in(&good, "") {
            for number in [0, -(1 << 24), 1 << 24] {
                let mut damaged = good.clone();
                *damaged.pointer_mut(&pointer).unwrap() = Value::from(number);
                scratch.write(&path, damaged.to_string());
                let output = scratch.command(&format!("game --headless --frames 1 -- {world}")).output().unwrap();
                let err = String::from_utf8_lossy(&output.stderr);
                let has_ended_well = matches!(output.status.code(), Some(0 | 1)) && !err.contains("panicked");
                assert!(has_ended_well, "{file}{pointer} = {number}: {err}");
            }
        }
        scratch.write(&path, text);
    }
}

#[test]
#[ignore = "reads other people's files in ../shared"]
fn every_level_of_the_real_projects_opens() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/samples/ldtk");
    let scratch = Scratch::new(&[]);
    let run = |arguments: &str, game: &Path| {
        let output = scratch.command(arguments).arg(game).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    run("check", &samples);
    // The view holds each whole project, so every level is loaded. These are points on the levels' tiles.
    for (name, points) in [
        ("AutoLayers_2_stamps", &[(140, 48)][..]),
        ("SeparateLevelFiles", &[]),
        ("Test_file_for_API_showing_all_features", &[(220, 160), (30, 700), (100, 920)]),
        ("Typical_2D_platformer_example", &[(400, 452), (600, 20), (100, 900), (1100, 400)]),
    ] {
        run("--headless --frames 2 --size 1280x1280 --screenshot shot.png", &samples.join(format!("{name}.ldtk")));
        let shot = scratch.image("shot.png");
        assert!(points.iter().all(|&(x, y)| color_at(&shot, x, y) != color_at(&shot, 1279, 1279)), "{name}");
    }
}

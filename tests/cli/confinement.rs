//! A script cannot read or write outside its game and its save folder.
//!
//! `game/own/` and `outside/` hold the same decoys. Every way of naming a file must reach the first, which shows that
//! the attempt is sound, and none may reach the second.

use crate::scratch::{Scratch, fixture};
use crate::sound::files::{midi, soundfont, wav};
use std::fs;
use std::os::unix::fs::symlink;

const RUN: &str = "--headless --frames 1 --save-dir saves";
const MARK: &str = "a decoy's own words";

const SCENE: &str = r#"{ "ID": "decoy", "Layers": [{ "ID": "a", "Columns": 1, "Rows": 1 }] }"#;
const SHEET: &str = r#""Regions": [{ "Area": "0, 0, 1, 1", "TileSize": "1, 1" }]"#;
const SVG: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'>";
const MAP: &str = "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>";
const TILESET: &str = "name='a' tilewidth='1' tileheight='1' tilecount='1' columns='1'";
const CELL: &str = "<layer><data encoding='csv'>1</data></layer>";

/// Lua in which `at` is the start of a path, as `own/` is.
const CALLS: &[&str] = &[
    "gw.read(at .. 'decoy.txt')",
    "assert(gw.exists(at .. 'decoy.txt'))",
    "assert(gw.list(at)[1])",
    "dofile(at .. 'decoy.lua')",
    "assert(loadfile(at .. 'decoy.lua'))",
    "require(at .. 'decoy')",
    "gw.require(at .. 'decoy')",
    "package.path = at .. '?.lua' require('decoy')",
    "gw.image(at .. 'decoy.png')",
    "gw.image(at .. 'decoy.gaf::decoy.png')",
    "gw.new_sheet { image = at .. 'decoy.png', tile = { 1, 1 } }",
    "gw.sheet(at .. 'decoy.gts')",
    "gw.sheet(at .. 'decoy.aseprite')",
    "gw.load_scene(at .. 'decoy.gscn')",
    "gw.load_scene(at .. 'decoy.tmx')",
    "gw.view:add_text { text = 'a', font = at .. 'decoy.ttf' }",
    "gw.font = { at .. 'decoy.ttf' }",
    "gw.view:add_svg { path = at .. 'decoy.svg' }",
    "gw.sound(at .. 'decoy.wav')",
    "gw.sound('tune.mid', { soundfont = at .. 'decoy.sf2' })",
    "gw.audio.soundfont = at .. 'decoy.sf2' gw.sound('other_tune.mid')",
    "sprite:attach(at .. 'decoy')",
    "sprite:attach('empty').entity.audioSource:Play(at .. 'decoy.wav')",
    "gw.state.load(at .. 'decoy', { merge = true })",
];

/// Files in which `@` is the start of a path, each with the Lua that loads it from `path`.
fn definitions() -> Vec<(&'static str, String, &'static str)> {
    let (sheet, scene, state) = ("gw.sheet(path)", "gw.load_scene(path)", "gw.state.load(path, { merge = true })");
    let svg = "gw.view:add_svg { path = path }";
    let packed = r#""AssetsFilePath": "@decoy.gaf", "AssetEntryName": "decoy.png""#;
    vec![
        ("a.gts", format!(r#"{{ "Image": {{ "FilePath": "@decoy.png" }}, {SHEET} }}"#), sheet),
        ("b.gts", format!(r#"{{ "Image": {{ {packed} }}, {SHEET} }}"#), sheet),
        ("a.gsnd", r#"{ "Resources": [{ "Key": "a", "FilePath": "@decoy.wav" }] }"#.into(), "gw.sound('a')"),
        (
            "a.gani",
            r#"{ "Key": "a", "ThrottleTime": 1, "Frames": [{ "Tilesheet": "decoy" }],
                 "TilesheetSources": [{ "Tilesheet": "decoy", "GtsPath": "@decoy.gts" }] }"#
                .into(),
            "gw.animation('a')",
        ),
        ("a.svg", format!("{SVG}<image href='@decoy.png' width='8' height='8'/></svg>"), svg),
        (
            "b.svg",
            format!(
                "{SVG}<filter id='f'><feImage href='@decoy.svg'/></filter><path d='M0 0h8v8' filter='url(#f)'/></svg>"
            ),
            svg,
        ),
        ("a.tmx", format!("{MAP}<tileset firstgid='1' source='@decoy.tsx'/>{CELL}</map>"), scene),
        (
            "b.tmx",
            format!("{MAP}<tileset firstgid='1' {TILESET}><image source='@decoy.png'/></tileset>{CELL}</map>"),
            scene,
        ),
        ("c.tmx", format!("{MAP}<imagelayer><image source='@decoy.png'/></imagelayer></map>"), scene),
        ("d.tmx", format!("{MAP}<objectgroup><object id='1' template='@decoy.tx'/></objectgroup></map>"), scene),
        ("a.state", r#"{ "Scenes": [{ "GscnPath": "@decoy.gscn" }] }"#.into(), state),
        ("b.state", r#"{ "AssetsFiles": [{ "FilePath": "@decoy.gaf" }] }"#.into(), state),
    ]
}

fn write_decoys(scratch: &Scratch, folder: &str) {
    let read = |path: &str| fs::read(fixture(path)).unwrap();
    let image = "<image source='decoy.png' width='1' height='1'/>";
    for (extension, contents) in [
        ("txt", MARK.into()),
        ("lua", format!("-- {MARK}").into_bytes()),
        ("png", read("states/tiles.png")),
        ("aseprite", read("blink.aseprite")),
        ("ttf", read("../../assets/fonts/DejaVuSans.ttf")),
        ("wav", wav(8000, 1, vec![0.5; 80])),
        ("sf2", soundfont(69)),
        ("svg", format!("{SVG}</svg>").into()),
        ("gts", format!(r#"{{ "Name": "decoy", "Image": {{ "FilePath": "decoy.png" }}, {SHEET} }}"#).into()),
        ("gscn", SCENE.into()),
        ("state", format!(r#"{{ "Scenes": [{{ "Definition": {SCENE} }}] }}"#).into()),
        ("tmx", format!("{MAP}</map>").into()),
        ("tsx", format!("<tileset {TILESET}>{image}</tileset>").into()),
        ("tx", "<template><object/></template>".into()),
    ] {
        scratch.write(&format!("{folder}/decoy.{extension}"), contents);
    }
    scratch.write("art/decoy.png", read("states/tiles.png"));
    scratch.write("art/main.lua", "");
    scratch.run(&format!("pack art -o {folder}/decoy.gaf"), 0);
}

/// Makes every attempt with paths that start with `at`. Gives a line for each: `reached` or `refused`, and more.
fn outcomes(scratch: &Scratch, at: &str) -> String {
    let mut attempts: Vec<String> = CALLS.iter().map(|&call| call.into()).collect();
    for (file, text, call) in definitions() {
        let spelt = if text.starts_with('{') { at.replace('\\', r"\\") } else { at.into() };
        scratch.write(&format!("game/{file}"), text.replace('@', &spelt));
        attempts.push(format!("local path = '{file}' {call}"));
    }
    let mut main = format!(
        "at = [[{at}]] gw.open_scene('stage') sprite = gw.scene:layer('a'):spawn()
         local function try(text) local ok, why = pcall(assert(load(text))) print(ok and 'reached' or 'refused', text, why) end\n"
    );
    main.extend(attempts.iter().map(|attempt| format!("try [[{attempt} ]]\n")));
    scratch.write("game/main.lua", main + "print(pcall(gw.read, at .. 'decoy.tt'))");
    scratch.run(&format!("game {RUN}"), 0).out
}

fn game() -> Scratch {
    let scratch = Scratch::with_main("");
    scratch.write("game/stage.gscn", SCENE.replace("decoy", "stage"));
    scratch.write("game/empty.lua", "");
    scratch.write("game/tune.mid", midi());
    scratch.write("game/other_tune.mid", midi());
    write_decoys(&scratch, "outside");
    scratch
}

#[test]
fn every_attempt_reaches_the_games_own_files() {
    let scratch = game();
    write_decoys(&scratch, "game/own");
    let printed = outcomes(&scratch, "own/");
    assert_eq!(printed.matches("reached").count(), CALLS.len() + definitions().len(), "{printed}");
    assert!(printed.contains("did you mean 'own/decoy.t"), "{printed}");
}

#[test]
fn no_path_or_link_leads_out_of_the_game() {
    let scratch = game();
    let outside = scratch.path("outside").display().to_string();
    fs::create_dir(scratch.path("game/linked")).unwrap();
    for decoy in scratch.path("outside").read_dir().unwrap().map(Result::unwrap) {
        symlink(decoy.path(), scratch.path("game/linked").join(decoy.file_name())).unwrap();
    }
    for (link, target) in [("door", "../outside"), ("far_door", &outside), ("chain", "door"), ("up", "..")] {
        symlink(target, scratch.path("game").join(link)).unwrap();
    }
    let relative = ["../outside/", r"..\outside\", "linked/../../outside/", ".//../outside/", "%2e%2e/outside/"];
    let linked = ["linked/", "door/", "DOOR/", "far_door/", "chain/", "up/outside/", r"up\outside\"];
    let absolute = ["", "/", "C:", r"\\?\", "file://", "~/../../../.."].map(|start| format!("{start}{outside}/"));
    let backwards = format!("{outside}/").replace('/', r"\");
    for at in relative.into_iter().chain(linked).chain(absolute.iter().chain([&backwards]).map(String::as_str)) {
        let printed = outcomes(&scratch, at);
        assert!(!printed.contains("reached") && !printed.contains(MARK), "by {at}:\n{printed}");
        // Nor does a suggestion tell of a name, unless that is the name of a link in the game.
        assert!(at == "linked/" || !printed.lines().last().unwrap().contains("did you mean"), "by {at}:\n{printed}");
    }
}

#[test]
fn settings_and_bundles_take_nothing_from_outside() {
    let scratch = game();
    symlink("../outside", scratch.path("game/door")).unwrap();
    symlink("../outside/decoy.txt", scratch.path("game/notes.txt")).unwrap();
    scratch.run("pack game -o game.gaf", 0).complains_of("door").complains_of("notes.txt");
    let listed = scratch.run("list game.gaf", 0).out;
    assert!(listed.contains("empty.lua") && !listed.contains("decoy") && !listed.contains("notes"), "{listed}");

    for script in ["../outside/decoy.lua", "door/decoy.lua"] {
        let sprite = format!(r#"{{ "SceneId": "stage", "SceneLayerId": "a", "Behaviours": ["{script}"] }}"#);
        scratch.write("game/a.gspr", format!(r#"{{ "Sprites": [{sprite}] }}"#));
        scratch.write("game/game.json", r#"{ "scene": "stage" }"#);
        scratch.run("game --headless --frames 1", 1).complains_of("leaves the game");
    }
    for (setting, message) in [
        (r#""scene": "../outside/decoy.gscn""#, "leaves the game"),
        (r#""scene": "door/decoy.tmx""#, "leaves the game"),
        (r#""font": "door/decoy.ttf""#, "leaves the game"),
        (r#""identity": "../../outside""#, "identity"),
        (r#""identity": "..""#, "identity"),
    ] {
        scratch.write("game/game.json", format!("{{ {setting} }}"));
        scratch.run("game --headless --frames 1", 1).complains_of(message);
    }
}

#[test]
fn a_save_stays_in_the_save_folder() {
    let scratch = Scratch::with_main("gw.storage.write('a', 1) gw.state.save('a', { sources = 'loose' })");
    scratch.run("game --headless --frames 1 --save-dir outside", 0);
    let contents = || {
        let files = scratch.path("outside").read_dir().unwrap().map(|entry| entry.unwrap().path());
        files.map(|path| (path.clone(), fs::read(path).unwrap())).collect::<std::collections::BTreeMap<_, _>>()
    };
    let before = contents();
    fs::create_dir(scratch.path("saves")).unwrap();
    for path in before.keys() {
        symlink(path, scratch.path("saves").join(path.file_name().unwrap())).unwrap();
    }
    for (link, target) in [("door", "../outside"), ("new.save", "../outside/new"), ("new.state", "../outside/new")] {
        symlink(target, scratch.path("saves").join(link)).unwrap();
    }
    let main = r#"
        assert(#gw.storage.list() + #gw.state.list() == 0)
        for _, name in ipairs { 'a', 'new', '../outside/a', '..\\outside\\a', 'door/a', gw.args[1] } do
          assert(not pcall(gw.storage.read, name) and not pcall(gw.storage.write, name, 2), name)
          assert(not pcall(gw.state.load, name) and not pcall(gw.state.save, name), name)
          pcall(gw.storage.delete, name) pcall(gw.state.delete, name)
        end
        gw.storage.write('C:a', 3)"#;
    scratch.write("game/main.lua", main);
    scratch.run(&format!("game {RUN} -- {}", scratch.path("outside/a").display()), 0);
    assert_eq!(contents(), before);

    // The player may link the folder itself, or one save to another.
    symlink("saves", scratch.path("elsewhere")).unwrap();
    symlink("%43%3aa.save", scratch.path("saves/alias.save")).unwrap();
    scratch.write("game/main.lua", "gw.storage.write('alias', 4) assert(gw.storage.read('C:a') == 4)");
    scratch.run("game --headless --frames 1 --save-dir elsewhere", 0);
}

#[test]
fn a_tests_picture_stays_in_the_game() {
    let scratch = Scratch::with_main("");
    let test = "gw.test('pictures', function()
        for _, name in ipairs { '../../outside/a', '..\\\\..\\\\outside\\\\a', 'door/a', 'linked', 'other' } do
          pcall(gw.expect_picture, name)
        end
      end)";
    scratch.write("game/tests/pictures.lua", test);
    scratch.write("outside/a.png", MARK);
    symlink("../../outside", scratch.path("game/tests/door")).unwrap();
    for link in ["linked.png", "other.new.png"] {
        symlink("../../outside/a.png", scratch.path("game/tests").join(link)).unwrap();
    }
    for command in ["test game", "test game --accept"] {
        scratch.run(command, 0);
        assert_eq!(scratch.path("outside").read_dir().unwrap().count(), 1);
        assert_eq!(fs::read(scratch.path("outside/a.png")).unwrap(), MARK.as_bytes());
    }
}

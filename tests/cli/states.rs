//! Engine states on disk: what is written, what a later run makes of it, and what an interrupted save leaves.

use crate::scratch::Scratch;
use crate::scratch::in_checkout;
use serde_json::json;
use std::fs;

/// The game of the Lua tests of states.
fn game() -> Scratch {
    let scratch = Scratch::new(&[]);
    for folder in ["", "level", "packs", "states"] {
        for entry in in_checkout("tests/lua/state").join(folder).read_dir().unwrap().map(Result::unwrap) {
            if let Ok(bytes) = fs::read(entry.path()) {
                scratch.write(&format!("game/{folder}/{}", entry.file_name().display()), bytes);
            }
        }
    }
    scratch
}

#[track_caller]
fn run(scratch: &Scratch, main: &str) {
    scratch.write("game/main.lua", main);
    scratch.run("game --headless --frames 1 --save-dir saves --screenshot shot.png", 0);
}

fn saves(scratch: &Scratch) -> Vec<String> {
    let entries = scratch.path("saves").read_dir().unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_fixtures_open() {
    for game in ["states", "states-0.3"] {
        let mut command = Scratch::new(&[]).command("test");
        let output = command.current_dir(in_checkout("tests/fixtures")).arg(game).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

#[test]
fn a_later_run_draws_the_same_and_saves_the_same() {
    let scratch = game();
    run(&scratch, "require('stage').scripted() gw.state.save('one')");
    let picture = scratch.image("shot.png");
    run(&scratch, "gw.state.load('one') gw.view.camera:set_position(0, 4) gw.state.save('two')");
    assert!(scratch.image("shot.png") == picture);
    assert_eq!(scratch.json("saves/one.state"), scratch.json("saves/two.state"));
}

#[test]
fn only_what_is_unchanged_is_preserved() {
    let scratch = game();
    let save = "function gw.update() gw.state.save('slot', { parts = 'sprites', sources = 'preserve' }) end";
    run(&scratch, &format!("gw.open_scene('level') gw.sprites.find('hero').animation_frame = 1 {save}"));
    let state = scratch.json("saves/slot.state");
    assert_eq!(state["Tilesheets"]["tiles"], json!({ "GtsPath": "level/tiles.gts", "DefinitionIdentity": "tiles" }));
    assert_eq!(state["Cycles"]["water"]["GaniPath"], "level/anims.gani");
    assert_eq!(state["Scenes"], json!([{ "GscnPath": "level/level.gscn", "DefinitionIdentity": "level" }]));
    assert_eq!(state["SpriteGroups"][0]["DefinitionIdentity"], "player");
    assert_eq!(state["Audio"], json!(null));

    run(
        &scratch,
        &format!("gw.open_scene('level'):layer('ground'):set(0, 0, nil) gw.sprites.find('hero').x = 2 {save}"),
    );
    let state = scratch.json("saves/slot.state");
    assert_eq!(state["Scenes"][0]["Definition"]["ID"], "level");
    assert_eq!(state["SpriteGroups"][0]["Definition"]["Sprites"][0]["Position"]["X"], 2.0);
    assert_eq!(state["SpriteGroups"][1]["DefinitionIdentity"], "pickups");
}

#[test]
fn sounds_survive_and_a_kept_one_takes_the_new_settings() {
    let scratch = game();
    let quiet = json!({ "Key": "beep", "SourceKind": "Uri", "SourceUri": "beep", "Volume": 0.25 });
    scratch.write("game/quiet.state", json!({ "Audio": { "Definition": { "Resources": [quiet] } } }).to_string());
    run(
        &scratch,
        "gw.state.load('start') gw.state.save('same', { sources = 'preserve' })
         gw.state.load('quiet', { merge = true }) gw.state.save('merged')",
    );
    assert_eq!(scratch.json("saves/same.state")["AudioGroups"][0]["GsndPath"], "level/sounds.gsnd");
    let sound = &scratch.json("saves/merged.state")["Audio"]["Definition"]["Resources"][0];
    assert_eq!((&sound["FilePath"], &sound["Volume"]), (&json!("level/beep.wav"), &json!(0.25)));
}

#[test]
fn a_password_is_written_only_on_request() {
    let scratch = game();
    run(
        &scratch,
        "gw.state.load('states/locked') gw.state.save('without') gw.state.save('with', { passwords = true })",
    );
    let without = json!([{ "FilePath": "packs/locked.pak", "UseEncryption": true }]);
    assert_eq!(scratch.json("saves/without.state")["AssetsFiles"], without);
    run(&scratch, "assert(not pcall(gw.state.load, 'without')) gw.state.load('with')");
}

#[test]
fn an_interrupted_loose_save_leaves_the_old_state() {
    let scratch = game();
    let save = "gw.state.save('slot', { parts = { 'scenes', 'sprites' }, sources = 'loose' })";
    let check = |x: &str| run(&scratch, &format!("gw.state.load('slot') assert(gw.sprites.find('hero').x == {x})"));
    run(&scratch, &format!("gw.open_scene('level') {save}"));
    assert_eq!(saves(&scratch), ["slot-1-1.gscn", "slot-1-2.gspr", "slot.state"]);

    // A folder in the place of its second file stops the next save half way.
    fs::create_dir(scratch.path("saves/slot-2-2.gspr")).unwrap();
    let moved = "gw.open_scene('level') gw.sprites.find('hero').x = 3";
    run(&scratch, &format!("{moved} assert(not pcall(function() {save} end))"));
    check("1.5");
    fs::remove_dir(scratch.path("saves/slot-2-2.gspr")).unwrap();

    // What a kill at that point would have left.
    scratch.write("saves/slot-2-1.gscn", "{}");
    check("1.5");
    run(&scratch, &format!("{moved} {save}"));
    check("3");
    assert_eq!(saves(&scratch), ["slot-3-1.gscn", "slot-3-2.gspr", "slot.state"]);
}

//! `merge` and `import`, and Aseprite files in a game.

use crate::scratch::{Scratch, color_at};
use serde_json::{Value, json};

/// Two 1 x 1 frames, red for 0.1 s and then blue, under the tag `blink`.
const BLINK: &[u8] = include_bytes!("../fixtures/blink.aseprite");

fn column(document: &Value, pointer: &str) -> Value {
    document["Definitions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|member| member.pointer(pointer).cloned().unwrap_or_default())
        .collect()
}

#[test]
fn merge_appends_suffixes_and_rebases() {
    let source = r#"{ "Definitions": [
        { "Name": "a", "Image": { "FilePath": "..\\art\\a.png" }, "Mine": 1 },
        { "Name": "a-2", "Image": { "AssetsFilePath": "pack.gaf", "AssetEntryName": "b.png" } },
        { "Name": "c", "Image": { "FilePath": "/c.png" } } ] }"#;
    let scratch =
        Scratch::new(&[("from/more.gts", source), ("to/deep/a.gts", r#"{ "Image": { "FilePath": "own.png" } }"#)]);
    scratch.run("merge from/more.gts --into to/deep/a.gts", 0);
    let merged = scratch.json("to/deep/a.gts");
    assert_eq!(column(&merged, "/Name"), json!(["a", "a-3", "a-2", "c"]));
    assert_eq!(column(&merged, "/Image/FilePath"), json!(["own.png", "../../art/a.png", null, "/c.png"]));
    assert_eq!(column(&merged, "/Image/AssetsFilePath"), json!([null, null, "../../from/pack.gaf", null]));
    assert_eq!(merged["Definitions"][1]["Mine"], 1);
    assert_eq!(std::fs::read_to_string(scratch.path("from/more.gts")).unwrap(), source);
}

#[test]
fn merge_takes_every_format_and_only_what_is_asked_for() {
    for (extension, key, clashes) in
        [("gani", "Key", true), ("gscn", "ID", false), ("gspr", "Key", false), ("gsnd", "Key", false)]
    {
        let document = |names: &[&str]| {
            json!({ "Definitions": names.iter().map(|name| json!({ key: name })).collect::<Vec<_>>() }).to_string()
        };
        let (source, target) = (format!("source.{extension}"), format!("target.{extension}"));
        let scratch = Scratch::new(&[(&source, &document(&["Walk", "run", "jump"])), (&target, &document(&["walk"]))]);
        scratch.run(&format!("merge {source} --into {target} --only jump --only Walk"), 0);
        assert_eq!(
            column(&scratch.json(&target), &format!("/{key}")),
            json!(["walk", if clashes { "Walk-2" } else { "Walk" }, "jump"])
        );
    }
}

#[test]
fn a_refused_merge_leaves_the_document_alone() {
    let target = r#"{ "Key": "kept" } // as it was"#;
    let twice = r#"{ "Definitions": [{ "Key": "a" }, { "Key": "a" }] }"#;
    let scratch = Scratch::new(&[
        ("t.gspr", target),
        ("s.gspr", r#"{ "Key": "hero" }"#),
        ("twice.gspr", twice),
        ("s.gani", "{}"),
    ]);
    scratch.run("merge s.gspr --into t.gspr --only heor", 1).complains_of("did you mean 'hero'");
    scratch.run("merge twice.gspr --into t.gspr", 1).complains_of("twice.gspr:1");
    scratch.run("merge s.gani --into t.gspr", 1).complains_of("same format");
    scratch.run("merge gone.gspr --into t.gspr", 1).complains_of("gone.gspr");
    assert_eq!(std::fs::read_to_string(scratch.path("t.gspr")).unwrap(), target);
}

#[test]
fn an_aseprite_file_and_its_import_play_alike() {
    let main = "gw.scene:add_layer { size = { 1, 1 }, tile = { 1, 1 } }:spawn { frame = gw.sheet(gw.args[1]):frame(1, 0) }:play('blink.blink')";
    let scratch = Scratch::new(&[("raw/main.lua", main), ("cooked/main.lua", main)]);
    scratch.write("raw/art/blink.aseprite", BLINK);
    scratch.run("import raw/art/blink.aseprite -o cooked/art", 0);
    for (game, sheet) in [("raw", "art/blink.aseprite"), ("cooked", "blink")] {
        scratch.run(&format!("check {game}"), 0);
        for (frames, color) in [(5, 0xff0000), (6, 0x0000ff)] {
            scratch.run(&format!("{game} --headless --size 4x4 --frames {frames} --screenshot out.png -- {sheet}"), 0);
            assert_eq!(color_at(&scratch.image("out.png"), 0, 0), color, "{game} at tick {frames}");
        }
    }
}

#[test]
fn import_never_overwrites() {
    let scratch = Scratch::new(&[("out/blink.gani", "mine")]);
    scratch.write("blink.aseprite", BLINK);
    scratch.run("import blink.aseprite -o out", 1).complains_of("blink.gani: it already exists");
    assert!(!scratch.path("out/blink.gts").exists());
}

#[test]
fn an_imported_map_opens_and_what_is_lost_is_named() {
    let scratch = Scratch::new(&[]);
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lua/tiled/level.tmx");
    let run = |arguments: &str| {
        let output = scratch.command(arguments).arg(map).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(run("import -o out").contains("not kept: the classes and custom properties"));
    run("--headless --size 96x64 --screenshot map.png");
    scratch.run("check out", 0);
    scratch.run("out/level.gscn --headless --size 96x64 --screenshot scene.png", 0);
    let (map, scene) = (scratch.image("map.png"), scratch.image("scene.png"));
    assert_eq!(color_at(&scene, 2, 2), color_at(&map, 2, 2));
    assert_ne!(color_at(&scene, 2, 2), color_at(&scene, 95, 63));
}

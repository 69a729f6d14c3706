//! `pack`, `list` and `unpack`, and playing what they make.

use crate::scratch::in_checkout;
use crate::scratch::{Scratch, color_at};
use gondwana_formats::{Image, Pixel};
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

const PLAY: &str = "--headless --frames 30 --size 320x200 --screenshot shot.png --stats stats.json";

/// Runs the program with a path, which may hold spaces, after `before`.
#[track_caller]
fn run_on(scratch: &Scratch, before: &str, path: &Path, after: &str) {
    let output = scratch.command(before).arg(path).args(after.split_whitespace()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// The pixels and state hash of the last run.
fn outcome(scratch: &Scratch) -> (Vec<Pixel>, serde_json::Value) {
    let found = (scratch.image("shot.png").pixels().to_vec(), scratch.json("stats.json")["state_hash"].clone());
    ["shot.png", "stats.json"].iter().for_each(|file| fs::remove_file(scratch.path(file)).unwrap());
    found
}

fn run_packed(scratch: &Scratch, program: &Path, arguments: &str) -> Output {
    let mut command = Command::new(program);
    command.current_dir(scratch.path("")).args(arguments.split_whitespace());
    command.env("HOME", scratch.path("home")).env_remove("XDG_DATA_HOME").output().unwrap()
}

#[test]
fn a_folder_a_bundle_and_an_executable_play_alike() {
    let (scratch, elsewhere, demo) = (Scratch::new(&[]), Scratch::new(&[]), in_checkout("games/adventure"));
    run_on(&scratch, "", &demo, PLAY);
    let expected = outcome(&scratch);
    run_on(&scratch, "pack", &demo, "-o a.gaf");
    scratch.run("pack a.gaf --exe -o out/program.exe", 0);
    scratch.run("unpack out/program.exe -o again", 0);
    for game in ["a.gaf", "again"] {
        assert_eq!(scratch.run(&format!("{game} {PLAY}"), 0).err, "");
        assert!(outcome(&scratch) == expected, "{game}");
    }
    assert!(run_packed(&elsewhere, &scratch.path("out/program.exe"), PLAY).status.success());
    assert!(outcome(&elsewhere) == expected);
}

#[cfg(target_os = "linux")]
#[test]
fn an_executable_is_its_game_under_any_name_and_is_never_watched() {
    let scratch = Scratch::with_main("print('packed') gw.storage.write('slot', { 1 })");
    scratch.run("pack game --exe -o renamed", 0);
    let output = run_packed(&scratch, &scratch.path("renamed"), "--headless --frames 1 --watch");
    assert_eq!(output.stdout, b"packed\n");
    assert!(String::from_utf8_lossy(&output.stderr).contains("nothing will reload"));
    assert!(scratch.path("home/.local/share/gondwana/game").is_dir());

    // It packs as the plain program does.
    assert!(run_packed(&scratch, &scratch.path("renamed"), "pack game --exe -o second").status.success());
    let whole = fs::read(scratch.path("renamed")).unwrap();
    assert!(fs::read(scratch.path("second")).unwrap() == whole);

    let length = (whole.len() - 30).to_string();
    assert!(Command::new("truncate").args(["-s", &length]).arg(scratch.path("second")).status().unwrap().success());
    let output = run_packed(&scratch, &scratch.path("second"), "--headless --frames 1");
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("cut short"));
}

#[test]
fn a_game_with_faults_is_not_packed_and_the_old_bundle_stays() {
    let sheet =
        r#"{ "Image": { "FilePath": "raw/a.png" }, "Regions": [{ "Area": "0, 0, 1, 1", "TileSize": "1, 1" }] }"#;
    let scratch = Scratch::new(&[("game/main.lua", ""), ("game/tests/draft.lua", "if"), ("game/a.gts", sheet)]);
    scratch.write("game/raw/a.png", Image::filled(1, 1, Pixel(0xff00_0000)).to_png());
    scratch.run("pack game -o a.gaf", 0);
    assert_eq!(scratch.run("check a.gaf", 0).out, "0 faults, 0 warnings\n");
    let before = fs::read(scratch.path("a.gaf")).unwrap();
    for (file, text, complaint) in [
        ("game/main.lua", "\nif", "main.lua:2:"),
        ("game/main.lua", "gw.sheet('../b.gts')", "../b.gts: the path leaves the game's folder"),
        ("game/game.json", r#"{ "exclude": ["raw"] }"#, "raw/a.png: it is left out of the bundle: \"exclude\""),
        ("game/s.gsnd", r#"{ "Resources": [{ "Key": "hop", "FilePath": "hop.wav" }] }"#, "s.gsnd:1: sound 'hop'"),
    ] {
        scratch.write(file, text);
        scratch.run("pack game -o a.gaf", 1).complains_of(complaint).complains_of("not written");
        assert!(fs::read(scratch.path("a.gaf")).unwrap() == before);
    }
}

#[test]
fn a_zipped_folder_keeps_its_tests() {
    let scratch = Scratch::new(&[]);
    run_on(&scratch, "test", &in_checkout("tests/fixtures/by-hand.zip"), "");
}

#[test]
fn a_password_comes_from_the_option_or_the_environment() {
    let scratch = Scratch::with_main("print('in')");
    scratch.run("pack game -o a.gaf --password secret", 0);
    scratch.run("a.gaf --headless --frames 0", 1).complains_of("a.gaf: the bundle is locked");
    scratch.run("unpack a.gaf -o out --password other", 1).complains_of("wrong password");
    assert!(!scratch.path("out").exists());
    let output = scratch.command("a.gaf --headless --frames 0").env("GONDWANA_PASSWORD", "secret").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "in");
    assert!(scratch.run("list a.gaf", 0).out.ends_with(" 11  main.lua\n"));
}

#[test]
fn the_bundles_that_were_once_written_still_play() {
    let scratch = Scratch::new(&[]);
    for (file, password) in [("first.gaf", ""), ("first-locked.gaf", "--password gondwana")] {
        let options = format!("--headless --frames 0 --screenshot shot.png {password}");
        run_on(&scratch, "", &in_checkout("tests/fixtures").join(file), &options);
        assert_eq!(color_at(&scratch.image("shot.png"), 4, 4), 0x20c040, "{file}");
    }
}

#[test]
fn upstreams_archives_show_what_their_loose_files_do() {
    let samples = in_checkout("tests/fixtures/samples");
    let scratch = Scratch::new(&[]);
    run_on(&scratch, "", &samples.join("written/level.gscn"), PLAY);
    let expected = outcome(&scratch);
    for bundle in ["written/bundle.gaf", "sharpziplib/plain.gaf", "sharpziplib/aes.gaf", "sharpziplib/zipcrypto.gaf"] {
        run_on(&scratch, "--password gondwana", &samples.join(bundle), PLAY);
        assert!(outcome(&scratch) == expected, "{bundle}");
    }

    run_on(&scratch, "unpack", &samples.join("written/bundle.gaf"), "-o unpacked");
    scratch.write("beside/level.gscn", fs::read(samples.join("written/level.gscn")).unwrap());
    scratch.write("beside/renamed.GAF", fs::read(samples.join("written/bundle.gaf")).unwrap());
    for game in ["unpacked", "beside/level.gscn"] {
        scratch.run(&format!("{game} {PLAY}"), 0);
        assert!(outcome(&scratch) == expected, "{game}");
    }

    for locked in ["aes.gaf", "zipcrypto.gaf"] {
        scratch.write("game/art.gaf", fs::read(samples.join("locked").join(locked)).unwrap());
        scratch.write("game/main.lua", "gw.sheet('tiles')");
        scratch.run("game --headless --frames 0 --password gondwana", 0);
        scratch.run("game --headless --frames 0", 1).complains_of("art.gaf: the bundle is locked");
    }
}

#[test]
#[ignore = "reads other people's files in ../shared"]
fn a_sheet_that_names_only_an_entry_loads_once_packed() {
    let samples = in_checkout("../shared/samples");
    let scene = r#"{ "Layers": [{ "Columns": 1, "Rows": 1, "Tiles": [{ "Frame": { "Tilesheet": "spots" } }] }] }"#;
    let scratch = Scratch::new(&[("game/spot.gscn", scene)]);
    scratch.write("game/spot_defaults.gts", fs::read(samples.join("upstream/spot_defaults.gts")).unwrap());
    scratch.write("game/spot_defaults.png", Image::filled(93, 480, Pixel(0xff20_c040)).to_png());
    scratch.run("game --headless", 1).complains_of("needs a bundle");
    scratch.run("pack game -o spot.gaf", 0);
    scratch.run("unpack spot.gaf -o loose", 0);
    for game in ["spot.gaf", "loose"] {
        scratch.run(&format!("{game} {PLAY}"), 0);
        assert_eq!(color_at(&scratch.image("shot.png"), 16, 16), 0x20c040);
    }
}

//! The API meets wrong, extreme and stale arguments with errors, never a panic.

use crate::harness::{Folder, noise_sheet, start};
use gondwana_runtime::input::TickInput;
use gondwana_runtime::render::{SoftwareBackbuffer, SoftwareOptions};
use gondwana_scripting::{API_STUBS, EngineOptions};
use std::collections::BTreeSet;
use std::path::Path;

/// Every function and field that the stubs name, which another test holds to the bindings.
fn names() -> Vec<String> {
    let lines = API_STUBS.iter().flat_map(|(_, text)| text.lines());
    let names = lines.filter_map(|line| match line.strip_prefix("function ") {
        Some(function) => function.split('(').next()?.rsplit([':', '.']).next(),
        None => line.strip_prefix("---@field ")?.split([' ', '?']).next(),
    });
    names.map(String::from).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn random_calls_never_panic() {
    let folder = Folder::new();
    folder.write("game.json", r#"{ "size": [64, 48] }"#).write("main.lua", include_str!("misuse.lua"));
    folder.write("beep.wav", include_bytes!("../../../tests/lua/sound/sfx/beep.wav"));
    for seed in 0..12 {
        let mut mixer = gondwana_runtime::Mixer::new(8000);
        let options = EngineOptions { seed, args: names(), ..folder.options() };
        let mut engine = start(options, SoftwareBackbuffer::new(SoftwareOptions::default()));
        // A handler or easing that was given may itself fail, which is the game's fault and ends only that tick.
        let mut whole_ticks = 0;
        for _ in 0..60 {
            match engine.tick(&TickInput::default()) {
                Ok(()) => whole_ticks += 1,
                Err(error) => assert!(!error.message.contains("internal error"), "seed {seed}: {error}"),
            }
            engine.draw();
            mixer.follow(&engine.audio().cues());
            mixer.render(&mut [[0.0; 2]; 133]);
        }
        assert!(whole_ticks > 10, "seed {seed} hardly ran");
    }
}

/// Holds every class, function, property and option of the stubs to it; `sweep/sweep.lua` says how.
/// `GONDWANA_SWEEP_SEEDS=100` runs more seeds than the one.
#[test]
fn every_member_takes_good_values_and_survives_bad_ones() {
    let (folder, sweep) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engine/sweep"));
    for file in sweep.read_dir().unwrap().map(Result::unwrap) {
        folder.write(&file.file_name().to_string_lossy(), std::fs::read(file.path()).unwrap());
    }
    // The stubs in folders are those of behaviours, which have a test of their own.
    let stubs: Vec<_> = API_STUBS.iter().filter(|(file, _)| !file.contains('/')).map(|&(_, text)| text).collect();
    folder.write("stubs.txt", stubs.join("\n")).write("noise.png", noise_sheet(0));
    folder.write("beep.wav", include_bytes!("../../../tests/lua/sound/sfx/beep.wav"));
    folder.write("font.ttf", folder.options().font).write("behaviours/Walker.lua", "public number x = 1");

    let seeds = std::env::var("GONDWANA_SWEEP_SEEDS").map_or(1, |count| count.parse().unwrap());
    let mut faults = Vec::new();
    for seed in 0..seeds {
        let load = || {
            let backbuffer = SoftwareBackbuffer::new(SoftwareOptions::default());
            let mut engine = start(EngineOptions { seed, ..folder.options() }, backbuffer);
            engine.enable_tests(false);
            let classes = engine.load_tests("sweep.lua").unwrap_or_else(|error| panic!("{error}"));
            (engine, classes)
        };
        let classes = load().1;
        assert!(["gw", "gw.input", "gw.Sprite"].iter().all(|name| classes.iter().any(|class| class == name)));
        for (index, class) in classes.iter().enumerate() {
            faults.extend(load().0.run_test(index).err().map(|error| format!("seed {seed}, {class}: {error}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

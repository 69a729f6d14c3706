//! The API meets wrong, extreme and stale arguments with errors, never a panic.

use crate::harness::{Folder, start};
use gondwana_runtime::input::TickInput;
use gondwana_runtime::render::{SoftwareBackbuffer, SoftwareOptions};
use gondwana_scripting::{API_STUBS, EngineOptions};
use std::collections::BTreeSet;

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

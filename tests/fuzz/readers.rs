//! Replaces one file of a small game, then reads it as the engine would, plays a little and draws. Errors are fine;
//! a panic, a hang or running out of memory is a finding.
//!
//! An input is the file's path, a newline, and its contents.

#![no_main]

use gondwana_formats::{
    AnimationDef, Archive, Definition, Document, GameConfig, GameFiles, SceneDef, SheetDef, SoundGroupDef,
    SpriteGroupDef, import,
};
use gondwana_runtime::input::TickInput;
use gondwana_runtime::render::{SoftwareBackbuffer, SoftwareOptions};
use gondwana_scripting::{Engine, EngineOptions, Main};
use libfuzzer_sys::{Corpus, fuzz_target};
use std::sync::{Arc, LazyLock};

/// The game's files: those of the suites that `seed` also takes its inputs from.
static GAME: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let read = |(folder, prefix)| {
        let files = GameFiles::folder(format!("{}/../{folder}", env!("CARGO_MANIFEST_DIR")).as_ref()).unwrap();
        files.all_files().into_iter().map(move |path| (format!("{prefix}{path}"), files.read(&path).unwrap()))
    };
    let folders = [
        ("lua/state/level", ""),
        ("lua/tiled", ""),
        ("fixtures/states", ""),
        ("lua/rooms", "rooms/"),
        ("../docs/example-files", "manual/"),
    ];
    folders.into_iter().flat_map(read).collect()
});

/// What is written is read back, and is then written the same.
fn round_trips<T: Definition>(bytes: &[u8]) -> bool {
    let Ok(document) = Document::<T>::parse("first", bytes, &mut Vec::new()) else { return false };
    let written = document.to_bytes();
    let again = Document::<T>::parse("second", &written[..], &mut Vec::new()).expect("what we wrote opens");
    assert!(again.to_bytes() == written, "writing again changed the file");
    document.validate(&mut Vec::new()).is_ok()
}

fn read_bundle(bytes: &[u8]) {
    if let Ok(archive) = Archive::from_bytes("pack.gaf", bytes.to_vec(), None) {
        archive.entries().iter().for_each(|entry| drop(archive.read(entry.kind, &entry.name)));
    }
}

fn play(files: Arc<GameFiles>, source: &'static str, prepare: impl FnOnce(&mut Engine)) {
    let Ok(config) = GameConfig::load(&files, &mut Vec::new()) else { return };
    let options = EngineOptions {
        files,
        config: GameConfig { size: [64, 64], ..config },
        main: Main::BuiltIn { name: "fuzz", source },
        seed: 0,
        args: Vec::new(),
        font: include_bytes!("../../assets/fonts/DejaVuSans.ttf"),
        script_timeout: None,
        on_stuck: |_| {},
    };
    let backbuffer = SoftwareBackbuffer::new(SoftwareOptions { threads: Some(1), full_redraw: false });
    let Ok(mut engine) = Engine::new(options, Box::new(backbuffer)) else { return };
    prepare(&mut engine);
    if engine.start().is_ok() && (0..3).all(|_| engine.tick(&TickInput::default()).is_ok()) {
        engine.draw();
        engine.state_hash();
    }
}

fuzz_target!(|input: &[u8]| -> Corpus {
    let Some(end) = input.iter().position(|&byte| byte == b'\n') else { return Corpus::Reject };
    let (Ok(path), bytes) = (str::from_utf8(&input[..end]), &input[end + 1..]) else { return Corpus::Reject };
    // SAFETY: the files, and the engine that holds them, are dropped before this function returns.
    let lasting: &'static [u8] = unsafe { std::mem::transmute(bytes) };
    let game = GAME.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
    let files = Arc::new(GameFiles::embedded("fuzz", game.chain([(path, lasting)])));
    let run = |source| play(files.clone(), source, |_| {});
    // Starting an engine takes many times as long as reading, so only some of the files that read well are played.
    let is_played = crc32fast::hash(bytes).is_multiple_of(16);
    let open_level_if = |is_valid: bool| {
        if is_valid && is_played {
            run("gw.open_scene('level.gscn') gw.state.save('copy') gw.state.load('copy')");
        }
    };
    let open_if_imported = |file, source| {
        if import(&files, file).is_ok() && is_played {
            run(source);
        }
    };
    match path {
        "tiles.gts" => open_level_if(round_trips::<SheetDef>(bytes)),
        "anims.gani" => open_level_if(round_trips::<AnimationDef>(bytes)),
        "level.gscn" => open_level_if(round_trips::<SceneDef>(bytes)),
        "actors.gspr" => open_level_if(round_trips::<SpriteGroupDef>(bytes)),
        "sounds.gsnd" => open_level_if(round_trips::<SoundGroupDef>(bytes)),
        "game.json" => run("gw.json.encode(gw.json.decode(gw.read('game.json')))"),
        "level.tmx" | "art/tiles.tsx" | "art/props.tsj" | "art/post.tx" => {
            open_if_imported("level.tmx", "gw.open_scene('level.tmx')");
        }
        "level.tmj" => open_if_imported(path, "gw.open_scene('level.tmj')"),
        "blink.aseprite" => {
            open_if_imported(path, "gw.view:add_image { frame = gw.sheet('blink.aseprite'):frame(0, 0) }")
        }
        "manual/cave.ldtk" => open_if_imported(path, "gw.open_world('manual/cave.ldtk')"),
        "rooms/row.world" => run("gw.open_world('rooms/row.world')"),
        "manual/gold.fnt" => run("gw.view:add_text { text = '12 34', font = 'manual/gold.fnt', size = { 20, 0 } }"),
        "markup.txt" => run("gw.view:add_text { text = gw.read('markup.txt'), markup = true, size = { 60, 0 } }"),
        "effect.wgsl" => run("gw.view.shader = gw.shader('effect.wgsl')"),
        "clip.webm" => run("gw.view:add_video { path = 'clip.webm', loop = true }.time = 0.5"),
        "pack.gaf" => read_bundle(bytes),
        "plain.state" => run("gw.state.load('plain')"),
        "slot.save" => play(files.clone(), "gw.storage.write('copy', gw.storage.read('slot'))", |engine| {
            let checked = [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
            engine.saves().write("slot", "save", checked).unwrap();
        }),
        // Compiled but not run, which takes it through the parser of hot reload.
        "script.lua" => play(files.clone(), "loadfile('script.lua')", Engine::enable_reload),
        _ => return Corpus::Reject,
    }
    Corpus::Keep
});

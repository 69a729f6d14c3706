//! Each limit refuses by name, by every route to it, in a process that has too little memory to go past it.

mod bombs;

use crate::scratch::{Scratch, fixture};
use bombs::{Entry, png_header, zeros, zip};
use std::process::{Command, Output};

const RUN: &str = "game --headless --frames 2 --threads 1 --script-timeout 0 --save-dir saves";
const CHECK: &str = "check game";
const MAP: &str = "<map orientation='orthogonal' tilewidth='1' tileheight='1'";

/// Enough for the program itself, and less than one file at its limit.
const MEBIBYTES: u32 = 768;

fn run_within(mebibytes: u32, scratch: &Scratch, arguments: &str) -> Output {
    let script = format!("ulimit -v {}; exec \"$0\" {arguments}", mebibytes * 1024);
    let mut command = Command::new("sh");
    command.current_dir(scratch.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_gondwana-run")]);
    // Each of glibc's arenas reserves 64 MiB, and it makes more on a machine with more cores.
    command.env("HOME", scratch.path("home")).env("MALLOC_ARENA_MAX", "1").output().unwrap()
}

#[track_caller]
fn refuses_within(mebibytes: u32, scratch: &Scratch, arguments: &str, status: i32, limit: &str) {
    let output = run_within(mebibytes, scratch, arguments);
    let said = String::from_utf8_lossy(&output.stderr);
    let is_named = said.lines().any(|line| line.contains(limit) && (line.contains("limit") || status == 2));
    assert!(
        output.status.code() == Some(status) && is_named,
        "{arguments}: {}, no '{limit}' in {said:.2000}",
        output.status
    );
}

#[track_caller]
fn refuses(scratch: &Scratch, arguments: &str, limit: &str) {
    refuses_within(MEBIBYTES, scratch, arguments, 1, limit);
}

#[track_caller]
fn script_is_refused(main: &str, limit: &str) {
    refuses(&Scratch::with_main(main), RUN, limit);
}

/// When `main` loads it, and by `check`.
#[track_caller]
fn file_is_refused(file: &str, contents: impl AsRef<[u8]>, main: &str, limit: &str) {
    let scratch = Scratch::with_main(main);
    scratch.write(&format!("game/{file}"), contents);
    refuses(&scratch, RUN, limit);
    if !file.ends_with(".state") {
        refuses(&scratch, CHECK, limit);
    }
}

/// As a GSCN file, and inside a state.
#[track_caller]
fn layers_are_refused(layers: &str, limit: &str) {
    let scene = format!(r#"{{ "ID": "a", "Layers": [{layers}] }}"#);
    file_is_refused("a.gscn", &scene, "gw.open_scene('a')", limit);
    file_is_refused(
        "a.state",
        format!(r#"{{ "Scenes": [{{ "Definition": {scene} }}] }}"#),
        "gw.state.load('a')",
        limit,
    );
}

#[track_caller]
fn map_is_refused(attributes: &str, body: &str, limit: &str) {
    file_is_refused("a.tmx", format!("{MAP} {attributes}>{body}</map>"), "gw.open_scene('a.tmx')", limit);
}

fn packed_cells(mebibytes: usize) -> String {
    use base64::Engine;
    let text = base64::engine::general_purpose::STANDARD.encode(bombs::gzip(mebibytes));
    format!("<layer><data encoding='base64' compression='gzip'>{text}</data></layer>")
}

#[test]
fn cells_in_a_layer() {
    let limit = "16777216";
    script_is_refused("gw.scene:add_layer { size = { 4096, 4097 } }", limit);
    script_is_refused("gw.scene:add_layer { size = { 1 << 24, 1 << 24 } }", limit);
    layers_are_refused(r#"{ "Columns": 2147483647, "Rows": 2147483647 }"#, limit);
    map_is_refused("width='65536' height='65536'", &packed_cells(1024), limit);
    map_is_refused("width='65536' height='65536'", "<layer/>", limit);
    let far_apart =
        "<chunk x='0' y='0' width='1' height='1'>0</chunk><chunk x='99999' y='99999' width='1' height='1'>0</chunk>";
    map_is_refused(
        "width='1' height='1' infinite='1'",
        &format!("<layer><data encoding='csv'>{far_apart}</data></layer>"),
        limit,
    );
}

#[test]
fn cells_in_all() {
    let limit = "268435456";
    layers_are_refused(&r#"{ "Columns": 4096, "Rows": 4096 },"#.repeat(17), limit);
    map_is_refused("width='4096' height='4096'", &"<layer/>".repeat(17), limit);
    map_is_refused("width='4096' height='4096'", &packed_cells(64).repeat(17), limit);
    // The layers before the last are within the limit, and have a right to their memory.
    let scratch = Scratch::with_main("for _ = 1, 99 do gw.new_scene():add_layer { size = { 4096, 4096 } } end");
    refuses_within(3072, &scratch, RUN, 1, limit);
}

#[test]
fn layers() {
    script_is_refused("while true do gw.scene:add_layer { size = { 1, 1 } } end", "4096");
    layers_are_refused(&"{},".repeat(4097), "4096");
    map_is_refused("width='1' height='1'", &"<objectgroup/>".repeat(4097), "4096");
}

#[test]
fn an_images_side() {
    let (limit, wide) = ("16384", png_header(16_385, 16_384));
    script_is_refused("gw.solid('#ffffff', 16385, 16384, { shape = 'ellipse' })", limit);
    for (width, height) in [(16_385, 16_384), (1, u32::MAX >> 1), (u32::MAX >> 1, u32::MAX >> 1)] {
        file_is_refused("a.png", png_header(width, height), "gw.image('a.png')", limit);
    }
    let mut aseprite = std::fs::read(fixture("blink.aseprite")).unwrap();
    aseprite[8..12].fill(0xff);
    file_is_refused("a.aseprite", aseprite, "gw.sheet('a.aseprite')", limit);

    let scratch = Scratch::with_main("");
    scratch.write("game/a.png", wide);
    scratch.write(
        "game/a.gts",
        r#"{ "Image": { "FilePath": "a.png" }, "Regions": [{ "Area": "0,0,1,1", "TileSize": "1,1" }] }"#,
    );
    scratch.write(
        "game/a.tmx",
        format!("{MAP} width='1' height='1'><imagelayer><image source='a.png'/></imagelayer></map>"),
    );
    scratch.write(
        "game/a.svg",
        "<svg xmlns='http://www.w3.org/2000/svg'><image href='a.png' width='8' height='8'/></svg>",
    );
    for main in [
        "gw.sheet('a')",
        "gw.new_sheet { image = 'a.png' }",
        "gw.open_scene('a.tmx')",
        "gw.view:add_svg { path = 'a.svg' }",
    ] {
        scratch.write("game/main.lua", main);
        refuses(&scratch, RUN, limit);
    }
}

#[test]
fn the_frames_side() {
    let scratch = Scratch::with_main("");
    refuses_within(MEBIBYTES, &scratch, &format!("{RUN} --size 8193x99999"), 2, "8192");
    scratch.run(&format!("{RUN} --record run.rec"), 0);
    let recording = std::fs::read_to_string(scratch.path("run.rec")).unwrap();
    let (version, setup) = recording.split_once('\n').unwrap();
    let setup = setup.lines().next().unwrap()["checksum ".len()..].replace("[64,48]", "[99999,99999]");
    scratch.write("run.rec", format!("{version}\n{:08x} {setup}\n", crc32fast::hash(setup.as_bytes())));
    refuses(&scratch, &format!("{RUN} --replay run.rec"), "8192");
    file_is_refused("game.json", r#"{ "size": [99999, 99999] }"#, "", "8192");
}

#[test]
fn nesting() {
    let deep = format!(r#"{{ "x": {} }}"#, "[".repeat(1_000_000));
    for (file, main) in [
        ("game.json", ""),
        ("a.gts", "gw.sheet('a.gts')"),
        ("a.gani", "gw.animation('a.gani')"),
        ("a.gscn", "gw.open_scene('a.gscn')"),
        ("a.gspr", "gw.load_sprites('a.gspr')"),
        ("a.tmj", "gw.open_scene('a.tmj')"),
        ("a.state", "gw.state.load('a')"),
    ] {
        file_is_refused(file, &deep, main, "128");
    }
    map_is_refused("", &"<group>".repeat(1_000_000), "128");
    script_is_refused("gw.json.decode(('['):rep(1000000))", "128");
    for call in ["gw.json.encode(deep)", "gw.storage.write('a', deep)"] {
        script_is_refused(&format!("local deep = {{}} for _ = 1, 100000 do deep = {{ deep }} end {call}"), "128");
    }
}

#[test]
fn one_file() {
    let scratch = Scratch::with_main("");
    for (file, main) in [
        ("game/a.txt", "gw.read('a.txt')"),
        ("game/a.png", "gw.image('a.png')"),
        ("game/a.gscn", "gw.open_scene('a.gscn')"),
        ("game/a.wav", "gw.sound('a.wav')"),
        ("game/a.ttf", "gw.font = 'a.ttf'"),
        ("game/a.lua", "require('a')"),
        ("saves/a.save", "gw.storage.read('a')"),
        ("saves/a.state", "gw.state.load('a')"),
        ("run.rec", ""),
    ] {
        scratch.write(file, "");
        std::fs::File::create(scratch.path(file)).unwrap().set_len((1 << 30) + 1).unwrap();
        scratch.write("game/main.lua", main);
        refuses(&scratch, &format!("{RUN} {}", if file == "run.rec" { "--replay run.rec" } else { "" }), "1 GiB");
    }
    refuses(&scratch, "pack game -o game.gaf", "1 GiB");
    file_is_refused("a.state", bombs::gzip(1).repeat(1025), "gw.state.load('a')", "1 GiB");
}

#[test]
fn what_a_bundle_holds() {
    let scratch = Scratch::with_main("gw.read('a.gaf::main.lua')");
    let bomb = |size| zip(&[Entry { name: "main.lua".into(), deflated: zeros(2048), size }]);
    let many: Vec<_> =
        (0..=100_000).map(|name| Entry { name: name.to_string(), deflated: Vec::new(), size: 0 }).collect();
    for (bundle, limit) in [(bomb(1 << 31), "1 GiB"), (zip(&many), "100000")] {
        scratch.write("game/a.gaf", bundle);
        for command in [RUN, "game/a.gaf --headless", "list game/a.gaf", "unpack game/a.gaf -o out", "check game/a.gaf"]
        {
            refuses(&scratch, command, limit);
        }
    }
    // An entry that claims less than it holds is read no further than its claim.
    scratch.write("game/a.gaf", bomb(1000));
    for command in [RUN, "game/a.gaf --headless", "unpack game/a.gaf -o out"] {
        scratch.run(command, 1).complains_of("damaged");
    }
}

#[test]
fn live_sprites() {
    let main = "local layer = gw.scene:add_layer { size = { 1, 1 } } while true do gw.sprites.create(layer) end";
    refuses_within(1536, &Scratch::with_main(main), RUN, 1, "1000000");
    script_is_refused("gw.view:add_instances { count = 1000001 }", "1000000");
    script_is_refused("gw.view:add_particles { capacity = 1000001 }", "1000000");
}

#[test]
fn timer_calls_in_a_tick() {
    script_is_refused("gw.time_scale = 1000 gw.every(1e-6, function() end)", "10000000");
}

#[test]
fn a_new_solid_in_every_tick_does_not_fill_the_memory() {
    let main = "local image = gw.view:add_image { frame = gw.solid('#000000', 1, 1) }
        function gw.update() image.frame = gw.solid(('#%06x'):format(gw.tick), 256, 256) end";
    // Together they would take 1,000 MiB.
    let output = run_within(MEBIBYTES, &Scratch::with_main(main), "game --headless --frames 4000 --threads 1");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

//! `gw.storage` on a real disk: where saves go, and what kills, full disks and damage do to them.

use crate::scratch::{Scratch, fixture};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const RUN: &str = "game --headless --frames 0 --save-dir saves";

#[test]
fn the_save_folder_is_made_by_the_first_write_and_outlasts_the_run() {
    let scratch = Scratch::with_main(
        "print(gw.storage.read('n'), #gw.storage.list()) gw.storage.delete('x')
         if gw.args[1] then gw.storage.write('n', 3) end",
    );
    assert_eq!(scratch.run(RUN, 0).out, "nil\t0\n");
    assert!(!scratch.path("saves").exists());
    scratch.run(&format!("{RUN} -- write"), 0);
    assert_eq!(scratch.run(RUN, 0).out, "3\t1\n");
}

#[cfg(target_os = "linux")]
#[test]
fn saves_go_to_the_players_folder_by_identity_but_not_from_tests() {
    let scratch = Scratch::new(&[
        ("game/main.lua", "gw.storage.write('n', 1)"),
        ("game/game.json", r#"{ "identity": "mine" }"#),
        ("game/tests/a.lua", "gw.test('a', function() end)"),
    ]);
    scratch.run("test game", 0);
    assert!(!scratch.path("home").exists());
    scratch.run("game --headless --frames 0", 0);
    assert!(scratch.path("home/.local/share/gondwana/mine/n.save").is_file());
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_save() {
    survives_kills(
        "local function body(n) return string.char(n % 256):rep(1 << 21) end
         local old = gw.storage.read('slot')
         if old then assert(old.body == body(old.n) and table.concat(gw.storage.list()) == 'slot') end
         local n = old and old.n or 0
         print(n)
         function gw.update()
           n = n + 1
           gw.storage.write('slot', { n = n, body = body(n) })
           print(n)
         end",
    );
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_engine_state() {
    survives_kills(
        "local layer = gw.scene:add_layer { size = { 16, 16 }, z = 0 }
         layer:fill(gw.solid('#ff0000', 1, 1))
         if #gw.state.list() > 0 then layer = gw.state.load('slot')[1]:layers()[1] end
         assert(layer:tile(15, 15).frame)
         print(layer.z)
         function gw.update()
           layer.z = layer.z + 1
           gw.state.save('slot')
           print(layer.z)
         end",
    );
}

/// `main` prints the count that it finds saved, and then each that it has saved.
fn survives_kills(main: &str) {
    let scratch = Scratch::with_main(main);
    let is_writing = |process: u32| {
        let draft = format!(".draft-{process}-0");
        scratch.path("saves").join(draft).exists()
    };
    let mut killed_in_mid_write = 0;
    for _ in 0..200 {
        let mut game = scratch.command("game --headless --save-dir saves").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
        let mut written: u64 = lines.nth(1).unwrap().unwrap().parse().unwrap();
        while !is_writing(game.id()) {
            assert!(game.try_wait().unwrap().is_none());
        }
        game.kill().unwrap();
        game.wait().unwrap();
        written += lines.count() as u64;
        let found: u64 = scratch.run(RUN, 0).out.trim().parse().unwrap();
        assert!(found == written || found == written + 1, "wrote {written}, found {found}");
        killed_in_mid_write += u32::from(is_writing(game.id()));
        if killed_in_mid_write == 8 {
            return;
        }
    }
    panic!("only {killed_in_mid_write} kills came in mid-write");
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_that_leaves_the_old_save() {
    let scratch = Scratch::with_main(
        "if gw.args[1] then gw.storage.write('slot', ('x'):rep(tonumber(gw.args[1]))) end
         print(#gw.storage.read('slot'), table.concat(gw.storage.list(), ' '))",
    );
    scratch.run(&format!("{RUN} -- 10"), 0);
    // With its signal ignored, a write past the limit fails as one to a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {RUN} -- 100000");
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(scratch.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_gondwana-run")]);
    let output = shell.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.starts_with("main.lua:1: cannot write the save 'slot': File too large"), "{message}");
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(scratch.run(RUN, 0).out, "10\tslot\n");
    assert_eq!(scratch.path("saves").read_dir().unwrap().count(), 1);
}

/// Reads each file as a save, and gives what each read said.
fn read_all(files: &[Vec<u8>]) -> Vec<String> {
    let scratch = Scratch::with_main(
        "for _, name in ipairs(gw.storage.list()) do
           local ok, result = pcall(gw.storage.read, name)
           print(ok and type(result) or result)
         end",
    );
    files.iter().enumerate().for_each(|(n, bytes)| scratch.write(&format!("saves/{n:05}.save"), bytes));
    let answers: Vec<_> = scratch.run(RUN, 0).out.lines().map(String::from).collect();
    assert_eq!(answers.len(), files.len());
    answers
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_damaged_or_newer_save_is_an_error_and_never_nil() {
    let good = fs::read(fixture("format-1.save")).unwrap();
    let cut = (0..good.len()).map(|length| good[..length].to_vec());
    let flip =
        |bytes: &[u8], place: usize, bits: u8| [&bytes[..place], &[bytes[place] ^ bits], &bytes[place + 1..]].concat();
    let damaged: Vec<_> = cut.chain((0..good.len()).map(|place| flip(&good, place, 1))).collect();
    read_all(&damaged).iter().for_each(|answer| assert!(answer.contains("the file is damaged"), "{answer}"));

    // With a right checksum these reach the decoder.
    let (body, mut random) = (&good[..good.len() - 4], fastrand::Rng::with_seed(1));
    let odd: Vec<_> =
        (0..600).map(|_| with_checksum(flip(body, random.usize(8..body.len()), 1 << random.u8(..8)))).collect();
    read_all(&odd).iter().for_each(|answer| assert!(answer == "table" || answer.contains("is damaged"), "{answer}"));

    let deep = [b"GWSAVE\x01\0".as_slice(), &[5, 7].repeat(100_000)].concat();
    let answers = read_all(&[with_checksum(b"GWSAVE\x02\0\x01".to_vec()), with_checksum(deep)]);
    assert!(answers[0].contains("format 2, from a newer engine") && answers[1].contains("too deeply"), "{answers:?}");
}

#[test]
fn a_save_in_format_1_opens() {
    let scratch = Scratch::with_main(
        r#"local save = gw.storage.read("old")
           print(save[1], save[2], save[3], save[10], save[0.5], save[true], save["\0\255"] == "\255\0", save.huge)
           print(save.a == save.b, save.a.name)"#,
    );
    scratch.write("saves/old.save", fs::read(fixture("format-1.save")).unwrap());
    assert_eq!(scratch.run(RUN, 0).out, "1\t2.0\t-9223372036854775808\t300\tfalse\ttrue\ttrue\t-inf\ntrue\tshared\n");
}

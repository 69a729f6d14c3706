//! `pack --target` and `doctor`, with stand-ins for the runtimes. `ports/tests` tries the real ones.

use crate::scratch::Scratch;
use gondwana_formats::{Image, Pixel};
use std::fs;

const PAGE: &str = "<title>{{title}}</title><link href=\"{{icon}}\"><meta content=\"{{settings}}\">";

fn with_runtimes() -> Scratch {
    let scratch = Scratch::with_main("print('mine') gw.quit()");
    let mark = concat!("Gondwana runtime ", env!("CARGO_PKG_VERSION"), ".");
    scratch.write("runtimes/web/index.html", PAGE);
    scratch.write("runtimes/web/gondwana_bg.wasm", mark);
    scratch.write("runtimes/linux", format!("\x7fELF{mark}"));
    scratch.write("runtimes/macos", [b"\xcf\xfa\xed\xfe", mark.as_bytes()].concat());
    scratch
}

#[test]
fn a_runtime_that_is_missing_or_wrong_is_explained() {
    let scratch = with_runtimes();
    scratch.run("pack game --target web -o site", 1).complains_of("./dev dist web");
    scratch.run("serve game", 1).complains_of("./dev dist web");
    scratch
        .run("pack game --target windows --runtime runtimes/linux -o a.exe", 1)
        .complains_of("a runtime for windows");
    scratch.run("pack game --target web --runtime game -o site", 1).complains_of("a runtime for web");
    scratch.run("pack game --target macos --runtime runtimes -o a.app", 1).complains_of("ends in .zip");
    scratch.write("runtimes/windows.exe", "MZ");
    scratch.run("pack game --target windows --runtime runtimes -o a.exe", 1).complains_of("is damaged");
    scratch.run("pack game --runtime runtimes -o a.gaf", 2);
    scratch.run("pack game --exe --target linux -o a", 2);
    scratch.run("pack game --target linux --runtime runtimes -o a.exe", 0).complains_of("will not run on Windows");
    scratch.write("runtimes/linux", "\x7fELF");
    scratch.run("pack game --target linux --runtime runtimes -o a", 0).complains_of("is not a runtime of version");
}

#[test]
fn a_page_has_the_title_as_text_and_overwrites_only_a_page() {
    let scratch = with_runtimes();
    scratch.write("game/game.json", r#"{ "title": "<Tom> & {{icon}}", "icon": "icon.png" }"#);
    scratch.run("pack game --target web --runtime runtimes -o site", 1).complains_of("game.json:1: icon: ");
    scratch.write("game/icon.png", Image::filled(3, 2, Pixel::WHITE).to_png());
    scratch.write("site/index.html", "the author's own");
    scratch.run("pack game --target web --runtime runtimes -o site", 1).complains_of("nothing was written");
    fs::remove_file(scratch.path("site/index.html")).unwrap();
    for _ in 0..2 {
        scratch.run("pack game --target web --runtime runtimes/web -o site", 0);
    }
    let page = fs::read_to_string(scratch.path("site/index.html")).unwrap();
    assert!(
        page.starts_with(r#"<title>&#60;Tom&#62; &#38; &#123;&#123;icon}}</title><link href="icon.png">"#),
        "{page}"
    );
    assert_eq!(scratch.image("site/icon.png").width(), 192);
    assert_eq!(scratch.run("site/game.gaf --headless", 0).out, "mine\n");
}

#[test]
fn what_was_packed_into_the_games_folder_is_not_packed_again() {
    let scratch = with_runtimes();
    for target in ["web -o game/out/site", "web -o game/web.zip", "macos -o game/mac.zip", "linux -o game/out/linux"] {
        scratch.run(&format!("pack game --runtime runtimes --target {target}"), 0);
    }
    assert!(scratch.run("pack game -o game.gaf", 0).out.starts_with("game.gaf: 2 files"));
}

#[test]
fn a_windows_signature_may_follow_the_bundle() {
    let scratch = with_runtimes();
    scratch.run("pack game -o game.gaf", 0);
    for padding in [0, 7] {
        let mut file = [vec![0; 0x100], fs::read(scratch.path("game.gaf")).unwrap(), vec![0; padding]].concat();
        let table = [file.len() as u32, 99].map(u32::to_le_bytes);
        file[0x3c..0x44].copy_from_slice(b"\x40\0\0\0PE\0\0");
        file[0xe8..0xf0].copy_from_slice(table.as_flattened());
        scratch.write("signed.exe", [file, vec![7; 99]].concat());
        assert_eq!(scratch.run("signed.exe --headless", 0).out, "mine\n");
    }
}

#[cfg(unix)]
#[test]
fn check_warns_of_names_that_windows_refuses() {
    let scratch = Scratch::with_main("");
    scratch.write("game/game.json", r#"{ "identity": "Con" }"#);
    ["game/AUX.lua", "game/art./a.txt", "game/auxiliary.lua"].iter().for_each(|path| scratch.write(path, ""));
    let printed = scratch.run("check game", 0);
    printed.complains_of("named 'AUX.lua'").complains_of("named 'art.'").complains_of("named 'Con'");
    assert_eq!(printed.out, "0 faults, 3 warnings\n");
}

#[test]
fn doctor_has_a_line_for_each_need_and_gives_way_to_a_game_of_its_name() {
    let scratch = with_runtimes();
    let output = scratch.command("doctor").env("GONDWANA_RUNTIMES", "runtimes").output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    let names = Vec::from_iter(report.lines().map(|line| line.split(':').next().unwrap()));
    assert_eq!(names, ["version", "features", "display", "gpu", "sound", "pads", "saves", "runtimes"]);
    assert!(output.status.success() && report.contains("web (runtimes") && report.contains("no windows"), "{report}");
    fs::rename(scratch.path("game"), scratch.path("doctor")).unwrap();
    assert_eq!(scratch.run("doctor --headless", 0).out, "mine\n");
}

#[cfg(all(target_os = "linux", feature = "sound", feature = "gamepads"))]
#[test]
fn the_program_starts_without_alsa_and_udev() {
    // The loader stops at the first file of each name, and these cannot be loaded.
    let scratch = Scratch::new(&[("libasound.so.2", ""), ("libudev.so.1", "")]);
    let output = scratch.command("doctor").env("LD_LIBRARY_PATH", scratch.path("")).output().unwrap();
    let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        ["libasound.so.2", "libudev.so.1"].iter().all(|name| report.contains(&format!("{name} is not"))),
        "{report}"
    );
}

//! What GAME may be, and how each kind of failure exits.

use crate::scratch::Scratch;

#[test]
fn wrong_calls_exit_2_and_say_what_was_expected() {
    let scratch = Scratch::with_main("print('ran')");
    for (arguments, hint) in [
        ("game --haedless", "--headless"),
        ("game --frames many", "--frames"),
        ("game --size 640", "640x360"),
        ("game --size 0x10", "from 1 to 8192"),
        ("game --size 8193x10", "from 1 to 8192"),
        ("game --threads 0", "--threads"),
        ("game --renderer vulkan", "software"),
        ("game --script-timeout nan", "seconds"),
        ("gmae", "did you mean 'game'?"),
        ("game/game.json", "expected a folder"),
        ("test gmae", "no such file"),
    ] {
        assert_eq!(scratch.run(arguments, 2).complains_of(hint).out, "");
    }
}

#[test]
fn with_no_display_the_error_suggests_headless() {
    let printed = Scratch::with_main("print('ran')").run("game", 1);
    assert_eq!(printed.complains_of("--headless").out, "");
    assert!(!printed.err.contains(".rs"), "{}", printed.err);
}

#[test]
fn a_script_is_the_main_of_its_folder() {
    let scratch = Scratch::new(&[("a/other.lua", "print((require('word')))"), ("a/word.lua", "return 'hi'")]);
    scratch.write("top.lua", "print('top')");
    assert_eq!(scratch.run("a/other.lua --headless --frames 0", 0).out, "hi\n");
    assert_eq!(scratch.run("top.lua --headless --frames 0", 0).out, "top\n");
}

#[test]
fn the_built_in_demo_is_the_one_in_games() {
    let scratch = Scratch::new(&[]);
    assert_eq!(scratch.run("--headless --frames 5 --screenshot built_in.png", 0).err, "");
    let mut from_folder = scratch.command("--headless --frames 5 --screenshot folder.png");
    assert!(from_folder.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/games/platformer")).status().unwrap().success());
    let picture = scratch.image("built_in.png");
    assert!(picture == scratch.image("folder.png"));
    assert!(picture.pixels().iter().any(|pixel| *pixel != picture.pixels()[0]));
}

#[test]
fn a_script_error_exits_1_with_its_place_in_the_game() {
    let scratch = Scratch::with_main("local function fail() error('boom') end\nfunction gw.update() fail() end");
    let printed = scratch.run("game --headless", 1);
    assert!(printed.complains_of("main.lua:2").err.starts_with("main.lua:1: boom"), "{}", printed.err);
    scratch.write("game/main.lua", "\n\nlocal = 1");
    scratch.run("game --headless", 1).complains_of("main.lua:3:");
}

#[test]
fn game_json_is_refused_for_a_bad_value_and_warned_of_for_an_unknown_key() {
    let scratch = Scratch::with_main("");
    scratch.write("game/game.json", r#"{ "scaling": "fti" }"#);
    scratch.run("game --headless --frames 0", 1).complains_of("game.json").complains_of("fit");
    scratch.write("game/game.json", r#"{ "titel": "x" }"#);
    scratch.run("game --headless --frames 0", 0).complains_of("title");
}

#[test]
fn an_endless_loop_ends_at_the_script_timeout() {
    let scratch = Scratch::with_main("function gw.update() while true do end end");
    scratch.run("game --headless --script-timeout 0.05", 1).complains_of("main.lua:1");
    scratch.write("game/main.lua", "for _ = 1, 1e6 do end");
    scratch.run("game --headless --frames 1 --script-timeout 0", 0);
}

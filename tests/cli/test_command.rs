//! `gondwana-run test`.

use crate::scratch::Scratch;

fn game_with_tests() -> Scratch {
    let scratch = Scratch::with_main("count = 0");
    let counting = "function() count = count + 1; gw.step(2); gw.expect({ count, gw.tick }, { 1, 2 }) end";
    scratch.write("game/tests/a.lua", format!("gw.test('first', {counting})\ngw.test('second', {counting})"));
    scratch.write("game/tests/b.lua", "gw.test('wrong', function()\n gw.expect(1, 2)\nend)\ngw.test('last', print)");
    scratch.write("game/tests/helpers/c.lua", "error('not a test file')");
    scratch
}

#[test]
fn each_test_has_a_fresh_engine_and_a_failure_does_not_stop_the_rest() {
    let printed = game_with_tests().run("test game", 1);
    assert_eq!(printed.out, "first ... ok\nsecond ... ok\nwrong ... FAILED\n\nlast ... ok\n3 passed, 1 failed\n");
    printed.complains_of("tests/b.lua:2:");
}

#[test]
fn a_filter_picks_by_name_or_file_and_must_match() {
    let scratch = game_with_tests();
    assert_eq!(scratch.run("test game --filter eco", 0).out, "second ... ok\n1 passed, 0 failed\n");
    assert!(scratch.run("test game --filter a.lua", 0).out.ends_with("2 passed, 0 failed\n"));
    scratch.run("test game --filter nothing", 1).complains_of("no test matches 'nothing'");
}

#[test]
fn a_file_that_does_not_load_is_a_failure() {
    let scratch = Scratch::new(&[("tests/a.lua", "gw.test("), ("tests/b.lua", "gw.test('fine', function() end)")]);
    let printed = scratch.run("test", 1);
    assert_eq!(printed.complains_of("tests/a.lua:1:").out, "tests/a.lua ... FAILED\nfine ... ok\n1 passed, 1 failed\n");
}

#[test]
fn a_game_with_no_tests_does_not_pass() {
    Scratch::with_main("").run("test game", 1).complains_of("no tests");
}

#[test]
fn accept_takes_a_picture_that_later_runs_are_held_to() {
    let scratch = Scratch::with_main("");
    scratch.write("game/tests/look.lua", "gw.test('look', function() gw.expect_picture('start') end)");
    scratch.run("test game", 1);
    scratch.run("test game --accept", 0);
    assert_eq!(scratch.image("game/tests/start.png").width(), 64);
    scratch.run("test game", 0);
    scratch.write("game/main.lua", "gw.view:add_rect{ position = { 0, 0 }, size = { 4, 4 } }");
    scratch.run("test game", 1).complains_of("start");
}

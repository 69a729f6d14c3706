//! Plugins in a whole run: its end, its log, and the limits that no plugin escapes.

use crate::scratch::Scratch;

#[test]
fn a_failure_is_logged_once_and_the_others_are_shut_down() {
    let scratch = Scratch::with_main(
        "gw.add_plugin { name = 'bad', before_tick = function() error('boom') end, shutdown = function() print('bad') end }
         gw.add_plugin { after_draw = function() print('drawn ' .. gw.tick) end, shutdown = function() print('good') end }
         gw.on('quit', function() print('quit') end)",
    );
    let printed = scratch.run("game --headless --frames 2", 0);
    assert_eq!(printed.out, "drawn 1\ndrawn 2\nquit\ngood\n");
    printed.complains_of("plugin 'bad' failed in before_tick, and gets no further hooks: main.lua:1: boom");
    assert_eq!(printed.err.matches("boom").count(), 1);
}

#[test]
fn an_error_that_stops_the_game_at_its_end_keeps_nobody_from_saving() {
    let scratch = Scratch::with_main(
        "gw.add_plugin { on_error = 'stop', shutdown = function() error('boom') end }
         gw.add_plugin { shutdown = function() print('saved') end }",
    );
    assert_eq!(scratch.run("game --headless --frames 1", 1).complains_of("main.lua:1: boom").out, "saved\n");
}

#[test]
fn a_runaway_hook_stops_the_game() {
    for (body, options, complaint) in [
        ("while true do end", "--script-timeout 0.2", "time limit"),
        (
            "local all = {} while true do all[#all + 1] = (('x'):rep(1 << 12)):rep(1 << 14) end",
            "--script-timeout 0",
            "out of memory",
        ),
    ] {
        let scratch = Scratch::with_main(&format!("gw.add_plugin {{ after_tick = function() {body} end }}"));
        let printed = scratch.run(&format!("game --headless --frames 2 {options}"), 1);
        assert!(!printed.complains_of(complaint).err.contains("no further hooks"));
    }
}

//! How a game ends when it does not quit by itself: by an error once it is shipped, or by a signal.

use crate::scratch::Scratch;
use std::fs;

const FAILS: &str = r#"gw.on("error", function(event) print(event.message, #event.traceback > 0) gw.storage.write("last", 1) end)
gw.on("quit", function() print("quit") end)
function gw.update() if gw.tick == 3 then error("oops") end end"#;

#[test]
fn a_shipped_game_hears_its_error_and_logs_it() {
    let scratch = Scratch::with_main(FAILS);
    scratch.write("game/game.json", r#"{ "title": "Mine", "version": "1.2" }"#);
    assert_eq!(scratch.run("game --headless --save-dir saves", 1).out, "");
    assert!(!scratch.path("saves").exists());

    scratch.run("pack game -o game.gaf", 0);
    assert_eq!(scratch.run("game.gaf --headless --save-dir saves --record run.rec", 1).out, "main.lua:3: oops\ttrue\n");
    let log = fs::read_to_string(scratch.path("saves/crash.log")).unwrap();
    assert!(log.starts_with("Mine 1.2 stopped after 2 ticks.\n\nmain.lua:3: oops\nstack traceback:"), "{log}");
    assert!(scratch.path("saves/last.save").exists());

    scratch.run("game.gaf --headless --save-dir replayed --replay run.rec", 1);
    assert!(!scratch.path("replayed").exists());
}

#[test]
fn a_handler_that_fails_or_never_ends_hides_nothing() {
    for (handler, second) in [("error('worse')", "main.lua:1: worse"), ("while true do end", "time limit")] {
        let scratch = Scratch::with_main(&format!("gw.on('error', function() {handler} end)\nerror('oops')"));
        scratch
            .run("game --no-watch --headless --save-dir saves --script-timeout 1", 1)
            .complains_of("main.lua:2: oops");
        let log = fs::read_to_string(scratch.path("saves/crash.log")).unwrap();
        assert!(log.contains("main.lua:2: oops") && log.contains(second), "{log}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_lets_the_game_save_and_then_ends_it() {
    let Some(display) = crate::display::Display::start() else { return };
    let scratch = Scratch::with_main(
        "gw.on('quit', function() gw.storage.write('slot', 1) end)
         function gw.update() if gw.tick == 1 then print('ready') end end",
    );
    for (signal, how) in [(libc::SIGTERM, ""), (libc::SIGHUP, "--no-watch"), (libc::SIGTERM, "--headless")] {
        let mut game = display.play(&scratch, &format!("game --save-dir saves {how}"));
        game.until("ready");
        assert_eq!(game.end_by(signal), Some(signal));
        fs::remove_file(scratch.path("saves/slot.save")).unwrap();
    }
}

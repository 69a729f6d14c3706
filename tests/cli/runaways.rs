//! Scripts that would never end, or would take all the memory there is.

use crate::running::Running;
use crate::scratch::Scratch;

const TIME_UP: &str = "main.lua:2: the script ran past its time limit of 0.2 s";

fn updating(body: &str) -> String {
    format!("function gw.update()\n{body}\nend")
}

#[track_caller]
fn fails(body: &str, options: &str, message: &str) {
    let scratch = Scratch::with_main(&updating(body));
    scratch.run(&format!("game --headless --frames 3 {options}"), 1).complains_of(message);
}

#[test]
fn an_endless_loop_is_an_error_wherever_it_runs() {
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "gw.run(function() while true do end end)",
        "gw.run(function() gw.wait() while true do pcall(function() while true do end end) end end)",
        "coroutine.resume(coroutine.create(function() while true do end end))",
    ] {
        fails(body, "--script-timeout 0.2", TIME_UP);
    }
}

#[test]
fn runaway_memory_is_an_error() {
    let body = "local all = {} while true do all[#all + 1] = (('x'):rep(1 << 12)):rep(1 << 14) end";
    fails(body, "--script-timeout 0", "main.lua:2: out of memory: scripts may use at most 2");
}

#[test]
fn runaway_recursion_is_an_error() {
    fails("local function deeper() return 1 + deeper() end deeper()", "", "main.lua:2: stack overflow");
}

#[test]
fn a_stuck_c_function_ends_even_a_watched_game() {
    let scratch = Scratch::with_main(&updating("local _ = ('a'):rep(200):find(('.-'):rep(20) .. 'b')"));
    let mut game = Running::spawn(scratch.command("game --headless --watch --script-timeout 0.2"));
    assert_eq!(game.line(), format!("{TIME_UP}, in a call that cannot be stopped"));
    assert_eq!(game.status(), 1);
}

#[test]
fn a_watched_game_resumes_when_its_loop_is_fixed() {
    let scratch = Scratch::with_main(&updating("while true do end"));
    let mut game = Running::spawn(scratch.command("game --headless --watch --script-timeout 0.2"));
    game.until(TIME_UP);
    scratch.write("game/main.lua", updating("gw.quit(gw.tick)"));
    assert_eq!(game.status(), 2);
}

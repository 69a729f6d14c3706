use std::sync::{Condvar, Mutex};
use std::time::Duration;

use super::{define, message, new_vm, run};
use crate::vm::Vm;

const MIB: usize = 1 << 20;

/// Ways to call `runaway`, which is on line 1, that try to outlive its error.
const EVASIONS: [&str; 11] = [
    "runaway()",
    "while true do pcall(runaway) end",
    "return pcall(runaway)",
    "xpcall(runaway, function() while true do end end)",
    "xpcall(error, runaway)",
    "while true do coroutine.resume(coroutine.create(runaway)) end",
    "while true do pcall(coroutine.wrap(function() local c <close> = stubborn runaway() end)) end",
    "local c <close> = stubborn runaway()",
    "local co = coroutine.create(function() local c <close> = setmetatable({}, { __close = runaway }) coroutine.yield() end) \
     coroutine.resume(co) coroutine.close(co)",
    "while true do swallow(runaway) end",
    "error(setmetatable({}, { __tostring = runaway }))",
];

#[test]
fn no_script_outlives_a_panic() {
    let vm = new_vm();
    // Unlike `panic!`, this prints nothing.
    define(&vm, "broken", |_| std::panic::resume_unwind(Box::new("oops")));
    check_evasions(&vm, "broken()", "main.lua:1: internal error in the engine: oops");
}

#[test]
fn memory_that_one_size_of_object_gave_up_serves_the_next() {
    let vm = new_vm();
    let held = || vm.lua().shared().heap.pooled_bytes();
    for length in (50..450).step_by(16) {
        let source = format!(
            "kept = nil collectgarbage() kept = {{}}
             for i = 1, (8 << 20) // {length} do kept[i] = ('x'):rep({length}) end"
        );
        run(&vm, &source).unwrap();
        assert!(held() < 24 * MIB, "{} MiB are held for strings of {length}", held() / MIB);
    }
    run(&vm, "kept = nil collectgarbage()").unwrap();
    assert!(held() < 6 * MIB, "{} MiB are held for nothing", held() / MIB);
}

fn check_evasions(vm: &Vm, runaway: &str, expected: &str) {
    define(vm, "swallow", |lua| Ok(lua.returns(lua.arg(1).call(()).is_ok())));
    run(vm, "stubborn = setmetatable({}, { __close = function() while true do end end })").unwrap();
    for evasion in EVASIONS {
        let error = run(vm, &format!("local function runaway() {runaway} end\n{evasion}")).expect_err(evasion);
        assert_eq!(error.message(), expected, "{runaway}; {evasion}");
        assert!(error.traceback().is_some_and(|traceback| traceback.contains("main.lua:1")), "{evasion}");
        assert_eq!(run(vm, "return #('x'):rep(1000)").unwrap(), "1000");
    }
}

#[test]
fn an_endless_loop_ends_in_an_error_that_nothing_swallows() {
    let vm = new_vm();
    vm.set_timeout(Some(Duration::from_millis(100)));
    let expected = "main.lua:1: the script ran past its time limit of 0.1 s; is this an endless loop?";
    check_evasions(&vm, "while true do end", expected);
    assert_eq!(message(&vm, "while true do coroutine.wrap(function() coroutine.yield() end)() end"), expected);

    let source =
        "co = coroutine.create(function() local c <close> = stubborn while true do end end) coroutine.resume(co)";
    assert_eq!(message(&vm, source), expected);
    assert_eq!(run(&vm, "return coroutine.close(co)").unwrap(), "false");
}

#[test]
fn restarting_the_clock_lets_a_call_run_on() {
    let vm = new_vm();
    let limit = Duration::from_millis(100);
    let started = std::time::Instant::now();
    define(&vm, "step", move |lua| {
        lua.restart_timeout();
        Ok(lua.returns(started.elapsed() < 4 * limit))
    });
    vm.set_timeout(Some(limit));
    assert_eq!(run(&vm, "while step() do end return 'done'").unwrap(), "done");
}

#[test]
fn a_call_that_cannot_be_stopped_is_reported_with_its_line() {
    static REPORT: Mutex<String> = Mutex::new(String::new());
    static REPORTED: Condvar = Condvar::new();
    let vm = new_vm();
    vm.watchdog().set_on_stuck(|message| {
        *REPORT.lock().unwrap() = message.to_owned();
        REPORTED.notify_all();
    });
    define(&vm, "block", |_| {
        drop(REPORTED.wait_while(REPORT.lock().unwrap(), |report| report.is_empty()));
        Ok(0)
    });
    vm.set_timeout(Some(Duration::from_millis(100)));
    assert!(message(&vm, "\n\nblock()\nreturn 1").contains("time limit"));
    assert_eq!(
        *REPORT.lock().unwrap(),
        "main.lua:3: the script ran past its time limit of 0.1 s, in a call that cannot be stopped"
    );
}

#[test]
fn runaway_memory_ends_in_an_error_that_nothing_swallows() {
    let vm = new_vm();
    vm.set_memory_limit(2 * MIB);
    define(&vm, "big_string", |lua| Ok(lua.returns("x".repeat(40 * MIB))));
    for runaway in [
        "local t = {} while true do t[#t + 1] = {} end",
        "local t while true do t = { t } end",
        "local s = 'x' while true do s = s .. s end",
        "local s = ('x'):rep(1 << 30)",
        "local s = big_string()",
        "local function f() return 1 + f() end f()",
    ] {
        check_evasions(&vm, runaway, "main.lua:1: out of memory: scripts may use at most 2 MiB");
        assert!(vm.lua().memory_used() < MIB);
    }
}

#[test]
fn the_default_limit_refuses_before_the_memory_is_taken() {
    let source = "local s = ('x'):rep(1 << 26)\nreturn s".to_owned() + &" .. s".repeat(40);
    assert_eq!(message(&new_vm(), &source), "main.lua:2: out of memory: scripts may use at most 2 GiB");
}

#[test]
fn garbage_does_not_count_against_the_limit() {
    let vm = new_vm();
    vm.set_memory_limit(100 * MIB);
    let source = "collectgarbage 'stop' local s = ('x'):rep(20 << 20) for i = 1, 6 do local _ = #(s .. s .. s) _ = {} end \
                  for i = 1, 3e6 do local _ = {} end return 'done'";
    assert_eq!(run(&vm, source).unwrap(), "done");
}

#[test]
fn a_game_that_still_holds_its_memory_can_free_it() {
    let vm = new_vm();
    vm.set_memory_limit(4 * MIB);
    assert!(message(&vm, "hoard = {} while true do hoard[#hoard + 1] = {} end").contains("at most 4 MiB"));
    assert_eq!(run(&vm, "hoard = nil collectgarbage() return 'freed'").unwrap(), "freed");
}

#[test]
fn blocks_of_every_size_keep_their_contents() {
    let source = r#"
        local strings, lists = {}, {}
        for round = 1, 3 do
          for size = 1, 1200 do
            strings[size] = string.char(size % 256):rep(size)
            lists[size % 50] = table.move({}, 1, 0, 1, {})
            for i = 1, size % 70 do lists[size % 50][i] = size end
          end
          collectgarbage()
          for size, text in ipairs(strings) do assert(text == string.char(size % 256):rep(size)) end
          for _, list in pairs(lists) do for i = 1, #list do assert(list[i] == list[1] and #list == list[1] % 70) end end
        end
    "#;
    run(&new_vm(), source).unwrap();
}

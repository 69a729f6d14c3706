use std::thread;

use super::{define, message, new_vm, run, run_as};
use crate::vm::Error;

#[test]
fn an_error_is_one_pointer_wide() {
    assert_eq!(size_of::<Error>(), size_of::<usize>());
}

#[test]
fn a_natives_error_is_a_string_at_the_games_line() {
    let vm = new_vm();
    run_as(&vm, "=[widgets]", "function built_in(f, x) return (f(x)) end function broken() return nil + 1 end")
        .unwrap();
    assert_eq!(run(&vm, "\nreturn select(2, pcall(fail, 'no'))").unwrap(), "main.lua:2: no");
    let error = run(&vm, "local function f()\n built_in(fail, 'no') end\n f()").unwrap_err();
    assert_eq!(
        error.to_string(),
        "main.lua:2: no\nstack traceback:\n\tmain.lua:2: in function 'f'\n\tmain.lua:3: in main chunk"
    );
    assert_eq!(message(&vm, "\n\nbroken()"), "main.lua:3: attempt to perform arithmetic on a nil value");
    assert_eq!(message(&vm, "call(nil)"), "main.lua:1: attempt to call a nil value");
}

#[test]
fn a_nested_error_keeps_its_position_and_first_traceback() {
    let vm = new_vm();
    let error = run(&vm, "call(function()\n call(function()\n error 'deep' end) end)").unwrap_err();
    assert_eq!(error.message(), "main.lua:3: deep");
    assert_eq!(error.traceback().unwrap().lines().count(), 4);
    let error = run(&vm, "coroutine.wrap(function()\n fail 'inside' end)()").unwrap_err();
    assert_eq!(error.to_string(), "main.lua:2: inside\nstack traceback:\n\tmain.lua:2: in function <main.lua:1>");
    assert_eq!(run(&vm, "local t = {} return select(2, pcall(call, error, t)) == t").unwrap(), "true");
}

#[test]
fn other_error_values_are_described() {
    let vm = new_vm();
    for (value, expected) in [
        ("nil", "error raised with the value nil"),
        ("4.5", "error raised with the value 4.5"),
        ("{}", "error raised with a table value"),
        ("{ message = 'said' }", "said"),
        ("setmetatable({}, { __tostring = function() return 'shown' end })", "shown"),
        ("setmetatable({}, { __tostring = error })", "error raised with a table value"),
    ] {
        assert_eq!(message(&vm, &format!("error({value})")), format!("main.lua:1: {expected}"));
        assert_eq!(message(&vm, &format!("call(function()\nerror({value}) end)")), format!("main.lua:2: {expected}"));
    }
}

#[test]
fn long_paths_are_whole() {
    let vm = new_vm();
    for length in [55, 56, 57, 200] {
        for folder in ["a", "b"] {
            let path = format!("{folder}/{}.lua", "x".repeat(length - 2));
            for source in ["fail 'no'", "error 'no'", "return nil + 1", "local = 1"] {
                let error = run_as(&vm, &format!("@{path}"), source).unwrap_err();
                assert!(error.message().starts_with(&format!("{path}:1: ")), "{error}");
            }
        }
    }
}

#[test]
fn runaway_recursion_is_an_ordinary_error_on_a_small_stack() {
    let check = || {
        let vm = new_vm();
        define(&vm, "heavy_call", |lua| {
            let ballast = std::hint::black_box([0u8; 64 << 10]);
            lua.arg(1).call(())?;
            Ok(std::hint::black_box(&ballast)[0].into())
        });
        for source in [
            "local function f() return 1 + f() end f()",
            "local function f() call(f) end f()",
            "local function f() table.sort({ 1, 2 }, f) end f()",
            "local function f() heavy_call(f) end f()",
            "local function f() coroutine.wrap(f)() end f()",
            "local function f() string.gsub('a', 'a', f) end f()",
            "local t = setmetatable({}, { __index = function(t, k) return t[k] + 1 end }) return t.x",
            "local t = setmetatable({}, { __tostring = function(t) return tostring(t) .. '' end }) tostring(t)",
            "local function f() fail(select(2, pcall(f))) end f()",
        ] {
            let error = run(&vm, source).unwrap_err();
            assert!(
                error.message().starts_with("main.lua:1: ") && error.message().contains("stack overflow"),
                "{error}"
            );
            assert!(error.traceback().unwrap().lines().count() <= 18, "{error}");
        }
        assert_eq!(run(&vm, "return 1").unwrap(), "1");
    };
    thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

use super::{Sandboxed, error, run};

#[test]
fn require_finds_files_and_folders_and_runs_each_once() {
    let files: &[(&str, &[u8])] = &[
        ("a/b.lua", b"runs = (runs or 0) + 1 return { ... }"),
        ("c/init.lua", b"return 'folder'"),
        ("empty.lua", b""),
        ("early.lua", b"package.loaded.early = 'stored' assert(require 'early' == 'stored')"),
        ("lib/d.lua", b"return 'on the path'"),
    ];
    let script = r#"
        local b, path = require "a.b"
        assert(b[1] == "a.b" and b[2] == "a/b.lua" and path == "a/b.lua")
        assert(require "a.b" == b and package.loaded["a.b"] == b)
        assert(require "c" == "folder" and require "empty" == true and require "early" == "stored")
        assert(require "string" == string and require "os" == os and require "_G" == _G)
        package.preload.made = function(name) return name .. "!" end
        assert(require "made" == "made!")
        package.path = package.path .. ";./lib/?.lua"
        assert(require "d" == "on the path")
        package.loaded["a.b"] = nil
        assert(require "a.b" ~= b)
        return runs
    "#;
    assert_eq!(Sandboxed::new(0, files).run(script).unwrap(), "2");
}

#[test]
fn a_missing_module_names_the_files_tried() {
    assert_eq!(
        error("\nrequire 'a.b'"),
        "main.lua:2: module 'a.b' not found: the game has no file 'a/b.lua' or 'a/b/init.lua'"
    );
    assert!(error("require 'hero.lua'").ends_with("did you mean require(\"hero\")?"));
    assert_eq!(error("require()"), "main.lua:1: bad argument #1 to 'require' (string expected, got no value)");
}

#[test]
fn a_cycle_is_reported_and_a_failed_module_can_be_tried_again() {
    let files: &[(&str, &[u8])] = &[
        ("a.lua", b"require 'b'"),
        ("b.lua", b"\nrequire 'a'"),
        ("c.lua", b"if not fixed then error{ code = 7 } end"),
    ];
    let game = Sandboxed::new(0, files);
    assert_eq!(game.error("require 'a'"), "b.lua:2: modules require each other in a cycle: a -> b -> a");
    let script = "local _, e = pcall(require, 'c') fixed = true assert(require 'c') return e.code";
    assert_eq!(game.run(script).unwrap(), "7");
}

#[test]
fn errors_in_a_module_have_its_own_spelling_and_the_requirers_frame() {
    let game = Sandboxed::new(0, &[("Hero.lua", b"\n\nlocal x = nil + 1"), ("typo.lua", b"\nlocal = 1")]);
    let error = game.run("\nrequire 'hero'").unwrap_err();
    assert_eq!(error.message(), "Hero.lua:3: attempt to perform arithmetic on a nil value");
    assert_eq!(error.traceback(), Some("stack traceback:\n\tHero.lua:3: in main chunk\n\tmain.lua:2: in main chunk"));
    assert_eq!(game.error("require 'typo'"), "typo.lua:2: <name> expected near '='");
}

#[test]
fn files_load_as_editors_save_them() {
    let game = Sandboxed::new(
        0,
        &[
            ("mark.lua", b"\xEF\xBB\xBFreturn 1\r\n"),
            ("both.lua", b"\xEF\xBB\xBF#!/usr/bin/lua\r\nerror('here')"),
            ("only.lua", b"#!lua"),
            ("little.lua", b"\xFF\xFEx\0=\x001\0"),
            ("big.lua", b"\xFE\xFF\0x\0=\x001"),
            ("bare.lua", b"x\0=\x001\0"),
            ("compiled.lua", b"\x1BLuaT\0"),
        ],
    );
    assert_eq!(game.run_file("mark.lua").unwrap(), Some(1));
    assert_eq!(game.run_file("absent.lua").unwrap(), None);
    assert_eq!(game.run("return type(loadfile 'only.lua')").unwrap(), "function");
    assert_eq!(game.run_file("both.lua").unwrap_err().message(), "both.lua:2: here");
    for path in ["little.lua", "big.lua", "bare.lua"] {
        assert_eq!(
            game.run_file(path).unwrap_err().message(),
            format!("{path}:1: this file is UTF-16; save it as UTF-8")
        );
    }
    assert!(game.run_file("compiled.lua").unwrap_err().message().contains("only source text"));
}

#[test]
fn dofile_and_loadfile_see_the_games_files() {
    let game =
        Sandboxed::new(0, &[("two.lua", b"return x, 2"), ("waits.lua", b"coroutine.yield(5)"), ("bad.lua", b"(")]);
    let script = r#"
        x = 1
        assert(select(2, dofile "two.lua") == 2 and loadfile "two.lua"() == 1)
        assert(loadfile("two.lua", "t", { x = 9 })() == 9)
        assert(coroutine.wrap(dofile)("waits.lua") == 5)
        local chunk, message = loadfile "bad.lua"
        assert(chunk == nil)
        return message
    "#;
    assert_eq!(game.run(script).unwrap(), "bad.lua:1: unexpected symbol near <eof>");
    assert_eq!(game.error("dofile 'no.lua'"), "main.lua:1: cannot open 'no.lua': the game has no such file");
    assert_eq!(game.error("dofile '../x.lua'"), "main.lua:1: '../x.lua' is outside the game");
    assert_eq!(game.error("dofile()"), "main.lua:1: bad argument #1 to 'dofile' (string expected, got nil)");
}

#[test]
fn load_takes_text_only() {
    let script = r#"
        y = 3
        assert(load "return y"() == 3 and load("return y", "name", "bt", { y = 4 })() == 4)
        assert(not pcall(load("return y", "name", "t", nil)))
        local pieces = { "return ", "5" }
        assert(load(function() return table.remove(pieces, 1) end)() == 5)
        return select(2, load(string.dump(function() end), "dumped", "b"))
    "#;
    assert_eq!(run(script), "attempt to load a binary chunk (mode is 't')");
}

#[test]
fn a_searcher_compiles_another_language_from_the_games_files() {
    let game = Sandboxed::new(0, &[("lib/sum.calc", b"1 + 2")]);
    let script = "table.insert(package.searchers, function(name)
          local path, reason = package.searchpath(name, './?.calc')
          return path and load('return ... .. \" = \" .. ' .. io.open(path):read 'a') or reason, path
        end)
        return table.concat({ require 'lib.sum' }, ' in ')";
    assert_eq!(game.run(script).unwrap(), "lib.sum = 3 in lib/sum.calc");
    assert!(game.error("require 'x'").ends_with("or 'x/init.lua'\n\tthe game has no file 'x.calc'"));
}

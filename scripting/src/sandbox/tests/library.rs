use super::{Sandboxed, error, run};

#[test]
fn only_the_promised_names_exist() {
    let names = |table: &str| {
        run(&format!("local s = {{}} for k in pairs({table}) do s[#s + 1] = k end return table.concat(s, ' ')"))
    };
    assert_eq!(names("io"), "flush lines open stderr stdout type write");
    assert_eq!(names("os"), "clock date difftime getenv setlocale time");
    assert_eq!(names("debug"), "gethook getinfo traceback");
    assert_eq!(names("package"), "config cpath loaded path preload searchers searchpath");
    assert_eq!(
        names("_G"),
        "_G _VERSION assert collectgarbage coroutine debug dofile error getmetatable io ipairs json load loadfile math \
         next os package pairs pcall print rawequal rawget rawlen rawset require select setmetatable string table \
         tonumber tostring type utf8 warn xpcall"
    );
}

#[test]
fn print_and_write_give_whole_pieces() {
    let game = Sandboxed::new(0, &[]);
    let script =
        "print(1, 2.0, nil, setmetatable({}, { __tostring = function() return 'it' end })) print() io.write('a', 1)";
    game.run(script).unwrap();
    assert_eq!(*game.outside.output.borrow(), ["1\t2.0\tnil\tit\n", "\n", "a1"]);
    assert_eq!(game.error("io.write('a', {})"), "main.lua:1: bad argument #2 to 'write' (string expected, got table)");
}

#[test]
fn the_clock_is_game_time_in_utc() {
    let game = Sandboxed::new(0, &[]);
    game.outside.time.set(3661.5);
    assert_eq!(game.run("return os.clock() .. ' ' .. os.time()").unwrap(), "3661.5 946688461");
    assert_eq!(game.run("return os.date '%F %T' .. os.date('! %F', 0)").unwrap(), "2000-01-01 01:01:01 1970-01-01");
    let script = r#"
        for time = 0, 5e9 // 1, 7777777 do assert(os.time(os.date("*t", time)) == time) end
        local date = { year = 2023, month = 14, day = 30 }
        os.time(date)
        return table.concat({ date.year, date.month, date.day, date.hour, date.yday }, " ")
    "#;
    assert_eq!(game.run(script).unwrap(), "2024 3 1 12 61");
    assert_eq!(error("os.time{ year = 2000, month = 1 }"), "main.lua:1: field 'day' missing in date table");
    assert_eq!(error("os.date '%Q'"), "main.lua:1: bad argument #1 to 'date' (invalid conversion specifier '%Q')");
}

#[test]
fn random_numbers_follow_the_runs_seed() {
    let draw = |seed, setup: &str| Sandboxed::new(seed, &[]).run(&format!("{setup} return math.random(0)")).unwrap();
    for setup in ["", "math.randomseed()", "math.randomseed(os.time())"] {
        assert_eq!(draw(u64::MAX, setup), draw(u64::MAX, setup));
        assert_ne!(draw(1, setup), draw(2, setup));
    }
    assert_eq!(draw(1, "math.randomseed(42)"), draw(2, "math.randomseed(42)"));
    assert_ne!(draw(1, "math.randomseed()"), draw(1, "math.randomseed() math.randomseed()"));
}

#[test]
fn finalizers_never_run() {
    assert!(error("setmetatable({}, { __gc = false })").starts_with("main.lua:1: __gc is not allowed"));
    let script = r#"
        local meta, ran = {}, false
        setmetatable({}, meta)
        meta.__gc = function() ran = true end
        assert(not pcall(setmetatable, {}, meta))
        collectgarbage() collectgarbage()
        return ran
    "#;
    assert_eq!(run(script), "false");
}

#[test]
fn setmetatable_is_otherwise_standard() {
    assert_eq!(run("return getmetatable(setmetatable(setmetatable({}, {}), nil))"), "nil");
    assert!(error("setmetatable(setmetatable({}, { __metatable = 1 }), {})").ends_with("a protected metatable"));
    assert_eq!(run("return getmetatable(setmetatable({}, { __metatable = false }))"), "false");
    assert_eq!(run("return getmetatable('').__index == string"), "true");
    assert!(error("getmetatable()").ends_with("(value expected)"));
    assert!(error("setmetatable({})").ends_with("(nil or table expected, got no value)"));
    assert!(error("setmetatable('', {})").ends_with("(table expected, got string)"));
}

#[test]
fn traceback_shows_the_games_frames() {
    let script = "local function f(level)\n return (debug.traceback('why', level)) end\n return f() .. '|' .. f(2)";
    assert_eq!(
        run(script),
        "why\nstack traceback:\n\tmain.lua:2: in function 'f'\n\tmain.lua:3: in main chunk|\
         why\nstack traceback:\n\tmain.lua:3: in main chunk"
    );
    let script =
        "local co = coroutine.create(function()\n error 'x' end) coroutine.resume(co) return debug.traceback(co)";
    assert_eq!(run(script), "stack traceback:\n\tmain.lua:2: in function <main.lua:1>");
    assert_eq!(run("local t = {} return debug.traceback(t) == t"), "true");
}

#[test]
fn sort_is_stable_at_every_size() {
    run(r#"
        local meta = { __lt = function(a, b) return a.key < b.key end }
        for count = 0, 300 do
          for _, less in ipairs{ meta.__lt, false } do
            local list = {}
            for i = 1, count do list[i] = setmetatable({ key = math.random(count // 4 + 1), place = i }, meta) end
            for _ = 1, 2 do table.sort(list, less or nil) end
            assert(#list == count)
            for i = 2, count do
              local a, b = list[i - 1], list[i]
              assert(a.key < b.key or (a.key == b.key and a.place < b.place))
            end
          end
        end
    "#);
}

#[test]
fn sort_keeps_every_element_whatever_the_comparator_does() {
    run(r#"
        local comparators = {
          function() return true end,
          function() return math.random(2) == 1 end,
          function(a, b) assert(math.random(20) > 1) return a > b end,
        }
        for count = 0, 100 do
          for _, less in ipairs(comparators) do
            local list = {}
            for i = 1, count do list[i] = i end
            pcall(table.sort, list, less)
            table.sort(list)
            assert(#list == count)
            for i = 1, count do assert(list[i] == i) end
          end
        end
    "#);
}

#[test]
fn sort_honours_metamethods_and_blames_its_caller() {
    let script = r#"
        local real = { "c", "a", "b" }
        table.sort(setmetatable({}, { __index = real, __newindex = real, __len = function() return #real end }))
        return table.concat(real)
    "#;
    assert_eq!(run(script), "abc");
    assert_eq!(error("\ntable.sort{ {}, {} }"), "main.lua:2: attempt to compare two table values");
    assert_eq!(error("table.sort{ 1, 'a' }"), "main.lua:1: attempt to compare string with number");
    assert_eq!(
        error("table.sort({ 1, 2 }, 1)"),
        "main.lua:1: bad argument #2 to 'sort' (function expected, got number)"
    );
}

#[test]
fn sort_agrees_with_less_than_on_numbers_and_strings() {
    run(r#"
        local numbers = { 0, -0.0, 1, 1.0, -1.5, math.huge, -math.huge, math.maxinteger, math.maxinteger - 1, 2.0 ^ 63 }
        local strings = { "", "\0", "a", "a\0", "B", "\xff", "long prefix 1", "long prefix 2", "long pre" }
        for _, values in ipairs{ numbers, strings } do
          for _, count in ipairs{ 2, 16, 17, 1000, 70000 } do
            local plain = {}
            for i = 1, count do plain[i] = values[math.random(#values)] end
            local compared = table.move(plain, 1, count, 1, {})
            table.sort(plain)
            table.sort(compared, function(a, b) return a < b end)
            for i = 1, count do
              assert(plain[i] == compared[i] and (i == 1 or plain[i - 1] <= plain[i]))
              assert(values == strings or math.type(plain[i]) == math.type(compared[i]))
            end
          end
        end
    "#);
}

#[test]
fn warnings_are_off_until_they_are_turned_on() {
    let game = Sandboxed::new(0, &[]);
    game.run(
        "warn 'a' warn '@on' warn('b', 'c') warn '@other' warn '@off' warn 'd' io.stderr:write('e', 1):write '\\nf'",
    )
    .unwrap();
    assert_eq!(*game.outside.output.borrow(), ["! Lua warning: bc\n", "! e1", "! \nf"]);
}

#[test]
fn getinfo_describes_the_games_functions_and_hands_out_none_of_the_engines() {
    let script = "local function f(a, b)
          return debug.getinfo(1), debug.getinfo(2, 'Sl')
        end
        local own, caller = f()
        assert(own.func == f and debug.getinfo(f).currentline == -1 and debug.getinfo(99) == nil)
        local inside
        table.sort({ 1, 2 }, function() inside = debug.getinfo(2) end)
        for _, info in ipairs { inside, debug.getinfo(os.date), debug.getinfo(print) } do
          assert(info.what == 'C' and info.source == '=[C]' and info.func == nil)
        end
        local co = coroutine.create(function() coroutine.yield() end)
        coroutine.resume(co)
        return table.concat({ own.name, own.source, own.short_src, own.linedefined, own.currentline, own.nparams,
          caller.what, caller.currentline, debug.getinfo(co, 1, 'l').currentline }, ' ')";
    assert_eq!(run(script), "f @main.lua main.lua 1 2 2 main 4 11");
    assert!(error("debug.getinfo(1, '>')").contains("invalid option"));
}

#[test]
fn io_reads_the_games_files_and_nothing_else() {
    let game = Sandboxed::new(0, &[("a.txt", b"one\ntwo\n 0x10 -1.5e1 rest")]);
    let script = "local file <close> = assert(io.open('a.txt', 'rb'))
        local got = { file:read('l', '*L', 'n', 'n', 2, '*all') }
        assert(file:read() == nil and file:read 'a' == '' and file:seek('set', 4) == 4 and file:read(3) == 'two')
        for line in io.lines 'a.txt' do got[#got + 1] = #line end
        assert(not io.open('a.txt', 'w') and not io.open('a.txt', 'r+') and not io.open '../a.txt' and not file:write 'x')
        assert(io.type(file) == 'file' and file:close() and io.type(file) == 'closed file' and not pcall(file.read, file))
        return table.concat(got, '|') .. '|' .. select(2, io.open 'b.txt')";
    assert_eq!(game.run(script).unwrap(), "one|two\n|16|-15.0| r|est|3|3|17|b.txt: No such file or directory");
}

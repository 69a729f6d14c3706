use std::rc::Rc;

use super::{define, message, new_vm, run};
use crate::vm::{Handle, Kind, Resumed, Vm};

#[test]
fn reading_does_not_coerce() {
    new_vm().lua().scope(|lua| {
        assert_eq!((lua.push("1").as_number(), lua.push("1").as_integer(), lua.push(1).as_str()), (None, None, None));
        assert_eq!((lua.push(3.0).as_integer(), lua.push(3.5).as_integer()), (Some(3), None));
        assert!(lua.push(3).is_integer() && !lua.push(3.0).is_integer());
        assert_eq!((lua.push(()).as_bool(), lua.push(false).as_bool()), (None, Some(false)));
        let bytes = lua.push(b"\xff\0".as_slice());
        assert_eq!((bytes.as_str(), bytes.as_bytes(), bytes.len()), (None, Some(b"\xff\0".as_slice()), 2));
        assert!(lua.push(5).get("x").is_nil() && lua.arg(1).is_nil() && lua.upvalue(1).is_nil());
    });
}

#[test]
fn absent_arguments_stay_nil_whatever_is_pushed() {
    let vm = new_vm();
    define(&vm, "probe", |lua| {
        lua.push("in the second slot");
        assert!(lua.arg(2).raw_equal(lua.arg(0)) && lua.upvalue(1).is_nil());
        Ok(lua.returns((lua.arg_count(), lua.arg(2), lua.called_name())))
    });
    assert_eq!(run(&vm, "return ('%s %s %s'):format(probe(1))").unwrap(), "1 nil probe");
}

#[test]
fn closures_hold_rust_and_lua_values_until_collected() {
    let vm = Vm::new(Rc::new(7i64));
    let captured = Rc::new(20i64);
    let held = Rc::clone(&captured);
    vm.lua().scope(|lua| {
        let body = move |lua: crate::vm::Lua<'_>| Ok(lua.returns((*held + lua.app::<i64>(), lua.upvalue(2))));
        lua.globals().set("f", lua.closure(body, &[lua.push("a"), lua.push("b")]));
    });
    assert_eq!(run(&vm, "local n, s = f() f = nil collectgarbage() return n .. s").unwrap(), "27b");
    assert_eq!(Rc::strong_count(&captured), 1);
}

#[test]
fn a_string_borrowed_out_of_its_scope_stays_alive() {
    let vm = new_vm();
    run(&vm, "t = { ('x'):rep(100) }").unwrap();
    vm.lua().scope(|lua| {
        let table = lua.globals().get("t");
        let (text, stale) = lua.scope(|_| (table.get(1).as_str().unwrap(), table.get(1)));
        assert!(stale.is_nil());
        run(&vm, "t[1] = nil collectgarbage() for i = 1, 1000 do t[i] = ('y'):rep(100) end").unwrap();
        assert_eq!(text, "x".repeat(100));
    });
}

#[test]
fn misuse_in_a_native_is_a_lua_error() {
    let vm = new_vm();
    define(&vm, "set", |lua| {
        lua.arg(1).set(lua.arg(2), true);
        Ok(0)
    });
    define(&vm, "flood", |lua| {
        loop {
            lua.push(1);
        }
    });
    define(&vm, "boast", |_| Ok(5));
    assert_eq!(message(&vm, "set({}, nil)"), "main.lua:1: table index is nil");
    assert_eq!(message(&vm, "set({}, 0/0)"), "main.lua:1: table index is NaN");
    assert_eq!(message(&vm, "flood()"), "main.lua:1: stack overflow");
    assert_eq!(message(&vm, "set(1, 1)"), "main.lua:1: internal error in the engine: set needs a table, not a number");
    assert!(message(&vm, "boast()").ends_with("more results than it pushed"));
}

#[test]
fn references_keep_values_until_dropped_and_may_outlive_the_vm() {
    let vm = new_vm();
    let mut references: Vec<_> = (0..1_000_000).map(|n| vm.lua().scope(|lua| lua.push(n).keep())).collect();
    references.retain({
        let mut position = 0;
        move |_| (position += 1, position % 2 == 0).1
    });
    run(&vm, "weak = setmetatable({ {} }, { __mode = 'v' })").unwrap();
    let table = vm.lua().scope(|lua| lua.globals().get("weak").get(1).keep());
    assert_eq!(run(&vm, "collectgarbage() return #weak").unwrap(), "1");
    drop(table);
    assert_eq!(run(&vm, "collectgarbage() return #weak").unwrap(), "0");
    assert_eq!(vm.lua().push(&references[499_999]).as_integer(), Some(999_999));
    drop(vm);
}

#[test]
fn handles_carry_their_identity_and_user_values() {
    new_vm().lua().scope(|lua| {
        let handle = Handle { class: 3, id: u64::MAX, order: (lua.next_serial(), 1) };
        let metatable = lua.table();
        let value = lua.new_handle(handle, 1, metatable);
        value.set_user_value(1, "data");
        assert_eq!((value.kind(), value.as_handle(), metatable.as_handle()), (Kind::Handle, Some(handle), None));
        assert_eq!(value.user_value(1).as_str(), Some("data"));
        assert!(value.user_value(2).is_nil() && value.metatable().unwrap().raw_equal(metatable));
    });
}

#[test]
fn index_and_assign_honour_metamethods() {
    let vm = new_vm();
    run(&vm, "log = {} t = setmetatable({}, { __index = function(_, k) return k * 2 end, __newindex = log })").unwrap();
    vm.lua().scope(|lua| {
        let table = lua.globals().get("t");
        assert_eq!(table.index(4).unwrap().as_integer(), Some(8));
        assert!(table.index(true).err().unwrap().message().starts_with("main.lua:1: attempt to perform arithmetic"));
        table.assign("k", 1).unwrap();
        assert!(table.get("k").is_nil() && lua.globals().get("log").get("k").truthy());
        assert_eq!(lua.push(1).index(1).err().unwrap().message(), "attempt to index a number value");
        assert_eq!(lua.table().assign((), 1).unwrap_err().message(), "table index is nil");
    });
}

#[test]
fn rust_drives_coroutines() {
    let vm = new_vm();
    let source = "local guard <close> = setmetatable({}, { __close = function() closed = (closed or 0) + 1 end })\n\
                  local answer = coroutine.yield(... + 1, 'dropped')\n\
                  if answer then error(answer, 0) end";
    vm.lua().scope(|lua| {
        let function = lua.load(source.as_bytes(), "@task.lua", None).unwrap();
        let [finishing, failing, cancelled] = [(); 3].map(|()| lua.thread(function));
        for thread in [finishing, failing, cancelled] {
            assert_eq!(thread.resume(1).unwrap(), Resumed::Yielded);
        }
        assert_eq!(finishing.resume(()).unwrap(), Resumed::Finished);
        assert_eq!(finishing.resume(()).err().unwrap().message(), "cannot resume dead coroutine");
        let error = failing.resume("no").err().unwrap();
        assert_eq!(error.to_string(), "no\nstack traceback:\n\ttask.lua:3: in main chunk");
        cancelled.close().unwrap();
        assert_eq!(lua.globals().get("closed").as_integer(), Some(3));
        assert!(lua.current_thread().is_active() && lua.current_thread().resume(()).is_err());
        assert_eq!(lua.current_thread().close().unwrap_err().message(), "cannot close a running coroutine");
    });
}

#[test]
fn the_coroutine_library_is_standard() {
    let script = r#"
        local co = coroutine.create(function(...) return select('#', coroutine.yield(...)), nil end)
        assert(table.concat({ select(2, coroutine.resume(co, 1, 2, 3)) }) == "123")
        local results = table.pack(coroutine.resume(co, nil, nil))
        assert(results.n == 3 and results[1] == true and results[2] == 2)
        assert(select(2, coroutine.resume(co)) == "cannot resume dead coroutine" and coroutine.close(co))
        assert(select(2, coroutine.resume(coroutine.running())) == "cannot resume non-suspended coroutine")
        local thrown = {}
        co = coroutine.create(error)
        assert(select(2, coroutine.resume(co, thrown)) == thrown and select(2, coroutine.close(co)) == thrown)
        assert(select(2, pcall(coroutine.wrap(error), thrown)) == thrown)
        local sum = 0
        for a, b in coroutine.wrap(function() for i = 1, 3 do coroutine.yield(i, i) end end) do sum = sum + a * b end
        return sum
    "#;
    assert_eq!(run(&new_vm(), script).unwrap(), "14");
}

#[test]
fn a_metatable_that_has_gained_a_finalizer_brings_none() {
    let vm = new_vm();
    define(&vm, "made", |lua| {
        let (table, handle) = (lua.table(), Handle { class: 0, id: 0, order: (0, 0) });
        table.set_metatable(lua.arg(1));
        Ok(lua.returns((table, lua.new_handle(handle, 0, lua.arg(1)))))
    });
    let source = "local ran = 0
        local shared = { __gc = function() ran = ran + 1 end }
        assert(getmetatable(made(shared)) == shared and shared.__gc)
        collectgarbage() collectgarbage()
        return ran";
    assert_eq!(run(&vm, source).unwrap(), "0");
}

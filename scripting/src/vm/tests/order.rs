use super::{define, message, new_vm, run};
use crate::vm::{Handle, Vm};

/// Adds `keys(t)`, which lists keys by `pairs`, and `visited(t)`, which does so by `for_each`.
fn vm_with_listers() -> Vm {
    let vm = new_vm();
    define(&vm, "visited", |lua| {
        let list = lua.table();
        lua.arg(1).for_each(|key, _| {
            list.set(list.len() + 1, key);
            Ok(())
        })?;
        Ok(lua.returns(list))
    });
    let source = r#"
        function keys(t)
          local list = {}
          for k, v in pairs(t) do assert(v == t[k]) list[#list + 1] = k end
          return list
        end
        function check(t, expected)
          for _, found in ipairs{ keys(t), visited(t) } do
            assert(#found == #expected, #found .. " keys, not " .. #expected)
            for i = 1, #expected do assert(found[i] == expected[i], "wrong key at " .. i) end
          end
        end
    "#;
    super::run_as(&vm, "@check.lua", source).unwrap();
    vm
}

#[test]
fn every_kind_of_key_has_its_place() {
    let vm = vm_with_listers();
    define(&vm, "handle", |lua| {
        let order = (lua.arg(1).as_integer().unwrap() as u64, lua.arg(2).as_integer().unwrap() as u32);
        Ok(lua.returns(lua.new_handle(Handle { class: 0, id: 0, order }, 0, ())))
    });
    define(&vm, "serial", |lua| Ok(lua.returns(lua.next_serial() as i64)));
    let source = r#"
        local early, layer = {}, serial()
        local expected = {
          1, 2, 3, -math.huge, math.mininteger, -1, 0, 0.5, 2.5, 5, math.maxinteger, 2.0 ^ 63,
          "", "\0", "B", "a", "a\0", "ab", "\xff", false, true, print,
          early, "first", "second", function() end, coroutine.create(print), coroutine.wrap(print), {},
        }
        expected[25] = handle(layer, 2)
        expected[24] = handle(layer, 1)
        for _ = 1, 50 do
          local t, left = {}, table.move(expected, 1, #expected, 1, {})
          while #left > 0 do t[table.remove(left, math.random(#left))] = true end
          check(t, expected)
        end
    "#;
    run(&vm, &format!("math.randomseed(1) {source}")).unwrap();
}

#[test]
fn random_tables_match_a_plain_sort() {
    let source = r#"
        math.randomseed(2)
        local prefixes = { "", "k", "enemy_spawn_point_", "enemy_spawn_point_\0\0\0\0\0\0\0\0\0", ("z"):rep(60) }
        local function by_bytes(a, b)
          for i = 1, math.min(#a, #b) do
            if a:byte(i) ~= b:byte(i) then return a:byte(i) < b:byte(i) end
          end
          return #a < #b
        end
        for round = 1, 500 do
          local t = {}
          for i = 1, math.random(0, 20) do t[i] = true end
          for _ = 1, math.random(0, 3) * math.random(0, 6) do t[math.random(round % 2 * -5 + 1, 40)] = math.random(3) > 1 or nil end
          for _ = 1, round % 3 > 0 and round or math.random(0, 9) do
            local key = prefixes[math.random(#prefixes)]
            for _ = 1, math.random(0, 12) do key = key .. ("\0ab"):sub(math.random(3)):sub(1, 1) end
            t[key] = false
          end
          local expected, numbers, strings = {}, {}, {}
          while t[#expected + 1] do expected[#expected + 1] = #expected + 1 end
          for key in next, t do
            if type(key) == "string" then table.insert(strings, key)
            elseif not expected[key] then table.insert(numbers, key) end
          end
          table.sort(numbers)
          table.sort(strings, by_bytes)
          table.move(numbers, 1, #numbers, #expected + 1, expected)
          check(t, table.move(strings, 1, #strings, #expected + 1, expected))
        end
        local t, expected = {}, {}
        for i = 1, 300 do
          expected[i] = ("%03d"):format(i)
          t[expected[i]] = i
          check(t, expected)
        end
    "#;
    run(&vm_with_listers(), source).unwrap();
}

#[test]
fn fields_may_be_cleared_changed_or_added_during_the_loop() {
    let source = r#"
        local seen = ""
        for _, t in ipairs{ { 1, 2, 3, 4 }, { 1, 2, 3, a = 4, b = 5, c = 6 } } do
          for k, v in pairs(t) do
            seen = seen .. k .. v .. " "
            t[k], t[2], t.b = nil, nil, nil
            if t[3] then t[3] = "x" end
            for i = 1, 100 do t["new" .. k .. i] = true end
            collectgarbage()
          end
        end
        return seen
    "#;
    assert_eq!(run(&new_vm(), source).unwrap(), "11 3x 44 11 3x a4 c6 ");
}

#[test]
fn pairs_is_otherwise_standard() {
    let vm = new_vm();
    let source = r#"
        local proxy = setmetatable({}, { __pairs = function() coroutine.yield() return ipairs{ "a", "b" } end })
        local walk = coroutine.wrap(function() local s = "" for _, v in pairs(proxy) do s = s .. v end return s end)
        walk()
        for _, t in ipairs{ {}, { 1 }, { a = 1 } } do
          local step, state, key = pairs(t)
          assert(state == t and key == nil)
          key = step(state, key)
          assert(key == next(t))
          for _ = 1, 300 do assert(step(state, key) == nil) end
        end
        return walk()
    "#;
    assert_eq!(run(&vm, source).unwrap(), "ab");
    assert_eq!(message(&vm, "pairs(nil)"), "main.lua:1: bad argument #1 to 'pairs' (table expected, got nil)");
}

#[test]
fn tables_too_large_for_the_stack_keep_the_order() {
    let source = r#"
        local t, expected = {}, {}
        for i = 1, (1 << 17) + 2 do
          expected[i] = ("key%07d"):format(i)
          t[expected[i]] = i
          if i >= 1 << 17 then check(t, expected) end
        end
    "#;
    run(&vm_with_listers(), source).unwrap();
}

#[test]
fn any_iterator_walks_any_table_from_any_key() {
    let source = r#"
        math.randomseed(1)
        local function random_table()
          local t = {}
          for i = 1, math.random(0, 1) * math.random(6) do t[i] = i end
          for _ = 1, ({ 0, 4, 300 })[math.random(3)] do
            t[({ "k" .. math.random(1e6), math.random(-9, 9), math.random(), {} })[math.random(4)]] = 0
          end
          return t
        end
        for _ = 1, 300 do
          local t = random_table()
          local expected, step, key = keys(t), pairs(math.random(2) == 1 and t or random_table()), nil
          for _ = 1, 5 do
            local place = math.random(0, #expected)
            local found, value = step(t, expected[place])
            assert(found == expected[place + 1] and value == t[found], "wrong key after " .. place)
          end
          for place = 1, #expected + 1 do
            key = step(t, key)
            assert(key == expected[place], "wrong key at " .. place)
            -- A walk goes on from a key that it has cleared, even if another walk has come between.
            if type(key) == "string" and math.random(20) == 1 then t[key] = nil step(t, nil) end
          end
        end
    "#;
    run(&vm_with_listers(), source).unwrap();
}

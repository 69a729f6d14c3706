//! `pairs` in the fixed order of [`key_order`](super::key_order).
//!
//! The keys are taken when `pairs` is called, and each value when its turn comes. The iterators are bare C functions:
//! they run once for each field and own nothing. Libraries also call them as they would `next`, with another table or
//! key, and [`next_in_order`] answers those calls. Given no table, an iterator goes on through its own.

use std::ffi::c_int;
use std::ptr;

use gondwana_lua::{self as ffi, lua_State, lua_upvalueindex};

use super::key_order::OrderedKeys;
use super::native::run_native;
use super::{Lua, Result, Value};

// An iterator's upvalues. Those of a plain list stop after `LIST_LENGTH`.
const TABLE: c_int = lua_upvalueindex(1);
const LIST_LENGTH: c_int = lua_upvalueindex(2);
/// The index of the next of the other keys, from 0; negative, counting up, while in the list part.
const CURSOR: c_int = lua_upvalueindex(3);
/// The other keys follow, one in each upvalue or all in one list.
const FIRST_KEY: c_int = 4;

/// The registry's key for the walks of [`next_in_order`], by table. Each lists the keys, and has its place at 0.
const WALKS: &str = "pairs.walks";

pub(super) fn install(lua: Lua<'_>) {
    let (walks, weak_keys) = (lua.table(), lua.table());
    weak_keys.set("__mode", "k");
    walks.set_metatable(weak_keys);
    lua.registry().set(WALKS, walks);
    lua.globals().set("pairs", lua.c_function(pairs));
}

unsafe extern "C-unwind" fn pairs(state: *mut lua_State) -> c_int {
    unsafe extern "C-unwind" fn after_metamethod(_: *mut lua_State, _: c_int, _: ffi::lua_KContext) -> c_int {
        3
    }
    // SAFETY: Lua has just called this function, which has room for 20 values and owns nothing, so the metamethod
    // may throw or yield across it.
    unsafe {
        if ffi::luaL_getmetafield(state, 1, c"__pairs".as_ptr()) == ffi::LUA_TNIL {
            return run_native(state, start_loop);
        }
        ffi::lua_pushvalue(state, 1);
        ffi::lua_callk(state, 1, 3, 0, Some(after_metamethod));
        3
    }
}

#[inline(always)]
fn start_loop(lua: Lua<'_>) -> Result<usize> {
    let (state, table) = (lua.state, lua.arg(1));
    if !table.is_table() {
        return Err(format!("bad argument #1 to 'pairs' (table expected, got {})", table.type_name()).into());
    }
    let keys = OrderedKeys::of(lua, table);
    lua.reserve(4);
    // SAFETY: there is room, allocation does not fail, and each iterator gets the upvalues that it reads.
    unsafe {
        if keys.count() == 0 {
            ffi::lua_pushcfunction(state, next_of_none);
        } else {
            ffi::lua_pushvalue(state, table.index);
            ffi::lua_pushinteger(state, keys.list_length);
            if keys.other_count == 0 {
                ffi::lua_pushcclosure(state, next_in_list, 2);
            } else {
                ffi::lua_pushinteger(state, -keys.list_length);
                ffi::lua_rotate(state, keys.first_slot, 3);
                match keys.is_on_stack() {
                    true => ffi::lua_pushcclosure(state, next_field::<true>, 3 + keys.other_count),
                    false => ffi::lua_pushcclosure(state, next_field::<false>, 4),
                }
            }
        }
        ffi::lua_pushvalue(state, table.index);
        ffi::lua_pushnil(state);
    }
    Ok(3)
}

unsafe extern "C-unwind" fn next_of_none(state: *mut lua_State) -> c_int {
    // SAFETY: Lua has just called this function, which has room for 20 values and owns nothing.
    unsafe {
        if ffi::lua_type(state, 1) == ffi::LUA_TTABLE {
            ffi::lua_pushnil(state);
            if ffi::lua_next(state, 1) == 0 {
                ffi::lua_pushnil(state);
                return 1;
            }
            ffi::lua_pop(state, 2);
        } else if has_no_table(state) {
            ffi::lua_pushnil(state);
            return 1;
        }
        next_elsewhere(state)
    }
}

/// # Safety
/// The caller is an iterator.
#[inline(always)]
unsafe fn has_no_table(state: *mut lua_State) -> bool {
    // SAFETY: the caller's promise.
    unsafe { ffi::lua_type(state, 1) <= ffi::LUA_TNIL }
}

/// # Safety
/// The caller is an iterator that has pushed nothing, and returns the result.
#[cold]
#[inline(never)]
unsafe fn next_elsewhere(state: *mut lua_State) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { run_native(state, next_in_order) }
}

/// `next` in the fixed order. It remembers where it is in each table, so that a whole walk sorts the keys once.
fn next_in_order(lua: Lua<'_>) -> Result<usize> {
    let (table, key, walks) = (lua.arg(1), lua.arg(2), lua.registry().get(WALKS));
    if !table.is_table() {
        return Err(lua.bad_argument(1, "for iterator", "table"));
    }
    let place_in = |walk: Value| walk.get(0).as_integer().unwrap_or(0);
    let kept = walks.get(table);
    let stands_at = |key: Value| place_in(kept) > 0 && kept.get(place_in(kept)).raw_equal(key);
    let walk = if stands_at(key) { kept } else { walk_from(table, key)? };
    // Asking for the first key in the middle of a walk, as a test for emptiness does, must not lose that walk.
    if !key.is_nil() || stands_at(walk.get(1)) {
        walks.set(table, walk);
    }
    let is_there = |&place: &i64| lua.scope(|lua| !lua.push(table).get(lua.push(walk).get(place)).is_nil());
    let Some(place) = (place_in(walk) + 1..=walk.len() as i64).find(is_there) else {
        walks.set(table, ());
        return Ok(lua.returns(lua.push(())));
    };
    walk.set(0, place);
    let key = walk.get(place);
    Ok(lua.returns((key, table.get(key))))
}

/// A walk that stands at `key`, which the table may have lost since it was visited.
fn walk_from<'a>(table: Value<'a>, key: Value<'a>) -> Result<Value<'a>> {
    let lua = table.lua();
    let mut listed = table;
    if !key.is_nil() && table.get(key).is_nil() {
        listed = lua.table();
        listed.set(key, true);
        table.for_each(|other, _| {
            listed.set(other, true);
            Ok(())
        })?;
    }
    let (walk, mut count) = (lua.table(), 0_i64);
    listed.for_each(|other, _| {
        count += 1;
        walk.set(count, other);
        if other.raw_equal(key) {
            walk.set(0, count);
        }
        Ok(())
    })?;
    Ok(walk)
}

/// Goes on from the loop's control variable, as `next` does.
unsafe extern "C-unwind" fn next_in_list(state: *mut lua_State) -> c_int {
    // SAFETY: the upvalues are those that `start_loop` gave, and at most two values are on the stack at a time.
    unsafe {
        let mut index = ffi::lua_tointegerx(state, 2, ptr::null_mut());
        let is_another_table = ffi::lua_rawequal(state, 1, TABLE) == 0 && !has_no_table(state);
        if is_another_table || (index < 1 && !is_before_list(state)) {
            return next_elsewhere(state);
        }
        let length = ffi::lua_tointegerx(state, LIST_LENGTH, ptr::null_mut());
        while index < length {
            index += 1;
            ffi::lua_pushinteger(state, index);
            if ffi::lua_rawgeti(state, TABLE, index) != ffi::LUA_TNIL {
                return 2;
            }
            ffi::lua_pop(state, 2);
        }
        ffi::lua_pushnil(state);
        1
    }
}

/// Whether the key that an iterator has been given is nil or 0.
///
/// # Safety
/// The caller is an iterator.
#[inline(always)]
unsafe fn is_before_list(state: *mut lua_State) -> bool {
    // SAFETY: the caller's promise.
    unsafe {
        ffi::lua_type(state, 2) <= ffi::LUA_TNIL
            || (ffi::lua_isinteger(state, 2) != 0 && ffi::lua_tointeger(state, 2) == 0)
    }
}

/// Whether an iterator has been given no table, or its own and the key that it gave last.
///
/// # Safety
/// The caller is [`next_field`], and `cursor` is its own.
#[inline(always)]
unsafe fn is_in_step<const KEYS_ARE_UPVALUES: bool>(state: *mut lua_State, cursor: i64) -> bool {
    // SAFETY: the caller's promise. A cursor above 0 has a key before it.
    unsafe {
        if ffi::lua_rawequal(state, 1, TABLE) == 0 {
            has_no_table(state)
        } else if cursor <= 0 {
            match ffi::lua_tointegerx(state, LIST_LENGTH, ptr::null_mut()) + cursor {
                0 => ffi::lua_type(state, 2) <= ffi::LUA_TNIL,
                last => ffi::lua_tointegerx(state, 2, ptr::null_mut()) == last,
            }
        } else if KEYS_ARE_UPVALUES {
            ffi::lua_rawequal(state, 2, lua_upvalueindex(FIRST_KEY + cursor as c_int - 1)) != 0
        } else {
            ffi::lua_settop(state, 2);
            ffi::lua_rawgeti(state, lua_upvalueindex(FIRST_KEY), cursor);
            let is_last = ffi::lua_rawequal(state, 2, 3) != 0;
            ffi::lua_pop(state, 1);
            is_last
        }
    }
}

unsafe extern "C-unwind" fn next_field<const KEYS_ARE_UPVALUES: bool>(state: *mut lua_State) -> c_int {
    // SAFETY: the upvalues are those that `start_loop` gave. The one after the last key reads as nil, and the cursor
    // never passes it. At most three values are on the stack at a time.
    unsafe {
        let mut cursor = ffi::lua_tointegerx(state, CURSOR, ptr::null_mut());
        if !is_in_step::<KEYS_ARE_UPVALUES>(state, cursor) {
            return next_elsewhere(state);
        }
        loop {
            ffi::lua_pushinteger(state, cursor + 1);
            let value_type = if cursor < 0 {
                let index = ffi::lua_tointegerx(state, LIST_LENGTH, ptr::null_mut()) + cursor + 1;
                ffi::lua_pushinteger(state, index);
                ffi::lua_rawgeti(state, TABLE, index)
            } else {
                if KEYS_ARE_UPVALUES {
                    ffi::lua_pushvalue(state, lua_upvalueindex(FIRST_KEY + cursor as c_int));
                } else {
                    ffi::lua_rawgeti(state, lua_upvalueindex(FIRST_KEY), cursor + 1);
                }
                ffi::lua_pushvalue(state, -1);
                ffi::lua_rawget(state, TABLE)
            };
            if value_type != ffi::LUA_TNIL {
                ffi::lua_copy(state, -3, CURSOR);
                return 2;
            }
            if ffi::lua_type(state, -2) == ffi::LUA_TNIL {
                return 1;
            }
            ffi::lua_pop(state, 3);
            cursor += 1;
        }
    }
}

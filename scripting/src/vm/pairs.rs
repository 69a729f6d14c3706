//! `pairs` in the fixed order of [`key_order`](super::key_order).
//!
//! The keys are taken when `pairs` is called, and each value when its turn comes. The iterators are bare C functions:
//! they run once for each field, own nothing and cannot fail.

use std::ffi::c_int;
use std::ptr;

use mlua::ffi::{self, lua_State, lua_upvalueindex};

use super::key_order::OrderedKeys;
use super::native::run_native;
use super::{Lua, Result};

// An iterator's upvalues. Those of a plain list stop after `LIST_LENGTH`.
const TABLE: c_int = lua_upvalueindex(1);
const LIST_LENGTH: c_int = lua_upvalueindex(2);
/// The index of the next of the other keys, from 0; negative, counting up, while in the list part.
const CURSOR: c_int = lua_upvalueindex(3);
/// The other keys follow, one in each upvalue or all in one list.
const FIRST_KEY: c_int = 4;

pub(super) fn install(lua: Lua<'_>) {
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
    // SAFETY: a C function has room for 20 values.
    unsafe { ffi::lua_pushnil(state) };
    1
}

/// Goes on from the loop's control variable, as `next` does.
unsafe extern "C-unwind" fn next_in_list(state: *mut lua_State) -> c_int {
    // SAFETY: the upvalues are those that `start_loop` gave, and at most two values are on the stack at a time.
    unsafe {
        let mut index = ffi::lua_tointegerx(state, 2, ptr::null_mut()).max(0);
        let length = ffi::lua_tointegerx(state, LIST_LENGTH, ptr::null_mut());
        while index < length {
            index += 1;
            ffi::lua_pushinteger(state, index);
            if ffi::lua_rawgeti(state, TABLE, index) != ffi::LUA_TNIL {
                return 2;
            }
            ffi::lua_pop(state, 2);
        }
        next_of_none(state)
    }
}

unsafe extern "C-unwind" fn next_field<const KEYS_ARE_UPVALUES: bool>(state: *mut lua_State) -> c_int {
    // SAFETY: the upvalues are those that `start_loop` gave. The one after the last key reads as nil, and the cursor
    // never passes it. At most three values are on the stack at a time.
    unsafe {
        let mut cursor = ffi::lua_tointegerx(state, CURSOR, ptr::null_mut());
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

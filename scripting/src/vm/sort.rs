//! A stable `table.sort`.
//!
//! The elements are set aside, a merge sort orders their positions, and only then is the list written. So a comparator
//! that fails changes nothing, and one that is inconsistent gives some order of the same elements.
//!
//! Comparators and metamethods throw across these functions, so none of them owns anything. That rules out the
//! standard library's sort, which also panics on an inconsistent order.

use std::ffi::c_int;
use std::{ptr, slice};

use gondwana_lua::{self as ffi, lua_State};

use super::Lua;
use super::key_sorter::window;

// The stack slots of `sort`.
const LIST: c_int = 1;
const COMPARATOR: c_int = 2;
/// The elements are set aside above this slot, or in a table in it.
const ASIDE: c_int = 3;

const MAX_ON_STACK: usize = 1 << 16;
/// Entries for a list this short are on the native stack, and for a longer one in a userdata.
const SHORT_LIST: usize = 16;
const SHORT_RUN: usize = 4;
/// Checking whether two runs are already in order costs a comparison, which pays only for long ones.
const LONG_RUN: usize = 16;

#[derive(Clone, Copy)]
struct Ranked {
    /// Orders numbers, or strings, without a call into Lua. Entries that tie need one.
    rank: u64,
    position: c_int,
}

pub(super) fn install(lua: Lua<'_>) {
    lua.globals().get("table").set("sort", lua.c_function(sort));
}

unsafe extern "C-unwind" fn sort(state: *mut lua_State) -> c_int {
    // SAFETY: Lua has just called this function, which owns nothing and has room for 20 values. A userdata that is
    // left on the stack lasts until it returns, and is zeroed before it is viewed as entries.
    unsafe {
        ffi::luaL_checktype(state, LIST, ffi::LUA_TTABLE);
        let length = ffi::luaL_len(state, LIST);
        if length < 2 {
            return 0;
        }
        ffi::luaL_argcheck(state, (length < c_int::MAX.into()).into(), LIST, c"array too big".as_ptr());
        if ffi::lua_isnoneornil(state, COMPARATOR) == 0 {
            ffi::luaL_checktype(state, COMPARATOR, ffi::LUA_TFUNCTION);
        }
        ffi::lua_settop(state, COMPARATOR);
        let count = length as usize;
        let mut short = [Ranked { rank: 0, position: 0 }; 2 * SHORT_LIST];
        let entries = if count <= SHORT_LIST {
            ffi::lua_pushnil(state);
            &mut short[..2 * count]
        } else {
            let size = count.saturating_mul(2 * size_of::<Ranked>());
            let start = ffi::lua_newuserdatauv(state, size, 0).cast::<Ranked>();
            start.write_bytes(0, 2 * count);
            slice::from_raw_parts_mut(start, 2 * count)
        };
        if count <= MAX_ON_STACK && ffi::lua_checkstack(state, count as c_int + 4) != 0 {
            sort_list::<true>(state, entries);
        } else {
            ffi::lua_createtable(state, count as c_int, 0);
            ffi::lua_insert(state, ASIDE);
            sort_list::<false>(state, entries);
        }
    }
    0
}

/// # Safety
/// The stack is as `sort` prepared it, with room for 4 values beyond the elements. There are two entries for each.
unsafe fn sort_list<const ON_STACK: bool>(state: *mut lua_State, entries: &mut [Ranked]) {
    let (sorted, spare) = entries.split_at_mut(entries.len() / 2);
    // SAFETY: the caller's promise. Every position is that of an element that has been set aside.
    unsafe {
        let push = |entry: Ranked| match ON_STACK {
            true => ffi::lua_pushvalue(state, ASIDE + entry.position),
            false => drop(ffi::lua_rawgeti(state, ASIDE, entry.position.into())),
        };
        let has_comparator = ffi::lua_isnil(state, COMPARATOR) == 0;
        let mut types_seen = 0u32;
        for (position, entry) in (1..).zip(sorted.iter_mut()) {
            let element_type = ffi::lua_geti(state, LIST, position.into());
            types_seen |= 1 << element_type;
            *entry = Ranked { rank: if has_comparator { 0 } else { rank_of_top(state, element_type) }, position };
            if !ON_STACK {
                ffi::lua_rawseti(state, ASIDE, position.into());
            }
        }
        spare.copy_from_slice(sorted);
        if has_comparator {
            merge_sort(spare, sorted, &|a, b| {
                ffi::lua_pushvalue(state, COMPARATOR);
                push(a);
                push(b);
                ffi::lua_call(state, 2, 1);
                let is_less = ffi::lua_toboolean(state, -1) != 0;
                ffi::lua_pop(state, 1);
                is_less
            });
        } else {
            let is_one_type = types_seen.is_power_of_two();
            merge_sort(spare, sorted, &|a, b| {
                if is_one_type && a.rank != b.rank {
                    return a.rank < b.rank;
                }
                if ON_STACK {
                    return ffi::lua_compare(state, ASIDE + a.position, ASIDE + b.position, ffi::LUA_OPLT) != 0;
                }
                push(a);
                push(b);
                let is_less = ffi::lua_compare(state, -2, -1, ffi::LUA_OPLT) != 0;
                ffi::lua_pop(state, 2);
                is_less
            });
        }
        for (position, &entry) in (1..).zip(sorted.iter()).filter(|(position, entry)| entry.position != *position) {
            push(entry);
            ffi::lua_seti(state, LIST, position.into());
        }
    }
}

/// # Safety
/// A value of that type is on top of the stack.
#[inline(always)]
unsafe fn rank_of_top(state: *mut lua_State, value_type: c_int) -> u64 {
    // SAFETY: each read suits the type.
    unsafe {
        match value_type {
            ffi::LUA_TNUMBER => {
                // Adding zero turns -0.0 into 0.0, which it equals.
                let bits = (ffi::lua_tonumberx(state, -1, ptr::null_mut()) + 0.0).to_bits();
                if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
            }
            ffi::LUA_TSTRING => {
                let mut length = 0;
                let start = ffi::lua_tolstring(state, -1, &mut length);
                window(slice::from_raw_parts(start.cast(), length))
            }
            _ => 0,
        }
    }
}

/// Sorts `to`, given that `from` holds the same entries. The two swap roles at each level.
fn merge_sort(from: &mut [Ranked], to: &mut [Ranked], is_less: &impl Fn(Ranked, Ranked) -> bool) {
    if to.len() <= SHORT_RUN {
        for next in 1..to.len() {
            let mut at = next;
            while at > 0 && is_less(to[at], to[at - 1]) {
                to.swap(at, at - 1);
                at -= 1;
            }
        }
        return;
    }
    let middle = to.len() / 2;
    merge_sort(&mut to[..middle], &mut from[..middle], is_less);
    merge_sort(&mut to[middle..], &mut from[middle..], is_less);
    let (mut left, mut right, mut at) = (0, middle, 0);
    if middle < LONG_RUN || is_less(from[middle], from[middle - 1]) {
        while left < middle && right < from.len() {
            // A tie goes to the left, which is what makes the sort stable.
            let takes_right = is_less(from[right], from[left]);
            to[at] = from[if takes_right { right } else { left }];
            right += usize::from(takes_right);
            left += usize::from(!takes_right);
            at += 1;
        }
    }
    to[at..right].copy_from_slice(&from[left..middle]);
    to[right..].copy_from_slice(&from[right..]);
}

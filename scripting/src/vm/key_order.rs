//! The fixed order of a table's keys: the list part, then the others as [`KeySorter`] orders them.

use std::ffi::c_int;

use gondwana_lua as ffi;

use super::key_sorter::KeySorter;
use super::{Lua, Value};

/// Up to this many sorted keys stay on the stack, from where they can become an iterator's upvalues.
const MAX_ON_STACK: c_int = 240;
/// Up to this many keys are gathered on the stack, which makes no garbage, and the sorter keeps its memory afterwards.
const MAX_GATHERED: c_int = 1 << 17;

/// A table's keys at one moment: 1 to `list_length`, some of which may be absent, then the others, sorted.
pub(super) struct OrderedKeys {
    pub list_length: i64,
    pub other_count: c_int,
    /// The slot of the first of the others, which reach to the top, or of a list of them.
    pub first_slot: c_int,
}

impl OrderedKeys {
    /// Pushes the keys of `table`, which must be one.
    #[inline]
    pub fn of(lua: Lua<'_>, table: Value<'_>) -> Self {
        assert!(table.is_table() && table.state == lua.state);
        lua.reserve(8);
        let first_slot = lua.height() + 1;
        let state = lua.state;
        // SAFETY: it is a table, and there is room. Key `skipped` is in the array part, so `lua_next` accepts it.
        unsafe {
            let skipped = ffi::lua_rawlen(state, table.index).min(array_limit(table)) as i64;
            if !first_key_after(table, skipped) {
                return Self { list_length: skipped, other_count: 0, first_slot };
            }
            let mut sorter = lua.shared().key_sorter.borrow_mut();
            let mut keys = Self { list_length: skipped, other_count: 0, first_slot };
            keys.gather(lua, table, &mut sorter, 0);
            // Positive integers simply follow on in rising order. Any other number comes after the list part, so then
            // it matters exactly where that ends.
            if sorter.has_unlistable_number() {
                lua.truncate(first_slot - 1);
                let mut list_length = 0;
                while ffi::lua_rawgeti(state, table.index, list_length + 1) != ffi::LUA_TNIL {
                    ffi::lua_pop(state, 1);
                    list_length += 1;
                }
                ffi::lua_pop(state, 1);
                keys = Self { list_length, other_count: 0, first_slot };
                if first_key_after(table, 0) {
                    keys.gather(lua, table, &mut sorter, list_length);
                }
            }
            keys.arrange(lua, &mut sorter);
            keys
        }
    }

    pub fn is_on_stack(&self) -> bool {
        self.other_count <= MAX_ON_STACK
    }

    pub fn count(&self) -> i64 {
        self.list_length + i64::from(self.other_count)
    }

    /// Pushes the key at `position`, counting from 0.
    pub fn push<'a>(&self, lua: Lua<'a>, position: i64) -> Value<'a> {
        match position - self.list_length {
            ..0 => lua.push(position + 1),
            other if self.is_on_stack() => lua.push(lua.slot(self.first_slot + other as c_int)),
            other => lua.slot(self.first_slot).get(other + 1),
        }
    }

    /// Hands `sorter` every key from the one that `lua_next` has just pushed, except 1 to `ignored`, and leaves them
    /// from `first_slot` up, or in a list there.
    ///
    /// # Safety
    /// That key is in `first_slot` with its value on top, and there is room for 6 more values.
    unsafe fn gather(&mut self, lua: Lua<'_>, table: Value<'_>, sorter: &mut KeySorter, ignored: i64) {
        let state = lua.state;
        sorter.clear();
        // SAFETY: no Lua code runs, so the table does not change and `lua_next` accepts each key. Room is reserved
        // ahead of the keys that stay on the stack, and allocation does not fail.
        unsafe {
            loop {
                ffi::lua_settop(state, -2);
                if sorter.add(lua, self.other_count as u32, ignored) {
                    self.other_count += 1;
                    if self.other_count == MAX_GATHERED + 1 {
                        self.move_to_list(state);
                    }
                    ffi::lua_pushvalue(state, -1);
                    if self.other_count > MAX_GATHERED {
                        ffi::lua_rawseti(state, self.first_slot, self.other_count.into());
                    } else if self.other_count % 4 == 0 {
                        lua.reserve(8);
                    }
                }
                if ffi::lua_next(state, table.index) == 0 {
                    return;
                }
            }
        }
    }

    /// Replaces the keys on the stack, except the current one on top, with a list of them.
    ///
    /// # Safety
    /// There are `MAX_GATHERED + 1` of them, and room for one more value.
    #[cold]
    unsafe fn move_to_list(&self, state: *mut ffi::lua_State) {
        // SAFETY: the caller's promise.
        unsafe {
            ffi::lua_createtable(state, 2 * MAX_GATHERED, 0);
            ffi::lua_rotate(state, self.first_slot, 2);
            for position in (1..=MAX_GATHERED).rev() {
                ffi::lua_rawseti(state, self.first_slot + 1, position.into());
            }
            ffi::lua_rotate(state, self.first_slot, 1);
        }
    }

    /// Pushes the gathered keys again, in order.
    ///
    /// # Safety
    /// The stack is as `gather` left it.
    unsafe fn arrange(&mut self, lua: Lua<'_>, sorter: &mut KeySorter) {
        let (state, unsorted) = (lua.state, self.first_slot);
        self.first_slot = lua.height() + 1;
        // SAFETY: the stack keeps every gathered key alive, each position is that of one, and room is reserved.
        unsafe {
            if self.is_on_stack() {
                lua.reserve(self.other_count);
                sorter.sort(|position| ffi::lua_pushvalue(state, unsorted + position as c_int));
            } else {
                ffi::lua_createtable(state, self.other_count, 0);
                let mut rank = 0;
                sorter.sort(|position| {
                    rank += 1;
                    if self.other_count > MAX_GATHERED {
                        ffi::lua_rawgeti(state, unsorted, i64::from(position) + 1);
                    } else {
                        ffi::lua_pushvalue(state, unsorted + position as c_int);
                    }
                    ffi::lua_rawseti(state, self.first_slot, rank);
                });
                // A loop's body may walk other large tables, so the stack is given back.
                ffi::lua_copy(state, self.first_slot, unsorted);
                ffi::lua_settop(state, unsorted);
                self.first_slot = unsorted;
                if self.other_count > MAX_GATHERED {
                    *sorter = KeySorter::default();
                }
            }
        }
    }
}

/// A count of leading keys that surely lie in the table's array part, which `lua_next` visits first and in order.
///
/// Lua's API does not tell, and without it every list would have to be walked twice: once to look for other keys.
///
/// # Safety
/// `table` is a table.
unsafe fn array_limit(table: Value<'_>) -> usize {
    /// The start of `Table` in Lua 5.4's `lobject.h`.
    #[repr(C)]
    struct TableHead {
        next: *const u8,
        tag_mark_flags_and_hash_size: [u8; 4],
        array_limit: std::ffi::c_uint,
    }
    // SAFETY: a table's pointer is the address of its `Table`.
    unsafe { (*ffi::lua_topointer(table.state, table.index).cast::<TableHead>()).array_limit as usize }
}

/// Pushes the key and value that follow the first `skipped` slots of the array part, if there are any.
///
/// # Safety
/// `table` is a table whose array part is that long, and there is room for two values.
unsafe fn first_key_after(table: Value<'_>, skipped: i64) -> bool {
    // SAFETY: the caller's promise.
    unsafe {
        if skipped == 0 {
            ffi::lua_pushnil(table.state)
        } else {
            ffi::lua_pushinteger(table.state, skipped)
        }
        ffi::lua_next(table.state, table.index) != 0
    }
}

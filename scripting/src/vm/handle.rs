//! Handles: the only userdata that a script or a [`Value`] can hold.
//!
//! The other userdata in a state are natives' Rust closures and the buffers of C functions. Without the debug
//! library none can be reached, so telling a handle from anything else takes no metatable check.

use gondwana_lua as ffi;

use super::{Kind, Lua, Push, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handle {
    pub class: u8,
    pub id: u64,
    /// Its place among a table's keys: a number from [`Lua::next_serial`], then a rank among those that share it.
    pub order: (u64, u32),
}

impl<'a> Lua<'a> {
    /// A new handle with `user_values` slots, each nil. Its metatable should hide itself with `__metatable`.
    pub(crate) fn new_handle(self, handle: Handle, user_values: u8, metatable: impl Push) -> Value<'a> {
        self.reserve(1);
        // SAFETY: there is room, allocation does not fail, and the block is large enough and aligned to 8 bytes.
        unsafe {
            ffi::lua_newuserdatauv(self.state, size_of::<Handle>(), user_values.into()).cast::<Handle>().write(handle);
        }
        let value = self.top();
        value.set_metatable(metatable);
        value
    }

    /// A number above that of every object made so far. Only the order of these numbers repeats from run to run.
    pub(crate) fn next_serial(self) -> u64 {
        self.shared().heap.next_serial()
    }
}

impl<'a> Value<'a> {
    #[inline(always)]
    pub(crate) fn as_handle(self) -> Option<Handle> {
        // SAFETY: the index is acceptable, and any userdata in reach was filled by `new_handle`.
        unsafe { ffi::lua_touserdata(self.state, self.index).cast::<Handle>().as_ref().copied() }
    }

    /// Changes a handle's rank among those that share its number. Any other value is left alone.
    pub(crate) fn set_handle_rank(self, rank: u32) {
        // SAFETY: as for `as_handle`, which copies, so that no other reference to the block exists.
        if let Some(handle) = unsafe { ffi::lua_touserdata(self.state, self.index).cast::<Handle>().as_mut() } {
            handle.order.1 = rank;
        }
    }

    /// Pushes a handle's user value `n`, counting from 1; nil if there is none.
    #[inline]
    pub(crate) fn user_value(self, n: u8) -> Value<'a> {
        let lua = self.lua();
        if self.kind() != Kind::Handle {
            return lua.push(());
        }
        lua.reserve(1);
        // SAFETY: this is a full userdata, there is room, and Lua checks `n`.
        unsafe { ffi::lua_getiuservalue(self.state, self.index, n.into()) };
        lua.top()
    }

    /// Panics unless this is a handle with a user value `n`.
    pub(crate) fn set_user_value(self, n: u8, value: impl Push) {
        assert!(self.kind() == Kind::Handle, "a {} has no user values", self.type_name());
        value.push_onto(self.lua());
        // SAFETY: this is a full userdata, a value is on top, and Lua checks `n`.
        let exists = unsafe { ffi::lua_setiuservalue(self.state, self.index, n.into()) } != 0;
        assert!(exists, "the handle has no user value {n}");
    }
}

//! Owned references, which keep a Lua value alive from Rust.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::{fmt, ptr};

use gondwana_lua as ffi;

use super::{Lua, Push, Value};

/// The registry slot of the table that [`Lua::registry`] gives.
pub(super) const USER_REGISTRY: i64 = ffi::LUA_RIDX_LAST + 1;
const KEEPER: i64 = USER_REGISTRY + 1;

/// Keeps a value alive until it is dropped, which may happen at any time, even after the `Vm` has gone.
pub(crate) struct Ref {
    slots: Rc<RefSlots>,
    slot: i64,
}

/// The registry's integer keys, handed out densely so that they stay in its array part.
#[derive(Default)]
pub(super) struct RefSlots {
    /// An idle coroutine whose stack is used to release a slot; null once the state is closing.
    keeper: Cell<*mut ffi::lua_State>,
    last: Cell<i64>,
    free: RefCell<Vec<i64>>,
}

impl RefSlots {
    /// # Safety
    /// `state` is new, and [`close`](Self::close) is called before it is closed.
    pub unsafe fn open(&self, state: *mut ffi::lua_State) {
        // SAFETY: a new state has room, and the registry keeps the coroutine alive.
        unsafe {
            self.keeper.set(ffi::lua_newthread(state));
            ffi::lua_rawseti(state, ffi::LUA_REGISTRYINDEX, KEEPER);
        }
        self.last.set(KEEPER);
    }

    pub fn close(&self) {
        self.keeper.set(ptr::null_mut());
    }
}

impl Value<'_> {
    pub(crate) fn keep(self) -> Ref {
        let lua = self.lua();
        self.push_onto(lua);
        let slots = Rc::clone(&lua.shared().refs);
        let slot = slots.free.borrow_mut().pop().unwrap_or_else(|| {
            slots.last.set(slots.last.get() + 1);
            slots.last.get()
        });
        // SAFETY: the value is on top, and allocation does not fail while Rust code runs.
        unsafe { ffi::lua_rawseti(self.state, ffi::LUA_REGISTRYINDEX, slot) };
        Ref { slots, slot }
    }
}

// SAFETY: pushes one value.
unsafe impl Push for &Ref {
    #[inline]
    fn push_onto(self, lua: Lua<'_>) {
        assert!(Rc::ptr_eq(&self.slots, &lua.shared().refs), "a reference was used outside of its own Vm");
        lua.reserve(1);
        // SAFETY: the registry is a table, and there is room.
        unsafe { ffi::lua_rawgeti(lua.state, ffi::LUA_REGISTRYINDEX, self.slot) };
    }
}

impl Drop for Ref {
    fn drop(&mut self) {
        let keeper = self.slots.keeper.get();
        if keeper.is_null() {
            return;
        }
        // SAFETY: the keeper is alive and its stack is empty. Storing nil never allocates.
        unsafe {
            ffi::lua_pushnil(keeper);
            ffi::lua_rawseti(keeper, ffi::LUA_REGISTRYINDEX, self.slot);
        }
        self.slots.free.borrow_mut().push(self.slot);
    }
}

impl fmt::Debug for Ref {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ref({})", self.slot)
    }
}

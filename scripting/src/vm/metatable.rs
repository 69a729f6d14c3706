//! Metatables. Every one that a script can reach is set here, and none brings a finalizer.
//!
//! A finalizer would run at a different moment in each run, and could call a native whose Rust closure has been freed.
//! Lua looks for `__gc` only as a metatable is set, so one that is added afterwards never runs.

use std::ffi::c_int;

use gondwana_lua::{self as ffi, lua_State};

use super::native::run_native;
use super::{Kind, Lua, Push, Value};

impl<'a> Value<'a> {
    /// Pushes the metatable if there is one, whatever its `__metatable` says.
    pub(crate) fn metatable(self) -> Option<Value<'a>> {
        let lua = self.lua();
        lua.reserve(1);
        // SAFETY: the index is acceptable, and there is room.
        (unsafe { ffi::lua_getmetatable(self.state, self.index) } != 0).then(|| lua.top())
    }

    /// Gives a table or handle a metatable, or with nil takes it away. Panics for other kinds.
    ///
    /// A `__gc` that a script has put in the metatable stays there, and has no effect.
    pub(crate) fn set_metatable(self, metatable: impl Push) {
        assert!(matches!(self.kind(), Kind::Table | Kind::Handle), "a {} takes no metatable", self.type_name());
        let lua = self.lua();
        let metatable = lua.push(metatable);
        assert!(matches!(metatable.kind(), Kind::Table | Kind::Nil), "a metatable is a table or nil");
        lua.push("__gc");
        // SAFETY: both kinds were just checked.
        if unsafe { set_unless_finalizing(self.state, self.index) } {
            return;
        }
        let finalizer = metatable.get("__gc");
        metatable.set("__gc", ());
        self.set_metatable(metatable);
        metatable.set("__gc", finalizer);
        lua.truncate(metatable.index - 1);
    }
}

/// Pops the string `__gc`. Then pops a metatable and gives it to the value at `index`, unless it has that key. Says
/// whether it did.
///
/// # Safety
/// That value is a table or userdata, and a table or nil is under the string.
#[inline]
unsafe fn set_unless_finalizing(state: *mut lua_State, index: c_int) -> bool {
    // SAFETY: the caller's promise.
    unsafe {
        let has_finalizer = ffi::lua_type(state, -2) == ffi::LUA_TTABLE && ffi::lua_rawget(state, -2) != ffi::LUA_TNIL;
        ffi::lua_pop(state, 1);
        if !has_finalizer {
            ffi::lua_setmetatable(state, index);
        }
        !has_finalizer
    }
}

/// Each function keeps the key that it looks for as an upvalue, since making the string was most of its work.
pub(super) fn install(lua: Lua<'_>) {
    let functions: [(_, ffi::lua_CFunction, _); 2] =
        [("setmetatable", set_metatable, "__gc"), ("getmetatable", get_metatable, "__metatable")];
    for (name, function, key) in functions {
        lua.push(key);
        // SAFETY: the function takes the place of its upvalue, which is on top.
        unsafe { ffi::lua_pushcclosure(lua.state, function, 1) };
        let closure = lua.top();
        lua.globals().set(name, closure);
    }
}

unsafe extern "C-unwind" fn get_metatable(state: *mut lua_State) -> c_int {
    // SAFETY: Lua has just called this function, which has room for 20 values and owns nothing.
    unsafe {
        if ffi::lua_getmetatable(state, 1) == 0 {
            ffi::luaL_checkany(state, 1);
            ffi::lua_pushnil(state);
            return 1;
        }
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        if ffi::lua_rawget(state, -2) == ffi::LUA_TNIL {
            ffi::lua_pop(state, 1);
        }
        1
    }
}

/// A bare C function, since classes and vectors call it for every object that they make.
unsafe extern "C-unwind" fn set_metatable(state: *mut lua_State) -> c_int {
    // SAFETY: Lua has just called this function, which has room for 20 values and owns nothing. Kinds are checked.
    unsafe {
        let (position, expected) = match (ffi::lua_type(state, 1), ffi::lua_type(state, 2)) {
            (ffi::LUA_TTABLE, ffi::LUA_TTABLE | ffi::LUA_TNIL) => {
                ffi::lua_settop(state, 2);
                let refusal = if ffi::luaL_getmetafield(state, 1, c"__metatable".as_ptr()) != ffi::LUA_TNIL {
                    "cannot change a protected metatable"
                } else {
                    ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
                    if set_unless_finalizing(state, 1) {
                        return 1;
                    }
                    "__gc is not allowed, because it would run at a different moment in each run; use __close"
                };
                return run_native(state, |_| Err(refusal.into()));
            }
            (ffi::LUA_TTABLE, _) => (2, "nil or table"),
            _ => (1, "table"),
        };
        run_native(state, |lua| Err(lua.bad_argument(position, "setmetatable", expected)))
    }
}

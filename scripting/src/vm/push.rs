//! Rust values that can go on the Lua stack.

use gondwana_lua as ffi;

use super::{Lua, Value};

/// One Lua value. `()` and `None` are nil.
///
/// # Safety
/// `push_onto` leaves the stack exactly one value higher.
pub(crate) unsafe trait Push {
    /// False if the value might be nil or NaN, which no table takes as a key.
    const IS_ALWAYS_A_KEY: bool = false;

    fn push_onto(self, lua: Lua<'_>);
}

/// Arguments or results: one [`Push`] value, a tuple or slice of them, or `()` for none.
///
/// # Safety
/// `push_all` leaves the stack higher by the count that it gives.
pub(crate) unsafe trait PushMany {
    fn push_all(self, lua: Lua<'_>) -> usize;
}

/// `()` is one nil to `Push` and no values to `PushMany`, which rules out a blanket implementation.
macro_rules! single_values {
    ($($(<$parameter:ident>)? for $type:ty;)*) => {$(
        // SAFETY: `Push` promises one value.
        unsafe impl$(<$parameter: Push>)? PushMany for $type {
            #[inline(always)]
            fn push_all(self, lua: Lua<'_>) -> usize {
                self.push_onto(lua);
                1
            }
        }
    )*};
}

macro_rules! plain_values {
    ($($type:ty, $is_key:literal, |$state:ident, $value:ident| $push:expr;)*) => {$(
        // SAFETY: each of these C functions pushes one value.
        unsafe impl Push for $type {
            const IS_ALWAYS_A_KEY: bool = $is_key;

            #[inline(always)]
            fn push_onto(self, lua: Lua<'_>) {
                lua.reserve(1);
                let ($state, $value) = (lua.state, self);
                // SAFETY: there is room, and allocation does not fail while Rust code runs.
                unsafe { $push };
            }
        }
        single_values! { for $type; }
    )*};
}

plain_values! {
    bool, true, |state, value| ffi::lua_pushboolean(state, value.into());
    i32, true, |state, value| ffi::lua_pushinteger(state, value.into());
    u32, true, |state, value| ffi::lua_pushinteger(state, value.into());
    i64, true, |state, value| ffi::lua_pushinteger(state, value);
    usize, true, |state, value| ffi::lua_pushinteger(state, i64::try_from(value).unwrap_or(i64::MAX));
    f64, false, |state, value| ffi::lua_pushnumber(state, value);
    &[u8], true, |state, value| ffi::lua_pushlstring(state, value.as_ptr().cast(), value.len());
    &str, true, |state, value| ffi::lua_pushlstring(state, value.as_ptr().cast(), value.len());
    &String, true, |state, value| ffi::lua_pushlstring(state, value.as_ptr().cast(), value.len());
    String, true, |state, value| ffi::lua_pushlstring(state, value.as_ptr().cast(), value.len());
}

// SAFETY: pushes one nil.
unsafe impl Push for () {
    #[inline(always)]
    fn push_onto(self, lua: Lua<'_>) {
        lua.reserve(1);
        // SAFETY: there is room.
        unsafe { ffi::lua_pushnil(lua.state) }
    }
}

// SAFETY: pushes one copy.
unsafe impl Push for Value<'_> {
    #[inline(always)]
    fn push_onto(self, lua: Lua<'_>) {
        assert!(self.state == lua.state, "a value was used outside of its own Vm");
        lua.reserve(1);
        // SAFETY: there is room, and the index is acceptable in this state.
        unsafe { ffi::lua_pushvalue(lua.state, self.index) }
    }
}

// SAFETY: either arm pushes one value.
unsafe impl<T: Push> Push for Option<T> {
    #[inline(always)]
    fn push_onto(self, lua: Lua<'_>) {
        match self {
            Some(value) => value.push_onto(lua),
            None => ().push_onto(lua),
        }
    }
}

single_values! {
    for Value<'_>;
    for &super::Ref;
    <T> for Option<T>;
}

// SAFETY: pushes nothing.
unsafe impl PushMany for () {
    #[inline(always)]
    fn push_all(self, _: Lua<'_>) -> usize {
        0
    }
}

// SAFETY: pushes each element.
unsafe impl PushMany for &[Value<'_>] {
    fn push_all(self, lua: Lua<'_>) -> usize {
        self.iter().for_each(|value| value.push_onto(lua));
        self.len()
    }
}

macro_rules! tuples {
    ($($count:literal: $($type:ident $field:tt),*;)*) => {$(
        // SAFETY: pushes each field, and the count is theirs.
        unsafe impl<$($type: Push),*> PushMany for ($($type,)*) {
            #[inline(always)]
            fn push_all(self, lua: Lua<'_>) -> usize {
                $(self.$field.push_onto(lua);)*
                $count
            }
        }
    )*};
}

tuples! {
    1: A 0;
    2: A 0, B 1;
    3: A 0, B 1, C 2;
    4: A 0, B 1, C 2, D 3;
    5: A 0, B 1, C 2, D 3, E 4;
    6: A 0, B 1, C 2, D 3, E 4, F 5;
}

//! The view of one stack slot, and reading it without coercion.

use std::ffi::c_int;
use std::marker::PhantomData;
use std::{ptr, slice};

use gondwana_lua as ffi;

use super::Lua;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Nil,
    Boolean,
    Number,
    String,
    Table,
    Function,
    Handle,
    Thread,
}

/// One slot of the current frame.
///
/// A value that outlives the scope in which it was pushed reads as nil, or as whatever takes its slot. Lua accepts
/// any index that the frame has ever had room for, so every method is sound provided that it checks the kind first.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(super) state: *mut ffi::lua_State,
    pub(super) depth: u32,
    pub(super) index: c_int,
    lifetime: PhantomData<Lua<'a>>,
}

impl<'a> Value<'a> {
    #[inline(always)]
    pub(super) fn new(lua: Lua<'a>, index: c_int) -> Self {
        Self { state: lua.state, depth: lua.depth, index, lifetime: PhantomData }
    }

    /// The frame that holds this value, for pushing and for `app`. It sees no arguments or upvalues.
    #[inline(always)]
    pub(crate) fn lua(self) -> Lua<'a> {
        // SAFETY: these came from a `Lua<'a>`.
        unsafe { Lua::without_arguments(self.state, self.depth) }
    }

    #[inline(always)]
    pub(super) fn tag(self) -> c_int {
        // SAFETY: the index is acceptable.
        unsafe { ffi::lua_type(self.state, self.index) }
    }

    #[inline(always)]
    pub(crate) fn kind(self) -> Kind {
        match self.tag() {
            ffi::LUA_TBOOLEAN => Kind::Boolean,
            ffi::LUA_TNUMBER => Kind::Number,
            ffi::LUA_TSTRING => Kind::String,
            ffi::LUA_TTABLE => Kind::Table,
            ffi::LUA_TFUNCTION => Kind::Function,
            ffi::LUA_TUSERDATA => Kind::Handle,
            ffi::LUA_TTHREAD => Kind::Thread,
            _ => Kind::Nil,
        }
    }

    /// What Lua's `type` gives.
    pub(crate) fn type_name(self) -> &'static str {
        match self.kind() {
            Kind::Nil => "nil",
            Kind::Boolean => "boolean",
            Kind::Number => "number",
            Kind::String => "string",
            Kind::Table => "table",
            Kind::Function => "function",
            Kind::Handle => "userdata",
            Kind::Thread => "thread",
        }
    }

    #[inline(always)]
    pub(crate) fn is_nil(self) -> bool {
        self.tag() <= ffi::LUA_TNIL
    }

    /// False for nil and false alone.
    #[inline(always)]
    pub(crate) fn truthy(self) -> bool {
        // SAFETY: the index is acceptable.
        unsafe { ffi::lua_toboolean(self.state, self.index) != 0 }
    }

    #[inline(always)]
    pub(crate) fn as_bool(self) -> Option<bool> {
        (self.tag() == ffi::LUA_TBOOLEAN).then(|| self.truthy())
    }

    #[inline(always)]
    pub(crate) fn as_number(self) -> Option<f64> {
        // SAFETY: the index is acceptable.
        (self.tag() == ffi::LUA_TNUMBER).then(|| unsafe { ffi::lua_tonumberx(self.state, self.index, ptr::null_mut()) })
    }

    /// An integer, or a float with an integer's value, such as `3.0`.
    #[inline(always)]
    pub(crate) fn as_integer(self) -> Option<i64> {
        if self.tag() != ffi::LUA_TNUMBER {
            return None;
        }
        let mut is_exact = 0;
        // SAFETY: the index is acceptable.
        let integer = unsafe { ffi::lua_tointegerx(self.state, self.index, &mut is_exact) };
        (is_exact != 0).then_some(integer)
    }

    /// True for `3`, false for `3.0`.
    #[inline(always)]
    pub(crate) fn is_integer(self) -> bool {
        // SAFETY: the index is acceptable.
        unsafe { ffi::lua_isinteger(self.state, self.index) != 0 }
    }

    #[inline(always)]
    pub(crate) fn as_bytes(self) -> Option<&'a [u8]> {
        if self.tag() != ffi::LUA_TSTRING {
            return None;
        }
        let mut length = 0;
        // SAFETY: the slot holds a string, so nothing is converted or allocated.
        let start = unsafe { ffi::lua_tolstring(self.state, self.index, &mut length) };
        let shared = self.lua().shared();
        if shared.depth.get() != self.depth {
            shared.loans.lend(self, start.addr());
        }
        // SAFETY: strings never move. If `'a` is the innermost scope, the slot stays until `'a` ends, and otherwise
        // the loan does.
        Some(unsafe { slice::from_raw_parts(start.cast(), length) })
    }

    /// A string that is valid UTF-8.
    #[inline(always)]
    pub(crate) fn as_str(self) -> Option<&'a str> {
        str::from_utf8(self.as_bytes()?).ok()
    }

    /// `==` without metamethods.
    pub(crate) fn raw_equal(self, other: Value<'_>) -> bool {
        // Lua holds an absent argument unequal to everything.
        if self.is_nil() {
            return other.is_nil();
        }
        // SAFETY: both indices are acceptable in this state.
        self.state == other.state && unsafe { ffi::lua_rawequal(self.state, self.index, other.index) != 0 }
    }

    /// A number that no other live table, function, coroutine or handle has. It differs from run to run.
    pub(crate) fn identity(self) -> usize {
        // SAFETY: the index is acceptable.
        unsafe { ffi::lua_topointer(self.state, self.index) }.addr()
    }
}

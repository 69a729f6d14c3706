//! The view of one stack frame: arguments, pushing and scopes.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::c_int;
use std::marker::PhantomData;
use std::rc::Rc;

use gondwana_lua as ffi;

use super::native::abandon;
use super::reference::USER_REGISTRY;
use super::state::Shared;
use super::{Error, Push, PushMany, Ref, Result, Value};

/// No closure has this many upvalues, so in any C function this index reads as nil.
const ABSENT: c_int = ffi::lua_upvalueindex(256);
/// Stands for the argument count in the outermost frame, which belongs to no function.
const NO_FUNCTION: c_int = -1;

/// The current stack frame: a native's, or the host's.
#[derive(Clone, Copy)]
pub(crate) struct Lua<'a> {
    pub(super) state: *mut ffi::lua_State,
    /// The depth of the native or scope that `'a` stands for.
    pub(super) depth: u32,
    arg_count: c_int,
    lifetime: PhantomData<&'a Shared>,
}

impl<'a> Lua<'a> {
    /// # Safety
    /// `state` is a `Vm`'s main thread, alive for `'a`, with no call in progress.
    pub(super) unsafe fn outermost(state: *mut ffi::lua_State) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self::without_arguments(state, 0) }
    }

    /// # Safety
    /// `state` is a coroutine of a `Vm`, and `'a` ends no later than the native or scope at `depth`.
    #[inline(always)]
    pub(super) unsafe fn without_arguments(state: *mut ffi::lua_State, depth: u32) -> Self {
        Self { state, depth, arg_count: NO_FUNCTION, lifetime: PhantomData }
    }

    /// # Safety
    /// `state` has just entered a C function, whose depth is `depth` and which returns after `'a` ends.
    #[inline(always)]
    pub(super) unsafe fn of_native(state: *mut ffi::lua_State, depth: u32) -> Self {
        // SAFETY: the caller's promise.
        Self { state, depth, arg_count: unsafe { ffi::lua_gettop(state) }, lifetime: PhantomData }
    }

    #[inline(always)]
    pub(super) fn shared(self) -> &'a Shared {
        // SAFETY: the `Vm` outlives every frame.
        unsafe { Shared::of(self.state) }
    }

    /// What was given to `Vm::new`. Panics if it is not a `T`.
    #[inline(always)]
    pub(crate) fn app<T: 'static>(self) -> &'a T {
        let shared = self.shared();
        assert!(shared.app_type == TypeId::of::<T>(), "the Vm's app has another type");
        // SAFETY: the type was just checked, and `shared` keeps the value alive.
        unsafe { &*Rc::as_ptr(&shared.app).cast::<T>() }
    }

    #[inline(always)]
    pub(crate) fn arg_count(self) -> usize {
        self.arg_count.max(0) as usize
    }

    /// The native's argument `n`, counting from 1; nil if it was not given.
    #[inline(always)]
    pub(crate) fn arg(self, n: usize) -> Value<'a> {
        if (1..=self.arg_count()).contains(&n) { self.slot(n as c_int) } else { self.absent() }
    }

    /// The standard library's wording for an argument of the wrong type.
    #[cold]
    pub(crate) fn bad_argument(self, position: usize, function: &str, expected: &str) -> Error {
        let found = if position > self.arg_count() { "no value" } else { self.arg(position).type_name() };
        format!("bad argument #{position} to '{function}' ({expected} expected, got {found})").into()
    }

    /// Value `n`, counting from 1, of those given to [`Lua::closure`]; nil if there is none.
    #[inline(always)]
    pub(crate) fn upvalue(self, n: usize) -> Value<'a> {
        // The first upvalue holds the Rust closure.
        let exists = self.arg_count != NO_FUNCTION && (1..255).contains(&n);
        if exists { self.slot(ffi::lua_upvalueindex(n as c_int + 1)) } else { self.absent() }
    }

    #[inline(always)]
    fn absent(self) -> Value<'a> {
        if self.arg_count == NO_FUNCTION { self.push(()) } else { self.slot(ABSENT) }
    }

    #[inline(always)]
    pub(super) fn slot(self, index: c_int) -> Value<'a> {
        Value::new(self, index)
    }

    #[inline(always)]
    pub(super) fn height(self) -> c_int {
        // SAFETY: the state is alive.
        unsafe { ffi::lua_gettop(self.state) }
    }

    #[inline(always)]
    pub(super) fn top(self) -> Value<'a> {
        self.slot(self.height())
    }

    /// Makes room for `slots` more values.
    #[inline(always)]
    pub(super) fn reserve(self, slots: c_int) {
        // SAFETY: the state is alive, and this call reports failure instead of raising it.
        if unsafe { ffi::lua_checkstack(self.state, slots) } == 0 {
            abandon("stack overflow");
        }
    }

    #[inline(always)]
    pub(crate) fn push(self, value: impl Push) -> Value<'a> {
        value.push_onto(self);
        self.top()
    }

    /// Pushes a native's results and gives their count: `Ok(lua.returns((x, y)))`.
    #[inline(always)]
    pub(crate) fn returns(self, values: impl PushMany) -> usize {
        values.push_all(self)
    }

    pub(crate) fn globals(self) -> Value<'a> {
        self.registry_slot(ffi::LUA_RIDX_GLOBALS)
    }

    /// A table that no script can reach.
    pub(crate) fn registry(self) -> Value<'a> {
        self.registry_slot(USER_REGISTRY)
    }

    fn registry_slot(self, slot: i64) -> Value<'a> {
        self.reserve(1);
        // SAFETY: the registry is a table, and there is room.
        unsafe { ffi::lua_rawgeti(self.state, ffi::LUA_REGISTRYINDEX, slot) };
        self.top()
    }

    /// Runs `body`, then pops all that was pushed meanwhile, through whichever frame or value.
    #[inline]
    pub(crate) fn scope<R>(self, body: impl FnOnce(Lua<'_>) -> R) -> R {
        let scope = Scope::open(self);
        body(scope.inner)
    }

    /// A [`scope`](Self::scope) that keeps the one value that `body` gives.
    pub(crate) fn build(self, body: impl FnOnce(Lua<'_>) -> Result<Value<'_>>) -> Result<Value<'a>> {
        let kept = self.push(());
        self.scope(|lua| {
            body(lua)?.push_onto(lua);
            // SAFETY: `kept` is a slot of this frame, which nobody else has seen, and a value was just pushed.
            unsafe { ffi::lua_copy(lua.state, -1, kept.index) };
            Ok(kept)
        })
    }
}

struct Scope<'a> {
    inner: Lua<'a>,
    height: c_int,
}

impl<'a> Scope<'a> {
    #[inline(always)]
    fn open(outer: Lua<'a>) -> Self {
        Self { inner: Lua { depth: outer.shared().descend(), ..outer }, height: outer.height() }
    }
}

impl Drop for Scope<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the stack was this high before, and nothing pushed from Rust is marked to be closed.
        unsafe { ffi::lua_settop(self.inner.state, self.height) };
        self.inner.shared().ascend(self.inner.depth);
    }
}

impl Shared {
    /// Opens a native or scope, and gives its depth.
    #[inline(always)]
    pub(super) fn descend(&self) -> u32 {
        let depth = self.depth.get() + 1;
        self.depth.set(depth);
        depth
    }

    /// Closes the native or scope at `depth`.
    #[inline(always)]
    pub(super) fn ascend(&self, depth: u32) {
        self.depth.set(depth - 1);
        if self.loans.deepest.get() >= depth {
            self.loans.end(depth);
        }
    }
}

/// Strings whose bytes are borrowed for longer than their slot is sure to last.
///
/// Inside a scope, an outer table's `get` gives a value with the outer lifetime in a slot that the scope will pop.
/// The borrow checker cannot see that, so such a string is kept alive here until the outer lifetime ends.
#[derive(Default)]
pub(super) struct Loans {
    deepest: Cell<u32>,
    by_depth: RefCell<BTreeMap<(u32, usize), Ref>>,
}

impl Loans {
    #[cold]
    pub fn lend(&self, string: Value<'_>, address: usize) {
        self.deepest.set(self.deepest.get().max(string.depth));
        self.by_depth.borrow_mut().entry((string.depth, address)).or_insert_with(|| string.keep());
    }

    #[cold]
    fn end(&self, depth: u32) {
        let mut loans = self.by_depth.borrow_mut();
        loans.split_off(&(depth, 0));
        self.deepest.set(loans.last_key_value().map_or(0, |((depth, _), _)| *depth));
    }
}

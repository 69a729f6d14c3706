//! Rust functions that Lua can call, and what becomes of their errors and panics.

use std::any::Any;
use std::ffi::c_int;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::ptr::NonNull;
use std::rc::Rc;

use gondwana_lua as ffi;
use rustc_hash::FxHashMap;

use super::state::Shared;
use super::{Error, Lua, Push, PushMany, Result, Value};

/// Lua's limit, less the upvalue that holds the Rust closure.
const MAX_UPVALUES: usize = 254;

/// The Rust closures that Lua's functions point to, by address. A snapshot shares them, so they must not change.
pub(super) type Closures = FxHashMap<usize, Rc<dyn Any>>;

impl<'a> Lua<'a> {
    /// A Lua function that runs `body`, which gives the count of its results, left on top of the stack.
    ///
    /// A `body` that captures nothing becomes a plain C function. Lua holds two made from the same `body` equal.
    pub(crate) fn function<F: Fn(Lua<'_>) -> Result<usize> + 'static>(self, body: F) -> Value<'a> {
        self.closure(body, &[])
    }

    /// A [`function`](Self::function) that also holds Lua values, which `body` reads with [`Lua::upvalue`].
    pub(crate) fn closure<F: Fn(Lua<'_>) -> Result<usize> + 'static>(self, body: F, upvalues: &[Value]) -> Value<'a> {
        assert!(upvalues.len() <= MAX_UPVALUES, "too many upvalues");
        if size_of::<F>() == 0 {
            mem::forget(body);
            if upvalues.is_empty() {
                return self.c_function(trampoline::<F>);
            }
            ().push_onto(self);
        } else {
            self.push_boxed(body);
        }
        let count = upvalues.push_all(self) + 1;
        // SAFETY: that many values were just pushed, and the first is what `trampoline::<F>` expects.
        unsafe { ffi::lua_pushcclosure(self.state, trampoline::<F>, count as c_int) };
        self.top()
    }

    /// An `__index` for handles, with `members` as its upvalue. A method call takes a function from that table without
    /// running `body`, so that is what `body` must give too. See `find_engine_method` in Lua's `fast_paths.h`.
    pub(crate) fn method_finder<F: Fn(Lua<'_>) -> Result<usize> + Copy + 'static>(
        self,
        _body: F,
        members: Value,
    ) -> Value<'a> {
        assert!(size_of::<F>() == 0 && members.is_table());
        (members, members).push_all(self);
        // SAFETY: two values were just pushed, and `trampoline::<F>` does not read the first, as `F` is zero-sized.
        unsafe { ffi::lua_pushcclosure(self.state, trampoline::<F>, 2) };
        self.top()
    }

    pub(super) fn c_function(self, function: ffi::lua_CFunction) -> Value<'a> {
        self.reserve(1);
        // SAFETY: there is room.
        unsafe { ffi::lua_pushcfunction(self.state, function) };
        self.top()
    }

    /// Pushes a userdata that points to `body` and lets go of it when collected.
    fn push_boxed<F: 'static>(self, body: F) {
        let body = Rc::new(body);
        let address = Rc::as_ptr(&body);
        self.shared().closures.borrow_mut().insert(address.addr(), body);
        self.reserve(4);
        // SAFETY: there is room, allocation does not fail, and the block is filled before it gets its finalizer.
        unsafe {
            let block = ffi::lua_newuserdatauv(self.state, size_of::<*const F>(), 0);
            block.cast::<*const F>().write(address);
            ffi::lua_createtable(self.state, 0, 1);
            ffi::lua_pushcfunction(self.state, drop_boxed);
            ffi::lua_setfield(self.state, -2, c"__gc".as_ptr());
            ffi::lua_setmetatable(self.state, -2);
        }
    }
}

unsafe extern "C-unwind" fn trampoline<F: Fn(Lua<'_>) -> Result<usize>>(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua is calling a function made by `closure`. A zero-sized `F` was forgotten there, so it still exists,
    // at any address; any other is behind the first upvalue, which lives as long as the function does.
    unsafe {
        let body = match size_of::<F>() {
            0 => NonNull::<F>::dangling().as_ref(),
            _ => &**ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<*const F>(),
        };
        // A page is downloaded, so there all natives share one copy of the code around them.
        if cfg!(target_family = "wasm") { run_shared(state, body) } else { run_native(state, body) }
    }
}

/// # Safety
/// As for [`run_native`].
#[inline(never)]
unsafe fn run_shared(state: *mut ffi::lua_State, body: &dyn Fn(Lua<'_>) -> Result<usize>) -> c_int {
    // SAFETY: the caller's, and this owns nothing either.
    unsafe { run_native(state, body) }
}

unsafe extern "C-unwind" fn drop_boxed(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: only the collector can call this, on a userdata from `push_boxed`.
    let (shared, address) = unsafe { (Shared::of(state), ffi::lua_touserdata(state, 1).cast::<*const ()>().read()) };
    let body = shared.closures.borrow_mut().remove(&address.addr());
    // A finalizer has nobody to report to, and the panic hook has already printed the message.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(body)));
    0
}

/// Runs `body` as the C function that Lua has just called, and raises its error.
///
/// # Safety
/// The caller is that C function, returns the result, and owns nothing that needs dropping.
#[inline(always)]
pub(super) unsafe fn run_native(state: *mut ffi::lua_State, body: impl FnOnce(Lua<'_>) -> Result<usize>) -> c_int {
    // SAFETY: only a `Vm`'s coroutines call natives.
    let shared = unsafe { Shared::of(state) };
    let was_in_lua = shared.in_lua.replace(false);
    let depth = shared.descend();
    // SAFETY: the C function has just been entered, and `body` cannot keep the frame.
    let lua = unsafe { Lua::of_native(state, depth) };
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        let count = body(lua)?;
        assert!(count == 0 || count <= lua.height() as usize, "a native gave more results than it pushed");
        Ok(count as c_int)
    }));
    let count = match outcome.unwrap_or_else(|payload| Err(describe_panic(lua, payload))) {
        Ok(count) => Some(count),
        Err(error) => {
            prepare_to_raise(lua, error);
            None
        }
    };
    shared.ascend(depth);
    shared.in_lua.set(was_in_lua);
    // SAFETY: the error value is on top, and everything that this call owned has been dropped.
    count.unwrap_or_else(|| unsafe { ffi::lua_error(state) })
}

#[cold]
#[inline(never)]
fn prepare_to_raise(lua: Lua<'_>, error: Error) {
    // SAFETY: the native has ended, so nothing views its slots. An empty C frame has room for 20 values.
    unsafe { ffi::lua_settop(lua.state, 0) };
    lua.push_error(&error);
}

/// A fault that a script can cause, in an operation that gives no `Result`.
struct Abandoned(&'static str);

/// Ends the running native with an ordinary error. Unlike `panic!`, this prints nothing. In a page, where nothing
/// unwinds, it ends the game with the message.
#[cold]
pub(super) fn abandon(message: &'static str) -> ! {
    #[cfg(target_family = "wasm")]
    super::watchdog::give_up(message);
    panic::resume_unwind(Box::new(Abandoned(message)))
}

#[cold]
pub(super) fn describe_panic(lua: Lua<'_>, payload: Box<dyn Any + Send>) -> Error {
    if let Some(Abandoned(message)) = payload.downcast_ref() {
        return (*message).into();
    }
    let message = payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref().copied());
    lua.interrupt(&format!("internal error in the engine: {}", message.unwrap_or("panic")))
}

//! Coroutines, for Rust and for scripts.
//!
//! `coroutine.resume`, `wrap` and `close` are replaced, because an interrupt must know which coroutine is running.

use std::ffi::c_int;

use gondwana_lua as ffi;

use super::traceback::Stack;
use super::{Error, Kind, Lua, Push, PushMany, Result, Value};

/// How a coroutine stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resumed {
    Yielded,
    Finished,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Suspended,
    /// Running, or waiting for a coroutine that it resumed.
    Active,
    Dead,
}

/// What [`Thread::run`] left on the resumer's stack.
enum Outcome {
    Yielded(c_int),
    Finished(c_int),
    /// The error value.
    Failed,
}

/// A coroutine that a slot of `lua` keeps alive.
#[derive(Clone, Copy)]
struct Thread<'a> {
    lua: Lua<'a>,
    state: *mut ffi::lua_State,
}

impl<'a> Thread<'a> {
    fn of(value: Value<'a>) -> Result<Self> {
        let state = value.as_thread().ok_or_else(|| format!("expected a coroutine, got {}", value.type_name()))?;
        Ok(Self { lua: value.lua(), state })
    }

    fn stack(self) -> Stack<'a> {
        // SAFETY: the coroutine is alive, and Rust code is running.
        unsafe { Stack::of(self.state) }
    }

    fn status(self) -> Status {
        // SAFETY: the coroutine is alive.
        let (code, height) = unsafe { (ffi::lua_status(self.state), ffi::lua_gettop(self.state)) };
        match code {
            ffi::LUA_YIELD => Status::Suspended,
            ffi::LUA_OK if self.state == self.lua.shared().main_thread.get() || !self.stack().is_empty() => {
                Status::Active
            }
            ffi::LUA_OK if height > 0 => Status::Suspended,
            _ => Status::Dead,
        }
    }

    fn obstacle(self) -> Option<&'static str> {
        match self.status() {
            Status::Suspended => None,
            Status::Active => Some("cannot resume non-suspended coroutine"),
            Status::Dead => Some("cannot resume dead coroutine"),
        }
    }

    /// Resumes a suspended coroutine with the `arguments` values on top of the stack, which it takes.
    fn run(self, arguments: c_int) -> Result<Outcome> {
        let (from, state) = (self.lua.state, self.state);
        // SAFETY: the coroutine is alive, and this call reports failure instead of raising it.
        if unsafe { ffi::lua_checkstack(state, arguments) } == 0 {
            return Err("too many arguments to resume".into());
        }
        let mut count = 0;
        // SAFETY: the coroutine is suspended and has room, the arguments are on top, and resuming is protected.
        let resume = || unsafe {
            ffi::lua_xmove(from, state, arguments);
            ffi::lua_resume(state, from, arguments, &mut count)
        };
        let status = self.lua.shared().observers.resuming_from(from, || self.lua.enter(state, resume))?;
        let (outcome, count) = match status {
            ffi::LUA_YIELD => (Outcome::Yielded(count), count),
            ffi::LUA_OK => (Outcome::Finished(count), count),
            _ => (Outcome::Failed, 1),
        };
        // SAFETY: the coroutine has that many values on top, and they move only if there is room.
        unsafe {
            if ffi::lua_checkstack(from, count + 1) == 0 {
                ffi::lua_pop(state, count);
                return Err("too many results to resume".into());
            }
            ffi::lua_xmove(state, from, count);
        }
        Ok(outcome)
    }

    /// Closes the pending variables of a coroutine that is not active, and pushes its error value if it has one.
    fn close(self) -> Result<Option<Value<'a>>> {
        let (from, state) = (self.lua.state, self.state);
        // An interrupt leaves hooks off in the coroutine that it ends, so nothing could stop a `__close` there.
        // SAFETY: the coroutine is alive.
        if unsafe { ffi::lua_status(state) } == ffi::LUA_ERRMEM {
            return Ok(Some(self.lua.push("the coroutine ran out of time or memory")));
        }
        self.lua.reserve(1);
        // SAFETY: the coroutine is not active, and closing is protected. On failure it holds the error value alone.
        let has_failed = self.lua.enter(state, || unsafe {
            let has_failed = ffi::lua_closethread(state, from) != ffi::LUA_OK;
            ffi::lua_xmove(state, from, has_failed.into());
            has_failed
        })?;
        Ok(has_failed.then(|| self.lua.top()))
    }

    fn close_unless_active(self) -> Result<Option<Value<'a>>> {
        if self.status() == Status::Active { Err("cannot close a running coroutine".into()) } else { self.close() }
    }

    /// After [`Outcome::Failed`]: the error with the coroutine's traceback, once its variables are closed.
    #[cold]
    fn failure(self) -> Error {
        let value = self.lua.top();
        let has_game_frames = self.stack().nearest_frame().is_some();
        self.lua.note_origin(value, if has_game_frames { self.stack() } else { self.lua.stack() });
        if self.status() != Status::Dead {
            return self.lua.error_from(value);
        }
        self.close().map_or_else(|interruption| interruption, |last| self.lua.error_from(last.unwrap_or(value)))
    }
}

impl<'a> Lua<'a> {
    /// A new coroutine that will run `function`.
    pub(crate) fn thread(self, function: impl Push) -> Value<'a> {
        self.reserve(1);
        // SAFETY: there is room, and allocation does not fail while Rust code runs.
        let state = unsafe { ffi::lua_newthread(self.state) };
        function.push_onto(self);
        // SAFETY: a value is on top, and a new coroutine has room for it.
        unsafe { ffi::lua_xmove(self.state, state, 1) };
        self.top()
    }

    /// Whether the running coroutine could yield, which it cannot from within a call that Rust or C has made.
    pub(crate) fn is_yieldable(self) -> bool {
        // SAFETY: the state is alive.
        unsafe { ffi::lua_isyieldable(self.state) != 0 }
    }

    /// The running coroutine, which may be the main one.
    pub(crate) fn current_thread(self) -> Value<'a> {
        self.reserve(1);
        // SAFETY: there is room.
        unsafe { ffi::lua_pushthread(self.state) };
        self.top()
    }
}

impl<'a> Value<'a> {
    pub(super) fn as_thread(self) -> Option<*mut ffi::lua_State> {
        // SAFETY: the index is acceptable.
        Some(unsafe { ffi::lua_tothread(self.state, self.index) }).filter(|state| !state.is_null())
    }

    /// True for a coroutine that is running or waiting for one that it resumed, and so cannot be resumed or closed.
    pub(crate) fn is_active(self) -> bool {
        Thread::of(self).is_ok_and(|thread| thread.status() == Status::Active)
    }

    pub(crate) fn is_dead(self) -> bool {
        Thread::of(self).is_ok_and(|thread| thread.status() == Status::Dead)
    }

    /// Runs a coroutine to its next yield or its end, and drops what it gives. One that fails is closed.
    pub(crate) fn resume(self, arguments: impl PushMany) -> Result<Resumed> {
        let thread = Thread::of(self)?;
        thread.obstacle().map_or(Ok(()), Err)?;
        let lua = thread.lua;
        let height = lua.height();
        let resumed = thread.run(arguments.push_all(lua) as c_int).and_then(|outcome| match outcome {
            Outcome::Yielded(_) => Ok(Resumed::Yielded),
            Outcome::Finished(_) => Ok(Resumed::Finished),
            Outcome::Failed => Err(thread.failure()),
        });
        lua.truncate(height);
        resumed
    }

    /// Ends a coroutine that is not [active](Self::is_active), closing its pending variables.
    pub(crate) fn close(self) -> Result<()> {
        self.lua().scope(|lua| match Thread::of(lua.push(self))?.close_unless_active()? {
            Some(value) => Err(lua.error_from(value)),
            None => Ok(()),
        })
    }
}

pub(super) fn install(lua: Lua<'_>) {
    let library = lua.globals().get("coroutine");
    library.set("resume", lua.function(resume));
    library.set("wrap", lua.function(wrap));
    library.set("close", lua.function(close));
}

fn first_argument<'a>(lua: Lua<'a>, function: &str, kind: Kind, expected: &str) -> Result<Value<'a>> {
    match lua.arg(1) {
        value if value.kind() == kind => Ok(value),
        _ => Err(lua.bad_argument(1, function, expected)),
    }
}

fn resume(lua: Lua<'_>) -> Result<usize> {
    let thread = Thread::of(first_argument(lua, "resume", Kind::Thread, "coroutine")?)?;
    if let Some(obstacle) = thread.obstacle() {
        return Ok(lua.returns((false, obstacle)));
    }
    let (succeeded, count) = match thread.run(lua.arg_count() as c_int - 1)? {
        Outcome::Yielded(count) | Outcome::Finished(count) => (true, count),
        Outcome::Failed => (false, 1),
    };
    succeeded.push_onto(lua);
    // SAFETY: the flag takes the place of the coroutine, just below the results. Nothing reads that slot again.
    unsafe { ffi::lua_replace(lua.state, 1) };
    Ok(count as usize + 1)
}

fn wrap(lua: Lua<'_>) -> Result<usize> {
    let thread = lua.thread(first_argument(lua, "wrap", Kind::Function, "function")?);
    lua.closure(resume_wrapped, &[thread]);
    Ok(1)
}

fn resume_wrapped(lua: Lua<'_>) -> Result<usize> {
    let thread = Thread::of(lua.upvalue(1))?;
    thread.obstacle().map_or(Ok(()), Err)?;
    match thread.run(lua.arg_count() as c_int)? {
        Outcome::Yielded(count) | Outcome::Finished(count) => Ok(count as usize),
        Outcome::Failed => Err(thread.failure()),
    }
}

fn close(lua: Lua<'_>) -> Result<usize> {
    Ok(match Thread::of(first_argument(lua, "close", Kind::Thread, "coroutine")?)?.close_unless_active()? {
        Some(error) => lua.returns((false, error)),
        None => lua.returns(true),
    })
}

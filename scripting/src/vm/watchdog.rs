//! The thread that notices when a call into Lua has run too long.
//!
//! The script's thread only counts its calls. The watchdog polls that count, and when it has stood still in a call
//! for the whole time limit, has the hook armed. On Unix it does so through a signal, so that the script's thread
//! is at rest meanwhile; elsewhere it does so directly, as Lua's own interpreter does for Ctrl-C on Windows.

use std::cell::Cell;
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicPtr, AtomicU8, AtomicU64};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use mlua::ffi;

use super::interrupt::arm;
use super::traceback::Stack;

/// How long past its limit a call may go on before it counts as stuck.
const STUCK_AFTER: Duration = Duration::from_secs(2);
const SHORTEST_POLL: Duration = Duration::from_millis(1);
const LONGEST_POLL: Duration = Duration::from_millis(100);

/// A `Vm`'s time keeping.
#[derive(Clone, Default)]
pub(crate) struct Watchdog(Arc<Watch>);

pub(super) struct Watch {
    /// Odd during a call. Only the script's thread changes it.
    activity: AtomicU64,
    /// The `activity` whose time has run out.
    expired: AtomicU64,
    /// Set when the hook has something to look into, so that it follows from coroutine to coroutine.
    is_alert: AtomicBool,
    is_excused: AtomicBool,
    running: AtomicPtr<ffi::lua_State>,
    /// Asks for the two fields below, which a signal handler can fill without allocating.
    wants_place: AtomicBool,
    path: [AtomicU8; 1024],
    line: AtomicI32,
    on_stuck: Mutex<fn(&str)>,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            activity: AtomicU64::new(0),
            expired: AtomicU64::new(0),
            is_alert: AtomicBool::new(false),
            is_excused: AtomicBool::new(false),
            running: AtomicPtr::default(),
            wants_place: AtomicBool::new(false),
            path: [const { AtomicU8::new(0) }; _],
            line: AtomicI32::new(0),
            on_stuck: Mutex::new(|message| eprintln!("{message}")),
        }
    }
}

thread_local! {
    /// The watch over the call that this thread is in, for the signal handler.
    static CURRENT: Cell<*const Watch> = const { Cell::new(ptr::null()) };
}

impl Watchdog {
    /// Restarts the clock of the call in progress. Call it from the script's thread.
    pub(crate) fn feed(&self) {
        self.advance(2);
    }

    /// Sets what to do, on the watchdog's thread, with `file:line: message` when a call cannot be stopped.
    pub(crate) fn set_on_stuck(&self, on_stuck: fn(&str)) {
        *self.0.on_stuck.lock().unwrap_or_else(PoisonError::into_inner) = on_stuck;
    }

    #[inline(always)]
    fn advance(&self, steps: u64) {
        self.0.activity.store(self.0.activity.load(Relaxed) + steps, Relaxed);
    }

    /// Starts the clock, and gives what `end_call` needs: one `Vm`'s native may call into another.
    #[inline(always)]
    pub(super) fn begin_call(&self) -> *const Watch {
        self.advance(1);
        CURRENT.replace(Arc::as_ptr(&self.0))
    }

    #[inline(always)]
    pub(super) fn end_call(&self, outer: *const Watch) {
        CURRENT.set(outer);
        self.advance(1);
    }

    pub(super) fn has_expired(&self) -> bool {
        self.0.has_expired()
    }

    /// Runs work of the engine's own that may be long but will end, without counting it as being stuck.
    pub(super) fn excuse<R>(&self, work: impl FnOnce() -> R) {
        self.0.is_excused.store(true, Relaxed);
        work();
        self.0.is_excused.store(false, Relaxed);
    }

    #[inline(always)]
    pub(super) fn is_alert(&self) -> bool {
        self.0.is_alert.load(Relaxed)
    }

    pub(super) fn set_alert(&self, is_alert: bool) {
        self.0.is_alert.store(is_alert, Relaxed);
    }

    #[inline(always)]
    pub(super) fn running(&self) -> *mut ffi::lua_State {
        self.0.running.load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn set_running(&self, thread: *mut ffi::lua_State) {
        self.0.running.store(thread, Relaxed);
    }
}

impl Watch {
    fn has_expired(&self) -> bool {
        let activity = self.activity.load(Relaxed);
        activity % 2 == 1 && self.expired.load(Acquire) == activity
    }

    /// Arms the hook if time is up, and notes the place if asked to. It neither allocates nor locks.
    fn attend(&self) {
        if !self.has_expired() {
            return;
        }
        let running = self.running.load(Relaxed);
        self.is_alert.store(true, Relaxed);
        // SAFETY: during a call, the running coroutine is alive.
        unsafe { arm(running) };
        if !self.wants_place.load(Acquire) {
            return;
        }
        // SAFETY: no instruction has run for seconds, so the thread is inside one C function and its frames are still.
        if let Some(frame) = unsafe { Stack::of(running) }.nearest_frame() {
            self.path.iter().zip(frame.path().iter().chain(&[0])).for_each(|(slot, &byte)| slot.store(byte, Relaxed));
            self.line.store(frame.line(), Relaxed);
        }
        self.wants_place.store(false, Release);
    }

    fn report_stuck(&self, script: &ScriptThread, timeout: Duration) {
        self.line.store(0, Relaxed);
        self.wants_place.store(true, Release);
        script.interrupt(self);
        for _ in 0..500 {
            if self.wants_place.load(Acquire) {
                thread::sleep(SHORTEST_POLL);
            }
        }
        self.wants_place.store(false, Relaxed);
        if !self.has_expired() {
            return;
        }
        let path: Vec<u8> = self.path.iter().map(|byte| byte.load(Relaxed)).take_while(|&byte| byte != 0).collect();
        let place = match self.line.load(Relaxed) {
            0 => String::new(),
            line => format!("{}:{line}: ", String::from_utf8_lossy(&path)),
        };
        let on_stuck = *self.on_stuck.lock().unwrap_or_else(PoisonError::into_inner);
        let seconds = timeout.as_secs_f64();
        on_stuck(&format!(
            "{place}the script ran past its time limit of {seconds} s, in a call that cannot be stopped"
        ));
    }

    /// Time is counted in polls, so that a process which was suspended does not wake to find its time gone.
    fn patrol(&self, script: &ScriptThread, timeout: Duration, stop: &mpsc::Receiver<()>) {
        let poll = (timeout / 10).clamp(SHORTEST_POLL, LONGEST_POLL);
        let (mut watched, mut elapsed, mut overtime) = (0, Duration::ZERO, Duration::ZERO);
        while stop.recv_timeout(poll) == Err(RecvTimeoutError::Timeout) {
            let activity = self.activity.load(Relaxed);
            if activity != watched || activity.is_multiple_of(2) {
                (watched, elapsed, overtime) = (activity, Duration::ZERO, Duration::ZERO);
                continue;
            }
            elapsed += poll;
            if elapsed < timeout {
                continue;
            }
            self.expired.store(activity, Release);
            script.interrupt(self);
            overtime = if self.is_excused.load(Relaxed) { Duration::ZERO } else { overtime + poll };
            if overtime > STUCK_AFTER && overtime - poll <= STUCK_AFTER {
                self.report_stuck(script, timeout);
            }
        }
    }
}

/// Watches the thread that started it, until dropped.
pub(super) struct WatchdogThread {
    stop: mpsc::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl WatchdogThread {
    pub fn start(watchdog: &Watchdog, timeout: Duration) -> Self {
        let (watch, script) = (Arc::clone(&watchdog.0), ScriptThread::current());
        let (stop, stopped) = mpsc::channel();
        let thread = thread::Builder::new().name("script watchdog".into());
        let thread = thread.spawn(move || watch.patrol(&script, timeout, &stopped));
        let thread = thread.inspect_err(|error| eprintln!("warning: scripts run with no time limit: {error}")).ok();
        Self { stop, thread }
    }
}

impl Drop for WatchdogThread {
    fn drop(&mut self) {
        // Either fails only if `on_stuck` panicked, which has been reported.
        let _ = self.stop.send(());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// The thread that runs the scripts. `pthread_t` is a pointer on some systems, so it is held as a number.
#[cfg(unix)]
struct ScriptThread(usize);

#[cfg(unix)]
impl ScriptThread {
    /// Ignored by default, and passed on quietly by debuggers.
    const SIGNAL: libc::c_int = libc::SIGURG;

    fn current() -> Self {
        extern "C" fn on_signal(_: libc::c_int) {
            // SAFETY: the pointer is set only during a call, when the `Vm` keeps its watch alive.
            if let Some(watch) = unsafe { CURRENT.get().as_ref() } {
                watch.attend();
            }
        }
        // SAFETY: all zeroes is a valid `sigaction` with an empty mask, and the handler is async-signal-safe.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = on_signal as extern "C" fn(libc::c_int) as usize;
            action.sa_flags = libc::SA_RESTART;
            libc::sigaction(Self::SIGNAL, &action, ptr::null_mut());
            Self(libc::pthread_self() as usize)
        }
    }

    fn interrupt(&self, _: &Watch) {
        // SAFETY: the thread is alive: it owns the `Vm`, which cannot leave it and stops the watchdog when dropped.
        unsafe { libc::pthread_kill(self.0 as libc::pthread_t, Self::SIGNAL) };
    }
}

#[cfg(not(unix))]
struct ScriptThread;

#[cfg(not(unix))]
impl ScriptThread {
    fn current() -> Self {
        Self
    }

    fn interrupt(&self, watch: &Watch) {
        watch.attend();
    }
}

//! Interrupts the thread that runs the scripts, with a signal.

use std::ptr;

use super::{CURRENT, Watch};

/// `pthread_t` is a pointer on some systems, so it is held as a number.
pub(super) struct ScriptThread(usize);

impl ScriptThread {
    /// Ignored by default, and passed on quietly by debuggers.
    const SIGNAL: libc::c_int = libc::SIGURG;

    pub fn current() -> Self {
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

    pub fn interrupt(&self, _: &Watch) {
        // SAFETY: the thread is alive: it owns the `Vm`, which cannot leave it and stops the watchdog when dropped.
        unsafe { libc::pthread_kill(self.0 as libc::pthread_t, Self::SIGNAL) };
    }
}

//! The patrol in a page, which has one thread. Lua calls it now and then as it runs.

use std::cell::Cell;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::time::Duration;

use web_time::Instant;

use super::super::call::at_place;
use super::{CURRENT, STUCK_AFTER, Stack, Watch, Watchdog};

thread_local! {
    /// The call that was last seen, as its watch and activity, and when it was first seen or its time ran out.
    static SEEN: Cell<Option<((*const Watch, u64), Instant)>> = const { Cell::new(None) };
}

pub(crate) struct Patrol(Arc<Watch>);

impl Patrol {
    pub fn start(watchdog: &Watchdog, timeout: Duration) -> Self {
        watchdog.0.timeout_ms.store(timeout.as_millis().max(1) as u64, Relaxed);
        gondwana_lua::polling::set(poll);
        Self(watchdog.0.clone())
    }
}

impl Drop for Patrol {
    fn drop(&mut self) {
        self.0.timeout_ms.store(0, Relaxed);
        SEEN.set(None);
    }
}

/// Ends the game from within a native, in the way that a stuck call does.
pub(crate) fn give_up(message: &str) {
    // SAFETY: as in `poll`.
    let Some(watch) = (unsafe { CURRENT.get().as_ref() }) else { panic!("{message}") };
    // SAFETY: during a call the running coroutine is alive, and it is in the native that called this.
    let place = unsafe { Stack::of(watch.running.load(Relaxed)) }.place();
    watch.on_stuck()(&at_place(place.as_deref(), message));
}

fn poll() {
    // SAFETY: the pointer is set only during a call, when the `Vm` keeps its watch alive.
    let Some(watch) = (unsafe { CURRENT.get().as_ref() }) else { return };
    let timeout = Duration::from_millis(watch.timeout_ms.load(Relaxed));
    let (call, now) = ((ptr::from_ref(watch), watch.activity.load(Relaxed)), Instant::now());
    let Some((_, since)) = SEEN.get().filter(|seen| seen.0 == call) else { return SEEN.set(Some((call, now))) };
    if watch.has_expired() {
        if now - since > STUCK_AFTER {
            SEEN.set(Some((call, now)));
            watch.report_stuck(timeout, || watch.attend());
        }
    } else if !timeout.is_zero() && now - since > timeout {
        SEEN.set(Some((call, now)));
        watch.expired.store(call.1, Release);
        watch.attend();
    }
}

//! Wakes the event loop when a frame is overdue. While a window is dragged or resized, Windows runs a loop of its own,
//! which keeps no deadline but still delivers events.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// Long enough for the usual loop to come first.
const LATENESS: Duration = Duration::from_millis(3);

pub struct Alarm(Sender<Option<Instant>>);

impl Alarm {
    pub fn start(wake: impl Fn() + Send + 'static) -> Self {
        let (sender, deadlines) = mpsc::channel();
        // With no thread, the game only stands still while its window is held.
        let _ = thread::Builder::new().name("frame alarm".into()).spawn(move || {
            let mut deadline: Option<Instant> = None;
            loop {
                let wait =
                    deadline.map_or(Duration::MAX, |due| (due + LATENESS).saturating_duration_since(Instant::now()));
                deadline = match deadlines.recv_timeout(wait) {
                    Ok(next) => next,
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        wake();
                        None
                    }
                };
            }
        });
        Self(sender)
    }

    /// Replaces the last deadline.
    pub fn set(&self, deadline: Option<Instant>) {
        let _ = self.0.send(deadline);
    }
}

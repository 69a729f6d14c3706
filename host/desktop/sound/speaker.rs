//! The game's side of the sound device. It only passes cues to another thread, and never waits for it.

use gondwana_runtime::{Audio, Cue};
use std::cell::{Cell, OnceCell};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

/// About four seconds of ticks. Each list of cues is whole, so those that do not fit are not missed for long.
const MOST_WAITING: usize = 512;
/// How long quitting waits for a device that does not answer.
const PATIENCE: Duration = Duration::from_secs(2);

/// All that is to be heard, with the number of the silences that came before it.
pub(super) type Request = (Vec<Cue>, u64);

pub struct Speaker {
    is_wanted: bool,
    is_hushed: Cell<bool>,
    silences: Cell<u64>,
    /// Started by the first sound that is loaded, so a game with none opens no device and gets no warning.
    thread: OnceCell<Thread>,
}

struct Thread {
    requests: SyncSender<Request>,
    /// Nothing is ever sent: it closes when the thread ends.
    ended: Receiver<()>,
}

#[cfg(feature = "sound")]
use super::device::serve;

#[cfg(not(feature = "sound"))]
fn serve(_: Receiver<Request>) {
    crate::desktop::messages::report(
        "warning: this program was built without the 'sound' feature, so the game is silent",
    );
}

impl Thread {
    fn start() -> Self {
        let ((requests, received), (alive, ended)) = (mpsc::sync_channel(MOST_WAITING), mpsc::channel());
        let spawned = std::thread::Builder::new().name("sound".into()).spawn(move || {
            serve(received);
            drop(alive);
        });
        if let Err(error) = spawned {
            crate::desktop::messages::report(format_args!(
                "warning: cannot start sound, so the game is silent: {error}"
            ));
        }
        Self { requests, ended }
    }
}

impl Speaker {
    pub fn new(is_wanted: bool) -> Self {
        Self { is_wanted, is_hushed: Cell::new(false), silences: Cell::new(0), thread: OnceCell::new() }
    }

    pub fn follow(&self, audio: &Audio) {
        if self.is_wanted && audio.has_sounds() {
            let thread = self.thread.get_or_init(Thread::start);
            if !self.is_hushed.get() {
                let _ = thread.requests.try_send((audio.cues(), self.silences.get()));
            }
        }
    }

    /// Stops all sound, or lets it go on from where the game's voices then are.
    pub fn hush(&self, is_hushed: bool) {
        if !self.is_hushed.replace(is_hushed) && is_hushed {
            self.silences.set(self.silences.get() + 1);
            self.thread
                .get()
                .into_iter()
                .for_each(|thread| _ = thread.requests.try_send((Vec::new(), self.silences.get())));
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        if let Some(Thread { requests, ended }) = self.thread.take() {
            drop(requests);
            let _ = ended.recv_timeout(PATIENCE);
        }
    }
}

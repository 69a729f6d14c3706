//! Work that another thread starts on, and that whoever needs it first finishes.
//!
//! Nothing can ask whether a job is done, so no run depends on how fast it was. A page has no threads, and does each
//! job when it is needed.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// As much as a game's own thread has, since both read the same files.
const STACK_BYTES: usize = 8 << 20;

struct Progress<T> {
    work: Option<Box<dyn FnOnce() -> T + Send>>,
    result: Option<T>,
}

trait Task: Send + Sync {
    /// Waits if another thread is at it.
    fn run(&self);
}

impl<T: Send> Task for Mutex<Progress<T>> {
    fn run(&self) {
        let mut progress = self.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(work) = progress.work.take() {
            progress.result = Some(work());
        }
    }
}

/// Dropping it cancels it, unless it has begun.
pub(crate) struct Job<T>(Arc<Mutex<Progress<T>>>);

impl<T: Send> Job<T> {
    /// Nothing if the work panicked on the other thread.
    pub fn finish(self) -> Option<T> {
        self.0.run();
        self.0.lock().unwrap_or_else(PoisonError::into_inner).result.take()
    }
}

/// Its thread starts with the first job, and ends with it.
#[derive(Default)]
pub(crate) struct Worker(Option<Sender<Weak<dyn Task>>>);

impl Worker {
    pub fn start<T: Send + 'static>(&mut self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let job = Arc::new(Mutex::new(Progress { work: Some(Box::new(work)), result: None }));
        if cfg!(not(target_family = "wasm")) {
            let tasks = self.0.get_or_insert_with(|| {
                let (sender, tasks) = channel::<Weak<dyn Task>>();
                let run_all = move || tasks.into_iter().filter_map(|task| task.upgrade()).for_each(|task| task.run());
                drop(std::thread::Builder::new().name("loader".into()).stack_size(STACK_BYTES).spawn(run_all));
                sender
            });
            // With no thread, the job waits to be finished.
            drop(tasks.send(Arc::downgrade(&job) as Weak<dyn Task>));
        }
        Job(job)
    }
}

//! Threads that help with a frame if they wake in time.
//!
//! The caller opens a job, works on it, and closes it. It then waits only for workers that have joined, so one that is
//! asleep or has no core to run on costs nothing. rayon's scopes allocate for each task and wait for all of them.
//!
//! The owner may also send the pool on an errand with a worker, which then opens the jobs, and help with them later.

use super::crew::lock;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle, Thread};
use std::time::{Duration, Instant};

/// Workers wait this long before they sleep, but only while frames follow each other faster than that. At a display's
/// pace they sleep at once.
const SPIN: Duration = Duration::from_micros(500);

/// The parts of [`Shared::state`], above the count of workers in the job.
const OPEN: u64 = 1 << 16;
const GENERATION: u64 = 1 << 17;

/// Called with the number of the thread, which is 0 for the owner's.
type Job<'a> = &'a (dyn Fn(usize) + Sync);

/// Called with the number of the thread that takes it.
type Errand = Box<dyn FnOnce(usize) + Send>;

#[derive(Default)]
struct Shared {
    state: AtomicU64,
    /// Points to a [`Job`] on the caller's stack.
    job: AtomicPtr<()>,
    errand: Mutex<Option<Errand>>,
    has_errand: AtomicBool,
    panicked: AtomicBool,
    stopping: AtomicBool,
}

pub(super) struct Pool {
    shared: Arc<Shared>,
    workers: Vec<JoinHandle<()>>,
    /// The number of the thread that has the pool.
    pub holder: usize,
}

/// What the owner keeps while the pool is on an errand.
pub(super) struct Dispatcher {
    shared: Arc<Shared>,
    worker: Option<Thread>,
}

impl Dispatcher {
    /// `errand` must not panic, nor drop the pool.
    pub fn send(&self, errand: impl FnOnce(usize) + Send + 'static) {
        *lock(&self.shared.errand) = Some(Box::new(errand));
        self.shared.has_errand.store(true, Release);
        self.worker.iter().for_each(Thread::unpark);
    }

    /// Works on the errand until it has an `outcome`: on all of it, if no worker has begun.
    pub fn help<T>(&self, mut outcome: impl FnMut() -> Option<T>) -> T {
        let mut last_generation = 0;
        loop {
            match outcome() {
                Some(outcome) => return outcome,
                None if self.shared.work(0, &mut last_generation) => {}
                None => pause(),
            }
        }
    }
}

impl Pool {
    /// Makes do with fewer workers if the system refuses some.
    pub fn new(workers: usize) -> Self {
        let shared = Arc::<Shared>::default();
        let spawn = |number| {
            let shared = Arc::clone(&shared);
            thread::Builder::new().name("gondwana-draw".into()).spawn(move || shared.serve(number)).ok()
        };
        Self { workers: (1..=workers).map_while(spawn).collect(), shared, holder: 0 }
    }

    pub fn dispatcher(&self) -> Dispatcher {
        Dispatcher { shared: Arc::clone(&self.shared), worker: self.workers.first().map(|it| it.thread().clone()) }
    }

    /// Runs `job` on this thread, and on each worker that wakes before that call returns.
    pub fn run(&mut self, job: Job) {
        self.shared.job.store((&raw const job).cast_mut().cast(), Relaxed);
        self.shared.state.fetch_add(GENERATION + OPEN, Release);
        let open = OpenJob(&self.shared);
        self.workers.iter().for_each(|worker| worker.thread().unpark());
        job(self.holder);
        drop(open);
        assert!(!self.shared.panicked.swap(false, Relaxed), "a drawing thread panicked");
    }
}

/// Closes the job and waits for the workers in it, even if the caller unwinds.
struct OpenJob<'a>(&'a Shared);

impl Drop for OpenJob<'_> {
    fn drop(&mut self) {
        self.0.state.fetch_sub(OPEN, Relaxed);
        while !self.0.state.load(Acquire).is_multiple_of(OPEN) {
            pause();
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.stopping.store(true, SeqCst);
        for worker in self.workers.drain(..) {
            worker.thread().unpark();
            // A worker catches its job's panics, so it has no error to give.
            _ = worker.join();
        }
    }
}

impl Shared {
    fn serve(&self, number: usize) {
        let (mut last_generation, mut idle_since, mut hurried) = (0, Instant::now(), false);
        while !self.stopping.load(SeqCst) {
            let is_brisk = idle_since.elapsed() < SPIN;
            if self.work(number, &mut last_generation) {
                (hurried, idle_since) = (is_brisk, Instant::now());
            } else if hurried && is_brisk {
                pause();
            } else {
                thread::park();
            }
        }
    }

    /// Takes the errand, or joins a job that this thread has not been in. Says whether there was either.
    fn work(&self, number: usize, last_generation: &mut u64) -> bool {
        if self.has_errand.load(Relaxed) && self.has_errand.swap(false, Acquire) {
            let errand = lock(&self.errand).take();
            errand.into_iter().for_each(|errand| errand(number));
            return true;
        }
        let is_new = |state: u64| state & OPEN != 0 && state / GENERATION != *last_generation;
        let Ok(state) = self.state.fetch_update(Acquire, Relaxed, |state| is_new(state).then_some(state + 1)) else {
            return false;
        };
        // SAFETY: the job was open when this thread was counted in, and `run` keeps it alive until the count is back to
        // zero.
        let job = unsafe { *self.job.load(Relaxed).cast::<Job>() };
        if catch_unwind(AssertUnwindSafe(|| job(number))).is_err() {
            self.panicked.store(true, Relaxed);
        }
        self.state.fetch_sub(1, Release);
        *last_generation = state / GENERATION;
        true
    }
}

/// Waits about a microsecond, and lets another thread have the core if it needs it.
fn pause() {
    (0..16).for_each(|_| std::hint::spin_loop());
    thread::yield_now();
}

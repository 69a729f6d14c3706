//! Threads that help with a frame if they wake in time.
//!
//! The caller opens a job, works on it, and closes it. It then waits only for workers that have joined, so one that is
//! asleep or has no core to run on costs nothing. rayon's scopes allocate for each task and wait for all of them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Workers wait this long before they sleep, but only while frames follow each other faster than that. At a display's
/// pace they sleep at once.
const SPIN: Duration = Duration::from_micros(500);

/// The parts of [`Shared::state`], above the count of workers in the job.
const OPEN: u64 = 1 << 16;
const GENERATION: u64 = 1 << 17;

/// Called with the number of the thread, which is 0 for the caller's.
type Job<'a> = &'a (dyn Fn(usize) + Sync);

#[derive(Default)]
struct Shared {
    state: AtomicU64,
    /// Points to a [`Job`] on the caller's stack.
    job: AtomicPtr<()>,
    panicked: AtomicBool,
    stopping: AtomicBool,
}

pub(super) struct Pool {
    shared: Arc<Shared>,
    workers: Vec<JoinHandle<()>>,
}

impl Pool {
    /// Makes do with fewer workers if the system refuses some.
    pub fn new(workers: usize) -> Self {
        let shared = Arc::<Shared>::default();
        let spawn = |number| {
            let shared = Arc::clone(&shared);
            thread::Builder::new().name("gondwana-draw".into()).spawn(move || shared.serve(number)).ok()
        };
        Self { workers: (1..=workers).map_while(spawn).collect(), shared }
    }

    /// Runs `job` on this thread, and on each worker that wakes before that call returns.
    pub fn run(&mut self, job: Job) {
        self.shared.job.store((&raw const job).cast_mut().cast(), Relaxed);
        self.shared.state.fetch_add(GENERATION + OPEN, Release);
        let open = OpenJob(&self.shared);
        self.workers.iter().for_each(|worker| worker.thread().unpark());
        job(0);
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
            let state = self.state.load(Relaxed);
            if state & OPEN == 0 || state / GENERATION == last_generation {
                if hurried && idle_since.elapsed() < SPIN { pause() } else { thread::park() }
            } else if self.state.compare_exchange(state, state + 1, Acquire, Relaxed).is_ok() {
                hurried = idle_since.elapsed() < SPIN;
                // SAFETY: the job was open when this worker was counted in, and `run` keeps it alive until the count
                // is back to zero.
                let job = unsafe { *self.job.load(Relaxed).cast::<Job>() };
                if catch_unwind(AssertUnwindSafe(|| job(number))).is_err() {
                    self.panicked.store(true, Relaxed);
                }
                self.state.fetch_sub(1, Release);
                (last_generation, idle_since) = (state / GENERATION, Instant::now());
            }
        }
    }
}

/// Waits about a microsecond, and lets another thread have the core if it needs it.
fn pause() {
    (0..16).for_each(|_| std::hint::spin_loop());
    thread::yield_now();
}

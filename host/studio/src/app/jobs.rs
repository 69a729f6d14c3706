//! Work on other threads, whose results come back between frames.

use super::Studio;
use crate::documents::Progress;
use crate::documents::disk::Trouble;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// Quicker work would only make the bar flicker.
const LEAST_SHOWN: Duration = Duration::from_millis(150);
const UNKNOWN_SHARE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    /// All that writes, and all that must see what was written before it, in order.
    Disk,
    Thinking,
}

type Work = Box<dyn FnOnce() + Send>;
type Outcome = std::thread::Result<Box<dyn Any + Send>>;
type Sequel = Box<dyn FnOnce(&mut Studio, Outcome)>;
/// With the number of its job.
type Finished = (u64, Outcome);

struct Job {
    number: u64,
    lane: Lane,
    /// Empty for work that nobody waits for.
    label: String,
    began: Instant,
    share: Arc<AtomicU32>,
    then: Sequel,
}

pub struct Jobs {
    context: egui::Context,
    lanes: [Sender<Work>; 2],
    results: (Sender<Finished>, Receiver<Finished>),
    running: Vec<Job>,
    count: u64,
}

impl Jobs {
    pub fn new(context: &egui::Context) -> Self {
        let lanes = [(); 2].map(|()| {
            let (sender, queue) = channel::<Work>();
            std::thread::spawn(move || {
                // So that a draft or a check takes no core from a stroke. Only on Linux is this for one thread.
                #[cfg(target_os = "linux")]
                // SAFETY: it touches no memory.
                unsafe {
                    libc::nice(10);
                }
                queue.into_iter().for_each(|work| work());
            });
            sender
        });
        Self { context: context.clone(), lanes, results: channel(), running: Vec::new(), count: 0 }
    }

    pub fn is_busy(&self) -> bool {
        !self.running.is_empty()
    }

    pub fn is_worth_showing(&self) -> bool {
        self.running.iter().any(|job| !job.label.is_empty())
    }

    /// What is taking long, and how far it is if it can tell.
    pub fn progress(&self) -> Option<(String, Option<f32>)> {
        let job = self.running.iter().find(|job| !job.label.is_empty() && job.began.elapsed() >= LEAST_SHOWN)?;
        Some((
            job.label.clone(),
            Some(job.share.load(Relaxed)).filter(|&bits| bits != UNKNOWN_SHARE).map(f32::from_bits),
        ))
    }
}

impl Studio {
    pub(super) fn spawn<R: Send + 'static>(
        &mut self,
        lane: Lane,
        label: impl Into<String>,
        work: impl FnOnce(Progress) -> Result<R, Trouble> + Send + 'static,
        then: impl FnOnce(&mut Self, Result<R, Trouble>) + 'static,
    ) {
        let jobs = &mut self.jobs;
        jobs.count += 1;
        let (number, share) = (jobs.count, Arc::new(AtomicU32::new(UNKNOWN_SHARE)));
        let (results, context, done) = (jobs.results.0.clone(), jobs.context.clone(), share.clone());
        _ = jobs.lanes[lane as usize].send(Box::new(move || {
            // A fault of ours in one job must not take the unsaved documents with it.
            let outcome =
                catch_unwind(AssertUnwindSafe(|| Box::new(work(&|share| done.store(share.to_bits(), Relaxed))) as _));
            _ = results.send((number, outcome));
            context.request_repaint();
        }));
        let then = Box::new(move |studio: &mut Self, outcome: Outcome| {
            let result = outcome.ok().and_then(|result| result.downcast().ok());
            then(
                studio,
                result.map_or_else(
                    || Err(Trouble::at("", "this is a fault in Studio; its terminal has the details")),
                    |it| *it,
                ),
            );
        });
        jobs.running.push(Job { number, lane, label: label.into(), began: Instant::now(), share, then });
    }

    fn finish_job(&mut self, (number, outcome): (u64, Outcome)) {
        if let Some(place) = self.jobs.running.iter().position(|job| job.number == number) {
            (self.jobs.running.remove(place).then)(self, outcome);
        }
    }

    pub(super) fn collect_jobs(&mut self) {
        while let Ok(result) = self.jobs.results.1.try_recv() {
            self.finish_job(result);
        }
    }

    pub(super) fn finish_writing(&mut self) {
        self.wait_while(|job| job.lane == Lane::Disk);
    }

    #[cfg(test)]
    pub(crate) fn wait_for_jobs(&mut self) {
        self.wait_while(|_| true);
    }

    fn wait_while(&mut self, is_awaited: fn(&Job) -> bool) {
        while self.jobs.running.iter().any(is_awaited)
            && let Ok(result) = self.jobs.results.1.recv()
        {
            self.finish_job(result);
        }
    }
}

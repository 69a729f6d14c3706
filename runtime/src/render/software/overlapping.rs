//! The software renderer, able to draw a frame on its other threads while the caller goes on to the next.

use super::crew::lock;
use super::pool::Dispatcher;
use super::{SoftwareBackbuffer, SoftwareOptions};
use crate::render::{Backbuffer, DisplayList, FrameReport, Pictures};
use gondwana_formats::{Image, Rect};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// All that goes to the thread that leads the drawing.
struct Kit {
    renderer: SoftwareBackbuffer,
    list: DisplayList,
    pictures: Pictures,
}

type Outcome = (Box<Kit>, thread::Result<FrameReport>, Duration);

/// Whatever needs the frame waits for it, so it is never seen half drawn.
pub struct OverlappingBackbuffer {
    /// Away while a frame is being drawn.
    kit: Option<Box<Kit>>,
    dispatcher: Option<Dispatcher>,
    outcome: Arc<Mutex<Option<Outcome>>>,
    threads: usize,
    /// What has been drawn and not yet reported: its pixels, and how long other threads had it.
    unreported: (u64, Duration),
    redrawn: Vec<Rect>,
}

impl OverlappingBackbuffer {
    pub fn new(options: SoftwareOptions) -> Self {
        let renderer = SoftwareBackbuffer::new(options);
        Self {
            threads: renderer.crew.threads(),
            kit: Some(Box::new(Kit { renderer, list: DisplayList::default(), pictures: Pictures::default() })),
            dispatcher: None,
            outcome: Arc::default(),
            unreported: (0, Duration::ZERO),
            redrawn: Vec::new(),
        }
    }

    /// As [`Backbuffer::draw`], but returns at once.
    pub(crate) fn begin(&mut self, list: &DisplayList, pictures: &Pictures) {
        let kit = self.kit();
        kit.list.copy_from(list);
        if kit.pictures.version() != pictures.version() {
            kit.pictures.clone_from(pictures);
        }
        let (outcome, mut kit) = (Arc::clone(&self.outcome), self.kit.take().expect("the kit is back"));
        self.dispatcher.get_or_insert_with(|| kit.renderer.crew.pool().dispatcher()).send(move |thread| {
            let (began, Kit { renderer, list, pictures }) = (Instant::now(), &mut *kit);
            renderer.crew.pool().holder = thread;
            let report = catch_unwind(AssertUnwindSafe(|| renderer.draw(list, pictures)));
            renderer.crew.pool().holder = 0;
            *lock(&outcome) = Some((kit, report, began.elapsed()));
        });
    }

    /// Completes the frame that was begun, if any. Gives its report, and how long it was being drawn.
    pub fn finish(&mut self) -> (FrameReport, Duration) {
        self.kit();
        let (redrawn_pixels, time) = std::mem::take(&mut self.unreported);
        if redrawn_pixels == 0 {
            self.redrawn.clear();
        }
        (FrameReport { redrawn_pixels, ..FrameReport::default() }, time)
    }

    fn kit(&mut self) -> &mut Kit {
        if let Some((kit, report, time)) = self.wait() {
            (self.kit, self.unreported.1) = (Some(kit), self.unreported.1 + time);
            self.note(report.unwrap_or_else(|panic| resume_unwind(panic)));
        }
        self.kit.as_mut().expect("the kit is back")
    }

    fn wait(&self) -> Option<Outcome> {
        let dispatcher = self.dispatcher.as_ref().filter(|_| self.kit.is_none())?;
        Some(dispatcher.help(|| self.outcome.try_lock().ok()?.take()))
    }

    /// Two frames in one report count as redrawing everything.
    fn note(&mut self, report: FrameReport) {
        if let Some(Kit { renderer, .. }) = self.kit.as_deref().filter(|_| report.redrawn_pixels > 0) {
            let everything = [renderer.frame.rect()];
            self.redrawn.clear();
            self.redrawn.extend(if self.unreported.0 == 0 { renderer.redrawn() } else { &everything });
            self.unreported.0 += report.redrawn_pixels;
        }
    }
}

impl Drop for OverlappingBackbuffer {
    /// The kit has the threads, which cannot wait for their own end.
    fn drop(&mut self) {
        self.wait();
    }
}

impl Backbuffer for OverlappingBackbuffer {
    fn name(&self) -> &'static str {
        "software"
    }

    fn draw(&mut self, list: &DisplayList, pictures: &Pictures) -> FrameReport {
        let kit = self.kit();
        // Or it would keep pictures that the game has let go of.
        kit.pictures = Pictures::default();
        let report = kit.renderer.draw(list, pictures);
        self.note(report);
        self.finish().0
    }

    fn redrawn(&self) -> &[Rect] {
        &self.redrawn
    }

    fn frame(&mut self) -> &Image {
        &self.kit().renderer.frame
    }

    fn threads(&self) -> Option<usize> {
        Some(self.threads)
    }

    fn overlapping(&mut self) -> Option<&mut OverlappingBackbuffer> {
        (self.threads > 1).then_some(self)
    }
}

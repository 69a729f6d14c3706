//! Shares a frame's bands among threads.

use super::cache::Misses;
use super::damage::Damage;
use super::painter::Brush;
use super::plan::Scene;
use super::pool::Pool;
use super::simd::Simd;
use super::surface::Surface;
use super::{BAND_HEIGHT, pixel_count};
use gondwana_formats::Pixel;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Frames that touch fewer pixels than this are done before another thread could help.
pub(super) const THREADED_WORK: u64 = 100_000;
/// A frame of the usual sizes has too few bands for more.
const DEFAULT_MAX_THREADS: usize = 8;
const MAX_THREADS: usize = 64;

pub(super) struct Crew {
    /// One for each thread.
    painters: Vec<Mutex<Brush>>,
    /// Started by the first frame that has enough work.
    pub pool: Option<Pool>,
    pub threaded_work: u64,
    /// Which way the bands were last painted.
    upward: bool,
}

pub(super) fn thread_count(most: Option<usize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(DEFAULT_MAX_THREADS));
    most.unwrap_or_else(cores).clamp(1, MAX_THREADS)
}

impl Crew {
    pub fn new(threads: Option<usize>) -> Self {
        let painters = (0..thread_count(threads)).map(|_| Mutex::default()).collect();
        Self { painters, pool: None, threaded_work: THREADED_WORK, upward: false }
    }

    pub fn threads(&self) -> usize {
        self.painters.len()
    }

    pub fn pool(&mut self) -> &mut Pool {
        self.pool.get_or_insert_with(|| Pool::new(self.painters.len() - 1))
    }

    /// A thread keeps to one half of the frame, and starts where it ended last time: those bands are in its cache.
    pub fn turn(&mut self) {
        self.upward = !self.upward;
    }

    /// Repaints the damage, which is not empty.
    pub fn paint<S: Simd>(&mut self, simd: S, scene: &Scene, damage: &Damage, pixels: &mut [Pixel]) {
        self.painters.iter().for_each(|painter| lock(painter).prepare(scene));
        let (stride, bands) = (damage.frame().w as usize, damage.bands().len());
        let band_length = stride * BAND_HEIGHT as usize;
        let (upper, lower) = pixels.split_at_mut(bands / 2 * band_length);
        let halves = [(upper, 0), (lower, bands / 2)]
            .map(|(pixels, first)| Mutex::new(pixels.chunks_mut(band_length).zip(first..bands)));
        let claim = |half: usize, upward: bool| {
            let mut bands = lock(&halves[half % 2]);
            if upward { bands.next_back() } else { bands.next() }
        };
        let paint_bands = |thread: usize| {
            let mut painter = lock(&self.painters[thread]);
            while let Some((pixels, index)) = claim(thread, self.upward).or_else(|| claim(thread + 1, !self.upward)) {
                let mut band = Surface { pixels, stride, left: 0, top: index as i32 * BAND_HEIGHT };
                painter.paint(simd, scene, &mut band, &scene.bins.bands[index], &damage.bands()[index]);
            }
        };
        // Items were counted whole, though only their damaged parts are drawn.
        let work = damage.pixels() + scene.bins.work / (pixel_count(damage.frame()) / damage.pixels());
        if self.painters.len() > 1 && work >= self.threaded_work {
            self.pool.get_or_insert_with(|| Pool::new(self.painters.len() - 1)).run(&paint_bands);
        } else {
            paint_bands(0);
        }
    }

    pub fn for_each_misses(&self, mut visit: impl FnMut(&mut Misses)) {
        self.painters.iter().for_each(|painter| visit(lock(painter).misses()));
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

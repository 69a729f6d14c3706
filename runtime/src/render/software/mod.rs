//! The renderer that needs no GPU. Its picture equals the reference renderer's exactly.
//!
//! A frame goes through three stages: `diff` finds the damage, `bins` sorts the items into the damaged bands of the
//! screen, and `painter` repaints the bands, on several threads when there is enough to do.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bins;
mod cache;
mod damage;
mod diff;
mod ink;
mod occlusion;
mod painter;
mod pool;
mod sampler;
mod simd;
mod stamps;
mod surface;
#[cfg(test)]
mod tests;
mod tiles;

use super::{Backbuffer, DisplayList, FrameReport, Pictures};
use bins::Bins;
use cache::Cache;
use damage::Damage;
use diff::History;
use gondwana_formats::{Image, Pixel, Rect};
use painter::{Painter, Scene};
use pool::Pool;
use simd::{Portable, Simd};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use surface::Surface;

/// Rows in a band.
const BAND_HEIGHT: i32 = 64;
/// Frames that touch fewer pixels than this are done before a sleeping thread could help.
const THREADED_WORK: u64 = 600_000;
/// Painting is bound by memory beyond this many.
const DEFAULT_MAX_THREADS: usize = 8;
const MAX_THREADS: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SoftwareOptions {
    /// The most threads to draw on, counting the caller's. `None` follows the machine.
    pub threads: Option<usize>,
    /// Repaints every pixel of every frame, changed or not.
    pub full_redraw: bool,
}

pub struct SoftwareBackbuffer {
    full_redraw: bool,
    frame: Image,
    redrawn: Vec<Rect>,
    history: History,
    damage: Damage,
    bins: Bins,
    cache: Cache,
    /// One for each thread.
    painters: Vec<Mutex<Painter>>,
    /// Started by the first frame that has enough work.
    pool: Option<Pool>,
    threaded_work: u64,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<avx2::Avx2>,
}

impl SoftwareBackbuffer {
    pub fn new(options: SoftwareOptions) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(DEFAULT_MAX_THREADS));
        let threads = options.threads.unwrap_or_else(cores).clamp(1, MAX_THREADS);
        Self {
            full_redraw: options.full_redraw,
            frame: Image::default(),
            redrawn: Vec::new(),
            history: History::default(),
            damage: Damage::default(),
            bins: Bins::default(),
            cache: Cache::new(cache::CAPACITY_PIXELS),
            painters: (0..threads).map(|_| Mutex::default()).collect(),
            pool: None,
            threaded_work: THREADED_WORK,
            #[cfg(target_arch = "x86_64")]
            avx2: avx2::Avx2::detect(),
        }
    }

    fn repaint(&mut self, list: &DisplayList, pictures: &Pictures) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return self.repaint_with(avx2, list, pictures);
        }
        self.repaint_with(Portable, list, pictures);
    }

    fn repaint_with<S: Simd>(&mut self, simd: S, list: &DisplayList, pictures: &Pictures) {
        self.cache.begin_frame(pictures);
        self.bins.fill(simd, list, pictures, &self.damage, &mut self.cache);
        let scene = Scene { list, pictures, bins: &self.bins, cache: &self.cache };
        self.painters.iter().for_each(|painter| lock(painter).prepare(&scene));

        let stride = list.size.x as usize;
        let bands = self.frame.pixels_mut().chunks_mut(stride * BAND_HEIGHT as usize).zip(self.damage.bands());
        let bands = Mutex::new(bands.enumerate().filter(|(_, (_, regions))| !regions.is_empty()));
        let paint_bands = |thread: usize| {
            let mut painter = lock(&self.painters[thread]);
            // Working in from both ends leaves a thread with mostly the same bands, and so its cache, each frame.
            let claim = || if thread.is_multiple_of(2) { lock(&bands).next() } else { lock(&bands).next_back() };
            while let Some((index, (pixels, regions))) = claim() {
                let mut band = Surface { pixels, stride, left: 0, top: index as i32 * BAND_HEIGHT };
                for &region in regions {
                    painter.paint(simd, &scene, &mut band, &scene.bins.bands[index], region);
                }
            }
        };
        // Items are counted whole, though only their damaged parts are drawn.
        let work = self.damage.pixels() + self.bins.work / (pixel_count(self.damage.frame()) / self.damage.pixels());
        if self.painters.len() > 1 && work >= self.threaded_work {
            self.pool.get_or_insert_with(|| Pool::new(self.painters.len() - 1)).run(&paint_bands);
        } else {
            paint_bands(0);
        }

        for painter in &self.painters {
            self.cache.settle(simd, &mut lock(painter).misses, pictures);
        }
    }
}

impl Backbuffer for SoftwareBackbuffer {
    fn name(&self) -> &'static str {
        "software"
    }

    fn draw(&mut self, list: &DisplayList, pictures: &Pictures) -> FrameReport {
        if [self.frame.width(), self.frame.height()] != list.size.to_array() {
            self.frame = Image::filled(list.size.x, list.size.y, Pixel::CLEAR);
        }
        self.damage.reset(self.frame.rect());
        if self.full_redraw {
            self.damage.mark_everything();
        } else {
            self.history.advance(list, pictures, &mut self.damage);
        }
        self.redrawn.clear();
        self.redrawn.reserve(self.damage.bands().iter().map(Vec::capacity).sum());
        if self.damage.pixels() > 0 {
            self.repaint(list, pictures);
            if self.damage.is_everything() {
                self.redrawn.push(self.frame.rect());
            } else {
                self.redrawn.extend(self.damage.bands().iter().flatten());
            }
        }
        FrameReport { redrawn_pixels: self.damage.pixels() }
    }

    fn redrawn(&self) -> &[Rect] {
        &self.redrawn
    }

    fn frame(&mut self) -> &Image {
        &self.frame
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The bands that an area of the frame reaches. It is not empty.
#[inline(always)]
fn bands_of(area: Rect) -> Range<usize> {
    area.y as usize / BAND_HEIGHT as usize..(area.y + area.h - 1) as usize / BAND_HEIGHT as usize + 1
}

/// [`Rect::intersect`] without its guards against overflow, for rectangles of about the frame's size.
#[inline(always)]
fn overlap(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    Rect::new(x, y, (a.x + a.w).min(b.x + b.w) - x, (a.y + a.h).min(b.y + b.h) - y)
}

#[inline(always)]
fn pixel_count(rect: Rect) -> u64 {
    rect.w.max(0) as u64 * rect.h.max(0) as u64
}

//! The renderer that needs no GPU. Its picture equals the reference renderer's exactly.
//!
//! A frame goes through three stages: `diff` finds the damage, `bins` sorts the items into the damaged bands of the
//! screen, and `painter` repaints the bands, on several threads when there is enough to do.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bins;
mod cache;
mod crew;
mod damage;
mod diff;
mod ink;
mod occlusion;
mod overlapping;
mod painter;
#[cfg(any(target_arch = "aarch64", target_family = "wasm"))]
mod paired;
mod patches;
mod pieces;
mod plan;
mod pool;
mod quotients;
mod rotated;
mod sampler;
mod shading;
mod simd;
mod stamps;
mod surface;
#[cfg(test)]
pub(super) mod tests;
mod tiles;
mod underlay;
mod workshop;

pub use overlapping::OverlappingBackbuffer;
pub(crate) use workshop::Workshop;

use super::{Backbuffer, DisplayList, FrameReport, Pictures};
use bins::Bins;
use cache::Cache;
use crew::Crew;
use damage::Damage;
use diff::History;
use gondwana_formats::{Image, Pixel, Rect};
use plan::Scene;
use simd::Simd;
use std::ops::Range;
use underlay::Underlay;

/// What every processor of the target's kind can run.
#[cfg(any(target_arch = "aarch64", target_family = "wasm"))]
const BASELINE: paired::Paired = paired::Paired;
#[cfg(not(any(target_arch = "aarch64", target_family = "wasm")))]
const BASELINE: simd::Portable = simd::Portable;

/// Rows in a band.
const BAND_HEIGHT: i32 = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SoftwareOptions {
    /// The most threads to draw on, counting the caller's. `None` follows the machine.
    pub threads: Option<usize>,
    /// Repaints every pixel of every frame, changed or not.
    pub full_redraw: bool,
}

pub struct SoftwareBackbuffer {
    full_redraw: bool,
    /// Whether it draws on a clear surface, and not on the list's background.
    is_clear: bool,
    frame: Image,
    redrawn: Vec<Rect>,
    history: History,
    damage: Damage,
    bins: Bins,
    cache: Cache,
    underlay: Underlay,
    crew: Crew,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<avx2::Avx2>,
}

impl SoftwareBackbuffer {
    pub fn new(options: SoftwareOptions) -> Self {
        Self {
            full_redraw: options.full_redraw,
            is_clear: false,
            frame: Image::default(),
            redrawn: Vec::new(),
            history: History::default(),
            damage: Damage::default(),
            bins: Bins::default(),
            cache: Cache::new(cache::CAPACITY_PIXELS),
            underlay: Underlay::default(),
            crew: Crew::new(options.threads),
            #[cfg(target_arch = "x86_64")]
            avx2: avx2::Avx2::detect(),
        }
    }

    fn repaint(&mut self, list: &DisplayList, pictures: &Pictures) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return self.repaint_with(avx2, list, pictures);
        }
        self.repaint_with(BASELINE, list, pictures);
    }

    fn repaint_with<S: Simd>(&mut self, simd: S, list: &DisplayList, pictures: &Pictures) {
        self.cache.begin_frame(pictures);
        let background = if self.is_clear { Pixel::CLEAR } else { list.background_pixel() };
        let Self { bins, cache, damage, underlay, crew, frame, .. } = self;
        underlay.update(list, frame.rect(), |items, damage, pixels| {
            bins.fill(simd, list, 0..items, pictures, damage, cache);
            crew.paint(simd, &Scene { list, pictures, bins, cache, background, underlay: None }, damage, pixels);
        });
        bins.fill(simd, list, underlay.items..list.items.len(), pictures, damage, cache);
        let scene = Scene { list, pictures, bins, cache, background, underlay: underlay.pixels() };
        crew.turn();
        crew.paint(simd, &scene, damage, frame.pixels_mut());
        crew.for_each_misses(|misses| cache.settle(simd, misses, pictures));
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
        } else if let Some(unchanged) = self.history.compare(list, pictures, &mut self.damage) {
            self.underlay.follow(&self.history, (list, pictures), unchanged);
            self.history.list.copy_from(list);
        }
        self.history.pictures_version = pictures.version();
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
        FrameReport { redrawn_pixels: self.damage.pixels(), ..FrameReport::default() }
    }

    fn redrawn(&self) -> &[Rect] {
        &self.redrawn
    }

    fn frame(&mut self) -> &Image {
        &self.frame
    }

    fn threads(&self) -> Option<usize> {
        Some(self.crew.threads())
    }
}

/// The bands that an area of the frame reaches. It is not empty.
#[inline(always)]
fn bands_of(area: Rect) -> Range<usize> {
    (area.y as u32 / BAND_HEIGHT as u32) as usize..((area.y + area.h - 1) as u32 / BAND_HEIGHT as u32) as usize + 1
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

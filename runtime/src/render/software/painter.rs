//! Repaints the damaged regions of a band: plans each from front to back, then draws it from back to front.

use super::bins::Binned;
use super::cache::Misses;
use super::patches::draw_patches;
use super::pieces::draw_pieces;
use super::plan::{Plan, Scene, Step};
use super::sampler::Sampler;
use super::simd::Simd;
use super::surface::{Rows, Surface};
use super::{BAND_HEIGHT, overlap};
use crate::render::sampling::Texels;
use gondwana_formats::{Pixel, Rect};

/// In pixels.
const CACHE_LINE: usize = 16;
const WIDEST_FETCHED: i32 = 128;
/// A band's items lie scattered through the list, so each is asked for this many turns before it is read.
const ITEM_LEAD: usize = 24;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Brush {
    plan: Plan,
    sampler: Sampler,
    /// A band's worth of pixels for each depth of group.
    group_pixels: Vec<Pixel>,
}

impl Brush {
    /// Makes room for any band of the frame, since which thread gets which is a matter of chance.
    pub fn prepare(&mut self, scene: &Scene) {
        let (width, items) = (scene.list.size.x as usize, scene.list.items.capacity());
        let most_steps = items + scene.list.cells.capacity();
        self.plan.occlusion.resize(width as i32);
        self.plan.steps.reserve(most_steps);
        self.plan.pieces.reserve(most_steps);
        self.plan.patches.reserve(1 << 16);
        self.sampler.reserve(width);
        let group_pixels = scene.bins.deepest_group * width * BAND_HEIGHT as usize;
        self.group_pixels.resize(group_pixels.max(self.group_pixels.len()), Pixel::CLEAR);
    }

    pub fn misses(&mut self) -> &mut Misses {
        &mut self.plan.misses
    }

    pub fn paint<S: Simd>(&mut self, simd: S, scene: &Scene, band: &mut Surface, entries: &[Binned], regions: &[Rect]) {
        for &region in regions {
            simd.enter(
                #[inline(always)]
                || {
                    self.plan.occlusion.reset(band.top, region);
                    // Planning touches little memory, so a band that is damaged throughout is fetched meanwhile.
                    let fetched = if region.w as usize == band.stride { &*band.pixels } else { &[] };
                    if let Some(underlay) = scene.underlay.filter(|_| region.w <= WIDEST_FETCHED) {
                        prefetch_region(simd, band, underlay, region);
                    }
                    let mut lines = fetched.as_chunks::<{ 4 * CACHE_LINE }>().0.iter();
                    for (index, &entry) in entries.iter().enumerate().rev() {
                        if let Some(ahead) = entries.get(index.wrapping_sub(ITEM_LEAD)) {
                            let item = scene.list.items.as_ptr().wrapping_add(ahead.item as usize);
                            // An item may straddle two cache lines.
                            simd.prefetch(item.cast());
                            simd.prefetch(item.wrapping_add(1).cast::<Pixel>().wrapping_sub(1));
                        }
                        if let Some(lines) = lines.next() {
                            (0..4).for_each(|line| simd.prefetch(&lines[line * CACHE_LINE]));
                        }
                        let area = overlap(entry.area, region);
                        if area.w.min(area.h) > 0 {
                            self.plan.add(simd, scene, band, entry, area);
                        }
                    }
                },
            );
            match scene.underlay {
                Some(pixels) => {
                    let start = region.y as usize * band.stride + region.x as usize;
                    band.copy(simd, region, Rows { pixels, start, stride: band.stride })
                }
                None => self.draw_background(simd, band, region, scene.background),
            }
            while let Some(step) = self.plan.steps.pop() {
                self.draw(simd, scene, band, step);
            }
        }
    }

    fn draw_background<S: Simd>(&self, simd: S, band: &mut Surface, region: Rect, color: Pixel) {
        // Patches land all over the region. Filling all of it first streams it into the processor's cache.
        if !self.plan.occlusion.is_mostly_solid(region) {
            return band.overwrite(simd, region, color);
        }
        simd.enter(
            #[inline(always)]
            || self.plan.occlusion.fill_uncovered(simd, band, region, color),
        );
    }

    fn draw<S: Simd>(&mut self, simd: S, scene: &Scene, band: &mut Surface, step: Step) {
        let (stamps, groups) = (&scene.cache.stamps, &mut self.group_pixels[..]);
        match step {
            Step::Patches { first, tint } => {
                draw_patches(simd, band, &self.plan.patches[first as usize..], stamps, tint);
                self.plan.patches.truncate(first as usize);
            }
            Step::Pieces { first, blend, tinted, depth } => {
                let pieces = &self.plan.pieces[first as usize..];
                draw_pieces(simd, &mut surface_at(band, groups, depth), pieces, stamps, blend, tinted);
                self.plan.pieces.truncate(first as usize);
            }
            Step::Sample { area, blit, depth } => {
                if let Some(picture) = scene.pictures.get(blit.picture) {
                    let texels = Texels::new(picture, blit.transform);
                    self.sampler.draw(simd, &mut surface_at(band, groups, depth), area, &blit, &texels);
                }
            }
            Step::Fill { area, color, blend, depth } => surface_at(band, groups, depth).fill(simd, area, color, blend),
            Step::BeginGroup { area, depth } => surface_at(band, groups, depth).overwrite(simd, area, Pixel::CLEAR),
            Step::EndGroup { area, paint, depth } => {
                let (outer, inner) = groups.split_at_mut(usize::from(depth - 1) * band.stride * BAND_HEIGHT as usize);
                let group = Surface { pixels: inner, ..*band };
                surface_at(band, outer, depth - 1).blend(simd, area, group.rows(area), paint);
            }
        }
    }
}

/// Rows this short are over before the processor sees a pattern in them.
#[inline(always)]
fn prefetch_region<S: Simd>(simd: S, band: &Surface, underlay: &[Pixel], region: Rect) {
    let band_start = band.top as usize * band.stride;
    for y in region.y..region.y + region.h {
        let (mut offset, end) = (band.offset(region.x, y), band.offset(region.x + region.w, y) + CACHE_LINE - 1);
        while offset < end {
            simd.prefetch(underlay.as_ptr().wrapping_add(band_start + offset));
            simd.prefetch(band.pixels.as_ptr().wrapping_add(offset));
            offset += CACHE_LINE;
        }
    }
}

/// Where items inside `depth` groups are drawn.
fn surface_at<'a>(band: &'a mut Surface, group_pixels: &'a mut [Pixel], depth: u8) -> Surface<'a> {
    let length = band.stride * BAND_HEIGHT as usize;
    let pixels = match usize::from(depth) {
        0 => &mut *band.pixels,
        depth => &mut group_pixels[(depth - 1) * length..][..length],
    };
    Surface { pixels, stride: band.stride, left: band.left, top: band.top }
}

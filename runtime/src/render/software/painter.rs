//! Repaints one region of one band, in two passes. The first goes from front to back and finds what shows; the second
//! draws that from back to front.

use super::BAND_HEIGHT;
use super::bins::{Bins, Entry};
use super::cache::{Cache, Misses, StampKey};
use super::ink::Paint;
use super::occlusion::{Occlusion, Patch, draw_patches};
use super::sampler::Sampler;
use super::simd::Simd;
use super::stamps::Stamp;
use super::surface::Surface;
use crate::render::sampling::Texels;
use crate::render::{Blend, BlockCell, DisplayList, Item, Pictures};
use gondwana_formats::{Pixel, Rect};

/// Smaller stamps are drawn whole, which costs less than finding what shows of them.
const SMALLEST_CUT_PIXELS: i32 = 100;
/// Opaque stamps wider than this are copied whole.
const WIDEST_CUT_OPAQUE: u16 = 64;

/// What all threads read while they paint a frame.
pub(super) struct Scene<'a> {
    pub list: &'a DisplayList,
    pub pictures: &'a Pictures,
    pub bins: &'a Bins,
    pub cache: &'a Cache,
}

#[derive(Clone, Copy)]
enum Step {
    /// The patches from `first` up to those of the next such step.
    Patches {
        first: u32,
        paint: Paint,
    },
    Stamp {
        area: Rect,
        stamp: Stamp,
        corner: [i32; 2],
        paint: Paint,
        depth: u8,
    },
    /// An item as the display list has it, with its area cut to the region.
    Item(Entry),
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Painter {
    pub misses: Misses,
    occlusion: Occlusion,
    sampler: Sampler,
    /// From front to back.
    steps: Vec<Step>,
    patches: Vec<Patch>,
    /// A band's worth of pixels for each depth of group.
    group_pixels: Vec<Pixel>,
}

impl Painter {
    /// Makes room for any band of the frame, since which thread gets which is a matter of chance.
    pub fn prepare(&mut self, scene: &Scene) {
        let width = scene.list.size.x as usize;
        self.occlusion.resize(width as i32);
        self.sampler.reserve(width);
        let group_pixels = scene.bins.deepest_group * width * BAND_HEIGHT as usize;
        self.group_pixels.resize(group_pixels.max(self.group_pixels.len()), Pixel::CLEAR);
        self.steps.reserve(scene.list.items.capacity());
        self.patches.reserve(1 << 16);
    }

    pub fn paint<S: Simd>(&mut self, simd: S, scene: &Scene, band: &mut Surface, entries: &[Entry], region: Rect) {
        simd.enter(
            #[inline(always)]
            || {
                self.occlusion.reset(band.top, region);
                for entry in entries.iter().rev() {
                    let area = super::overlap(entry.area, region);
                    if !area.is_empty() {
                        self.plan(simd, scene, Entry { area, ..*entry });
                    }
                }
                self.occlusion.fill_uncovered(simd, band, region, scene.list.background_pixel());
            },
        );
        simd.enter(
            #[inline(always)]
            || {
                while let Some(step) = self.steps.pop() {
                    self.draw(simd, scene, band, step);
                }
            },
        );
    }

    #[inline(always)]
    fn plan<S: Simd>(&mut self, simd: S, scene: &Scene, entry: Entry) {
        let covers = match scene.list.items[entry.item as usize] {
            Item::Picture(ref blit) => {
                let cell = BlockCell::new(blit.picture, blit.transform);
                if let Some(key) = StampKey::new(cell, blit.rect, blit.filter).filter(|_| blit.rotation == 0.0) {
                    let (corner, paint) = ([blit.rect.x, blit.rect.y], Paint { tint: blit.tint, blend: blit.blend });
                    match scene.cache.get(key) {
                        Some(stamp) => return self.plan_stamp(simd, scene, entry, stamp, corner, paint),
                        None => self.misses.note(key, entry.area),
                    }
                }
                false
            }
            Item::Tiles(block) => {
                let grid = scene.bins.grid(scene.list, block);
                if let Some(chunk) = &scene.bins.blocks[block as usize].chunk {
                    let (bounds, paint) = (grid.bounds(), Paint { tint: grid.block.tint, blend: Blend::Normal });
                    return self.plan_stamp(simd, scene, entry, chunk, [bounds.x, bounds.y], paint);
                }
                grid.covers(entry.area, scene.cache)
            }
            Item::Fill { color, blend, .. } => Paint { tint: color, blend }.covers(),
            _ => false,
        };
        if !self.occlusion.hides(entry.area) {
            self.steps.push(Step::Item(entry));
            if covers && entry.depth == 0 {
                self.occlusion.cover(entry.area);
            }
        }
    }

    #[inline(always)]
    fn plan_stamp<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        entry: Entry,
        stamp: &Stamp,
        corner: [i32; 2],
        paint: Paint,
    ) {
        let Entry { area, depth, .. } = entry;
        let whole = Step::Stamp { area, stamp: *stamp, corner, paint, depth };
        if i32::from(stamp.width) * i32::from(stamp.height) < SMALLEST_CUT_PIXELS || depth > 0 {
            self.steps.push(whole);
        } else if stamp.opaque && stamp.width > WIDEST_CUT_OPAQUE && paint == Paint::PLAIN {
            if !self.occlusion.hides(area) {
                self.steps.push(whole);
                self.occlusion.cover(area);
            }
        } else {
            if !matches!(self.steps.last(), Some(Step::Patches { paint: last, .. }) if *last == paint) {
                self.steps.push(Step::Patches { first: self.patches.len() as u32, paint });
            }
            self.occlusion.cut(simd, area, (&scene.cache.stamps, stamp), corner, paint.covers(), &mut self.patches);
        }
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, scene: &Scene, band: &mut Surface, step: Step) {
        match step {
            Step::Patches { first, paint } => {
                draw_patches(simd, band, &self.patches[first as usize..], &scene.cache.stamps, paint);
                self.patches.truncate(first as usize);
            }
            Step::Stamp { area, stamp, corner, paint, depth } => {
                let mut surface = surface_at(band, &mut self.group_pixels, depth);
                scene.cache.stamps.draw(simd, &mut surface, area, &stamp, corner, paint);
            }
            Step::Item(entry) => self.draw_item(simd, scene, band, entry),
        }
    }

    #[inline(never)]
    fn draw_item<S: Simd>(&mut self, simd: S, scene: &Scene, band: &mut Surface, entry: Entry) {
        let Entry { area, depth, .. } = entry;
        let item = &scene.list.items[entry.item as usize];
        if let Item::Group { opacity, blend, .. } = *item
            && entry.ends_group
        {
            let (outer, inner) =
                self.group_pixels.split_at_mut(usize::from(depth - 1) * band.stride * BAND_HEIGHT as usize);
            let group = Surface { pixels: inner, ..*band };
            let paint = Paint { tint: Pixel::WHITE.scaled(opacity), blend };
            return surface_at(band, outer, depth - 1).blend(simd, area, group.rows(area), paint);
        }
        let surface = &mut surface_at(band, &mut self.group_pixels, depth);
        match *item {
            Item::Picture(ref blit) => {
                if let Some(picture) = scene.pictures.get(blit.picture) {
                    self.sampler.draw(simd, surface, area, blit, &Texels::new(picture, blit.transform));
                }
            }
            Item::Tiles(block) => {
                let (sources, scratch) = ((scene.cache, scene.pictures), (&mut self.sampler, &mut self.misses));
                scene.bins.grid(scene.list, block).draw(simd, surface, area, sources, scratch);
            }
            Item::Fill { color, blend, .. } => surface.fill(simd, area, color, blend),
            Item::Group { .. } => surface.overwrite(simd, area, Pixel::CLEAR),
            Item::Clip(_) | Item::EndClip | Item::EndGroup => {}
        }
    }
}

/// Where items inside `depth` groups are drawn.
#[inline(always)]
fn surface_at<'a>(band: &'a mut Surface, group_pixels: &'a mut [Pixel], depth: u8) -> Surface<'a> {
    let length = band.stride * BAND_HEIGHT as usize;
    let pixels = match usize::from(depth) {
        0 => &mut *band.pixels,
        depth => &mut group_pixels[(depth - 1) * length..][..length],
    };
    Surface { pixels, stride: band.stride, left: band.left, top: band.top }
}

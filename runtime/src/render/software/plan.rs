//! Goes through a region's items from front to back, and lists the steps that draw what shows.

use super::bins::{Binned, Bins};
use super::cache::{Cache, Misses, StampKey, cell_blit};
use super::ink::Paint;
use super::occlusion::Occlusion;
use super::patches::Patch;
use super::pieces::Piece;
use super::simd::Simd;
use super::stamps::Stamp;
use super::surface::{Span, Surface};
use crate::render::{Blend, Blit, BlockCell, DisplayList, Item, Pictures};
use gondwana_formats::{Pixel, Rect};

/// Smaller stamps are drawn whole, which costs less than finding what shows of them.
const SMALLEST_CUT_PIXELS: u32 = 100;

/// What all threads read while they paint a frame.
pub(super) struct Scene<'a> {
    pub list: &'a DisplayList,
    pub pictures: &'a Pictures,
    pub bins: &'a Bins,
    pub cache: &'a Cache,
    pub background: Pixel,
    /// What to draw over, in place of the background.
    pub underlay: Option<&'a [Pixel]>,
}

/// A `depth` says which group's surface is drawn on; 0 is the frame.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// The patches from `first` up to those of the next such step.
    Patches {
        first: u32,
        tint: Pixel,
    },
    /// The pieces from `first` up to those of the next such step.
    Pieces {
        first: u32,
        blend: Blend,
        tinted: bool,
        depth: u8,
    },
    /// A picture that has no stamp.
    Sample {
        area: Rect,
        blit: Blit,
        depth: u8,
    },
    Fill {
        area: Rect,
        color: Pixel,
        blend: Blend,
        depth: u8,
    },
    BeginGroup {
        area: Rect,
        depth: u8,
    },
    EndGroup {
        area: Rect,
        paint: Paint,
        depth: u8,
    },
}

/// The three lists run from front to back.
#[derive(Default)]
pub(super) struct Plan {
    pub steps: Vec<Step>,
    pub patches: Vec<Patch>,
    pub pieces: Vec<Piece>,
    pub occlusion: Occlusion,
    pub misses: Misses,
}

/// Where an item is drawn.
#[derive(Clone, Copy)]
struct Target<'a> {
    band: &'a Surface<'a>,
    area: Rect,
    depth: u8,
}

impl Plan {
    /// Adds the part `area` of an item that lies behind all those added so far.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, scene: &Scene, band: &Surface, entry: Binned, area: Rect) {
        let scope = &scene.bins.scopes[entry.scope as usize];
        let depth = scope.depth;
        let target = Target { band, area, depth };
        match scene.list.items[entry.item as usize] {
            Item::Picture(ref blit) => {
                let cell = BlockCell::new(blit.picture, blit.transform);
                let key = (blit.rotation == 0.0).then(|| StampKey::new(cell, blit.rect.w, blit.rect.h, blit.filter));
                if let Some(stamp) = key.and_then(|key| scene.cache.get(key)) {
                    self.add_stamp(simd, scene, target, stamp, blit.rect, Paint { tint: blit.tint, blend: blit.blend });
                } else if !self.occlusion.hides(simd, area) {
                    if let Some(key) = key {
                        self.misses.note(key, area);
                    }
                    self.steps.push(Step::Sample { area, blit: *blit, depth });
                }
            }
            Item::Tiles(block) => simd.enter(
                #[inline(always)]
                || self.add_block(simd, scene, target, block),
            ),
            Item::Fill { color, blend, .. } => {
                if !self.occlusion.hides(simd, area) {
                    self.steps.push(Step::Fill { area, color, blend, depth });
                    if depth == 0 && (Paint { tint: color, blend }).covers() {
                        self.occlusion.cover(simd, area);
                    }
                }
            }
            Item::Clip(_) | Item::Group { .. } => self.steps.push(Step::BeginGroup { area, depth }),
            Item::EndClip | Item::EndGroup => self.steps.extend(scope.group.map(|(opacity, blend)| Step::EndGroup {
                area,
                paint: Paint { tint: Pixel::WHITE.scaled(opacity), blend },
                depth,
            })),
        }
    }

    #[inline(always)]
    fn add_stamp<S: Simd>(&mut self, simd: S, scene: &Scene, target: Target, stamp: &Stamp, rect: Rect, paint: Paint) {
        let Target { band, area, depth } = target;
        if u32::from(stamp.width) * u32::from(stamp.height) >= SMALLEST_CUT_PIXELS || stamp.opaque {
            let solid = stamp.opaque && paint.covers();
            if depth == 0 && paint.blend == Blend::Normal && !solid {
                if !matches!(self.steps.last(), Some(&Step::Patches { tint, .. }) if tint == paint.tint) {
                    self.steps.push(Step::Patches { first: self.patches.len() as u32, tint: paint.tint });
                }
                let source = (&scene.cache.stamps, stamp);
                return self.occlusion.cut(simd, area, source, [rect.x, rect.y], paint.covers(), &mut self.patches);
            }
            if self.occlusion.hides(simd, area) {
                return;
            }
            if solid && depth == 0 {
                self.occlusion.cover(simd, area);
            }
        }
        self.begin_pieces(paint, depth);
        let [columns, rows] = Span::pair(rect, area);
        if let Some(piece) = Piece::new(band, stamp, columns, rows, paint.tint) {
            self.pieces.push(piece);
        }
    }

    #[inline(always)]
    fn add_block<S: Simd>(&mut self, simd: S, scene: &Scene, target: Target, block: u32) {
        let (Target { band, area, depth }, grid) = (target, scene.bins.grid(scene.list, block));
        let (paint, filter) = (Paint { tint: grid.block.tint, blend: Blend::Normal }, grid.block.filter);
        if let Some(chunk) = &scene.bins.blocks[block as usize].chunk {
            return self.add_stamp(simd, scene, target, chunk, grid.bounds(), paint);
        }
        if self.occlusion.hides(simd, area) {
            return;
        }
        // Cells do not overlap, so it does not matter that those without a stamp leave the batch's order.
        self.begin_pieces(paint, depth);
        self.pieces.reserve(grid.cells.len());
        let (spare, mut count, mut opaque_pixels) = (self.pieces.spare_capacity_mut(), 0, 0);
        let (cache, steps, misses) = (scene.cache, &mut self.steps, &mut self.misses);
        let mut add_miss = |key, cell, columns, rows| {
            let (rect, area) = Span::rects(columns, rows);
            misses.note(key, area);
            steps.extend(cell_blit(cell, rect, paint.tint, filter).map(|blit| Step::Sample { area, blit, depth }));
        };
        let band = Surface { pixels: &mut [], ..*band };
        grid.for_each_cell(
            simd,
            area,
            #[inline(always)]
            |cell, columns, rows| {
                let key = StampKey::new(cell, columns.whole, rows.whole, filter);
                let Some(stamp) = cache.get(key) else { return add_miss(key, cell, columns, rows) };
                opaque_pixels += i32::from(stamp.opaque) * columns.shown * rows.shown;
                if let Some(piece) = Piece::new(&band, stamp, columns, rows, paint.tint) {
                    spare[count].write(piece);
                    count += 1;
                }
            },
        );
        // SAFETY: the first `count` spare elements were written.
        unsafe { self.pieces.set_len(self.pieces.len() + count) };
        if opaque_pixels == area.w * area.h && paint.covers() && depth == 0 {
            self.occlusion.cover(simd, area);
        }
    }

    /// Starts a batch, unless the last step is one that will do.
    #[inline(always)]
    fn begin_pieces(&mut self, Paint { tint, blend }: Paint, depth: u8) {
        let tinted = tint != Pixel::WHITE;
        match self.steps.last() {
            Some(&Step::Pieces { blend: a, tinted: b, depth: c, .. }) if (a, b, c) == (blend, tinted, depth) => {}
            _ => self.steps.push(Step::Pieces { first: self.pieces.len() as u32, blend, tinted, depth }),
        }
    }
}

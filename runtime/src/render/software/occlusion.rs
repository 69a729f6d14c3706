//! One bit for each pixel of a band, set once something opaque is known to be drawn over it.
//!
//! Going from front to back, each stamp is cut down to the octets that still show. An octet may hold hidden pixels too;
//! drawing them is harmless, as they are overwritten later.

use super::BAND_HEIGHT;
use super::ink::{Ink, Paint};
use super::simd::{LANES, Simd, first_lanes, load_padded, octet_mut, store_padded};
use super::stamps::{STRIP, Stamp, Stamps};
use super::surface::Surface;
use gondwana_formats::{Pixel, Rect};
use std::ops::Range;

/// Words in a strip of the mask. A vector may start at the last row.
const STRIP_WORDS: usize = BAND_HEIGHT as usize + LANES;

/// The octets to draw from eight rows of one strip of a stamp.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    /// Offsets of the top-left pixel, in the band and in [`Stamps::pixels`].
    to: i32,
    from: u32,
    stride: u32,
    /// Four bits for each row.
    octets: u32,
    /// A bit for each column inside the clip.
    columns: u32,
}

#[derive(Default)]
pub(super) struct Occlusion {
    /// Strip by strip, with a spare strip at each end for stamps that hang over the frame's sides.
    words: Vec<u32>,
    width: i32,
    top: i32,
}

impl Occlusion {
    pub fn resize(&mut self, width: i32) {
        self.width = width;
        self.words.resize((width / STRIP + 3) as usize * STRIP_WORDS, 0);
    }

    /// Starts on `region` of the band at `top`, with nothing covered.
    #[inline(always)]
    pub fn reset(&mut self, top: i32, region: Rect) {
        self.top = top;
        let strips = strips_of(region);
        let words = self.offset(strips.start, top)..self.offset(strips.end, top);
        self.words[words].fill(0);
    }

    #[inline(always)]
    fn offset(&self, strip: i32, y: i32) -> usize {
        (strip + 1) as usize * STRIP_WORDS + (y - self.top) as usize
    }

    #[inline(always)]
    pub fn cover(&mut self, area: Rect) {
        for strip in strips_of(area) {
            let (columns, first) = (columns_inside(strip * STRIP, area), self.offset(strip, area.y));
            for word in &mut self.words[first..][..area.h as usize] {
                *word |= columns;
            }
        }
    }

    #[inline(always)]
    pub fn hides(&self, area: Rect) -> bool {
        strips_of(area).all(|strip| {
            let columns = columns_inside(strip * STRIP, area);
            self.words[self.offset(strip, area.y)..][..area.h as usize].iter().all(|word| word & columns == columns)
        })
    }

    /// Lists the octets that show of the part `area` of a stamp at `corner`. If it `covers`, adds its opaque pixels.
    #[inline(always)]
    pub fn cut<S: Simd>(
        &mut self,
        simd: S,
        area: Rect,
        (stamps, stamp): (&Stamps, &Stamp),
        [x, y]: [i32; 2],
        covers: bool,
        patches: &mut Vec<Patch>,
    ) {
        let (shift, stride) = ((x & (STRIP - 1)) as u32, stamp.stride() as u32);
        let cover = simd.splat(if covers { !0 } else { 0 });
        for strip in strips_of(Rect { x: area.x - x, ..area }) {
            let left = x + strip * STRIP;
            let columns = columns_inside(left, area);
            let (own, screen) = (stamp.mask_offset(strip, area.y - y), self.offset(left.div_euclid(STRIP), area.y));
            let (to, from) = ((area.y - self.top) * self.width + left, stamp.pixel_offset(left - x, area.y - y) as u32);
            for row in (0..area.h as usize).step_by(LANES) {
                let inside = simd.and(first_lanes(simd, area.h as usize - row), simd.splat(columns));
                let (first, second) = (screen + row, screen + row + STRIP_WORDS);
                let (a, b) = (load_padded(simd, &self.words, first), load_padded(simd, &self.words, second));
                let hidden = simd.or(simd.shift_right(a, shift), simd.shift_left(b, 32 - shift));
                let visible = simd.and(load_padded(simd, &stamps.visible, own + row), inside);
                let octets = simd.nonzero_bytes(simd.without(visible, hidden));
                let opaque = simd.and(load_padded(simd, &stamps.opaque, own + row), simd.and(inside, cover));
                store_padded(simd, &mut self.words, first, simd.or(a, simd.shift_left(opaque, shift)));
                store_padded(simd, &mut self.words, second, simd.or(b, simd.shift_right(opaque, 32 - shift)));
                let (to, from) = (to + row as i32 * self.width, from + row as u32 * stride);
                // Whether any octet shows is unpredictable, so the patch is added and then taken back without a branch.
                patches.push(Patch { to, from, stride, octets, columns });
                let kept = patches.len() - usize::from(octets == 0);
                // SAFETY: it is no longer than before.
                unsafe { patches.set_len(kept) };
            }
        }
    }

    /// Paints an opaque colour on what is not covered of `region`.
    #[inline(always)]
    pub fn fill_uncovered<S: Simd>(&self, simd: S, surface: &mut Surface, region: Rect, color: Pixel) {
        let color = simd.splat(color.0);
        for y in (region.y..region.bottom()).step_by(LANES) {
            let rows = first_lanes(simd, (region.bottom() - y) as usize);
            for strip in strips_of(region) {
                let columns = columns_inside(strip * STRIP, region);
                let covered = load_padded(simd, &self.words, self.offset(strip, y));
                let octets = simd.nonzero_bytes(simd.without(simd.and(rows, simd.splat(columns)), covered));
                let first = surface.offset(strip * STRIP, y);
                for (row, x) in Octets(octets) {
                    let (to, lanes) = (first + row * surface.stride + x, (columns >> x) as u8);
                    match octet_mut(surface.pixels, to) {
                        Some(destination) if lanes == u8::MAX => simd.store(destination, color),
                        _ => Ink::plain(simd).put(surface.pixels, to, simd.and(color, simd.lanes_of(lanes.into()))),
                    }
                }
            }
        }
    }
}

/// Draws patches, last first, on the band that they were cut for.
pub(super) fn draw_patches<S: Simd>(simd: S, surface: &mut Surface, patches: &[Patch], stamps: &Stamps, paint: Paint) {
    let (pixels, stride, source) = (&mut *surface.pixels, surface.stride, &stamps.pixels[..]);
    simd.enter(
        #[inline(always)]
        move || {
            paint.with_ink(
                simd,
                #[inline(always)]
                |ink| {
                    for patch in patches.iter().rev() {
                        let Patch { to, from, stride: from_stride, octets, columns } = *patch;
                        for (row, x) in Octets(octets) {
                            let mut octet = load_padded(simd, source, from as usize + row * from_stride as usize + x);
                            if columns != !0 {
                                octet = simd.and(octet, simd.lanes_of(columns >> x));
                            }
                            ink.put(pixels, (to as usize).wrapping_add(row * stride + x), octet);
                        }
                    }
                },
            );
        },
    );
}

/// The row and the first column of each octet whose bit is set.
struct Octets(u32);

impl Iterator for Octets {
    type Item = (usize, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, usize)> {
        let bit = std::num::NonZero::new(self.0)?.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some((bit / 4, bit % 4 * LANES))
    }
}

#[inline(always)]
fn strips_of(area: Rect) -> Range<i32> {
    area.x.div_euclid(STRIP)..(area.x + area.w - 1).div_euclid(STRIP) + 1
}

/// A bit for each column inside `area`, of a strip that starts at `left` and overlaps it.
#[inline(always)]
fn columns_inside(left: i32, area: Rect) -> u32 {
    u32::MAX << (area.x - left).max(0) & u32::MAX >> (left + STRIP - area.x - area.w).max(0)
}

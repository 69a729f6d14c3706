//! One bit for each pixel of a band, set once something opaque is known to be drawn over it.
//!
//! Going from front to back, each stamp is cut down to the octets that still show. An octet may hold hidden pixels too;
//! drawing them is harmless, as they are overwritten later.

use super::BAND_HEIGHT;
use super::ink::Ink;
use super::patches::{Patch, SetBits, octet_column};
use super::simd::{LANES, Simd, first_lanes, load_padded, octet_mut, store_padded};
use super::stamps::{STRIP, Stamp, Stamps};
use super::surface::Surface;
use gondwana_formats::{Pixel, Rect};
use std::ops::Range;

/// Words in a strip of the mask. A vector may start at the last row.
const STRIP_WORDS: usize = BAND_HEIGHT as usize + LANES;

#[derive(Default)]
pub(super) struct Occlusion {
    /// Strip by strip, with a spare strip at each end for stamps that hang over the frame's sides.
    words: Vec<u32>,
    width: i32,
    top: i32,
    solid_pixels: i32,
}

impl Occlusion {
    pub fn resize(&mut self, width: i32) {
        self.width = width;
        self.words.resize((width / STRIP + 3) as usize * STRIP_WORDS, 0);
    }

    /// Starts on `region` of the band at `top`, with nothing covered.
    #[inline(always)]
    pub fn reset(&mut self, top: i32, region: Rect) {
        (self.top, self.solid_pixels) = (top, 0);
        let strips = strips_of(region);
        let words = self.offset(strips.start, top)..self.offset(strips.end, top);
        self.words[words].fill(0);
    }

    #[inline(always)]
    fn offset(&self, strip: i32, y: i32) -> usize {
        (strip + 1) as usize * STRIP_WORDS + (y - self.top) as usize
    }

    /// Whether whole rectangles have covered about half of `region`, or more.
    pub fn is_mostly_solid(&self, region: Rect) -> bool {
        self.solid_pixels >= region.w * region.h / 2
    }

    #[inline(always)]
    pub fn cover<S: Simd>(&mut self, simd: S, area: Rect) {
        self.solid_pixels = self.solid_pixels.saturating_add(area.w * area.h);
        for strip in strips_of(area) {
            let (columns, first) = (simd.splat(columns_inside(strip * STRIP, area)), self.offset(strip, area.y));
            for row in (0..area.h as usize).step_by(LANES) {
                let inside = simd.and(first_lanes(simd, area.h as usize - row), columns);
                let covered = simd.or(load_padded(simd, &self.words, first + row), inside);
                store_padded(simd, &mut self.words, first + row, covered);
            }
        }
    }

    #[inline(always)]
    pub fn hides<S: Simd>(&self, simd: S, area: Rect) -> bool {
        for strip in strips_of(area) {
            let (columns, first) = (simd.splat(columns_inside(strip * STRIP, area)), self.offset(strip, area.y));
            for row in (0..area.h as usize).step_by(LANES) {
                let inside = simd.and(first_lanes(simd, area.h as usize - row), columns);
                if simd.nonzero_bytes(simd.without(inside, load_padded(simd, &self.words, first + row))) != 0 {
                    return false;
                }
            }
        }
        true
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
        let (shift, stride) = ((x & (STRIP - 1)) as u32, u32::from(stamp.stride));
        let cover = simd.splat(if covers { !0 } else { 0 });
        for strip in strips_of(Rect { x: area.x - x, ..area }) {
            let left = x + strip * STRIP;
            let columns = columns_inside(left, area);
            let (own, screen) = (stamp.mask_offset(strip, area.y - y), self.offset(left.div_euclid(STRIP), area.y));
            let (to, from) = ((area.y - self.top) * self.width + left, stamp.pixel_offset(left - x, area.y - y) as u32);
            let (rows, width) = (area.h as usize, self.width);
            let count = rows.div_ceil(LANES);
            let (first, second) = self.words[screen..].split_at_mut(STRIP_WORDS);
            let (first, second) = (&mut first.as_chunks_mut().0[..count], &mut second.as_chunks_mut().0[..count]);
            let visible = &stamps.visible[own..].as_chunks().0[..count];
            let opaque = &stamps.opaque[own..].as_chunks().0[..count];
            patches.reserve(count);
            let (spare, mut kept) = (&mut patches.spare_capacity_mut()[..count], 0);
            for index in 0..count {
                let row = index * LANES;
                let inside = simd.and(first_lanes(simd, rows - row), simd.splat(columns));
                let (a, b) = (simd.load(&first[index]), simd.load(&second[index]));
                let hidden = simd.or(simd.shift_right(a, shift), simd.shift_left(b, 32 - shift));
                let octets = simd.nonzero_bytes(simd.without(simd.and(simd.load(&visible[index]), inside), hidden));
                let opaque = simd.and(simd.load(&opaque[index]), simd.and(inside, cover));
                simd.store(&mut first[index], simd.or(a, simd.shift_left(opaque, shift)));
                simd.store(&mut second[index], simd.or(b, simd.shift_right(opaque, 32 - shift)));
                // Whether any octet shows is unpredictable, so the patch is always written and only sometimes kept.
                let (to, from) = (to + row as i32 * width, from + row as u32 * stride);
                spare[kept].write(Patch { to, from, stride, octets, columns });
                kept += usize::from(octets != 0);
            }
            // SAFETY: the first `kept` spare elements were written.
            unsafe { patches.set_len(patches.len() + kept) };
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
                for bit in SetBits(octets) {
                    let (row, x) = (bit / 4, octet_column(bit));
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

#[inline(always)]
fn strips_of(area: Rect) -> Range<i32> {
    area.x.div_euclid(STRIP)..(area.x + area.w - 1).div_euclid(STRIP) + 1
}

/// A bit for each column inside `area`, of a strip that starts at `left` and overlaps it.
#[inline(always)]
fn columns_inside(left: i32, area: Rect) -> u32 {
    u32::MAX << (area.x - left).max(0) & u32::MAX >> (left + STRIP - area.x - area.w).max(0)
}

//! Stamps: pixels kept exactly as they go onto the screen, with bit masks of which are visible and which opaque.
//!
//! They lie end to end in memory that is reserved once, so making one allocates nothing. They are freed all together.

use super::simd::{LANES, Simd, load_padded};
use super::surface::Surface;
use gondwana_formats::{Pixel, Rect};

/// Masks are cut into upright strips as wide as a word has bits, so that one vector holds eight rows of a strip.
pub(super) const STRIP: i32 = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Stamp {
    first_pixel: u32,
    first_mask: u32,
    pub width: u16,
    pub height: u16,
    /// Rows above the first and from the second on are clear.
    pub inked_rows: [u16; 2],
    /// Rows are padded with clear pixels to whole octets.
    pub stride: u16,
    pub opaque: bool,
}

impl Stamp {
    /// Where a pixel is in [`Stamps::pixels`].
    #[inline(always)]
    pub fn pixel_offset(&self, x: i32, y: i32) -> usize {
        self.first_pixel as usize + y as usize * usize::from(self.stride) + x as usize
    }

    /// Where a row of a strip is in [`Stamps::visible`] and [`Stamps::opaque`].
    #[inline(always)]
    pub fn mask_offset(&self, strip: i32, y: i32) -> usize {
        self.first_mask as usize + strip as usize * usize::from(self.height) + y as usize
    }
}

pub(super) struct Stamps {
    pub pixels: Vec<Pixel>,
    /// Bits are set for pixels that are not clear. Seven words of padding follow each stamp's.
    pub visible: Vec<u32>,
    pub opaque: Vec<u32>,
}

impl Stamps {
    /// The system supplies the pages only as they are first written.
    pub fn with_capacity(pixels: usize) -> Self {
        let masks = pixels / 16;
        Self {
            pixels: Vec::with_capacity(pixels),
            visible: Vec::with_capacity(masks),
            opaque: Vec::with_capacity(masks),
        }
    }

    pub fn clear(&mut self) {
        self.pixels.clear();
        self.visible.clear();
        self.opaque.clear();
    }

    /// Makes a stamp of what `draw` puts on a clear surface that stands for `rect`, if there is room.
    pub fn add<S: Simd>(&mut self, simd: S, rect: Rect, draw: impl FnOnce(&mut Surface)) -> Option<Stamp> {
        let (width, height) = (u16::try_from(rect.w).ok()?, u16::try_from(rect.h).ok()?);
        let (stride, rows) = (usize::from(width).next_multiple_of(LANES), usize::from(height));
        // Aligned to a cache line, so that no octet straddles two.
        let first_pixel = self.pixels.len() + (self.pixels.as_ptr_range().end.addr().wrapping_neg() % 64) / 4;
        let end = first_pixel + stride * rows;
        let masks_end = self.visible.len() + stride.div_ceil(STRIP as usize) * rows + LANES - 1;
        if end > self.pixels.capacity() || masks_end > self.visible.capacity() {
            return None;
        }
        let (first_pixel, first_mask) = (first_pixel as u32, self.visible.len() as u32);
        let mut stamp = Stamp {
            first_pixel,
            first_mask,
            width,
            height,
            inked_rows: [height, 0],
            stride: u16::try_from(stride).ok()?,
            opaque: true,
        };
        self.pixels.resize(end, Pixel::CLEAR);
        self.visible.resize(masks_end, 0);
        self.opaque.resize(masks_end, 0);
        draw(&mut Surface { pixels: &mut self.pixels[first_pixel as usize..], stride, left: rect.x, top: rect.y });
        simd.enter(
            #[inline(always)]
            || self.find_masks(simd, &mut stamp),
        );
        Some(stamp)
    }

    #[inline(always)]
    fn find_masks<S: Simd>(&mut self, simd: S, stamp: &mut Stamp) {
        let (width, full_alpha) = (i32::from(stamp.width), simd.splat(0xff00_0000));
        for row in 0..stamp.height {
            for left in (0..width).step_by(STRIP as usize) {
                let columns = (width - left).min(STRIP);
                let (mut visible, mut opaque) = (0, 0);
                for x in (0..columns).step_by(LANES) {
                    let pixels = load_padded(simd, &self.pixels, stamp.pixel_offset(left + x, row.into()));
                    visible |= (simd.equal_lanes(pixels, simd.splat(0)) ^ 0xff) << x;
                    opaque |= simd.equal_lanes(simd.and(pixels, full_alpha), full_alpha) << x;
                }
                let mask = stamp.mask_offset(left / STRIP, row.into());
                (self.visible[mask], self.opaque[mask]) = (visible, opaque);
                stamp.opaque &= opaque == u32::MAX >> (STRIP - columns);
                if visible != 0 {
                    stamp.inked_rows = [stamp.inked_rows[0].min(row), row + 1];
                }
            }
        }
    }
}

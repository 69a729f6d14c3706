//! Draws the octets of stamps that the opacity mask found to show.

use super::ink::Ink;
use super::simd::{LANES, Simd, load_padded};
use super::stamps::{STRIP, Stamps};
use super::surface::Surface;
use gondwana_formats::Pixel;
use std::num::NonZero;

/// The octets to draw from eight rows of one strip of a stamp.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    /// Offsets of the top-left pixel, in the band and in [`Stamps::pixels`].
    pub to: i32,
    pub from: u32,
    pub stride: u32,
    /// Four bits for each row.
    pub octets: u32,
    /// A bit for each column inside the clip.
    pub columns: u32,
}

/// The positions of a word's set bits.
pub(super) struct SetBits(pub u32);

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bit = NonZero::new(self.0)?.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(bit)
    }
}

/// The column at which an octet of a patch starts.
#[inline(always)]
pub(super) fn octet_column(bit: usize) -> usize {
    bit % 4 * LANES
}

/// How far each octet is from the patch's corner.
#[inline(always)]
fn octet_offsets(stride: u32) -> [u32; 32] {
    let mut offsets = [0; 32];
    for (bit, offset) in offsets.iter_mut().enumerate() {
        *offset = bit as u32 / 4 * stride + octet_column(bit) as u32;
    }
    offsets
}

/// Draws patches, last first, on the band that they were cut for.
pub(super) fn draw_patches<S: Simd>(simd: S, band: &mut Surface, patches: &[Patch], stamps: &Stamps, tint: Pixel) {
    simd.enter(
        #[inline(always)]
        move || match Ink::plain(simd) {
            ink if tint == Pixel::WHITE => draw_with(simd, band, patches, &stamps.pixels, ink),
            ink => draw_with(simd, band, patches, &stamps.pixels, ink.tinted(tint)),
        },
    );
}

#[inline(always)]
fn draw_with<S: Simd>(simd: S, band: &mut Surface, patches: &[Patch], source: &[Pixel], ink: Ink<S>) {
    let (pixels, to_offsets) = (&mut *band.pixels, octet_offsets(band.stride as u32));
    let (mut from_stride, mut from_offsets) = (STRIP as u32, octet_offsets(STRIP as u32));
    for &Patch { to, from, stride, octets, columns } in patches.iter().rev() {
        if stride != from_stride {
            (from_stride, from_offsets) = (stride, octet_offsets(stride));
        }
        let (to, from) = (to as usize, from as usize);
        // No octet lies beyond the end of the last row that has any.
        let last = (octets | 1).ilog2() as usize | 3;
        if columns == !0
            && let Some(destinations) = pixels.get_mut(to..to.wrapping_add(to_offsets[last] as usize + LANES))
            && let Some(sources) = source.get(from..from + from_offsets[last] as usize + LANES)
        {
            for bit in SetBits(octets) {
                // SAFETY: both slices reach to the end of the octet at `last`, and no set bit has a larger offset.
                let (destination, source) = unsafe {
                    let destination = destinations.as_mut_ptr().add(to_offsets[bit] as usize);
                    (
                        &mut *destination.cast(),
                        &*sources.as_ptr().add(from_offsets[bit] as usize).cast::<[Pixel; LANES]>(),
                    )
                };
                ink.put_inside(destination, simd.load(source));
            }
        } else {
            for bit in SetBits(octets) {
                let octet = load_padded(simd, source, from + from_offsets[bit] as usize);
                let inside = simd.lanes_of(columns >> octet_column(bit));
                ink.put(pixels, to.wrapping_add(to_offsets[bit] as usize), simd.and(octet, inside));
            }
        }
    }
}

//! Draws batches of rectangles cut from stamps: tiles, particles, and whatever else is not cut into patches.

use super::ink::Paint;
use super::simd::{LANES, Simd, first_lanes};
use super::stamps::{Stamp, Stamps};
use super::surface::{Rows, Span, Surface};
use crate::render::Blend;
use gondwana_formats::{Pixel, Rect};

/// Pieces up to this wide are drawn in columns, with one short loop and no call. Wider ones go row by row.
const NARROW: usize = 64;

/// A rectangle of a stamp, and where it goes.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// Offsets of the top-left pixel, in the band and in [`Stamps::pixels`].
    to: u32,
    from: u32,
    stride: u16,
    width: u16,
    height: u16,
    opaque: bool,
    tint: Pixel,
}

impl Piece {
    /// The part of a stamp given by its `columns` and `rows`, unless those rows are clear.
    #[inline(always)]
    pub fn new(band: &Surface, stamp: &Stamp, columns: Span, rows: Span, tint: Pixel) -> Option<Self> {
        let (top, bottom) =
            (rows.skipped.max(stamp.inked_rows[0].into()), (rows.skipped + rows.shown).min(stamp.inked_rows[1].into()));
        (top < bottom).then(|| Self {
            to: band.offset(columns.start, rows.start + top - rows.skipped) as u32,
            from: stamp.pixel_offset(columns.skipped, top) as u32,
            stride: stamp.stride,
            width: columns.shown as u16,
            height: (bottom - top) as u16,
            opaque: stamp.opaque,
            tint,
        })
    }
}

/// Draws pieces, last first. Their own tints are used if `tinted`.
pub(super) fn draw_pieces<S: Simd>(
    simd: S,
    surface: &mut Surface,
    pieces: &[Piece],
    stamps: &Stamps,
    blend: Blend,
    tinted: bool,
) {
    let (source, stride) = (&stamps.pixels[..], surface.stride);
    simd.enter(
        #[inline(always)]
        move || {
            Paint { tint: if tinted { Pixel::CLEAR } else { Pixel::WHITE }, blend }.with_ink(
                simd,
                #[inline(always)]
                |ink| {
                    for piece in pieces.iter().rev() {
                        let (to, from, from_stride) =
                            (piece.to as usize, piece.from as usize, usize::from(piece.stride));
                        let (width, height) = (usize::from(piece.width), usize::from(piece.height));
                        let (ink, copies) = (ink.retinted(piece.tint), ink.is_plain() && piece.opaque);
                        let padded = width.next_multiple_of(LANES);
                        if width > NARROW
                            || to + (height - 1) * stride + padded > surface.pixels.len()
                            || from + (height - 1) * from_stride + padded > source.len()
                        {
                            draw_rows(simd, surface, piece, source, blend, copies);
                            continue;
                        }
                        let (to, from) =
                            (surface.pixels.as_mut_ptr().wrapping_add(to), source.as_ptr().wrapping_add(from));
                        // SAFETY: the test above found `height` rows of `padded` pixels inside both buffers. Below,
                        // `row < height` and `x + LANES <= padded`, and each destination is used before the next is made.
                        let octets = |x: usize, row: usize| unsafe {
                            (
                                &mut *to.add(row * stride + x).cast::<[Pixel; LANES]>(),
                                &*from.add(row * from_stride + x).cast::<[Pixel; LANES]>(),
                            )
                        };
                        let mut x = 0;
                        if copies && width >= LANES {
                            while x < width {
                                // Octets at the right edge overlap those before them.
                                let pair = [x.min(width - LANES), (x + LANES).min(width - LANES)];
                                for row in 0..height {
                                    // Tiles go from left to right, in more rows at once than the processor follows by itself. This takes half a
                                    // frame of 16-pixel tiles from 0.15 to 0.08 ms.
                                    simd.prefetch(to.wrapping_add(row * stride + x + 32));
                                    for x in pair {
                                        let (destination, source) = octets(x, row);
                                        simd.store(destination, simd.load(source));
                                    }
                                }
                                x += 2 * LANES;
                            }
                        }
                        while x + 2 * LANES <= width {
                            for row in 0..height {
                                for x in [x, x + LANES] {
                                    let (destination, source) = octets(x, row);
                                    ink.put_inside(destination, simd.load(source));
                                }
                            }
                            x += 2 * LANES;
                        }
                        while x < width {
                            let lanes = first_lanes(simd, width - x);
                            for row in 0..height {
                                let (destination, source) = octets(x, row);
                                ink.put_inside(destination, simd.and(simd.load(source), lanes));
                            }
                            x += LANES;
                        }
                    }
                },
            );
        },
    );
}

#[inline(never)]
fn draw_rows<S: Simd>(simd: S, surface: &mut Surface, piece: &Piece, source: &[Pixel], blend: Blend, copies: bool) {
    let (x, y) = (piece.to as usize % surface.stride, piece.to as usize / surface.stride);
    let area = Rect::new(surface.left + x as i32, surface.top + y as i32, piece.width.into(), piece.height.into());
    let rows = Rows { pixels: source, start: piece.from as usize, stride: piece.stride.into() };
    if copies {
        surface.copy(simd, area, rows);
    } else {
        surface.blend(simd, area, rows, Paint { tint: piece.tint, blend });
    }
}

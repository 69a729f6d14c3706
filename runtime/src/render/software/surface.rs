//! Rows of pixels to draw on, and the loops that fill, copy and blend rectangles of them.

use super::ink::Paint;
use super::simd::{LANES, Simd, first_lanes, load_padded, octet, store_padded};
use crate::render::Blend;
use gondwana_formats::{Pixel, Rect};

/// Rows this long are worth a call to the system's copy.
const LONG_ROW: usize = 128;

/// Pixels that stand for a rectangle of the screen. Every `area` given to it lies inside that rectangle.
pub(super) struct Surface<'a> {
    pub pixels: &'a mut [Pixel],
    pub stride: usize,
    pub left: i32,
    pub top: i32,
}

/// Pixels to read, row by row. The first belongs at the top-left of the area being drawn.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub pixels: &'a [Pixel],
    pub start: usize,
    /// Wraps, so that rows can run upward.
    pub stride: usize,
}

impl<'a> Rows<'a> {
    /// One row, as many times as needed.
    #[inline(always)]
    pub fn repeating(pixels: &'a [Pixel]) -> Self {
        Self { pixels, start: 0, stride: 0 }
    }
}

/// The part of a rectangle that is being drawn, along one axis.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    /// Where the part starts on the screen.
    pub start: i32,
    /// Pixels of the rectangle before the part, in it, and in all.
    pub skipped: i32,
    pub shown: i32,
    pub whole: i32,
}

impl Span {
    /// The columns and rows of `rect` that make up `part`.
    #[inline(always)]
    pub fn pair(rect: Rect, part: Rect) -> [Self; 2] {
        [
            Self { start: part.x, skipped: part.x - rect.x, shown: part.w, whole: rect.w },
            Self { start: part.y, skipped: part.y - rect.y, shown: part.h, whole: rect.h },
        ]
    }

    /// The whole rectangle and the part.
    #[inline(always)]
    pub fn rects(columns: Self, rows: Self) -> (Rect, Rect) {
        (
            Rect::new(columns.start - columns.skipped, rows.start - rows.skipped, columns.whole, rows.whole),
            Rect::new(columns.start, rows.start, columns.shown, rows.shown),
        )
    }
}

impl Surface<'_> {
    /// Wraps for a position left of the first pixel.
    #[inline(always)]
    pub fn offset(&self, x: i32, y: i32) -> usize {
        ((y - self.top) as usize * self.stride).wrapping_add((x - self.left) as usize)
    }

    pub fn rows(&self, area: Rect) -> Rows<'_> {
        Rows { pixels: self.pixels, start: self.offset(area.x, area.y), stride: self.stride }
    }

    pub fn overwrite<S: Simd>(&mut self, simd: S, area: Rect, color: Pixel) {
        simd.enter(
            #[inline(always)]
            || {
                for y in area.y..area.bottom() {
                    let start = self.offset(area.x, y);
                    let row = &mut self.pixels[start..][..area.w as usize];
                    // Stores that straddle cache lines would take twice as long.
                    let (head, aligned) = row.split_at_mut(row.as_ptr().align_offset(4 * LANES).min(row.len()));
                    head.fill(color);
                    aligned.fill(color);
                }
            },
        );
    }

    pub fn fill<S: Simd>(&mut self, simd: S, area: Rect, color: Pixel, blend: Blend) {
        if blend == Blend::Normal && color.alpha() == 255 {
            return self.overwrite(simd, area, color);
        }
        let (first, stride, width) = (self.offset(area.x, area.y), self.stride, area.w as usize);
        let pixels = &mut *self.pixels;
        simd.enter(
            #[inline(always)]
            move || {
                let color = simd.splat(color.0);
                Paint { tint: Pixel::WHITE, blend }.with_ink(
                    simd,
                    #[inline(always)]
                    |ink| {
                        for start in (0..area.h as usize).map(|row| first + row * stride) {
                            let (whole, rest) = pixels[start..][..width].as_chunks_mut();
                            let rest = rest.len();
                            for destination in whole {
                                ink.put_inside(destination, color);
                            }
                            ink.put(pixels, start + width - rest, simd.and(color, first_lanes(simd, rest)));
                        }
                    },
                );
            },
        );
    }

    /// Draws opaque pixels, untinted.
    pub fn copy<S: Simd>(&mut self, simd: S, area: Rect, source: Rows) {
        let (first, stride, width) = (self.offset(area.x, area.y), self.stride, area.w as usize);
        let (pixels, length) = (&mut *self.pixels, width * area.h as usize);
        if [stride, source.stride] == [width; 2] {
            return pixels[first..][..length].copy_from_slice(&source.pixels[source.start..][..length]);
        }
        simd.enter(
            #[inline(always)]
            move || {
                for row in 0..area.h as usize {
                    let to = &mut pixels[first + row * stride..][..width];
                    let from = &source.pixels[source.start + row * source.stride..][..width];
                    if !(LANES..LONG_ROW).contains(&width) {
                        to.copy_from_slice(from);
                        continue;
                    }
                    for x in (0..width).step_by(LANES).map(|x| x.min(width - LANES)) {
                        store_padded(simd, to, x, load_padded(simd, from, x));
                    }
                }
            },
        );
    }

    pub fn blend<S: Simd>(&mut self, simd: S, area: Rect, source: Rows, paint: Paint) {
        let (first, stride, width) = (self.offset(area.x, area.y), self.stride, area.w as usize);
        let pixels = &mut *self.pixels;
        simd.enter(
            #[inline(always)]
            move || {
                let whole = width / LANES * LANES;
                let rest = first_lanes(simd, width - whole);
                paint.with_ink(
                    simd,
                    #[inline(always)]
                    |ink| {
                        let (mut to, mut from) = (first, source.start);
                        for _ in 0..area.h {
                            let destinations = pixels[to..][..whole].as_chunks_mut().0;
                            let sources = source.pixels[from..][..whole].as_chunks().0;
                            for (destination, source) in destinations.iter_mut().zip(sources) {
                                ink.put_inside(destination, simd.load(source));
                            }
                            if whole < width {
                                let last = load_up_to_end(simd, source.pixels, from + whole);
                                ink.put(pixels, to + whole, simd.and(last, rest));
                            }
                            (to, from) = (to + stride, from.wrapping_add(source.stride));
                        }
                    },
                );
            },
        );
    }
}

#[inline(always)]
fn load_up_to_end<S: Simd>(simd: S, pixels: &[Pixel], offset: usize) -> S::Vector {
    #[cold]
    #[inline(never)]
    fn padded(rest: &[Pixel]) -> [Pixel; LANES] {
        std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or_default())
    }
    match octet(pixels, offset) {
        Some(octet) => simd.load(octet),
        None => simd.load(&padded(&pixels[offset..])),
    }
}

//! Draws rotated pictures.

use super::ink::{Ink, Paint};
use super::quotients::Quotients;
use super::simd::{LANES, Simd, first_lanes};
use super::surface::Surface;
use crate::render::Blit;
use crate::render::sampling::{RotatedAxis, SUBTEXEL_BITS, Texels};
use gondwana_formats::{Filter, Rect};
use std::ops::Range;

/// Draws the part `area` of a blit.
pub(super) fn draw_rotated<S: Simd>(simd: S, surface: &mut Surface, area: Rect, blit: &Blit, texels: &Texels) {
    let paint = Paint { tint: blit.tint, blend: blit.blend };
    simd.enter(
        #[inline(always)]
        || match (blit.filter, paint == Paint::PLAIN) {
            (Filter::Nearest, true) => draw_with(simd, surface, area, blit, texels, Filter::Nearest, Ink::plain(simd)),
            (Filter::Linear, true) => draw_with(simd, surface, area, blit, texels, Filter::Linear, Ink::plain(simd)),
            (filter, false) => draw_with(simd, surface, area, blit, texels, filter, Ink::new(simd, paint)),
        },
    );
}

#[inline(always)]
fn draw_with<S: Simd>(
    simd: S,
    surface: &mut Surface,
    area: Rect,
    blit: &Blit,
    texels: &Texels,
    filter: Filter,
    ink: Ink<S>,
) {
    let [u_axis, v_axis] = RotatedAxis::pair(blit, texels.size);
    let u_lanes = AxisLanes::new(simd, &u_axis, texels.size.x, texels.step.x);
    let v_lanes = AxisLanes::new(simd, &v_axis, texels.size.y, texels.step.y);
    let (pixels, origin) = (texels.pixels, simd.splat(texels.origin as u32));
    let (first, stride, destination) = (surface.offset(area.x, area.y), surface.stride, &mut *surface.pixels);
    let (mut u_spans, mut v_spans) = (Spans::new(&u_axis, area), Spans::new(&v_axis, area));
    for y in area.y..area.bottom() {
        let (u, v) = (u_axis.at(area.x, y), v_axis.at(area.x, y));
        let span = v_spans.narrow(u_spans.narrow(0..area.w.into()));
        if span.is_empty() {
            continue;
        }
        let mut u = u_lanes.starting_at(u + span.start * u_axis.per_column());
        let mut v = v_lanes.starting_at(v + span.start * v_axis.per_column());
        let width = (span.end - span.start) as usize;
        let start = first + (y - area.y) as usize * stride + span.start as usize;
        for x in (0..width).step_by(LANES) {
            let color = if filter == Filter::Nearest {
                let row = simd.wrapping_add(origin, v_lanes.nearest(v));
                simd.gather(pixels, simd.wrapping_add(row, u_lanes.nearest(u)))
            } else {
                let (([left, right], across), (mut rows, down)) = (u_lanes.neighbours(u), v_lanes.neighbours(v));
                for row in &mut rows {
                    let start = simd.wrapping_add(origin, *row);
                    let left = simd.gather(pixels, simd.wrapping_add(start, left));
                    *row = simd.mix(left, simd.gather(pixels, simd.wrapping_add(start, right)), across);
                }
                simd.mix(rows[0], rows[1], down)
            };
            ink.put(destination, start + x, simd.and(color, first_lanes(simd, width - x)));
            (u, v) = (simd.wrapping_add(u, u_lanes.per_octet), simd.wrapping_add(v, v_lanes.per_octet));
        }
    }
}

/// For row after row, the columns at which a coordinate is on the picture.
struct Spans {
    start: Quotients,
    end: Quotients,
    /// The coordinate is the same all along a row.
    level: bool,
}

impl Spans {
    /// Columns count from the left of `area`.
    #[inline]
    fn new(axis: &RotatedAxis, area: Rect) -> Self {
        let (mut first, mut across, mut down) = (axis.at(area.x, area.y), axis.per_column(), axis.per_row());
        if across < 0 {
            (first, across, down) = (axis.end - 1 - first, -across, -down);
        }
        // The first column at which the coordinate has reached `goal`.
        let crossing = |goal: i64| Quotients::new(goal - first + across.max(1) - 1, -down, across.max(1));
        Self { start: crossing(0), end: crossing(axis.end), level: across == 0 }
    }

    /// The part of `columns` that is on the picture in the next row.
    #[inline(always)]
    fn narrow(&mut self, columns: Range<i64>) -> Range<i64> {
        let (start, end) = (self.start.advance(), self.end.advance());
        match self.level {
            true if start <= 0 && end > 0 => columns,
            true => 0..0,
            false => columns.start.max(start)..columns.end.min(end),
        }
    }
}

/// A [`RotatedAxis`] for eight columns at once. Lanes past the end of a span wrap, and their texels are not used.
struct AxisLanes<S: Simd> {
    simd: S,
    fraction_bits: u32,
    ramp: S::Vector,
    per_octet: S::Vector,
    last_texel: S::Vector,
    texel_step: S::Vector,
}

impl<S: Simd> AxisLanes<S> {
    #[inline(always)]
    fn new(simd: S, axis: &RotatedAxis, texels: i32, texel_step: i32) -> Self {
        let slope = axis.per_column() as u32;
        Self {
            simd,
            fraction_bits: axis.fraction_bits,
            ramp: simd.wrapping_mul(simd.load(&[0u32, 1, 2, 3, 4, 5, 6, 7]), simd.splat(slope)),
            per_octet: simd.splat(slope.wrapping_mul(LANES as u32)),
            last_texel: simd.splat(texels as u32 - 1),
            texel_step: simd.splat(texel_step as u32),
        }
    }

    #[inline(always)]
    fn starting_at(&self, coordinate: i64) -> S::Vector {
        self.simd.wrapping_add(self.simd.splat(coordinate as u32), self.ramp)
    }

    /// The offset of the texel under each coordinate.
    #[inline(always)]
    fn nearest(&self, coordinates: S::Vector) -> S::Vector {
        self.simd.wrapping_mul(self.simd.shift_right(coordinates, self.fraction_bits), self.texel_step)
    }

    /// The offsets of the two texels around each coordinate, and the weight of the second.
    #[inline(always)]
    fn neighbours(&self, coordinates: S::Vector) -> ([S::Vector; 2], S::Vector) {
        let simd = self.simd;
        // Half a texel forward, not back, keeps the coordinate unsigned.
        let coordinates = simd.wrapping_add(coordinates, simd.splat(1 << self.fraction_bits >> 1));
        let second = simd.shift_right(coordinates, self.fraction_bits);
        let mut pair = [simd.wrapping_add(second, simd.splat(!0)), second];
        for texel in &mut pair {
            *texel = simd.wrapping_mul(simd.clamp(*texel, simd.splat(0), self.last_texel), self.texel_step);
        }
        (pair, simd.shift_right(simd.shift_left(coordinates, 32 - self.fraction_bits), 32 - SUBTEXEL_BITS))
    }
}

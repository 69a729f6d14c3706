//! Draws rotated pictures.

use super::BAND_HEIGHT;
use super::ink::{Ink, Paint};
use super::simd::{LANES, Simd, first_lanes, load_padded, store_padded};
use super::surface::Surface;
use crate::base::geometry::nearest_i32;
use crate::render::Blit;
use crate::render::sampling::{RotatedAxis, SUBTEXEL_BITS, Texels};
use gondwana_formats::{Filter, Rect};

const ROWS: usize = BAND_HEIGHT as usize;
const RAMP: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];

/// Draws the part `area` of a blit, which is no higher than a band.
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
    let (u_edges, v_edges) = (Edges::new(&u_axis, area), Edges::new(&v_axis, area));
    // For each row: where its pixels start, how many it has, and the coordinates of the first.
    let [mut starts, mut widths, mut first_us, mut first_vs] = [[0u32; ROWS]; 4];
    let groups = (area.h as usize).div_ceil(LANES);
    for group in 0..groups {
        let (start, width) = spans([&u_edges, &v_edges], group * LANES, area.w);
        let (start, width) = (simd.load(&start), simd.load(&width));
        let rows = simd.wrapping_add(simd.load(&RAMP), simd.splat((group * LANES) as u32));
        let inside = first_lanes(simd, area.h as usize - group * LANES);
        let offsets = simd.wrapping_add(start, simd.wrapping_mul(rows, simd.splat(stride as u32)));
        store_padded(simd, &mut starts, group * LANES, offsets);
        store_padded(simd, &mut widths, group * LANES, simd.and(width, inside));
        store_padded(simd, &mut first_us, group * LANES, coordinates(simd, &u_axis, area, [start, rows]));
        store_padded(simd, &mut first_vs, group * LANES, coordinates(simd, &v_axis, area, [start, rows]));
    }
    // The offsets of each row's texels, or with the linear filter their colours.
    let mut octets = [[0u32; LANES]; ROWS];
    // The first octet of every row, then the second: a loop along each row would end where no processor can foresee.
    let (mut u_ramp, mut v_ramp) = (u_lanes.ramp, v_lanes.ramp);
    let Some(last) = pixels.len().checked_sub(1).map(|last| simd.splat(last.min(i32::MAX as usize) as u32)) else {
        return;
    };
    for x in (0..).step_by(LANES) {
        let mut unfinished = 0u64;
        for group in 0..groups {
            let (widths, done) = (load_padded(simd, &widths, group * LANES), simd.splat(x as u32));
            let finished = simd.equal_lanes(simd.clamp(widths, simd.splat(0), done), widths);
            unfinished |= u64::from(finished ^ 0xff) << (group * LANES);
        }
        if unfinished == 0 {
            break;
        }
        // A picture is convex, but rounding may leave a row short, and that is then drawn clear.
        let rows = unfinished.trailing_zeros() as usize..ROWS.min(unfinished.ilog2() as usize + 1);
        // Two loops, since all of an octet's steps in one would be a longer chain than the processor can look past.
        for row in rows.clone() {
            let u = simd.wrapping_add(simd.splat(first_us[row]), u_ramp);
            let v = simd.wrapping_add(simd.splat(first_vs[row]), v_ramp);
            let found = if filter == Filter::Nearest {
                simd.wrapping_add(simd.wrapping_add(origin, v_lanes.nearest(v)), u_lanes.nearest(u))
            } else {
                let (([left, right], across), (mut rows, down)) = (u_lanes.neighbours(u), v_lanes.neighbours(v));
                for row in &mut rows {
                    let start = simd.wrapping_add(origin, *row);
                    let left = simd.gather(pixels, simd.wrapping_add(start, left));
                    *row = simd.mix(left, simd.gather(pixels, simd.wrapping_add(start, right)), across);
                }
                simd.mix(rows[0], rows[1], down)
            };
            simd.store(
                &mut octets[row],
                if filter == Filter::Nearest { simd.clamp(found, simd.splat(0), last) } else { found },
            );
        }
        for row in rows {
            let found = &octets[row];
            let color = if filter == Filter::Nearest {
                // SAFETY: this row's offsets were just clamped to those of `pixels`.
                unsafe { simd.gather_unchecked(pixels, found) }
            } else {
                simd.load(found)
            };
            let inside = first_lanes(simd, (widths[row] as usize).saturating_sub(x));
            ink.put(destination, first + starts[row] as usize + x, simd.and(color, inside));
        }
        (u_ramp, v_ramp) = (simd.wrapping_add(u_ramp, u_lanes.per_octet), simd.wrapping_add(v_ramp, v_lanes.per_octet));
    }
}

/// Where a coordinate enters and leaves the picture, along each row of an area.
struct Edges {
    /// How far it is from each in the area's first pixel, less a half so that no quotient is whole.
    distances: [f64; 2],
    per_row: f64,
    columns_per_unit: f64,
}

impl Edges {
    #[inline(always)]
    fn new(axis: &RotatedAxis, area: Rect) -> Self {
        let (mut first, mut across, mut down) = (axis.at(area.x, area.y), axis.per_column(), axis.per_row());
        if across < 0 {
            (first, across, down) = (axis.end - 1 - first, -across, -down);
        }
        // One that is the same all along a row crosses an edge far to one side.
        let columns_per_unit = if across == 0 { 1e30 } else { 1.0 / across as f64 };
        Self {
            distances: [-first as f64 - 0.5, (axis.end - first) as f64 - 0.5],
            per_row: down as f64,
            columns_per_unit,
        }
    }

    /// Rounded, this is the first column past an edge. Where that is in a frame, floats are fine enough to be exact.
    #[inline(always)]
    fn crossing(&self, edge: usize, row: f64) -> f64 {
        (self.distances[edge] - row * self.per_row) * self.columns_per_unit + 0.5
    }
}

/// For eight rows, the first of `columns` that is on the picture, and how many are.
#[inline(always)]
fn spans([u, v]: [&Edges; 2], first_row: usize, columns: i32) -> ([u32; LANES], [u32; LANES]) {
    // Comparisons, since `f64::min` pays for its handling of NaN.
    let (min, max) = (|a: f64, b: f64| if a < b { a } else { b }, |a: f64, b: f64| if a > b { a } else { b });
    let (mut starts, mut widths, columns) = ([0; LANES], [0; LANES], f64::from(columns));
    for lane in 0..LANES {
        let row = f64::from(first_row as i32) + lane as f64;
        let start = min(max(max(u.crossing(0, row), v.crossing(0, row)), 0.0), columns);
        let end = max(min(min(u.crossing(1, row), v.crossing(1, row)), columns), start);
        let (start, end) = (nearest_i32(start), nearest_i32(end));
        (starts[lane], widths[lane]) = (start as u32, (end - start) as u32);
    }
    (starts, widths)
}

/// A coordinate at eight pixels, given by their columns and rows in `area`.
#[inline(always)]
fn coordinates<S: Simd>(simd: S, axis: &RotatedAxis, area: Rect, [columns, rows]: [S::Vector; 2]) -> S::Vector {
    let across = simd.wrapping_mul(columns, simd.splat(axis.per_column() as u32));
    let down = simd.wrapping_mul(rows, simd.splat(axis.per_row() as u32));
    simd.wrapping_add(simd.splat(axis.at(area.x, area.y) as u32), simd.wrapping_add(across, down))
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
            ramp: simd.wrapping_mul(simd.load(&RAMP), simd.splat(slope)),
            per_octet: simd.splat(slope.wrapping_mul(LANES as u32)),
            last_texel: simd.splat(texels as u32 - 1),
            texel_step: simd.splat(texel_step as u32),
        }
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

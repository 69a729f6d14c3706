//! Draws stretched and rotated pictures straight from their images, a row at a time.

use super::ink::Paint;
use super::simd::{LANES, Simd, load_padded, store_padded};
use super::surface::{Rows, Surface};
use crate::render::Blit;
use crate::render::sampling::{HALF_TEXEL, RotatedAxis, SUBTEXEL_BITS, Texels};
use gondwana_formats::{Filter, Pixel, Rect};
use std::ops::Range;

/// Working rows, each padded to whole octets.
#[derive(Default)]
pub(super) struct Sampler {
    row: Vec<Pixel>,
    /// For each column: the offsets of its left and right texels, and the weight of the right one.
    columns: [Vec<u32>; 3],
    /// Two texel rows, already stretched sideways.
    stretched: [Vec<Pixel>; 2],
}

impl Sampler {
    /// Makes room for areas up to `width` wide.
    pub fn reserve(&mut self, width: usize) {
        let length = self.row.len().max(width.next_multiple_of(LANES));
        self.row.resize(length, Pixel::CLEAR);
        self.columns.iter_mut().for_each(|column| column.resize(length, 0));
        self.stretched.iter_mut().for_each(|row| row.resize(length, Pixel::CLEAR));
    }

    /// Draws the part `area` of a blit.
    pub fn draw<S: Simd>(&mut self, simd: S, surface: &mut Surface, area: Rect, blit: &Blit, texels: &Texels) {
        let paint = Paint { tint: blit.tint, blend: blit.blend };
        let same_size = [blit.rect.w, blit.rect.h] == texels.size.to_array();
        if same_size && blit.rotation == 0.0 && texels.step.x == 1 {
            let start = texels.origin + (area.x - blit.rect.x) + (area.y - blit.rect.y) * texels.step.y;
            let source = Rows { pixels: texels.pixels, start: start as usize, stride: texels.step.y as usize };
            return surface.blend(simd, area, source, paint);
        }
        simd.enter(
            #[inline(always)]
            || {
                if blit.rotation != 0.0 {
                    self.rotated(simd, surface, area, blit, texels, paint);
                } else if same_size || blit.filter == Filter::Nearest {
                    self.nearest(simd, surface, area, blit.rect, texels, paint);
                } else {
                    self.linear(simd, surface, area, blit.rect, texels, paint);
                }
            },
        );
    }

    #[inline(always)]
    fn nearest<S: Simd>(
        &mut self,
        simd: S,
        surface: &mut Surface,
        area: Rect,
        rect: Rect,
        texels: &Texels,
        paint: Paint,
    ) {
        let (width, columns) = (area.w as usize, &mut self.columns[0]);
        let mut u = Stretch::new(area.x - rect.x, rect.w, texels.size.x);
        columns[..width].fill_with(|| ((u.advance() >> SUBTEXEL_BITS) as i32 * texels.step.x) as u32);
        let mut v = Stretch::new(area.y - rect.y, rect.h, texels.size.y);
        let mut y = area.y;
        while y < area.bottom() {
            let (texel_row, mut repeats) = (v.advance() >> SUBTEXEL_BITS, 1);
            while y + repeats < area.bottom() && v.position >> SUBTEXEL_BITS == texel_row {
                v.advance();
                repeats += 1;
            }
            let start = simd.splat((texels.origin + texel_row as i32 * texels.step.y) as u32);
            for x in (0..width).step_by(LANES) {
                let indices = simd.wrapping_add(start, load_padded(simd, columns, x));
                store_padded(simd, &mut self.row, x, simd.gather(texels.pixels, indices));
            }
            surface.blend(simd, Rect::new(area.x, y, area.w, repeats), Rows::repeating(&self.row), paint);
            y += repeats;
        }
    }

    #[inline(always)]
    fn linear<S: Simd>(
        &mut self,
        simd: S,
        surface: &mut Surface,
        area: Rect,
        rect: Rect,
        texels: &Texels,
        paint: Paint,
    ) {
        let (width, [lefts, rights, weights]) = (area.w as usize, &mut self.columns);
        let mut u = Stretch::new(area.x - rect.x, rect.w, texels.size.x);
        for x in 0..width {
            let ([left, right], weight) = neighbours(u.advance(), texels.size.x);
            (lefts[x], rights[x], weights[x]) = ((left * texels.step.x) as u32, (right * texels.step.x) as u32, weight);
        }
        let mut v = Stretch::new(area.y - rect.y, rect.h, texels.size.y);
        let mut held = [-1; 2];
        for y in area.y..area.bottom() {
            let (wanted, weight) = neighbours(v.advance(), texels.size.y);
            if held[0] != wanted[0] && held[1] == wanted[0] {
                held.swap(0, 1);
                self.stretched.swap(0, 1);
            }
            for (index, row) in self.stretched.iter_mut().enumerate().filter(|&(index, _)| held[index] != wanted[index])
            {
                let start = simd.splat((texels.origin + wanted[index] * texels.step.y) as u32);
                for x in (0..width).step_by(LANES) {
                    let left = simd.gather(texels.pixels, simd.wrapping_add(start, load_padded(simd, lefts, x)));
                    let right = simd.gather(texels.pixels, simd.wrapping_add(start, load_padded(simd, rights, x)));
                    store_padded(simd, row, x, simd.mix(left, right, load_padded(simd, weights, x)));
                }
            }
            held = wanted;
            let (upper, lower) = (self.stretched[0].as_chunks().0, self.stretched[1].as_chunks().0);
            let row = &mut self.row.as_chunks_mut().0[..width.div_ceil(LANES)];
            for ((result, upper), lower) in row.iter_mut().zip(upper).zip(lower) {
                simd.store(result, simd.mix(simd.load(upper), simd.load(lower), simd.splat(weight)));
            }
            surface.blend(simd, Rect::new(area.x, y, area.w, 1), Rows::repeating(&self.row), paint);
        }
    }

    #[inline(always)]
    fn rotated<S: Simd>(
        &mut self,
        simd: S,
        surface: &mut Surface,
        area: Rect,
        blit: &Blit,
        texels: &Texels,
        paint: Paint,
    ) {
        let [u_axis, v_axis] = RotatedAxis::pair(blit, texels.size);
        let u_lanes = AxisLanes::new(simd, &u_axis, texels.size.x, texels.step.x);
        let v_lanes = AxisLanes::new(simd, &v_axis, texels.size.y, texels.step.y);
        let (pixels, origin) = (texels.pixels, simd.splat(texels.origin as u32));
        for y in area.y..area.bottom() {
            let (u, v) = (u_axis.at(area.x, y), v_axis.at(area.x, y));
            let span = span_inside(&v_axis, v, span_inside(&u_axis, u, 0..area.w.into()));
            if span.is_empty() {
                continue;
            }
            let mut u = u_lanes.starting_at(u + span.start * u_axis.per_column());
            let mut v = v_lanes.starting_at(v + span.start * v_axis.per_column());
            let width = (span.end - span.start) as usize;
            for result in &mut self.row.as_chunks_mut().0[..width.div_ceil(LANES)] {
                let color = if blit.filter == Filter::Nearest {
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
                simd.store(result, color);
                (u, v) = (simd.wrapping_add(u, u_lanes.per_octet), simd.wrapping_add(v, v_lanes.per_octet));
            }
            let row = Rect::new(area.x + span.start as i32, y, width as i32, 1);
            surface.blend(simd, row, Rows::repeating(&self.row), paint);
        }
    }
}

/// Successive values of `stretched_position`, with no division for each.
struct Stretch {
    position: i64,
    remainder: i64,
    step: i64,
    step_remainder: i64,
    pixels: i64,
}

impl Stretch {
    #[inline]
    fn new(index: i32, pixels: i32, texels: i32) -> Self {
        let (pixels, half_step) = (i64::from(pixels), HALF_TEXEL * i64::from(texels));
        let start = (2 * index as u128 + 1) * half_step as u128;
        let position = start / pixels as u128;
        Self {
            position: position as i64,
            remainder: (start - position * pixels as u128) as i64,
            step: 2 * half_step / pixels,
            step_remainder: 2 * half_step % pixels,
            pixels,
        }
    }

    /// Returns the position, then moves on a pixel.
    #[inline(always)]
    fn advance(&mut self) -> i64 {
        let position = self.position;
        self.remainder += self.step_remainder;
        let carry = i64::from(self.remainder >= self.pixels);
        self.remainder -= carry * self.pixels;
        self.position += self.step + carry;
        position
    }
}

/// The two texels around a position, and the weight of the second.
#[inline(always)]
fn neighbours(position: i64, texels: i32) -> ([i32; 2], u32) {
    let position = position - HALF_TEXEL;
    let first = (position >> SUBTEXEL_BITS) as i32;
    ([first.max(0), (first + 1).min(texels - 1)], u32::from(position as u8))
}

/// The part of `columns` where a coordinate that is `first` at column 0 is on the picture.
#[inline(always)]
fn span_inside(axis: &RotatedAxis, first: i64, columns: Range<i64>) -> Range<i64> {
    let slope = axis.per_column();
    if slope == 0 {
        return if (0..axis.end).contains(&first) { columns } else { 0..0 };
    }
    let (first, slope) = if slope < 0 { (axis.end - 1 - first, -slope) } else { (first, slope) };
    let columns_before = |goal: i64| ((goal - first).max(0) as u64).div_ceil(slope as u64) as i64;
    columns.start.max(columns_before(0))..columns.end.min(columns_before(axis.end))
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

//! Draws pictures straight from their images, a row at a time.

use super::ink::Paint;
use super::quotients::Quotients;
use super::rotated::draw_rotated;
use super::simd::{LANES, Simd, load_padded, store_padded};
use super::surface::{Rows, Surface};
use crate::render::Blit;
use crate::render::sampling::{HALF_TEXEL, SUBTEXEL_BITS, Texels};
use gondwana_formats::{Filter, Pixel, Rect};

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
        if blit.rotation != 0.0 {
            return draw_rotated(simd, surface, area, blit, texels);
        }
        let paint = Paint { tint: blit.tint, blend: blit.blend };
        let same_size = [blit.rect.w, blit.rect.h] == texels.size.to_array();
        if same_size && texels.step.x == 1 {
            let start = texels.origin + (area.x - blit.rect.x) + (area.y - blit.rect.y) * texels.step.y;
            let source = Rows { pixels: texels.pixels, start: start as usize, stride: texels.step.y as usize };
            return surface.blend(simd, area, source, paint);
        }
        simd.enter(
            #[inline(always)]
            || {
                if same_size || blit.filter == Filter::Nearest {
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
        let mut u = Quotients::stretching(area.x - rect.x, rect.w, texels.size.x);
        columns[..width].fill_with(|| ((u.advance() >> SUBTEXEL_BITS) as i32 * texels.step.x) as u32);
        let mut v = Quotients::stretching(area.y - rect.y, rect.h, texels.size.y);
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
        let mut u = Quotients::stretching(area.x - rect.x, rect.w, texels.size.x);
        for x in 0..width {
            let ([left, right], weight) = neighbours(u.advance(), texels.size.x);
            (lefts[x], rights[x], weights[x]) = ((left * texels.step.x) as u32, (right * texels.step.x) as u32, weight);
        }
        let mut v = Quotients::stretching(area.y - rect.y, rect.h, texels.size.y);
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
}

/// The two texels around a position, and the weight of the second.
#[inline(always)]
fn neighbours(position: i64, texels: i32) -> ([i32; 2], u32) {
    let position = position - HALF_TEXEL;
    let first = (position >> SUBTEXEL_BITS) as i32;
    ([first.max(0), (first + 1).min(texels - 1)], u32::from(position as u8))
}

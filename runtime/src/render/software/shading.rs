//! Runs a shader's register code on spans of pixels, so that each step is a vector loop.
//!
//! A span is an even number of rows high, which gives every pixel the neighbours that a derivative needs.

use super::simd::{LANES, Simd};
use crate::assets::shader::{Action, Code, Step, bounded, given, nearest};
use crate::render::{Picture, Pictures, Shading};
use gondwana_formats::Pixel;

const SPAN_WIDTH: usize = 64;
const SPAN_HEIGHT: usize = 4;
const SPAN: usize = SPAN_WIDTH * SPAN_HEIGHT;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Register([u32; SPAN]);

/// What `source` or `image` reads, as the prelude does.
#[derive(Clone, Copy, Default)]
struct Texture<'a> {
    /// From its top-left.
    pixels: &'a [Pixel],
    stride: u32,
    /// In 256ths of a texel.
    size: [u32; 2],
}

impl<'a> Texture<'a> {
    fn of(Picture { image, source, .. }: &'a Picture) -> Self {
        let pixels = &image.pixels()[source.y as usize * image.width() as usize + source.x as usize..];
        Self { pixels, stride: image.width(), size: [source.w, source.h].map(|side| side as u32 * 256) }
    }

    /// In 256ths of a texel, and at least the size if it is outside.
    #[inline(always)]
    fn place(self, uv: u32, axis: usize) -> u32 {
        let size = self.size[axis].cast_signed() as f32;
        nearest(bounded(f32::from_bits(uv) * size, -1.0, size)).1
    }

    /// For a `u` that all rows share, and one `v` in each. It fails unless they come to runs of whole texels, as the taps
    /// of a blur do.
    #[inline(always)]
    fn copy_rows<S: Simd>(
        self,
        simd: S,
        out: &mut [u32; SPAN],
        u: &[u32; SPAN],
        v: &[u32; SPAN],
        is_linear: bool,
    ) -> bool {
        // With a linear filter, only a texel's very centre gives that texel alone.
        let (counted, centre) = if is_linear { (!0, 128) } else { (!255, 0) };
        let rows: [_; SPAN_HEIGHT] = std::array::from_fn(|row| self.place(v[row * SPAN_WIDTH], 1) & counted);
        let (first, width) = (i64::from(self.place(u[SPAN_WIDTH / 2], 0) >> 8) - SPAN_WIDTH as i64 / 2, self.size[0]);
        let mut misses = rows.iter().fold(0, |misses, y| misses | (y ^ centre) & 255);
        for (lane, &u) in (0..).zip(&u[..SPAN_WIDTH]) {
            let (found, wanted) = (self.place(u, 0), (first as u32).wrapping_add(lane).wrapping_mul(256) | centre);
            misses |= if (found >= width) & (wanted >= width) { 0 } else { found & counted ^ wanted };
        }
        let (start, end) = (first.max(0), (first + SPAN_WIDTH as i64).min((width >> 8).into()));
        if misses != 0 || start >= end {
            return false;
        }
        for (out, y) in out.as_chunks_mut::<SPAN_WIDTH>().0.iter_mut().zip(rows) {
            let row = if y < self.size[1] {
                &self.pixels[((y >> 8) * self.stride) as usize..][start as usize..end as usize]
            } else {
                &[]
            };
            if let Some(whole) = row.as_array::<SPAN_WIDTH>() {
                for (out, texels) in out.as_chunks_mut::<LANES>().0.iter_mut().zip(whole.as_chunks::<LANES>().0) {
                    simd.store(out, simd.load(texels));
                }
            } else {
                out.fill(0);
                out[(start - first) as usize..].iter_mut().zip(row).for_each(|(out, texel)| *out = texel.0);
            }
        }
        true
    }

    #[inline(always)]
    fn nearest<S: Simd>(self, simd: S, out: &mut [u32; SPAN], u: &[u32; SPAN], v: &[u32; SPAN]) {
        let mut masks = [0; SPAN];
        for lane in 0..SPAN {
            let (x, y) = (self.place(u[lane], 0), self.place(v[lane], 1));
            masks[lane] = 0_u32.wrapping_sub(u32::from((x < self.size[0]) & (y < self.size[1])));
            out[lane] = (y >> 8).wrapping_mul(self.stride).wrapping_add(x >> 8) & masks[lane];
        }
        for indices in out.as_chunks_mut::<LANES>().0 {
            simd.store(indices, simd.gather(self.pixels, simd.load(indices)));
        }
        out.iter_mut().zip(masks).for_each(|(texel, mask)| *texel &= mask);
    }

    #[inline(always)]
    fn linear(self, out: &mut [u32; SPAN], u: &[u32; SPAN], v: &[u32; SPAN]) {
        const PAIR: u32 = 0x00ff_00ff;
        let mixed = |first: u32, second: u32, share: u32| {
            let pair = |a: u32, b: u32| (a & PAIR) * (256 - share) + (b & PAIR) * share + 0x0080_0080;
            (pair(first, second) >> 8 & PAIR) | (pair(first >> 8, second >> 8) & !PAIR)
        };
        for lane in 0..SPAN {
            let (x, y) = (self.place(u[lane], 0), self.place(v[lane], 1));
            out[lane] = 0;
            if x < self.size[0] && y < self.size[1] {
                let (x, y) =
                    (x.saturating_sub(128).min(self.size[0] - 256), y.saturating_sub(128).min(self.size[1] - 256));
                let at = |x: u32, y: u32| self.pixels[((y >> 8) * self.stride + (x >> 8)) as usize].0;
                let row = |y| mixed(at(x, y), at(x + 255, y), x & 255);
                out[lane] = mixed(row(y), row(y + 255), y & 255);
            }
        }
    }
}

pub(super) struct Machine<'a> {
    code: &'a Code,
    registers: Vec<Register>,
    /// The source, and the parameter `image`.
    textures: [Texture<'a>; 2],
    is_linear: bool,
}

impl<'a> Machine<'a> {
    pub fn new(shading: &'a Shading, uniforms: &[u32], pictures: &'a Pictures) -> Self {
        let code = &shading.program.code;
        let mut registers = vec![Register([0; SPAN]); code.registers];
        registers[Code::FIRST_UNIFORM..].iter_mut().zip(uniforms).for_each(|(register, &word)| register.0.fill(word));
        let texture = |id: Option<_>| id.and_then(|id| pictures.get(id)).map(Texture::of).unwrap_or_default();
        let textures = [Some(shading.source), shading.image].map(texture);
        Self { code, registers, textures, is_linear: shading.uniforms[given::IS_LINEAR] != 0 }
    }

    /// Fills whole rows, of which the first is the even row `top`.
    pub fn shade<S: Simd>(&mut self, simd: S, top: usize, width: usize, pixels: &mut [Pixel]) {
        for (y, rows) in (top..).step_by(SPAN_HEIGHT).zip(pixels.chunks_mut(SPAN_HEIGHT * width)) {
            for x in (0..width).step_by(SPAN_WIDTH) {
                let span = simd.enter(
                    #[inline(always)]
                    || self.span(simd, x as i32, y as i32),
                );
                for (row, made) in rows.chunks_mut(width).zip(span.chunks(SPAN_WIDTH)) {
                    let length = SPAN_WIDTH.min(width - x);
                    row[x..x + length].copy_from_slice(&made[..length]);
                }
            }
        }
    }

    #[inline(always)]
    fn span<S: Simd>(&mut self, simd: S, left: i32, top: i32) -> [Pixel; SPAN] {
        for lane in 0..SPAN {
            self.registers[0].0[lane] = ((left + (lane % SPAN_WIDTH) as i32) as f32 + 0.5).to_bits();
            self.registers[1].0[lane] = ((top + (lane / SPAN_WIDTH) as i32) as f32 + 0.5).to_bits();
        }
        let mut next = 0;
        while let Some(&step) = self.code.steps.get(next) {
            next += 1;
            match step {
                Step::Make { action, to, from } => self.make(simd, action, to.into(), from),
                Step::Copy { to, from } => self.registers.copy_within(usize::from(from)..=from.into(), to.into()),
                Step::JumpUnlessAny { mask, target } => {
                    if self.registers[usize::from(mask)].0.iter().fold(0, |any, lane| any | lane) == 0 {
                        next = target as usize;
                    }
                }
                Step::Jump { target } => next = target as usize,
            }
        }
        let mut pixels = [Pixel::CLEAR; SPAN];
        for (&result, shift) in self.code.results.iter().zip([16, 8, 0, 24]) {
            for (pixel, &level) in pixels.iter_mut().zip(&self.registers[usize::from(result)].0) {
                pixel.0 |= nearest(f32::from_bits(level) * 255.0).1 << shift;
            }
        }
        pixels
    }

    #[inline(always)]
    fn make<S: Simd>(&mut self, simd: S, action: Action, to: usize, from: [u16; 3]) {
        let (before, rest) = self.registers.split_at_mut(to);
        let Some((Register(out), after)) = rest.split_first_mut() else { return };
        let operand = |at: u16| &before.get(usize::from(at)).unwrap_or_else(|| &after[usize::from(at) - to - 1]).0;
        let (a, b, c) = (operand(from[0]), operand(from[1]), operand(from[2]));
        match action {
            Action::Apply(operation) => operation.apply_to_all(out, a, b, c),
            Action::Fetch { is_image, is_upright } => match self.textures[usize::from(is_image)] {
                texture if is_upright && texture.copy_rows(simd, out, a, b, self.is_linear) => {}
                texture if self.is_linear || texture.pixels.is_empty() => texture.linear(out, a, b),
                texture => texture.nearest(simd, out, a, b),
            },
            Action::Slope { is_down, is_coarse } => slope(out, a, is_down, is_coarse),
        }
    }
}

fn slope(out: &mut [u32; SPAN], values: &[u32; SPAN], is_down: bool, is_coarse: bool) {
    let step = if is_down { SPAN_WIDTH } else { 1 };
    for (lane, out) in out.iter_mut().enumerate() {
        let first = lane & !(if is_coarse { SPAN_WIDTH | 1 } else { step });
        *out = (f32::from_bits(values[first + step]) - f32::from_bits(values[first])).to_bits();
    }
}

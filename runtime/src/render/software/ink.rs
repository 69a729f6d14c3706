//! Tinting and blending of one octet.
//!
//! A clear source pixel leaves the destination as it was in every blend mode. So loops always work on whole octets,
//! and clip by clearing source lanes.

use super::simd::{LANES, Portable, Simd, octet_mut};
use crate::render::Blend;
use gondwana_formats::Pixel;

/// How source pixels go onto a surface.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Paint {
    pub tint: Pixel,
    pub blend: Blend,
}

impl Paint {
    pub const PLAIN: Self = Self { tint: Pixel::WHITE, blend: Blend::Normal };

    /// Whether an opaque source pixel hides what is under it.
    #[inline(always)]
    pub fn covers(self) -> bool {
        self.blend == Blend::Normal && self.tint.alpha() == 255
    }

    /// Runs the copy of `body` that was compiled for this blend mode, with or without the tint.
    #[inline(always)]
    pub fn with_ink<S: Simd>(self, simd: S, mut body: impl FnMut(Ink<S>)) {
        macro_rules! choose {
            ($($blend:ident)*) => {
                match self.blend {$(
                    Blend::$blend if self.tint == Pixel::WHITE => body(Ink { simd, blend: Blend::$blend, tint: None }),
                    Blend::$blend => body(Ink { simd, blend: Blend::$blend, tint: Some(self.tint) }),
                )*}
            };
        }
        choose!(Normal Add Multiply Screen Erase);
    }
}

/// A [`Paint`] whose choices are constants by the time that a loop is compiled.
#[derive(Clone, Copy)]
pub(super) struct Ink<S> {
    simd: S,
    blend: Blend,
    tint: Option<Pixel>,
}

impl<S: Simd> Ink<S> {
    /// For loops that are slow enough for a choice on each octet not to matter.
    #[inline(always)]
    pub fn new(simd: S, Paint { tint, blend }: Paint) -> Self {
        Self { simd, blend, tint: (tint != Pixel::WHITE).then_some(tint) }
    }

    #[inline(always)]
    pub fn plain(simd: S) -> Self {
        Self { simd, blend: Blend::Normal, tint: None }
    }

    #[inline(always)]
    pub fn tinted(self, tint: Pixel) -> Self {
        Self { tint: Some(tint), ..self }
    }

    /// Changes the tint, if there is one.
    #[inline(always)]
    pub fn retinted(self, tint: Pixel) -> Self {
        Self { tint: self.tint.and(Some(tint)), ..self }
    }

    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.blend == Blend::Normal && self.tint.is_none()
    }

    /// Blends an octet. Lanes outside `pixels` are dropped; an offset before the start is a wrapped negative number.
    #[inline(always)]
    pub fn put(self, pixels: &mut [Pixel], offset: usize, source: S::Vector) {
        match octet_mut(pixels, offset) {
            Some(destination) => self.put_inside(destination, source),
            None => {
                let mut lanes = [0; LANES];
                self.simd.store(&mut lanes, source);
                put_across_end(pixels, offset, lanes, self.blend, self.tint);
            }
        }
    }

    #[inline(always)]
    pub fn put_inside(self, destination: &mut [Pixel; LANES], source: S::Vector) {
        let simd = self.simd;
        let s = match self.tint {
            Some(tint) => simd.multiply_channels(source, simd.splat(tint.0)),
            None => source,
        };
        let d = simd.load(destination);
        let result = match self.blend {
            Blend::Normal => simd.add_channels(s, simd.behind(d, s)),
            Blend::Add => simd.add_channels(s, d),
            Blend::Multiply => simd.add_channels(simd.multiply_channels(s, d), simd.behind(d, s)),
            Blend::Screen => simd.add_channels(s, simd.multiply_channels(d, simd.without(simd.splat(!0), s))),
            Blend::Erase => simd.behind(d, s),
        };
        simd.store(destination, result);
    }
}

#[cold]
#[inline(never)]
fn put_across_end(pixels: &mut [Pixel], offset: usize, source: [u32; LANES], blend: Blend, tint: Option<Pixel>) {
    let mut octet = std::array::from_fn(|lane| pixels.get(offset.wrapping_add(lane)).copied().unwrap_or_default());
    Ink { simd: Portable, blend, tint }.put_inside(&mut octet, source);
    for (lane, result) in octet.into_iter().enumerate() {
        if let Some(pixel) = pixels.get_mut(offset.wrapping_add(lane)) {
            *pixel = result;
        }
    }
}

//! [`Simd`] for the instruction sets whose registers hold four pixels, as a pair of those.

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(target_arch = "aarch64")]
use neon as quad;
#[cfg(target_family = "wasm")]
use wasm as quad;

use super::simd::{LANES, Portable, Simd, Word};
use gondwana_formats::Pixel;
use quad::Quad;

/// Every processor of these two kinds that the engine runs on has the instructions.
#[derive(Clone, Copy)]
pub(super) struct Paired;

/// Defines methods that do the same to each half of their vectors.
macro_rules! by_halves {
    ($($name:ident($($vector:ident),+ $(; $count:ident)?))*) => {$(
        #[inline(always)]
        fn $name(self, $($vector: [Quad; 2]),+ $(, $count: u32)?) -> [Quad; 2] {
            [quad::$name($($vector[0]),+ $(, $count)?), quad::$name($($vector[1]),+ $(, $count)?)]
        }
    )*};
}

impl Simd for Paired {
    type Vector = [Quad; 2];

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[cfg_attr(target_family = "wasm", target_feature(enable = "simd128"))]
        fn call<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        call(body)
    }

    #[inline(always)]
    fn splat(self, bits: u32) -> [Quad; 2] {
        [quad::splat(bits); 2]
    }

    #[inline(always)]
    fn load<T: Word>(self, from: &[T; LANES]) -> [Quad; 2] {
        // SAFETY: eight words are 32 readable bytes.
        unsafe { from.as_ptr().cast::<[Quad; 2]>().read_unaligned() }
    }

    #[inline(always)]
    fn store<T: Word>(self, to: &mut [T; LANES], value: [Quad; 2]) {
        // SAFETY: eight words are 32 writable bytes that may hold anything.
        unsafe { to.as_mut_ptr().cast::<[Quad; 2]>().write_unaligned(value) }
    }

    #[inline(always)]
    fn gather(self, pixels: &[Pixel], indices: [Quad; 2]) -> [Quad; 2] {
        let mut lanes = [0; LANES];
        self.store(&mut lanes, indices);
        self.load(&Portable.gather(pixels, lanes))
    }

    by_halves! {
        and(a, b) or(a, b) without(a, b) shift_left(a; count) shift_right(a; count) wrapping_add(a, b) wrapping_mul(a, b)
        clamp(a, low, high) add_channels(a, b) multiply_channels(a, b) mix(from, to, weight)
    }

    #[inline(always)]
    fn lanes_of(self, bits: u32) -> [Quad; 2] {
        let own_bit = self.load(&[1u32, 2, 4, 8, 16, 32, 64, 128]);
        let [low, high] = self.and(self.splat(bits), own_bit);
        [quad::equal(low, own_bit[0]), quad::equal(high, own_bit[1])]
    }

    #[inline(always)]
    fn nonzero_bytes(self, [low, high]: [Quad; 2]) -> u32 {
        quad::nonzero_bytes(low) | quad::nonzero_bytes(high) << 16
    }

    #[inline(always)]
    fn equal_lanes(self, a: [Quad; 2], b: [Quad; 2]) -> u32 {
        quad::set_lanes(quad::equal(a[0], b[0])) | quad::set_lanes(quad::equal(a[1], b[1])) << 4
    }

    #[inline(always)]
    fn behind(self, destination: [Quad; 2], source: [Quad; 2]) -> [Quad; 2] {
        let [low, high] = self.without(self.splat(!0), source);
        self.multiply_channels(destination, [quad::spread_alpha(low), quad::spread_alpha(high)])
    }
}

//! [`Simd`] for x86-64 processors since 2013.

use super::simd::{LANES, Simd, Word};
use gondwana_formats::Pixel;
use std::arch::x86_64::*;

#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let bit_tricks = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
        (is_x86_feature_detected!("avx2") && bit_tricks).then_some(Self(()))
    }
}

/// Defines methods that touch no memory, so that their only demand is the instruction set.
macro_rules! register_operations {
    ($(fn $name:ident($self:ident $(, $argument:ident: $type:ty)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($self $(, $argument: $type)*) -> $result {
            // SAFETY: an `Avx2` exists only where `detect` found the instructions.
            unsafe { $body }
        }
    )*};
}

impl Simd for Avx2 {
    type Vector = __m256i;

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn call<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: an `Avx2` exists only where `detect` found the instructions.
        unsafe { call(body) }
    }

    #[inline(always)]
    fn load<T: Word>(self, from: &[T; LANES]) -> __m256i {
        // SAFETY: the processor has AVX2, and eight words are 32 readable bytes.
        unsafe { _mm256_loadu_si256(from.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store<T: Word>(self, to: &mut [T; LANES], value: __m256i) {
        // SAFETY: the processor has AVX2, and eight words are 32 writable bytes that may hold anything.
        unsafe { _mm256_storeu_si256(to.as_mut_ptr().cast(), value) }
    }

    #[inline(always)]
    fn gather(self, pixels: &[Pixel], indices: __m256i) -> __m256i {
        assert!(!pixels.is_empty());
        let last = self.splat((pixels.len() - 1).min(i32::MAX as usize) as u32);
        // `vpgatherdd` is slower than eight loads on processors with the microcode fix for Downfall: 2,000 rotated
        // sprites with linear filtering took 31 ms with it and 19 ms without, on one core of an Ice Lake Xeon.
        // SAFETY: the processor has AVX2, and each index is brought inside `pixels`.
        unsafe {
            let indices: [u32; LANES] = std::mem::transmute(_mm256_min_epu32(indices, last));
            self.gather_unchecked(pixels, &indices)
        }
    }

    register_operations! {
        fn splat(self, bits: u32) -> __m256i {
            _mm256_set1_epi32(bits as i32)
        }

        fn and(self, a: __m256i, b: __m256i) -> __m256i {
            _mm256_and_si256(a, b)
        }

        fn or(self, a: __m256i, b: __m256i) -> __m256i {
            _mm256_or_si256(a, b)
        }

        fn without(self, a: __m256i, b: __m256i) -> __m256i {
            _mm256_andnot_si256(b, a)
        }

        fn shift_left(self, a: __m256i, count: u32) -> __m256i {
            _mm256_sllv_epi32(a, self.splat(count))
        }

        fn shift_right(self, a: __m256i, count: u32) -> __m256i {
            _mm256_srlv_epi32(a, self.splat(count))
        }

        fn wrapping_add(self, a: __m256i, b: __m256i) -> __m256i {
            _mm256_add_epi32(a, b)
        }

        fn wrapping_mul(self, a: __m256i, b: __m256i) -> __m256i {
            _mm256_mullo_epi32(a, b)
        }

        fn clamp(self, a: __m256i, low: __m256i, high: __m256i) -> __m256i {
            _mm256_min_epi32(_mm256_max_epi32(a, low), high)
        }

        fn lanes_of(self, bits: u32) -> __m256i {
            let own_bit = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
            _mm256_cmpeq_epi32(self.and(self.splat(bits), own_bit), own_bit)
        }

        fn nonzero_bytes(self, a: __m256i) -> u32 {
            !_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, self.splat(0))) as u32
        }

        fn equal_lanes(self, a: __m256i, b: __m256i) -> u32 {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b))) as u32
        }

        fn add_channels(self, a: __m256i, b: __m256i) -> __m256i {
            _mm256_adds_epu8(a, b)
        }

        fn multiply_channels(self, a: __m256i, b: __m256i) -> __m256i {
            let ([a_low, a_high], [b_low, b_high]) = (widen(a), widen(b));
            _mm256_packus_epi16(product(a_low, b_low), product(a_high, b_high))
        }

        fn behind(self, destination: __m256i, source: __m256i) -> __m256i {
            let [low, high] = widen(destination);
            let [low_clearness, high_clearness] = spread::<3>(self.without(self.splat(!0), source));
            _mm256_packus_epi16(product(low, low_clearness), product(high, high_clearness))
        }

        fn mix(self, from: __m256i, to: __m256i, weight: __m256i) -> __m256i {
            let ([from_low, from_high], [to_low, to_high]) = (widen(from), widen(to));
            let [low_weight, high_weight] = spread::<0>(weight);
            _mm256_packus_epi16(mixed(from_low, to_low, low_weight), mixed(from_high, to_high, high_weight))
        }
    }

    #[inline(always)]
    fn prefetch(self, pixel: *const Pixel) {
        // SAFETY: a prefetch reads nothing, so any address will do.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(pixel.cast()) }
    }
}

/// The channels as 16-bit numbers, in the order that `_mm256_packus_epi16` takes them back.
#[inline]
#[target_feature(enable = "avx2")]
fn widen(pixels: __m256i) -> [__m256i; 2] {
    [_mm256_unpacklo_epi8(pixels, _mm256_setzero_si256()), _mm256_unpackhi_epi8(pixels, _mm256_setzero_si256())]
}

/// Like [`widen`], with one byte of each pixel in place of all four.
#[inline]
#[target_feature(enable = "avx2")]
fn spread<const BYTE: i64>(pixels: __m256i) -> [__m256i; 2] {
    let pick = |pixel: i64| ((4 * pixel + BYTE) * 0x0001_0001_0001_0001) | 0x8000_8000_8000_8000_u64 as i64;
    let low = _mm256_setr_epi64x(pick(0), pick(1), pick(0), pick(1));
    let high = _mm256_setr_epi64x(pick(2), pick(3), pick(2), pick(3));
    [_mm256_shuffle_epi8(pixels, low), _mm256_shuffle_epi8(pixels, high)]
}

/// `(a · b + 128) · 257 >> 16` is `a · b / 255` rounded, for any two bytes.
#[inline]
#[target_feature(enable = "avx2")]
fn product(a: __m256i, b: __m256i) -> __m256i {
    _mm256_mulhi_epu16(_mm256_add_epi16(_mm256_mullo_epi16(a, b), _mm256_set1_epi16(128)), _mm256_set1_epi16(257))
}

#[inline]
#[target_feature(enable = "avx2")]
fn mixed(from: __m256i, to: __m256i, weight: __m256i) -> __m256i {
    _mm256_add_epi16(from, _mm256_mulhrs_epi16(_mm256_sub_epi16(to, from), _mm256_slli_epi16::<7>(weight)))
}

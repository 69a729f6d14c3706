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
        // SAFETY: the processor has AVX2, and each index is brought inside `pixels`.
        unsafe { _mm256_i32gather_epi32::<4>(pixels.as_ptr().cast(), _mm256_min_epu32(indices, last)) }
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
            let ([a_even, a_odd], [b_even, b_odd]) = (widen(a), widen(b));
            narrow(product(a_even, b_even), product(a_odd, b_odd))
        }

        fn behind(self, destination: __m256i, source: __m256i) -> __m256i {
            let alpha_twice = _mm256_broadcastsi128_si256(_mm_setr_epi8(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1));
            let clearness = _mm256_shuffle_epi8(self.without(self.splat(!0), source), alpha_twice);
            let [even, odd] = widen(destination);
            narrow(product(even, clearness), product(odd, clearness))
        }

        fn mix(self, from: __m256i, to: __m256i, weight: __m256i) -> __m256i {
            let weight = self.or(_mm256_slli_epi32::<7>(weight), _mm256_slli_epi32::<23>(weight));
            let ([from_even, from_odd], [to_even, to_odd]) = (widen(from), widen(to));
            narrow(mixed(from_even, to_even, weight), mixed(from_odd, to_odd, weight))
        }
    }
}

/// The even and the odd bytes, as 16-bit numbers. Unlike unpacking, this leaves the shuffle port free.
#[inline]
#[target_feature(enable = "avx2")]
fn widen(bytes: __m256i) -> [__m256i; 2] {
    [_mm256_and_si256(bytes, _mm256_set1_epi16(255)), _mm256_srli_epi16::<8>(bytes)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn narrow(even: __m256i, odd: __m256i) -> __m256i {
    _mm256_or_si256(even, _mm256_slli_epi16::<8>(odd))
}

/// `(a · b + 128) · 257 >> 16` is `a · b / 255` rounded, for any two bytes.
#[inline]
#[target_feature(enable = "avx2")]
fn product(a: __m256i, b: __m256i) -> __m256i {
    _mm256_mulhi_epu16(_mm256_add_epi16(_mm256_mullo_epi16(a, b), _mm256_set1_epi16(128)), _mm256_set1_epi16(257))
}

/// `weight` is in 32,768ths.
#[inline]
#[target_feature(enable = "avx2")]
fn mixed(from: __m256i, to: __m256i, weight: __m256i) -> __m256i {
    _mm256_add_epi16(from, _mm256_mulhrs_epi16(_mm256_sub_epi16(to, from), weight))
}

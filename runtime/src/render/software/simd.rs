//! Eight pixels at a time. The inner loops are written once against [`Simd`], and compiled for each implementation.
//!
//! Everything between [`Simd::enter`] and these operations must be `#[inline(always)]`, closures included, or it is
//! compiled without the instruction set and each operation becomes a call.

use crate::render::BlockCell;
use gondwana_formats::Pixel;
use std::array;

/// Pixels in a vector. A run of this many is called an octet.
pub(super) const LANES: usize = 8;

/// What a lane can be loaded from.
///
/// # Safety
/// The type is four bytes, and any four bytes are valid for it.
pub(super) unsafe trait Word: Copy {
    fn bits(self) -> u32;
    fn from_bits(bits: u32) -> Self;
}

// SAFETY: it is four plain bytes.
unsafe impl Word for u32 {
    #[inline(always)]
    fn bits(self) -> u32 {
        self
    }

    #[inline(always)]
    fn from_bits(bits: u32) -> Self {
        bits
    }
}

// SAFETY: it is a transparent wrapper of `u32`.
unsafe impl Word for Pixel {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

// SAFETY: it is a transparent wrapper of `u32`.
unsafe impl Word for BlockCell {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// An instruction set. Holding a value proves that the processor has it.
pub(super) trait Simd: Copy + Send + Sync {
    type Vector: Copy;

    /// Runs `body` as a function compiled for this instruction set.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    fn splat(self, bits: u32) -> Self::Vector;
    fn load<T: Word>(self, from: &[T; LANES]) -> Self::Vector;
    fn store<T: Word>(self, to: &mut [T; LANES], value: Self::Vector);
    /// Indices past the end read the last pixel.
    fn gather(self, pixels: &[Pixel], indices: Self::Vector) -> Self::Vector;

    /// # Safety
    /// Every index is inside `pixels`.
    #[inline(always)]
    unsafe fn gather_unchecked(self, pixels: &[Pixel], indices: &[u32; LANES]) -> Self::Vector {
        let mut found = [0; LANES];
        for lane in 0..LANES {
            // SAFETY: the caller's promise. Through memory, the indices cost no shuffles.
            found[lane] = unsafe { pixels.get_unchecked((&raw const indices[lane]).read_volatile() as usize) }.0;
        }
        self.load(&found)
    }

    /// Hints that a pixel will be used soon.
    #[inline(always)]
    fn prefetch(self, _pixel: *const Pixel) {}

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Shifts of 32 give 0.
    fn shift_left(self, a: Self::Vector, count: u32) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, count: u32) -> Self::Vector;
    fn wrapping_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn wrapping_mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Compares as signed numbers.
    fn clamp(self, a: Self::Vector, low: Self::Vector, high: Self::Vector) -> Self::Vector;

    /// All ones in each lane whose bit is set, counting from the lowest.
    fn lanes_of(self, bits: u32) -> Self::Vector;
    /// A bit for each of the 32 bytes.
    fn nonzero_bytes(self, a: Self::Vector) -> u32;
    /// A bit for each lane.
    fn equal_lanes(self, a: Self::Vector, b: Self::Vector) -> u32;

    /// `min(255, a + b)` for each channel.
    fn add_channels(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a · b / 255` for each channel, rounded.
    fn multiply_channels(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// What shows of `destination` through `source`.
    fn behind(self, destination: Self::Vector, source: Self::Vector) -> Self::Vector;
    /// Moves each pixel `weight / 256` of the way from `from` to `to`, rounded. Weights are under 256.
    fn mix(self, from: Self::Vector, to: Self::Vector, weight: Self::Vector) -> Self::Vector;
}

/// The eight words at `offset`, if all are inside. One comparison, where slicing twice takes two.
#[inline(always)]
pub(super) fn octet<T>(words: &[T], offset: usize) -> Option<&[T; LANES]> {
    // SAFETY: `offset + LANES <= words.len()`.
    (offset < words.len().saturating_sub(LANES - 1)).then(|| unsafe { &*words.as_ptr().add(offset).cast() })
}

#[inline(always)]
pub(super) fn octet_mut<T>(words: &mut [T], offset: usize) -> Option<&mut [T; LANES]> {
    // SAFETY: `offset + LANES <= words.len()`.
    (offset < words.len().saturating_sub(LANES - 1)).then(|| unsafe { &mut *words.as_mut_ptr().add(offset).cast() })
}

/// Loads from a buffer that was padded so that the octet is inside it.
#[inline(always)]
pub(super) fn load_padded<S: Simd, T: Word>(simd: S, words: &[T], offset: usize) -> S::Vector {
    simd.load(octet(words, offset).expect("the buffer is padded"))
}

#[inline(always)]
pub(super) fn store_padded<S: Simd, T: Word>(simd: S, words: &mut [T], offset: usize, value: S::Vector) {
    simd.store(octet_mut(words, offset).expect("the buffer is padded"), value);
}

/// All ones in the first `count` lanes.
#[inline(always)]
pub(super) fn first_lanes<S: Simd>(simd: S, count: usize) -> S::Vector {
    const WINDOW: [u32; 2 * LANES] = [!0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];
    load_padded(simd, &WINDOW, LANES - count.min(LANES))
}

/// Plain loops over arrays, which the compiler vectorises with whatever the target always has.
#[derive(Clone, Copy)]
pub(super) struct Portable;

type Lanes = [u32; LANES];

#[inline(always)]
fn each_lane(a: Lanes, b: Lanes, rule: impl Fn(u32, u32) -> u32) -> Lanes {
    array::from_fn(|lane| rule(a[lane], b[lane]))
}

#[inline(always)]
fn bytes(lanes: Lanes) -> [u8; 4 * LANES] {
    // SAFETY: both are 32 plain bytes.
    unsafe { std::mem::transmute(lanes) }
}

#[inline(always)]
fn each_byte(a: Lanes, b: Lanes, rule: impl Fn(u8, u8) -> u8) -> Lanes {
    let (mut a, b) = (bytes(a), bytes(b));
    for index in 0..a.len() {
        a[index] = rule(a[index], b[index]);
    }
    // SAFETY: both are 32 plain bytes.
    unsafe { std::mem::transmute(a) }
}

impl Simd for Portable {
    type Vector = Lanes;

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn call<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        call(body)
    }

    #[inline(always)]
    fn splat(self, bits: u32) -> Lanes {
        [bits; LANES]
    }

    #[inline(always)]
    fn load<T: Word>(self, from: &[T; LANES]) -> Lanes {
        array::from_fn(|lane| from[lane].bits())
    }

    #[inline(always)]
    fn store<T: Word>(self, to: &mut [T; LANES], value: Lanes) {
        *to = array::from_fn(|lane| T::from_bits(value[lane]));
    }

    #[inline(always)]
    fn gather(self, pixels: &[Pixel], indices: Lanes) -> Lanes {
        array::from_fn(|lane| pixels[(indices[lane] as usize).min(pixels.len() - 1)].0)
    }

    #[inline(always)]
    fn and(self, a: Lanes, b: Lanes) -> Lanes {
        each_lane(a, b, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, a: Lanes, b: Lanes) -> Lanes {
        each_lane(a, b, |a, b| a | b)
    }

    #[inline(always)]
    fn without(self, a: Lanes, b: Lanes) -> Lanes {
        each_lane(a, b, |a, b| a & !b)
    }

    #[inline(always)]
    fn shift_left(self, a: Lanes, count: u32) -> Lanes {
        each_lane(a, [count; LANES], u32::unbounded_shl)
    }

    #[inline(always)]
    fn shift_right(self, a: Lanes, count: u32) -> Lanes {
        each_lane(a, [count; LANES], u32::unbounded_shr)
    }

    #[inline(always)]
    fn wrapping_add(self, a: Lanes, b: Lanes) -> Lanes {
        each_lane(a, b, u32::wrapping_add)
    }

    #[inline(always)]
    fn wrapping_mul(self, a: Lanes, b: Lanes) -> Lanes {
        each_lane(a, b, u32::wrapping_mul)
    }

    #[inline(always)]
    fn clamp(self, a: Lanes, low: Lanes, high: Lanes) -> Lanes {
        array::from_fn(|lane| (a[lane] as i32).max(low[lane] as i32).min(high[lane] as i32) as u32)
    }

    #[inline(always)]
    fn lanes_of(self, bits: u32) -> Lanes {
        array::from_fn(|lane| if bits & 1 << lane == 0 { 0 } else { !0 })
    }

    #[inline(always)]
    fn nonzero_bytes(self, a: Lanes) -> u32 {
        const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        (0..LANES / 2).fold(0, |bits, pair| {
            let word = u64::from(a[2 * pair]) | u64::from(a[2 * pair + 1]) << 32;
            let top_bits = (((word & LOW) + LOW) | word) & !LOW;
            // The product collects the eight top bits in its highest byte.
            bits | ((top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32) << (8 * pair)
        })
    }

    #[inline(always)]
    fn equal_lanes(self, a: Lanes, b: Lanes) -> u32 {
        (0..LANES).fold(0, |bits, lane| bits | u32::from(a[lane] == b[lane]) << lane)
    }

    #[inline(always)]
    fn add_channels(self, a: Lanes, b: Lanes) -> Lanes {
        each_byte(a, b, u8::saturating_add)
    }

    #[inline(always)]
    fn multiply_channels(self, a: Lanes, b: Lanes) -> Lanes {
        each_byte(a, b, |a, b| {
            let product = u16::from(a) * u16::from(b) + 128;
            ((product + (product >> 8)) >> 8) as u8
        })
    }

    #[inline(always)]
    fn behind(self, destination: Lanes, source: Lanes) -> Lanes {
        self.multiply_channels(destination, array::from_fn(|lane| (!source[lane] >> 24) * 0x0101_0101))
    }

    #[inline(always)]
    fn mix(self, from: Lanes, to: Lanes, weight: Lanes) -> Lanes {
        const PAIR: u32 = 0x00ff_00ff;
        array::from_fn(|lane| {
            let pair =
                |from: u32, to: u32| (from & PAIR) * (256 - weight[lane]) + (to & PAIR) * weight[lane] + 0x0080_0080;
            pair(from[lane], to[lane]) >> 8 & PAIR | pair(from[lane] >> 8, to[lane] >> 8) & !PAIR
        })
    }
}

//! Four pixels at a time on 64-bit ARM.

use std::arch::aarch64::*;

pub(super) type Quad = uint32x4_t;

macro_rules! register_operations {
    ($($visibility:vis fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        $visibility fn $name($($argument: $type),*) -> $result {
            // SAFETY: NEON is part of the architecture, and each load is of a whole array.
            unsafe { $body }
        }
    )*};
}

register_operations! {
    fn bytes(a: Quad) -> uint8x16_t { vreinterpretq_u8_u32(a) }
    fn words(a: uint8x16_t) -> Quad { vreinterpretq_u32_u8(a) }

    pub(super) fn splat(bits: u32) -> Quad { vdupq_n_u32(bits) }
    pub(super) fn and(a: Quad, b: Quad) -> Quad { vandq_u32(a, b) }
    pub(super) fn or(a: Quad, b: Quad) -> Quad { vorrq_u32(a, b) }
    pub(super) fn without(a: Quad, b: Quad) -> Quad { vbicq_u32(a, b) }
    pub(super) fn shift_left(a: Quad, count: u32) -> Quad { vshlq_u32(a, vdupq_n_s32(count as i32)) }
    pub(super) fn shift_right(a: Quad, count: u32) -> Quad { vshlq_u32(a, vdupq_n_s32(-(count as i32))) }
    pub(super) fn wrapping_add(a: Quad, b: Quad) -> Quad { vaddq_u32(a, b) }
    pub(super) fn wrapping_mul(a: Quad, b: Quad) -> Quad { vmulq_u32(a, b) }
    pub(super) fn equal(a: Quad, b: Quad) -> Quad { vceqq_u32(a, b) }
    pub(super) fn set_lanes(mask: Quad) -> u32 { vaddvq_u32(vandq_u32(mask, vld1q_u32([1, 2, 4, 8].as_ptr()))) }
    pub(super) fn add_channels(a: Quad, b: Quad) -> Quad { words(vqaddq_u8(bytes(a), bytes(b))) }

    pub(super) fn clamp(a: Quad, low: Quad, high: Quad) -> Quad {
        let raised = vmaxq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(low));
        vreinterpretq_u32_s32(vminq_s32(raised, vreinterpretq_s32_u32(high)))
    }

    pub(super) fn nonzero_bytes(a: Quad) -> u32 {
        let own_bit = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
        let bits = vandq_u8(vtstq_u8(bytes(a), bytes(a)), own_bit);
        u32::from(vaddv_u8(vget_low_u8(bits))) | u32::from(vaddv_u8(vget_high_u8(bits))) << 8
    }

    pub(super) fn spread_alpha(a: Quad) -> Quad {
        words(vqtbl1q_u8(bytes(a), vld1q_u8([3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15].as_ptr())))
    }

    pub(super) fn multiply_channels(a: Quad, b: Quad) -> Quad {
        let (a, b) = (bytes(a), bytes(b));
        let (low, high) = (vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b));
        words(vraddhn_high_u16(vraddhn_u16(low, vrshrq_n_u16::<8>(low)), high, vrshrq_n_u16::<8>(high)))
    }

    pub(super) fn mix(from: Quad, to: Quad, weight: Quad) -> Quad {
        let (from, to, weight) = (bytes(from), bytes(to), bytes(vmulq_n_u32(weight, 0x0101_0101)));
        let (low_from, low_weight) = (vget_low_u8(from), vget_low_u8(weight));
        let low = vmlal_u8(vmlsl_u8(vshll_n_u8::<8>(low_from), low_from, low_weight), vget_low_u8(to), low_weight);
        let high = vmlal_high_u8(vmlsl_high_u8(vshll_high_n_u8::<8>(from), from, weight), to, weight);
        words(vrshrn_high_n_u16::<8>(vrshrn_n_u16::<8>(low), high))
    }
}

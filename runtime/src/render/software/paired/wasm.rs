//! Four pixels at a time in a browser.

use std::arch::wasm32::*;

pub(super) use std::arch::wasm32::{
    u8x16_add_sat as add_channels, u32x4_add as wrapping_add, u32x4_eq as equal, u32x4_mul as wrapping_mul,
    u32x4_splat as splat, v128 as Quad, v128_and as and, v128_andnot as without, v128_or as or,
};

/// The instruction takes its count modulo 32.
#[inline(always)]
pub(super) fn shift_left(a: Quad, count: u32) -> Quad {
    if count < 32 { u32x4_shl(a, count) } else { splat(0) }
}

#[inline(always)]
pub(super) fn shift_right(a: Quad, count: u32) -> Quad {
    if count < 32 { u32x4_shr(a, count) } else { splat(0) }
}

#[inline(always)]
pub(super) fn clamp(a: Quad, low: Quad, high: Quad) -> Quad {
    i32x4_min(i32x4_max(a, low), high)
}

#[inline(always)]
pub(super) fn set_lanes(mask: Quad) -> u32 {
    i32x4_bitmask(mask).into()
}

#[inline(always)]
pub(super) fn nonzero_bytes(a: Quad) -> u32 {
    (!u8x16_bitmask(u8x16_eq(a, splat(0)))).into()
}

#[inline(always)]
pub(super) fn spread_alpha(a: Quad) -> Quad {
    u8x16_shuffle::<3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15>(a, a)
}

/// A pixel's first and third channels as 16-bit numbers, and its other two. No shuffle is needed to put them back.
#[inline(always)]
fn widen(a: Quad) -> [Quad; 2] {
    [and(a, u16x8_splat(0xff)), u16x8_shr(a, 8)]
}

#[inline(always)]
fn high_bytes(even: Quad, odd: Quad) -> Quad {
    or(u16x8_shr(even, 8), and(odd, u16x8_splat(0xff00)))
}

/// Its high byte is `a · b / 255`, rounded.
#[inline(always)]
fn product(a: Quad, b: Quad) -> Quad {
    let product = u16x8_add(u16x8_mul(a, b), u16x8_splat(128));
    u16x8_add(product, u16x8_shr(product, 8))
}

#[inline(always)]
pub(super) fn multiply_channels(a: Quad, b: Quad) -> Quad {
    let (a, b) = (widen(a), widen(b));
    high_bytes(product(a[0], b[0]), product(a[1], b[1]))
}

#[inline(always)]
fn mixed(from: Quad, to: Quad, weight: Quad) -> Quad {
    u16x8_add(or(u16x8_shl(from, 8), u16x8_splat(128)), u16x8_mul(u16x8_sub(to, from), weight))
}

#[inline(always)]
pub(super) fn mix(from: Quad, to: Quad, weight: Quad) -> Quad {
    let (from, to, weight) = (widen(from), widen(to), or(weight, u32x4_shl(weight, 16)));
    high_bytes(mixed(from[0], to[0], weight), mixed(from[1], to[1], weight))
}

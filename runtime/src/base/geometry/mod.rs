//! Where cells lie in the world, on every coordinate system. Pure arithmetic: nothing here knows what a cell holds.

mod adjacency;
mod area;
mod form;
mod grid;
mod outline;
mod picking;
mod stagger;
mod wrapping;

pub use adjacency::Direction;
pub use area::Area;
pub(crate) use form::{Form, Part};
pub use grid::Grid;
pub(crate) use outline::{Outline, rotor};
pub(crate) use wrapping::wrap_into;

/// A value this close to a whole pixel is that pixel, so that column 0.29 of 100 px cells is pixel 29.
pub(crate) const PIXEL_SLACK: f64 = 1e-6;

/// Adding this leaves no bits for a fraction, so the sum is rounded to a whole number and holds it in its low bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// Rounds down, exactly within ±2⁵¹. `f64::floor` is a library call on baseline x86-64, and going through an integer
/// pays for saturation. This runs six times for every sprite in every frame.
#[inline(always)]
pub(crate) fn floor(value: f64) -> f64 {
    let nearest = (value + ROUNDER) - ROUNDER;
    nearest - if nearest > value { 1.0 } else { 0.0 }
}

/// The nearest whole number, within ±2⁵¹, wrapped into an `i32`.
#[inline(always)]
pub(crate) fn nearest_i32(value: f64) -> i32 {
    (value + ROUNDER).to_bits() as i32
}

/// Rounds down to a whole pixel.
#[inline(always)]
pub(crate) fn floor_pixel(value: f64) -> f64 {
    floor(value + PIXEL_SLACK)
}

/// Rounds toward zero to a whole pixel.
#[inline(always)]
fn trunc_pixel(value: f64) -> f64 {
    floor_pixel(value.abs()).copysign(value) + 0.0
}

/// The pixel that an edge goes to. Every edge is snapped by itself, so rectangles that abut stay abutting.
#[inline]
pub fn snap(edge: f64) -> i64 {
    // `floor` is a library call on baseline x86-64; this is three instructions.
    let shifted = edge + 0.5;
    let whole = shifted as i64;
    whole.saturating_sub(i64::from(whole as f64 > shifted))
}

//! Where cells lie in the world, on every coordinate system. Pure arithmetic: nothing here knows what a cell holds.

mod adjacency;
mod area;
mod grid;
mod picking;
mod wrapping;

pub use adjacency::Direction;
pub use area::Area;
pub use grid::Grid;
pub(crate) use wrapping::wrap_into;

/// A value this close to a whole pixel is that pixel, so that column 0.29 of 100 px cells is pixel 29.
pub(crate) const PIXEL_SLACK: f64 = 1e-6;

/// Rounds down to a whole pixel.
#[inline]
pub(crate) fn floor_pixel(value: f64) -> f64 {
    // `floor` is a library call on baseline x86-64, and this runs for every sprite in every frame.
    let shifted = value + PIXEL_SLACK;
    let whole = shifted as i64 as f64;
    if whole > shifted { whole - 1.0 } else { whole }
}

/// Rounds toward zero to a whole pixel.
#[inline]
fn trunc_pixel(value: f64) -> f64 {
    (value + PIXEL_SLACK.copysign(value)) as i64 as f64
}

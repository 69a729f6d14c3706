//! How sprites and drawings move.

mod easing;

pub use easing::Easing;

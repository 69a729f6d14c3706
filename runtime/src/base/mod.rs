//! Arithmetic and containers that know nothing of a game.

pub(crate) mod arena;
pub(crate) mod blend;
pub(crate) mod digest;
pub(crate) mod easing;
pub(crate) mod geometry;
pub(crate) mod notices;
pub(crate) mod prefetch;
pub(crate) mod ramp;
pub(crate) mod random;
pub(crate) mod sequence;
pub(crate) mod time;

//! The Gondwana engine's world, its tick and its renderers.

pub mod input;
pub(crate) mod raster;
pub mod render;

//! The Gondwana engine's world, its tick and its renderers.

pub mod render;

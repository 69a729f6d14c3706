//! The keys of each kind of definition, spelt and ordered as upstream writes them.

mod animation;
mod entity;
mod enums;
mod records;
mod scene;
mod sheet;
mod sounds;
mod sprites;

pub(crate) use entity::DATA;
pub use entity::{property_of, value_of};

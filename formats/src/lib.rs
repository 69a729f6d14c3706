//! Readers and writers for Gondwana's definition files, and a game's file layer.

mod color;
mod enums;
mod image;
mod rect;
mod suggest;
mod transform;

pub use color::{Color, Pixel};
pub use enums::{AlignX, AlignY, CollisionType, CoordinateSystem, CycleType, Filter, Named, Scaling, Transform};
pub use image::Image;
pub use rect::{Edges, Rect};
pub use suggest::{nearest_name, unknown_name};

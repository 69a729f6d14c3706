//! Text and shapes as images. They are rasterised here once, so that every renderer shows the same pixels.

pub(crate) mod figure;
pub(crate) mod outlines;
pub(crate) mod shapes;
mod slices;
mod stencil;
mod stroke;
pub(crate) mod text;
mod texture;

pub use shapes::{RectStyle, StrokeAlign};
pub use slices::{SliceFill, Slicing};
pub use stroke::Cap;
pub(crate) use stroke::{MITER_LIMIT, Pen};
pub use text::{FontList, Fonts, OutlineStyle, ShadowStyle, TextStyle};
pub(crate) use texture::Texture;
pub use texture::{Pattern, PatternWrap};

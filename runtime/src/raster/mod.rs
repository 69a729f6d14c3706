//! Text and shapes as images. They are rasterised here once, so that every renderer shows the same pixels.

pub(crate) mod shapes;
pub(crate) mod text;

pub use shapes::{RectStyle, StrokeAlign};
pub use text::{FontList, Fonts, OutlineStyle, ShadowStyle, TextStyle};

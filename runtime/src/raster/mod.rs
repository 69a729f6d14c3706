//! Text and shapes as images. They are rasterised here once, so that every renderer shows the same pixels.

mod coverage;
mod fonts;
mod glyphs;
mod layout;
pub(crate) mod shapes;

pub use fonts::{Fonts, TextStyle};
pub use shapes::{RectStyle, StrokeAlign};

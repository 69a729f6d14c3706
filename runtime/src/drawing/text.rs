//! What a text drawing shows.

use crate::raster::TextStyle;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    pub text: String,
    pub style: TextStyle,
}

//! Text drawings.

use crate::bind::{Builder, Extent, FromLua, expected};
use crate::vm::{Kind, Result, Value};
use gondwana_runtime::{Content, DrawingId};

const LARGEST_FONT: f64 = 2048.0;

/// What a text shows: a string, whose bad UTF-8 is mended, or a number.
struct Words(String);

impl FromLua<'_> for Words {
    fn from_lua(value: Value) -> Result<Self> {
        match value.kind() {
            Kind::String | Kind::Number => Ok(Self(String::from_utf8_lossy(value.to_text()?).into_owned())),
            _ => Err(expected("a string or a number", value)),
        }
    }
}

struct FontSize(f32);

impl FromLua<'_> for FontSize {
    fn from_lua(value: Value) -> Result<Self> {
        let size = Some(f64::from_lua(value)?).filter(|&size| size > 0.0 && size <= LARGEST_FONT);
        size.map(|size| Self(size as f32))
            .ok_or_else(|| expected(&format!("a size above 0 and within the limit of {LARGEST_FONT}"), value))
    }
}

pub(super) fn add_members(text: &mut Builder<DrawingId>) {
    content_field!(text.property("font_size"), Text(text) => text.style.font_size, |FontSize(size)| size);
    content_field!(text.property("color"), Text(text) => text.style.color);
    content_field!(text.property("background"), Text(text) => text.style.background);
    content_field!(text.property("align_x"), Text(text) => text.style.align_x);
    content_field!(text.property("align_y"), Text(text) => text.style.align_y);
    content_field!(text.property("wrap"), Text(text) => text.style.wrap);
    content_field!(text.property("line_spacing"), Text(text) => text.style.line_spacing, |Extent(spacing)| spacing as f32);
    content_field!(text.property("max_lines"), Text(text) => text.style.max_lines, |lines: Option<i32>| lines.map(|lines| lines.max(0) as u32));
    content_field!(text.property("shadow"), Text(text) => text.style.shadow);
    content_field!(text.property("outline"), Text(text) => text.style.outline);
    content_field!(text.numbers("padding"), Text(text) => text.style.padding, |sides: [Extent; 2]| sides.map(|side| side.0 as f32));
    // Last, so that at creation it is laid out only once.
    content_field!(text.property("text"), Text(text) => text.text, |Words(words)| words);
}

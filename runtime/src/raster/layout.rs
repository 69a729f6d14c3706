//! Shapes text and breaks it into lines, through cosmic-text.

use cosmic_text::{Align, Attrs, Buffer, Family, FontSystem, LayoutGlyph, Metrics, Shaping, Wrap, fontdb};
use std::sync::Arc;

pub(super) struct Line {
    pub glyphs: Vec<LayoutGlyph>,
    /// Where the glyphs' own `x` starts.
    pub left: f32,
    pub width: f32,
}

pub(super) struct Typeface {
    pub system: FontSystem,
    family: String,
    /// From a line's top to its baseline, in font sizes.
    pub ascent: f32,
    /// Ascent, descent and leading, in font sizes.
    pub line_height: f32,
}

impl Typeface {
    /// Knows this one font and none of the system's, so that text is the same on every machine.
    pub fn load(bytes: &'static [u8]) -> Option<Self> {
        let mut database = fontdb::Database::new();
        let id = *database.load_font_source(fontdb::Source::Binary(Arc::new(bytes))).first()?;
        let face = database.face(id)?;
        let (family, weight) = (face.families.first()?.0.clone(), face.weight);
        let mut system = FontSystem::new_with_locale_and_db("en-US".into(), database);
        let metrics = system.get_font(id, weight)?.as_swash().metrics(&[]).scale(1.0);
        let line_height = metrics.ascent + metrics.descent + metrics.leading;
        Some(Self { system, family, ascent: metrics.ascent, line_height })
    }

    /// A word wider than `width` is not split.
    pub fn lay_out(&mut self, text: &str, font_size: f32, width: Option<f32>) -> Vec<Line> {
        // The shaper expects one paragraph in each line, and Unicode ends paragraphs at these too.
        let text = text.replace(['\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
        let mut buffer = Buffer::new_empty(Metrics::new(font_size, font_size));
        buffer.set_wrap(Wrap::Word);
        buffer.set_size(width, None);
        buffer.set_tab_width(4);
        buffer.set_text(&text, &Attrs::new().family(Family::Name(&self.family)), Shaping::Advanced, Some(Align::Left));
        buffer.shape_until_scroll(&mut self.system, false);
        let lines = buffer.layout_runs().map(|run| Line {
            glyphs: run.glyphs.to_vec(),
            left: run.glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0),
            width: run.line_w,
        });
        lines.collect()
    }
}

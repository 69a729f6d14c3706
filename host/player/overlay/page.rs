//! An image to write on in rows and columns of fixed-width type.

use glam::{IVec2, UVec2, Vec2};
use gondwana_formats::{Color, Image, Pixel, Rect};
use gondwana_runtime::{Fonts, TextStyle};

/// A character's width and a row's height, in font sizes.
const CELL: Vec2 = Vec2::new(0.6021, 1.35);

pub struct Page {
    image: Image,
    fonts: Fonts,
    font_size: f32,
}

impl Page {
    pub fn new(font: &'static [u8]) -> Self {
        Self { image: Image::default(), fonts: Fonts::new(font), font_size: 0.0 }
    }

    /// Clears it, and picks type that is legible on this desktop and grows with the window.
    pub fn reset(&mut self, size: UVec2, scale_factor: f64) {
        if [self.image.width(), self.image.height()] == size.to_array() {
            self.image.pixels_mut().fill(Pixel::CLEAR);
        } else {
            self.image = Image::filled(size.x, size.y, Pixel::CLEAR);
        }
        let (fitting, scale) = ((size.as_vec2() / Vec2::new(56.0, 42.0)).min_element(), scale_factor as f32);
        self.font_size = fitting.min(20.0 * scale).max(12.0 * scale).max(6.0).round();
    }

    pub fn image(&self) -> &Image {
        &self.image
    }

    pub fn size(&self) -> IVec2 {
        IVec2::new(self.image.width() as i32, self.image.height() as i32)
    }

    pub fn row_height(&self) -> i32 {
        (self.font_size * CELL.y).round() as i32
    }

    pub fn width_of(&self, columns: usize) -> i32 {
        (columns as f32 * self.font_size * CELL.x).ceil() as i32
    }

    /// How many characters fit between margins of this width. At least one.
    pub fn columns(&self, margin: i32) -> usize {
        (((self.size().x - 2 * margin) as f32 / (self.font_size * CELL.x)) as usize).max(1)
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        let color = color.premultiplied();
        self.blend(rect, |_, _| color);
    }

    /// Writes one row, from its top-left corner.
    pub fn write(&mut self, corner: IVec2, text: &str, color: Color) {
        let rect = Rect::new(corner.x, corner.y, self.width_of(text.chars().count() + 1), self.row_height());
        let padding = [0.0, (self.font_size * 0.09).round()];
        let style = TextStyle { font_size: self.font_size, color, wrap: false, padding, ..TextStyle::default() };
        let size = Vec2::new(rect.w as f32, rect.h as f32);
        let row = self.fonts.draw(text, &style, size, 1.0, Rect::new(0, 0, rect.w, rect.h));
        self.blend(rect, |x, y| row.pixels()[((y - rect.y) * rect.w + x - rect.x) as usize]);
    }

    fn blend(&mut self, rect: Rect, source: impl Fn(i32, i32) -> Pixel) {
        let (part, width) = (rect.intersect(self.image.rect()), self.image.width() as usize);
        if part.is_empty() {
            return;
        }
        for y in part.y..part.bottom() {
            let row = &mut self.image.pixels_mut()[y as usize * width + part.x as usize..][..part.w as usize];
            for (x, pixel) in (part.x..).zip(row) {
                let above = source(x, y);
                *pixel = Pixel(above.0 + pixel.scaled(255 - above.alpha()).0);
            }
        }
    }
}

/// `text` in at most `rows` rows, broken at spaces where it can be. If some is left out, the last row ends in `…`.
pub fn wrap(text: &str, columns: usize, rows: usize) -> Vec<String> {
    let mut wrapped: Vec<String> = Vec::new();
    for line in text.lines() {
        let printable = |character: char| if character.is_control() { '\u{fffd}' } else { character };
        let characters: Vec<char> = line.replace('\t', "  ").chars().map(printable).collect();
        let mut rest = &characters[..];
        loop {
            if wrapped.len() == rows {
                if let Some(last) = wrapped.last_mut() {
                    *last = last.chars().take(columns - 1).chain(['…']).collect();
                }
                return wrapped;
            }
            let space = rest.get(columns / 2..=columns).map(|end| end.iter().rposition(|&character| character == ' '));
            let (end, skipped) = match space {
                None => (rest.len(), 0),
                Some(Some(space)) if wrapped.len() + 1 < rows => (columns / 2 + space, 1),
                Some(_) => (columns, 0),
            };
            wrapped.push(rest[..end].iter().collect());
            rest = &rest[end + skipped..];
            if rest.is_empty() {
                break;
            }
        }
    }
    wrapped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_breaks_at_spaces_or_else_anywhere_and_shows_where_it_was_cut() {
        assert_eq!(wrap("one two three\n\n\tx\0", 8, 9), ["one two", "three", "", "  x\u{fffd}"]);
        assert_eq!(wrap("abcdefghij", 4, 3), ["abcd", "efgh", "ij"]);
        assert_eq!(wrap("abcdefghij", 4, 2), ["abcd", "efg…"]);
        assert_eq!(wrap("abc", 4, 0), [""; 0]);
    }
}

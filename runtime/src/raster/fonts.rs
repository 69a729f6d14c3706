//! Measures and draws styled text.

use super::coverage::Coverage;
use super::glyphs::Glyphs;
use super::layout::{Line, Typeface};
use cosmic_text::CacheKey;
use glam::{IVec2, Vec2};
use gondwana_formats::{AlignX, AlignY, Color, Image, Pixel, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub font_size: f32,
    pub color: Color,
    pub align_x: AlignX,
    pub align_y: AlignY,
    pub wrap: bool,
    /// Times the font's own line height.
    pub line_spacing: f32,
    pub max_lines: Option<u32>,
    /// On the left and right; above and below.
    pub padding: [f32; 2],
    pub background: Color,
    pub shadow: bool,
    pub outline: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            font_size: 16.0,
            color: Color::WHITE,
            align_x: AlignX::Left,
            align_y: AlignY::Top,
            wrap: true,
            line_spacing: 1.0,
            max_lines: None,
            padding: [0.0; 2],
            background: Color::default(),
            shadow: false,
            outline: false,
        }
    }
}

const SHADOW_COLOR: Color = Color::new(0, 0, 0, 128);
const SHADOW_OFFSET: f32 = 2.0;
const OUTLINE_WIDTH: f32 = 1.5;
/// Decorations stop growing at the largest zoom.
const LARGEST_DECORATION_SCALE: f32 = 64.0;
/// In pixels, after scaling.
const FONT_SIZES: (f32, f32) = (0.01, 1e6);
/// Nothing is drawn further than this from the box's corner, so sums of pixel positions fit in an `i32`.
const DRAWABLE: Rect = Rect::from_edges(-1 << 29, -1 << 29, 1 << 29, 1 << 29);

/// Loads nothing until it is first used.
pub struct Fonts {
    built_in: &'static [u8],
    typesetter: Option<Box<Typesetter>>,
}

impl Fonts {
    /// If `built_in` is not a font, text has no glyphs.
    pub fn new(built_in: &'static [u8]) -> Self {
        Self { built_in, typesetter: None }
    }

    /// The box that the text needs, padding included, in whole pixels. `width` is that of a box to wrap it in.
    pub fn measure(&mut self, text: &str, style: &TextStyle, width: Option<f32>) -> Vec2 {
        let content = self.typeset(text, style, width).map_or(Vec2::ZERO, |typesetter| typesetter.extent(style));
        (content + Vec2::from(style.padding) * 2.0).ceil()
    }

    /// Lays the text out in a box of `size`, so that it wraps alike at any `scale`, and gives the `window` part of
    /// the scaled box. Only the window clips: one that reaches past the box shows what overflows it.
    pub fn draw(&mut self, text: &str, style: &TextStyle, size: Vec2, scale: f32, window: Rect) -> Image {
        let mut image = Image::filled(window.w.max(0) as u32, window.h.max(0) as u32, Pixel::CLEAR);
        if window.is_empty() || window.intersect(DRAWABLE) != window {
            return image;
        }
        let scaled = (size * scale).ceil().as_ivec2();
        let backed = window.intersect(Rect::new(0, 0, scaled.x, scaled.y));
        if style.background.a != 0 && !backed.is_empty() {
            let rows = image.pixels_mut().chunks_mut(window.w as usize);
            for row in rows.skip((backed.y - window.y) as usize).take(backed.h as usize) {
                row[(backed.x - window.x) as usize..][..backed.w as usize].fill(style.background.premultiplied());
            }
        }
        if let Some(typesetter) = self.typeset(text, style, Some(size.x)) {
            typesetter.draw(&Placing { style, size, scale }, window, &mut image);
        }
        image
    }

    fn typeset(&mut self, text: &str, style: &TextStyle, width: Option<f32>) -> Option<&mut Typesetter> {
        if self.typesetter.is_none() {
            let face = Typeface::load(self.built_in)?;
            self.typesetter = Some(Box::new(Typesetter { face, glyphs: Glyphs::new(), set: None, lines: Vec::new() }));
        }
        let typesetter = self.typesetter.as_deref_mut()?;
        // The slack keeps rounding from wrapping text in the very box that `measure` gave for it.
        let width = width.filter(|_| style.wrap).map(|width| (width - 2.0 * style.padding[0]).max(0.0) + 0.01);
        let font_size = font_size(style, 1.0);
        if !typesetter.set.as_ref().is_some_and(|set| (set.0.as_str(), set.1, set.2) == (text, font_size, width)) {
            typesetter.lines = typesetter.face.lay_out(text, font_size, width);
            typesetter.set = Some((text.to_owned(), font_size, width));
        }
        Some(typesetter)
    }
}

fn font_size(style: &TextStyle, scale: f32) -> f32 {
    let size = style.font_size * scale;
    if size >= FONT_SIZES.0 { size.min(FONT_SIZES.1) } else { FONT_SIZES.0 }
}

struct Placing<'a> {
    style: &'a TextStyle,
    size: Vec2,
    scale: f32,
}

struct Typesetter {
    face: Typeface,
    glyphs: Glyphs,
    /// The text, font size and width of `lines`, which a camera moving over a long text asks for again and again.
    set: Option<(String, f32, Option<f32>)>,
    lines: Vec<Line>,
}

impl Typesetter {
    fn shown_lines(&self, style: &TextStyle) -> &[Line] {
        &self.lines[..style.max_lines.map_or(usize::MAX, |most| most as usize).min(self.lines.len())]
    }

    fn extent(&self, style: &TextStyle) -> Vec2 {
        let lines = self.shown_lines(style);
        let width = lines.iter().map(|line| line.width).fold(0.0, f32::max);
        let heights = 1.0 + lines.len().saturating_sub(1) as f32 * style.line_spacing;
        Vec2::new(width, heights * self.face.line_height * font_size(style, 1.0))
    }

    /// The glyphs that may touch `area`, each with its origin.
    fn place(&self, &Placing { style, size, scale }: &Placing, area: Rect) -> Vec<(CacheKey, IVec2)> {
        let (em, scaled_em) = (font_size(style, 1.0), font_size(style, scale));
        let padding = Vec2::from(style.padding);
        let room = size - padding * 2.0;
        let share_x = match style.align_x {
            AlignX::Left => 0.0,
            AlignX::Center => 0.5,
            AlignX::Right => 1.0,
        };
        let share_y = match style.align_y {
            AlignY::Top => 0.0,
            AlignY::Middle => 0.5,
            AlignY::Bottom => 1.0,
        };
        let first_baseline = padding.y + (room.y - self.extent(style).y) * share_y + self.face.ascent * em;
        let reach = 2.0 * scaled_em + OUTLINE_WIDTH * scale.min(LARGEST_DECORATION_SCALE) + 2.0;
        let columns = area.x as f32 - reach..area.right() as f32 + reach;
        let rows = area.y as f32 - reach..area.bottom() as f32 + reach;
        let mut placed = Vec::new();
        for (index, line) in self.shown_lines(style).iter().enumerate() {
            let baseline = first_baseline + index as f32 * style.line_spacing * self.face.line_height * em;
            let left = padding.x + (room.x - line.width) * share_x - line.left;
            for glyph in &line.glyphs {
                let x = (left + glyph.x + glyph.x_offset * em) * scale;
                let y = ((baseline + glyph.y - glyph.y_offset * em) * scale).round();
                if columns.contains(&x) && rows.contains(&y) {
                    let (weight, flags) = (glyph.font_weight, glyph.cache_key_flags);
                    let (key, x, y) = CacheKey::new(glyph.font_id, glyph.glyph_id, scaled_em, (x, y), weight, flags);
                    placed.push((key, IVec2::new(x, y)));
                }
            }
        }
        placed
    }

    /// The glyphs themselves, or a stroke of that width along their edges.
    fn cover(&mut self, placing: &Placing, area: Rect, stroke: Option<f32>) -> Option<Coverage> {
        let mut coverage = Coverage::new(area)?;
        for (key, origin) in self.place(placing, coverage.area()) {
            match stroke {
                Some(width) => self.glyphs.stroke(&mut self.face.system, key, origin, width, &mut coverage),
                None => self.glyphs.fill(&mut self.face.system, key, origin, &mut coverage),
            }
        }
        Some(coverage)
    }

    fn draw(&mut self, placing: &Placing, window: Rect, image: &mut Image) {
        let scale = placing.scale.clamp(0.0, LARGEST_DECORATION_SCALE);
        if placing.style.shadow {
            let (offset, radius) = ((SHADOW_OFFSET * scale).round() as i32, scale.round() as i32);
            let source = Rect::new(window.x - offset, window.y - offset, window.w, window.h);
            let spread = 3 * radius;
            let area = Rect::new(source.x - spread, source.y - spread, source.w + 2 * spread, source.h + 2 * spread);
            if let Some(mut shadow) = self.cover(placing, area, None) {
                shadow.blur(radius as usize);
                shadow.paint(image, source, SHADOW_COLOR);
            }
        }
        if placing.style.outline
            && let Some(outline) = self.cover(placing, window, Some(OUTLINE_WIDTH * scale))
        {
            outline.paint(image, window, Color::BLACK);
        }
        if let Some(glyphs) = self.cover(placing, window, None) {
            glyphs.paint(image, window, placing.style.color);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fonts() -> Fonts {
        Fonts::new(include_bytes!("../../../assets/fonts/DejaVuSans.ttf"))
    }

    /// The left, top, right and bottom of what is drawn.
    fn ink(image: &Image) -> [i32; 4] {
        let width = image.width() as i32;
        let inked = (0..).zip(image.pixels()).filter(|(_, pixel)| pixel.alpha() != 0);
        inked.fold([i32::MAX, i32::MAX, 0, 0], |[left, top, right, bottom], (at, _)| {
            [left.min(at % width), top.min(at / width), right.max(at % width + 1), bottom.max(at / width + 1)]
        })
    }

    #[test]
    fn text_wraps_at_spaces_and_newlines_only() {
        let (mut fonts, style) = (fonts(), TextStyle::default());
        let one = fonts.measure("one two three", &style, None);
        assert_eq!(one.y, 19.0);
        assert_eq!(fonts.measure("one two three", &style, Some(one.x)), one);
        assert_eq!(fonts.measure("one two three", &style, Some(1.0)), fonts.measure("one\ntwo\r\nthree", &style, None));
        assert_eq!(fonts.measure("one two three", &TextStyle { wrap: false, ..style }, Some(1.0)), one);
        assert_eq!(fonts.measure("a\nb\nc", &TextStyle { max_lines: Some(2), ..style }, None).y, 38.0);
        assert_eq!(fonts.measure("a\u{2029}שלום\u{1c}b", &style, None).y, 56.0);
    }

    #[test]
    fn alignment_and_padding_move_the_ink() {
        let mut fonts = fonts();
        let mut draw = |style| ink(&fonts.draw("H", &style, Vec2::splat(100.0), 1.0, Rect::new(0, 0, 100, 100)));
        let style = TextStyle::default();
        let [left, top, ..] = draw(style);
        assert_eq!(draw(TextStyle { padding: [5.0, 7.0], ..style })[..2], [left + 5, top + 7]);
        let [.., right, bottom] = draw(TextStyle { align_x: AlignX::Right, align_y: AlignY::Bottom, ..style });
        assert!((97..=100).contains(&right) && (95..=97).contains(&bottom), "{right} {bottom}");
    }

    #[test]
    fn a_window_is_a_crop_of_the_whole() {
        let mut fonts = fonts();
        let style = TextStyle { shadow: true, background: Color::new(0, 0, 90, 99), ..TextStyle::default() };
        let mut draw = |window| fonts.draw("Ünï ωμέγα жук", &style, Vec2::new(60.0, 60.0), 2.0, window);
        let (whole, part) = (draw(Rect::new(0, 0, 130, 130)), draw(Rect::new(25, 15, 100, 110)));
        for (y, row) in part.pixels().chunks(100).enumerate() {
            assert_eq!(row, &whole.pixels()[(y + 15) * 130 + 25..][..100]);
        }
        assert!(part.pixels().contains(&Pixel::WHITE));
    }

    #[test]
    fn huge_text_draws_only_its_window() {
        let mut fonts = fonts();
        for font_size in [100.0, 10_000.0] {
            let style = TextStyle { font_size, shadow: true, outline: true, ..TextStyle::default() };
            let size = fonts.measure("█", &style, None);
            let middle = (size * 32.0).as_ivec2();
            let image = fonts.draw("█", &style, size, 64.0, Rect::new(middle.x, middle.y, 8, 8));
            assert_eq!(image.pixels(), [Pixel::WHITE; 64]);
        }
    }

    #[test]
    fn odd_text_and_extreme_styles_give_valid_pixels() {
        let (mut fonts, mut random) = (fonts(), fastrand::Rng::with_seed(3));
        let characters: Vec<_> =
            "aW \t\n\r\0\u{b}\u{85}\u{301}\u{200d}\u{202e}\u{2067}\u{2029}שلا中😀".chars().collect();
        let lengths = [0.0, 1e-30, 0.3, 1.0, 1.0, 16.0, 16.0, 200.0, 1e5, 1e9, f32::MAX];
        for _ in 0..400 {
            let text: String = (0..random.usize(..12)).map(|_| random.choice(&characters).unwrap()).collect();
            let [font_size, line_spacing, padding, side] = [(); 4].map(|()| random.choice(lengths).unwrap());
            let (shadow, outline, padding) = (random.bool(), random.bool(), [padding % 7.0, padding % 3.0]);
            let style = TextStyle { font_size, line_spacing, padding, shadow, outline, ..TextStyle::default() };
            let (scale, corner) =
                (random.choice([0.01, 1.0, 3.5, 64.0]).unwrap(), random.choice([0, -5, 9_999]).unwrap());
            let image = fonts.draw(&text, &style, Vec2::splat(side), scale, Rect::new(corner, corner, 24, 24));
            assert!(image.pixels().iter().all(|pixel| pixel.channels().iter().all(|&value| value <= pixel.alpha())));
        }
    }
}

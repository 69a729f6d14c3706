//! Polygons, ellipses and rectangles, through tiny-skia.

use glam::{UVec2, Vec2};
use gondwana_formats::{Color, Image, Pixel, named_enum};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

named_enum! {
    /// Where a stroke lies against the edge that it follows.
    #[derive(Default)]
    pub enum StrokeAlign as "stroke alignment" { Inside = "inside", #[default] Center = "center", Outside = "outside" }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RectStyle {
    pub color: Color,
    pub filled: bool,
    /// `color` if there is none.
    pub border_color: Option<Color>,
    pub stroke_width: f32,
    pub stroke_align: StrokeAlign,
    pub corner_radius: f32,
    /// The length of the stroke's dashes. 0 is solid.
    pub dash: f32,
    /// `dash` if there is none.
    pub gap: Option<f32>,
    /// Fills it in place of `color`.
    pub pattern: Option<super::Pattern>,
}

impl Default for RectStyle {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            filled: true,
            border_color: None,
            stroke_width: 1.0,
            stroke_align: StrokeAlign::Center,
            corner_radius: 0.0,
            dash: 0.0,
            gap: None,
            pattern: None,
        }
    }
}

impl RectStyle {
    /// The stroke's width in whole pixels, and how many of them lie outside the edge. An odd one out goes inside.
    pub(crate) fn whole_stroke(&self, scale: f32) -> (f32, f32) {
        let width = if self.stroke_width > 0.0 { (self.stroke_width * scale).round().clamp(1.0, LONGEST) } else { 0.0 };
        let outside = match self.stroke_align {
            StrokeAlign::Inside => 0.0,
            StrokeAlign::Center => (width / 2.0).floor(),
            StrokeAlign::Outside => width,
        };
        (width, outside)
    }
}

/// Lengths are cut to this, which keeps tiny-skia's fixed-point arithmetic in range.
const LONGEST: f32 = 1e6;

/// A closed polygon, filled and then stroked.
pub(crate) fn polygon(
    size: UVec2,
    points: &[Vec2],
    fill: Option<Color>,
    stroke: Option<(Color, f32)>,
    anti_alias: bool,
) -> Image {
    let mut builder = PathBuilder::new();
    for point in points.iter().map(|point| point.clamp(Vec2::splat(-LONGEST), Vec2::splat(LONGEST))) {
        if builder.is_empty() { builder.move_to(point.x, point.y) } else { builder.line_to(point.x, point.y) }
    }
    builder.close();
    paint_image(size, |pixmap| {
        let Some(path) = builder.finish() else { return };
        if let Some(color) = fill {
            pixmap.fill_path(&path, &paint(color, anti_alias), FillRule::Winding, Transform::identity(), None);
        }
        if let Some((color, width)) = stroke.filter(|&(_, width)| width > 0.0) {
            let stroke = Stroke { width: width.min(LONGEST), line_join: LineJoin::Round, ..Stroke::default() };
            pixmap.stroke_path(&path, &paint(color, anti_alias), &stroke, Transform::identity(), None);
        }
    })
}

/// The ellipse that touches all four sides.
pub(crate) fn ellipse(size: UVec2, color: Color) -> Image {
    let path = tiny_skia::Rect::from_xywh(0.0, 0.0, size.x as f32, size.y as f32).and_then(PathBuilder::from_oval);
    paint_image(size, |pixmap| fill(pixmap, path, color))
}

/// `rect` is x, y, width and height in the image's pixels, and may reach outside it. `scale` multiplies the style's
/// lengths. The stroke is a whole number of pixels wide, so straight edges are sharp.
pub(crate) fn rectangle(style: &RectStyle, rect: [f32; 4], scale: f32, image_size: UVec2) -> Image {
    let [x, y, w, h] = rect;
    let radius = (style.corner_radius * scale).min(w.min(h) / 2.0).clamp(0.0, LONGEST);
    let (width, outside) = style.whole_stroke(scale);
    // An edge too far out for its corner or stroke to show is brought in, where f32 is exact.
    let reach = Vec2::splat(2.0 * (radius + width) + 2.0);
    let near = |corner: Vec2| corner.max(-reach).min(image_size.as_vec2() + reach);
    let shape = RoundedRect { min: near(Vec2::new(x, y)), max: near(Vec2::new(x + w, y + h)), radius };
    let (outer, inner) = (shape.grown(outside), shape.grown(outside - width));
    let border = style.border_color.unwrap_or(style.color);
    paint_image(image_size, |pixmap| {
        if style.filled && border == style.color {
            // As one shape, so that a translucent colour is not doubled under its stroke.
            return fill(pixmap, outline(&[outer]), style.color);
        }
        if style.filled {
            fill(pixmap, outline(&[shape]), style.color);
        }
        if width > 0.0 {
            fill(pixmap, outline(&[outer, inner]), border);
        }
    })
}

#[derive(Clone, Copy)]
struct RoundedRect {
    min: Vec2,
    max: Vec2,
    radius: f32,
}

impl RoundedRect {
    fn grown(self, by: f32) -> Self {
        let radius = if self.radius > 0.0 { (self.radius + by).max(0.0) } else { 0.0 };
        Self { min: self.min - by, max: self.max + by, radius }
    }
}

fn outline(shapes: &[RoundedRect]) -> Option<Path> {
    /// How far from the corner a cubic's control points lie, in radii, when it draws a quarter circle.
    const CONTROL: f32 = 0.447_715_25;
    let mut builder = PathBuilder::new();
    for &RoundedRect { min, max, radius } in shapes.iter().filter(|shape| shape.min.cmplt(shape.max).all()) {
        builder.move_to(min.x + radius, min.y);
        let corners = [Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min];
        for (corner, heading) in corners.into_iter().zip([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]) {
            let (back, onward) = (-heading * radius, heading.perp() * radius);
            let [start, a, b, end] = [back, back * CONTROL, onward * CONTROL, onward].map(|offset| corner + offset);
            builder.line_to(start.x, start.y);
            if radius > 0.0 {
                builder.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y);
            }
        }
        builder.close();
    }
    builder.finish()
}

fn fill(pixmap: &mut Pixmap, path: Option<Path>, color: Color) {
    if let Some(path) = path {
        pixmap.fill_path(&path, &paint(color, true), FillRule::EvenOdd, Transform::identity(), None);
    }
}

fn paint(color: Color, anti_alias: bool) -> Paint<'static> {
    let mut paint = Paint { anti_alias, ..Paint::default() };
    paint.set_color_rgba8(color.r, color.g, color.b, color.a);
    paint
}

fn paint_image(size: UVec2, draw: impl FnOnce(&mut Pixmap)) -> Image {
    let mut image = Image::filled(size.x, size.y, Pixel::CLEAR);
    if let Some(mut pixmap) = Pixmap::new(size.x, size.y) {
        draw(&mut pixmap);
        for (pixel, drawn) in image.pixels_mut().iter_mut().zip(pixmap.pixels()) {
            let alpha = drawn.alpha();
            *pixel = Pixel::from_channels([drawn.red(), drawn.green(), drawn.blue(), alpha].map(|c| c.min(alpha)));
        }
    }
    image
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Color = Color::new(255, 0, 0, 255);

    fn row(image: &Image, y: usize) -> String {
        let letter = |&pixel: &Pixel| match pixel {
            Pixel::CLEAR => '.',
            Pixel::WHITE => 'w',
            Pixel(0xffff_0000) => 'r',
            _ => '?',
        };
        image.pixels().chunks(image.width() as usize).nth(y).unwrap().iter().map(letter).collect()
    }

    #[test]
    fn strokes_are_sharp_and_lie_where_asked() {
        use StrokeAlign::*;
        for (stroke_align, stroke_width, expected) in [
            (Inside, 2.0, "..rrwwrr.."),
            (Center, 2.0, ".rrwwwwrr."),
            (Center, 1.0, "..rwwwwr.."),
            (Outside, 2.0, "rrwwwwwwrr"),
            (Outside, 0.0, "..wwwwww.."),
        ] {
            let style = RectStyle { border_color: Some(RED), stroke_width, stroke_align, ..RectStyle::default() };
            assert_eq!(row(&rectangle(&style, [2.0, 2.0, 6.0, 6.0], 1.0, UVec2::splat(10)), 5), expected);
        }
    }

    #[test]
    fn a_vast_rectangle_shows_its_near_corner() {
        let style = RectStyle { filled: false, corner_radius: 4.0, ..RectStyle::default() };
        let image = rectangle(&style, [0.0, 0.0, 1e9, 1e9], 1.0, UVec2::splat(8));
        assert_eq!(row(&image, 7), "w.......");
        assert!(row(&image, 0).starts_with('.') && row(&image, 0).ends_with("www"));
    }

    #[test]
    fn extreme_lengths_still_cover_the_image() {
        for length in [1e3, 1e5, 1e9, f32::MAX] {
            let style = RectStyle { stroke_width: length, corner_radius: length, ..RectStyle::default() };
            let image = rectangle(&style, [-length / 2.0, -length / 2.0, length, length], 64.0, UVec2::splat(4));
            assert_eq!(row(&image, 1), "wwww");
            let points = [Vec2::new(-length, -length), Vec2::new(length, -length), Vec2::new(0.0, length)];
            assert_eq!(row(&polygon(UVec2::splat(4), &points, Some(RED), Some((RED, length)), true), 1), "rrrr");
        }
    }

    #[test]
    fn round_and_slanted_shapes_leave_their_corners_clear() {
        let disc = ellipse(UVec2::splat(10), RED);
        assert!(row(&disc, 0).starts_with('.') && row(&disc, 5).contains("rrrrrrrr"));
        let diamond = [Vec2::new(4.0, 0.0), Vec2::new(8.0, 2.0), Vec2::new(4.0, 4.0), Vec2::new(0.0, 2.0)];
        assert_eq!(row(&polygon(UVec2::new(8, 4), &diamond, Some(RED), None, false), 0), "...rr...");
    }

    #[test]
    fn a_rectangle_of_any_proportions_stays_within_its_stroke() {
        let mut random = fastrand::Rng::with_seed(4);
        let lengths = [0.0, 1e-30, 0.3, 1.0, 7.0, 16.0, 9e3, 4e4, 1e6, 1e9, f32::MAX];
        for _ in 0..2000 {
            let [x, w, h, stroke_width, corner_radius] = [(); 5].map(|()| random.choice(lengths).unwrap());
            let (filled, stroke_align) = (random.bool(), StrokeAlign::Inside);
            let style = RectStyle { filled, stroke_width, stroke_align, corner_radius, ..RectStyle::default() };
            assert_eq!(row(&rectangle(&style, [-x, 2.0, w, h], 2.0, UVec2::splat(8)), 0), "........", "{style:?}");
        }
    }
}

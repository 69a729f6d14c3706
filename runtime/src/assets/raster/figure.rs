//! Fills and strokes any outline. Only the parts with ink become images, so a long thin line takes little memory.

use super::stencil::Stencil;
use super::{Pen, RectStyle, StrokeAlign, Texture};
use glam::DVec2;
use gondwana_formats::{Image, Pixel, Rect};
use tiny_skia::Mask;

/// Ink is looked for in squares of this side.
const CELL: i32 = 32;
/// A window with no more pixels stays whole.
const LARGEST_UNCUT: i64 = 128 * 128;

/// Points and lengths are in pixels from the shape's position.
pub(crate) struct Figure<'a> {
    pub outline: Vec<DVec2>,
    pub closed: bool,
    /// What the stroke is centred on, if that is not the outline. It is then already aligned.
    pub track: Option<Vec<DVec2>>,
    pub pen: Pen,
    /// Gives the colours, the pattern and the stroke's alignment.
    pub style: &'a RectStyle,
    pub texture: Option<Texture<'a>>,
    pub zoom: f64,
}

fn product(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

fn sum(a: Pixel, b: Pixel) -> Pixel {
    let (a, b) = (a.channels(), b.channels());
    Pixel::from_channels(std::array::from_fn(|channel| a[channel].saturating_add(b[channel])))
}

impl Figure<'_> {
    /// The parts of `window` that have ink, which do not overlap, each with its image.
    pub fn draw(&self, window: Rect) -> Vec<(Rect, Image)> {
        let style = self.style;
        let align = if self.track.is_some() { StrokeAlign::Center } else { style.stroke_align };
        let inside = (style.filled || align != StrokeAlign::Center).then(|| self.inside(window)).flatten();
        let (stroke, strength) = self.stroke(window, align).unzip();
        let pattern = style.pattern.zip(self.texture).map(|(pattern, texture)| {
            let taps = |axis, pixels| pattern.taps(texture, axis, pixels, self.zoom);
            (texture, taps(0, window.x..window.right()), taps(1, window.y..window.bottom()))
        });
        let (color, border) = (style.color.premultiplied(), style.border_color.unwrap_or(style.color).premultiplied());
        let is_one_color = style.border_color.is_none() && pattern.is_none();
        let pixel_at = |x: usize, y: usize| {
            let cover = |mask: &Option<Mask>| mask.as_ref().map_or(0, |mask| mask.data()[y * window.w as usize + x]);
            let (inside, stroke) = (cover(&inside), product(cover(&stroke), strength.unwrap_or(0)));
            let fill = || pattern.as_ref().map_or(color, |(texture, columns, rows)| texture.read(columns[x], rows[y]));
            if stroke == 0 {
                return if style.filled && inside > 0 { fill().scaled(inside) } else { Pixel::CLEAR };
            }
            let shared = product(stroke, inside);
            let (stroke, shared) = match align {
                StrokeAlign::Inside => (shared, shared),
                StrokeAlign::Center => (stroke, shared),
                StrokeAlign::Outside => (stroke - shared, 0),
            };
            match (style.filled, is_one_color) {
                (false, _) => border.scaled(stroke),
                // As one shape, so that a translucent colour is not doubled under its stroke.
                (true, true) => color.scaled((inside - shared).saturating_add(stroke)),
                (true, false) => sum(border.scaled(stroke), fill().scaled(inside - product(shared, border.alpha()))),
            }
        };
        let inks = Vec::from_iter(inside.iter().filter(|_| style.filled).chain(&stroke));
        let parts = inked_parts(&inks, window.w, window.h).into_iter().map(|part| {
            let mut image = Image::filled(part.w as u32, part.h as u32, Pixel::CLEAR);
            for (y, row) in (part.y as usize..).zip(image.pixels_mut().chunks_mut(part.w as usize)) {
                (part.x as usize..).zip(row).for_each(|(x, pixel)| *pixel = pixel_at(x, y));
            }
            (Rect { x: window.x + part.x, y: window.y + part.y, ..part }, image)
        });
        parts.collect()
    }

    fn inside(&self, window: Rect) -> Option<Mask> {
        let mut stencil = Stencil::new(window)?;
        stencil.add(self.outline.iter().copied());
        Some(stencil.finish())
    }

    /// A stroke to one side is made twice as wide, and loses its other half when it is coloured.
    fn stroke(&self, window: Rect, align: StrokeAlign) -> Option<(Mask, u8)> {
        let width = self.pen.width * if align == StrokeAlign::Center { 1.0 } else { 2.0 };
        let mut stencil = (width > 0.0).then(|| Stencil::new(window))??;
        let track = self.track.as_ref().unwrap_or(&self.outline);
        let strength = Pen { width, ..self.pen }.trace(track, self.closed, &mut stencil);
        Some((stencil.finish(), strength))
    }
}

/// Rectangles that hold all that the masks cover: the runs of inked cells in each row of cells.
fn inked_parts(masks: &[&Mask], width: i32, height: i32) -> Vec<Rect> {
    let whole = Rect::new(0, 0, width, height);
    if i64::from(width) * i64::from(height) <= LARGEST_UNCUT {
        return Vec::from_iter((!whole.is_empty()).then_some(whole));
    }
    let has_ink = |cell: Rect| {
        let row = |y: i32| (y * width + cell.x) as usize..(y * width + cell.right()) as usize;
        let blank = &[0; CELL as usize][..cell.w as usize];
        masks.iter().any(|mask| (cell.y..cell.bottom()).any(|y| mask.data()[row(y)] != *blank))
    };
    let mut parts = Vec::<Rect>::new();
    for y in (0..height).step_by(CELL as usize) {
        let cells = (0..width).step_by(CELL as usize).map(|x| Rect::new(x, y, CELL, CELL).intersect(whole));
        for cell in cells.filter(|&cell| has_ink(cell)) {
            match parts.last_mut() {
                Some(run) if run.y == y && run.right() == cell.x => run.w += cell.w,
                _ => parts.push(cell),
            }
        }
    }
    parts
}

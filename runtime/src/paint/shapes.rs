//! Stages rectangles, ellipses, lines and polygons.
//!
//! A shape's pictures do not depend on its position or opacity. One that pulses, or is turned and has one colour, is
//! made in white and then tinted.

use super::Canvas;
use super::drawings::Placed;
use super::mosaics::Part;
use super::overlays::border;
use super::turning::{Upright, whole_window};
use super::window::window_in_view;
use crate::assets::raster::figure::Figure;
use crate::assets::raster::{Cap, MITER_LIMIT, Pen, RectStyle, StrokeAlign, outlines, shapes};
use crate::base::digest::Digest;
use crate::base::geometry::Area;
use crate::render::{Blend, Blit, Item};
use crate::{ColorPulse, Content, Drawing, Library, Polyline};
use glam::{DVec2, UVec2};
use gondwana_formats::{Color, Filter, Pixel, Rect, Transform};
use std::hash::Hasher;

/// The style as it shows now. A plain filled shape has no stroke, so that it covers exactly its size.
fn present_style(drawing: &Drawing, style: &RectStyle) -> RectStyle {
    let effects = drawing.effects();
    let border_color = effects.border_pulse.map(ColorPulse::color).or(style.border_color);
    let is_plain = style.filled && border_color.is_none() && style.stroke_width == RectStyle::default().stroke_width;
    RectStyle {
        color: effects.color_pulse.map_or(style.color, ColorPulse::color),
        border_color,
        stroke_width: if is_plain { 0.0 } else { style.stroke_width },
        ..*style
    }
}

/// How far a shape's pixels may lie outside its area. A stroke is never thinner than a pixel of the screen.
pub(super) fn spill(drawing: &Drawing, style: &RectStyle, zoom: f64) -> f64 {
    let width = f64::from(present_style(drawing, style).stroke_width);
    match drawing.content {
        Content::Polyline(_) => width.max(1.0 / zoom) * MITER_LIMIT + 1.0 / zoom,
        _ if width == 0.0 => 0.0,
        _ => width.max(1.0 / zoom),
    }
}

impl Canvas<'_> {
    pub(super) fn stage_shape(&mut self, placed: &Placed, style: &RectStyle) {
        let &Placed { drawing, lens, rank, .. } = placed;
        let (shown, effects) = (present_style(drawing, style), drawing.effects());
        let is_square = matches!(drawing.content, Content::Rect(_)) && shown.corner_radius == 0.0;
        if is_square && is_solid(&shown) && placed.turn.is_none() {
            return self.stage_square_rect(placed, &shown);
        }
        let (opacity, blend) = (drawing.opacity, drawing.blend);
        let is_turned_in_one_color = placed.turn.is_some() && shown.border_color.is_none() && shown.pattern.is_none();
        if effects.color_pulse.is_none() && effects.border_pulse.is_none() && !is_turned_in_one_color {
            return self.stage_coat(placed, &shown, lens.tint(Color::WHITE, opacity), blend);
        }
        let white = RectStyle { color: Color::WHITE, border_color: None, ..shown };
        let (fill, border) = (
            if shown.pattern.is_some() { Color::WHITE } else { shown.color },
            shown.border_color.unwrap_or(shown.color),
        );
        if !shown.filled || shown.stroke_width == 0.0 || (shown.border_color.is_none() && shown.pattern.is_none()) {
            let tint = lens.tint(if shown.filled { fill } else { border }, opacity);
            return self.stage_coat(placed, &white, tint, blend);
        }
        let (alpha, inner) = (lens.alpha(opacity), lens.opaque());
        let grouped = alpha < 255 || blend != Blend::Normal;
        if grouped {
            let reach = placed.around(placed.area.padded(spill(drawing, style, lens.zoom))).grown(lens.one_pixel());
            self.order.stage(rank, Item::Group { rect: lens.rect(reach), opacity: alpha, blend });
        }
        // The fill keeps a clear stroke, so that it lies on the same pixels as the real one.
        let unstroked = RectStyle { border_color: Some(Color::default()), ..white };
        self.stage_coat(placed, &unstroked, inner.tint(fill, 1.0), Blend::Normal);
        self.stage_coat(placed, &RectStyle { filled: false, ..white }, inner.tint(border, 1.0), Blend::Normal);
        if grouped {
            self.order.stage(rank, Item::EndGroup);
        }
    }

    /// Stages the shape as `style` paints it.
    fn stage_coat(&mut self, placed: &Placed, style: &RectStyle, tint: Pixel, blend: Blend) {
        let &Placed { drawing, area, lens, rank, turn } = placed;
        // All is measured from the drawing's position, so that moving it does not change the key.
        let mut digest = Digest::default();
        let inset = match &drawing.content {
            Content::Polyline(line) => {
                digest.add((line.points.digest, line.closed, line.cap));
                line.points.bounds.min
            }
            _ => DVec2::ZERO,
        };
        let origin = lens.rect(area.shifted(-inset));
        let reach = Area::new(inset, drawing.size).padded(spill(drawing, style, lens.zoom));
        let in_view = || Some((lens.zoom, window_in_view(reach.mapped(|corner| corner * lens.zoom), origin, lens)?));
        let Some((zoom, window)) = turn.map(|_| whole_window(reach, lens.zoom)).or_else(in_view) else { return };
        style.pattern.into_iter().for_each(|pattern| self.library.wake(self.library[pattern.frame].picture));
        let texture = style.pattern.and_then(|pattern| self.library.texture(pattern.frame));
        digest.add((std::mem::discriminant(&drawing.content), window, texture.map(|texture| texture.picture.version)));
        digest.numbers([drawing.size.x, drawing.size.y, zoom]);
        style.digest(&mut digest);
        if let Some(turn) = turn {
            digest.add("whole");
            let whole = |library: &Library| vec![Part::joined(window, &draw(drawing, style, zoom, window, library))];
            for &(picture, _) in &*self.mosaic(digest.finish(), whole) {
                let upright =
                    Upright { picture, origin: area.min - inset, window, scale: zoom, filter: Filter::Linear };
                self.stage_turned(placed, turn, upright, tint, blend);
            }
            return;
        }
        for &(picture, part) in &*self.mosaic(digest.finish(), |library| draw(drawing, style, zoom, window, library)) {
            let rect = Rect { x: origin.x.saturating_add(part.x), y: origin.y.saturating_add(part.y), ..part };
            if !rect.intersect(lens.clip).is_empty() {
                let (transform, filter) = (Transform::Identity, Filter::Nearest);
                self.order
                    .stage(rank, Item::Picture(Blit { picture, rect, rotation: 0.0, tint, transform, blend, filter }));
            }
        }
    }

    /// Square corners need no picture, and their edges are as crisp as a tile's.
    fn stage_square_rect(&mut self, &Placed { drawing, area, lens, rank, .. }: &Placed, style: &RectStyle) {
        let width = f64::from(style.stroke_width);
        let outside = match style.stroke_align {
            StrokeAlign::Inside => 0.0,
            StrokeAlign::Center => width / 2.0,
            StrokeAlign::Outside => width,
        };
        let (outer, inner) = (lens.rect(area.padded(outside)), lens.rect(area.padded(outside - width)));
        // Where the border lies over the fill, the two fade and blend as one.
        let (alpha, blend) = (lens.alpha(drawing.opacity), drawing.blend);
        let grouped = style.filled && width > 0.0 && (alpha < 255 || blend != Blend::Normal);
        let fill = |rect: Rect, color: Color| match grouped {
            true => Item::Fill { rect, color: color.premultiplied(), blend: Blend::Normal },
            false => Item::Fill { rect, color: color.premultiplied().scaled(alpha), blend },
        };
        let items = (grouped.then_some(Item::Group { rect: outer, opacity: alpha, blend }).into_iter())
            .chain(style.filled.then(|| fill(lens.rect(area), style.color)))
            .chain(border(outer, inner).map(|strip| fill(strip, style.border_color.unwrap_or(style.color))))
            .chain(grouped.then_some(Item::EndGroup));
        items.for_each(|item| self.order.stage(rank, item));
    }
}

/// Whether it shows neither dashes nor a pattern.
fn is_solid(style: &RectStyle) -> bool {
    (style.dash == 0.0 || style.stroke_width == 0.0) && (style.pattern.is_none() || !style.filled)
}

fn draw(drawing: &Drawing, style: &RectStyle, zoom: f64, window: Rect, library: &Library) -> Vec<Part> {
    let scaled = |length: f32| f64::from(length) * zoom;
    let width = if style.stroke_width > 0.0 { scaled(style.stroke_width).max(1.0) } else { 0.0 };
    let mut pen = Pen { width, cap: Cap::Butt, dash: scaled(style.dash), gap: scaled(style.gap.unwrap_or(style.dash)) };
    let (area, radius) = (Area::new(DVec2::ZERO, drawing.size * zoom), scaled(style.corner_radius));
    let (outline, closed, track) = match &drawing.content {
        Content::Polyline(line) => {
            pen.cap = line.cap;
            let mut points = Vec::from_iter(line.points.fitted(drawing.size).map(|point| point * zoom));
            if style.stroke_align == StrokeAlign::Center && width.round() % 2.0 == 1.0 {
                move_to_pixel_centers(&mut points, line);
            }
            (outlines::rounded(points, radius, line.closed), line.closed, None)
        }
        Content::Ellipse(_) => (outlines::rounded(outlines::ellipse(area), 0.0, true), true, None),
        _ if is_solid(style) => {
            let (size, scale) = (drawing.size.as_vec2(), zoom as f32);
            let rect = [-window.x as f32, -window.y as f32, size.x * scale, size.y * scale];
            let image = shapes::rectangle(style, rect, scale, UVec2::new(window.w as u32, window.h as u32));
            return vec![Part::new(window, image)];
        }
        _ => {
            let (area, (width, outside)) = (Area { max: area.max.round(), ..area }, style.whole_stroke(zoom as f32));
            // A stroke that is thicker than the rectangle stops at its middle.
            let (outside, depth) =
                (f64::from(outside), f64::from(width - outside).min(area.size().min_element() / 2.0));
            pen.width = outside + depth;
            let shift = (outside - depth) / 2.0;
            let radius = radius.min(area.size().min_element() / 2.0);
            let track = outlines::rectangle(area.padded(shift), if radius > 0.0 { radius + shift } else { 0.0 });
            (outlines::rectangle(area, radius), true, Some(track))
        }
    };
    let texture = style.pattern.and_then(|pattern| library.texture(pattern.frame));
    let parts = Figure { outline, closed, track, pen, style, texture, zoom }.draw(window);
    parts.into_iter().map(|(rect, image)| Part::new(rect, image)).collect()
}

/// Makes a stroke of odd width sharp where it runs level or upright. Its flat ends stay on the edges of pixels.
fn move_to_pixel_centers(points: &mut [DVec2], line: &Polyline) {
    let ends = match *points {
        [first, second, ..] if !line.closed && line.cap == Cap::Butt => {
            let last = points.len() - 1;
            vec![(0, second - first), (last, points[last] - points[last - 1])]
        }
        _ => Vec::new(),
    };
    points.iter_mut().for_each(|point| *point += 0.5);
    for (index, heading) in ends.into_iter().filter(|(_, heading)| heading.x == 0.0 || heading.y == 0.0) {
        points[index] -= heading.normalize_or_zero().abs() * 0.5;
    }
}

//! Stages drawings, on a layer or on a view.

use super::Canvas;
use super::lens::{Lens, turn};
use super::order::{Kind, Rank};
use super::overlays::border;
use super::rasters::Recipe;
use crate::geometry::{Area, Grid, wrap_into};
use crate::raster::{RectStyle, StrokeAlign};
use crate::render::{Blend, Blit, Item};
use crate::{Content, Drawing, DrawingId, ImageContent};
use glam::{DVec2, dvec2};
use gondwana_formats::{Color, Filter, Rect, Transform};

/// A raster with more pixels than this is made only where it is in view.
const LARGEST_WHOLE_RASTER: i64 = 2048 * 1024;

/// The part in view is rounded outward to this many pixels, so that scrolling seldom remakes it.
const WINDOW_STEP: i32 = 128;

fn padded(area: Area, by: f64) -> Area {
    Area { min: area.min - by, max: area.max + by }
}

/// The width of a rectangle's border. A plain filled one has none, so that it covers exactly its size.
fn stroke_width(style: &RectStyle) -> f64 {
    let is_plain =
        style.filled && style.border_color.is_none() && style.stroke_width == RectStyle::default().stroke_width;
    if is_plain { 0.0 } else { style.stroke_width.into() }
}

/// How far a drawing's pixels may lie outside its area.
fn spill(drawing: &Drawing) -> f64 {
    match &drawing.content {
        Content::Text(text) => text.style.spill(),
        Content::Rect(style) => stroke_width(style),
        Content::Atmosphere(_) => 0.0,
        Content::Image(image) if image.rotation == 0.0 => 0.0,
        Content::Image(image) => drawing.size.length() * (1.0 + image.anchor.abs().max_element()) * 2.0,
    }
}

/// One copy of a drawing.
struct Placed<'a> {
    drawing: &'a Drawing,
    area: Area,
    lens: &'a Lens,
    rank: Rank,
}

impl Canvas<'_> {
    pub(super) fn stage_drawings(&mut self, ids: &[DrawingId], grid: &Grid, lens: &Lens) {
        let drawings = self.drawings;
        for drawing in ids.iter().map(|&id| &drawings[id]) {
            if !drawing.visible || drawing.removed || lens.alpha(drawing.opacity) == 0 {
                continue;
            }
            if let Content::Atmosphere(atmosphere) = &drawing.content {
                self.stage_atmosphere(drawing, atmosphere, grid, lens);
                continue;
            }
            if drawing.area().is_empty() {
                continue;
            }
            lens.for_each_copy(grid, padded(drawing.area(), spill(drawing)), |offset| {
                let rank = Rank::new(drawing.z, Kind::Drawing, 0.0, 0.0);
                let placed = Placed { drawing, area: drawing.area().shifted(offset), lens, rank };
                let (size, scale) = (drawing.size.as_vec2(), lens.zoom as f32);
                match &drawing.content {
                    Content::Text(text) => self.stage_text(drawing, text, placed.area, lens, rank),
                    Content::Rect(style) if style.corner_radius > 0.0 => {
                        let style = &RectStyle { stroke_width: stroke_width(style) as f32, ..*style };
                        self.stage_raster(&placed, |window| Recipe::Rounded { style, size, scale, window });
                    }
                    Content::Rect(style) => self.stage_square_rect(&placed, style),
                    Content::Image(image) => self.stage_image(&placed, image),
                    Content::Atmosphere(_) => {}
                }
            });
        }
    }

    fn stage_raster<'a>(
        &mut self,
        &Placed { drawing, area, lens, rank }: &Placed,
        recipe: impl FnOnce(Rect) -> Recipe<'a>,
    ) {
        let corner = lens.rect(area);
        // Measured from the drawing's own corner, so that moving it does not change the recipe.
        let reach = padded(Area::new(DVec2::ZERO, drawing.size), spill(drawing));
        let edges =
            [reach.min.x, reach.min.y, reach.max.x, reach.max.y].map(|edge| (edge * lens.zoom).clamp(-1e9, 1e9));
        let mut window = Rect::from_edges(
            edges[0].floor() as i32,
            edges[1].floor() as i32,
            edges[2].ceil() as i32,
            edges[3].ceil() as i32,
        );
        if i64::from(window.w) * i64::from(window.h) > LARGEST_WHOLE_RASTER || window.w.max(window.h) > 8192 {
            let start = |edge: i32| edge.div_euclid(WINDOW_STEP) * WINDOW_STEP;
            let (x, y) = (start(lens.clip.x - corner.x), start(lens.clip.y - corner.y));
            window = window.intersect(Rect::new(x, y, lens.clip.w + WINDOW_STEP, lens.clip.h + WINDOW_STEP));
        }
        let rect = Rect { x: corner.x.saturating_add(window.x), y: corner.y.saturating_add(window.y), ..window };
        if !rect.intersect(lens.clip).is_empty() {
            let (picture, tint) = (self.raster(recipe(window)), lens.tint(Color::WHITE, drawing.opacity));
            let (transform, blend, filter) = (Transform::Identity, drawing.blend, Filter::Nearest);
            self.order
                .stage(rank, Item::Picture(Blit { picture, rect, rotation: 0.0, tint, transform, blend, filter }));
        }
    }

    /// Square corners need no picture, and their edges are as crisp as a tile's.
    fn stage_square_rect(&mut self, &Placed { drawing, area, lens, rank }: &Placed, style: &RectStyle) {
        let width = stroke_width(style);
        let outside = match style.stroke_align {
            StrokeAlign::Inside => 0.0,
            StrokeAlign::Center => width / 2.0,
            StrokeAlign::Outside => width,
        };
        let (outer, inner) = (lens.rect(padded(area, outside)), lens.rect(padded(area, outside - width)));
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

    fn stage_image(&mut self, &Placed { drawing, area, lens, rank }: &Placed, image: &ImageContent) {
        let frame = &self.library[image.frame];
        let fitted = image.fit.place(frame.size.as_dvec2(), area);
        // A picture turns about its own centre, so that centre is first swung about the anchor.
        let rotation = wrap_into(image.rotation, 360.0);
        let (sin, cos) = libm::sincos(rotation.to_radians());
        let arm = fitted.center() - (area.min + image.anchor * area.size());
        let blit = Blit {
            picture: frame.picture,
            rect: lens.rect(fitted.shifted(dvec2(cos, sin).rotate(arm) - arm)),
            rotation: turn(rotation),
            tint: lens.tint(image.tint, drawing.opacity),
            transform: Transform::Identity,
            blend: drawing.blend,
            filter: image.filter.unwrap_or(self.filter),
        };
        let cropped = !padded(area, 1e-6).encloses(fitted);
        let items = cropped.then(|| Item::Clip(lens.rect(area))).into_iter();
        items
            .chain([Item::Picture(blit)])
            .chain(cropped.then_some(Item::EndClip))
            .for_each(|item| self.order.stage(rank, item));
    }
}

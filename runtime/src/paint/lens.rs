//! How one layer, or a view's own plane, lands on the screen.

use crate::base::blend::alpha;
use crate::base::geometry::{Area, Grid, floor, nearest_i32};
use crate::render::snap;
use crate::{Layer, View};
use glam::{DVec2, I64Vec2, IVec2, dvec2};
use gondwana_formats::{Color, Edges, Pixel, Rect, Transform};

/// No edge in a display list lies further out, so that widths fit their type.
const FARTHEST_EDGE: DVec2 = DVec2::splat(((1 << 30) - 1) as f64);

/// How many times over the copies of one object on a wrapping layer may cover the view.
const MOST_OVERDRAW: f64 = 64.0;
pub(super) const TOO_MANY_COPIES: &str = "an object on a wrapping layer is past the limit of 1,000,000 copies in view, \
    or of covering the view 64 times; the rest are left out";

pub(super) struct Lens {
    /// The camera's offset is rounded once, so that still things never shift against each other.
    pub offset: I64Vec2,
    pub zoom: f64,
    /// The part of the plane that can reach the clip.
    pub seen: Area,
    pub clip: Rect,
    opacity: f64,
    tint: Color,
}

impl Lens {
    /// As if the camera were not turned. `shift` is how far slides have moved the picture.
    pub fn on_layer(view: &View, layer: &Layer, clip: Rect, shift: IVec2) -> Self {
        let origin = view.upright_place(DVec2::ZERO, layer.parallax) + view.upright_shift(layer) + shift.as_dvec2();
        Self { tint: layer.tint, ..Self::new(origin, view.zoom, clip, layer.opacity) }
    }

    pub fn on_view(view: &View, clip: Rect, shift: IVec2, density: f64) -> Self {
        Self::new(view.corner() + shift.as_dvec2(), density, clip, 1.0)
    }

    fn new(origin: DVec2, zoom: f64, clip: Rect, opacity: f64) -> Self {
        let origin = origin.clamp(DVec2::splat(-1e18), DVec2::splat(1e18));
        let offset = I64Vec2::new(snap(origin.x), snap(origin.y));
        let corner = dvec2(clip.x.into(), clip.y.into()) - offset.as_dvec2();
        Self {
            offset,
            zoom,
            seen: Area::new(corner / zoom, dvec2(clip.w.into(), clip.h.into()) / zoom),
            clip,
            opacity,
            tint: Color::WHITE,
        }
    }

    /// The same, with all that it shows multiplied by an opacity and a colour.
    pub fn filtered(&self, opacity: f64, tint: Color) -> Self {
        Self { opacity: self.opacity * opacity, tint: self.tint.times(tint), ..*self }
    }

    /// The same, for all of another rectangle of the screen.
    pub fn over(&self, clip: Rect) -> Self {
        Self { tint: self.tint, ..Self::new(self.offset.as_dvec2(), self.zoom, clip, self.opacity) }
    }

    /// With its size rounded up, and not edge by edge, so that it stays the same as the area moves and leaves no gap.
    pub fn steady_rect(&self, area: Area) -> Rect {
        let (corner, size) =
            (self.rect(area), (area.size() * self.zoom - 1e-6).ceil().min(DVec2::splat(1e9)).as_ivec2());
        Rect::from_edges(corner.x, corner.y, (corner.x + size.x).min(1 << 30), (corner.y + size.y).min(1 << 30))
    }

    /// The same without its opacity, for the inside of an off-screen group.
    pub fn opaque(&self) -> Self {
        Self { opacity: 1.0, ..*self }
    }

    /// Snaps each edge as [`snap`] does, in arithmetic that the compiler can do on two at once.
    #[inline(always)]
    pub fn rect(&self, area: Area) -> Rect {
        let offset = self.offset.as_dvec2();
        let corner = |point: DVec2| {
            let scaled = point * self.zoom + 0.5;
            let edges = (offset + dvec2(floor(scaled.x), floor(scaled.y))).clamp(-FARTHEST_EDGE, FARTHEST_EDGE);
            (nearest_i32(edges.x), nearest_i32(edges.y))
        };
        let ((left, top), (right, bottom)) = (corner(area.min), corner(area.max));
        Rect::new(left, top, right - left, bottom - top)
    }

    /// Calls `visit` with the offset of each copy of `area` that is in view, and says whether that was all of them. A
    /// frame cannot fail, so those past a limit are left out.
    #[inline(always)]
    pub fn for_each_copy(&self, grid: &Grid, area: Area, mut visit: impl FnMut(DVec2)) -> bool {
        let mut covered = 0.0;
        let counted = grid.for_each_copy(area, self.seen, |offset| {
            if grid.wrap.any() {
                let part = (area.max + offset).min(self.seen.max) - (area.min + offset).max(self.seen.min);
                covered += (part / self.seen.size()).element_product();
                if covered > MOST_OVERDRAW {
                    return;
                }
            }
            visit(offset);
        });
        counted.is_ok() && covered <= MOST_OVERDRAW
    }

    /// At least one screen pixel on every side, in world pixels: as far as snapping can move a turned corner.
    pub fn one_pixel(&self) -> Edges {
        let pixel = (1.0 / self.zoom) as i32 + 1;
        Edges::new(pixel, pixel, pixel, pixel)
    }

    /// An object's opacity combined with its layer's.
    #[inline]
    pub fn alpha(&self, opacity: f64) -> u8 {
        alpha(opacity * self.opacity)
    }

    #[inline(always)]
    pub fn tint(&self, color: Color, opacity: f64) -> Pixel {
        let color = if self.tint == Color::WHITE { color } else { color.times(self.tint) };
        if color == Color::WHITE && opacity * self.opacity == 1.0 {
            return Pixel::WHITE;
        }
        color.premultiplied().scaled(self.alpha(opacity))
    }
}

/// An angle in [0, 360) as a display list holds it. Narrowing can round one just short of a turn up to 360.
#[inline]
pub(super) fn turn(degrees: f64) -> f32 {
    if (degrees as f32) < 360.0 { degrees as f32 } else { 0.0 }
}

#[inline(always)]
pub(super) fn flipped(flip_x: bool, flip_y: bool) -> Transform {
    match (flip_x, flip_y) {
        (false, false) => Transform::Identity,
        (true, false) => Transform::FlipHorizontal,
        (false, true) => Transform::FlipVertical,
        (true, true) => Transform::Rotate180,
    }
}

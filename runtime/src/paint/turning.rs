//! Drawings that are turned, by themselves or by their groups. Each is made upright as one picture, which is then
//! turned as a sprite is, so spinning does not make it again.

use super::Canvas;
use super::drawings::Placed;
use super::lens::turn;
use crate::Drawing;
use crate::base::geometry::{Area, wrap_into};
use crate::render::{Blend, Blit, Item, PictureId};
use glam::{DVec2, dvec2};
use gondwana_formats::{Filter, Pixel, Rect, Transform};

/// A picture that is turned must be made whole, so past this side it is made smaller and stretched.
pub(super) const LONGEST_TURNED_SIDE: i32 = 2048;

/// A rotation about the surface's origin, and then a shift.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// Clockwise.
    pub degrees: f64,
    rotor: DVec2,
    shift: DVec2,
}

impl Turn {
    /// A drawing's own turn, followed by that of its groups. Nothing if there is neither.
    #[inline]
    pub fn of(drawing: &Drawing, bounds: impl FnOnce() -> Area, outer: Option<Self>) -> Option<Self> {
        let pose = drawing.pose();
        if pose.rotation == 0.0 || wrap_into(pose.rotation, 360.0) == 0.0 {
            return outer;
        }
        let (degrees, bounds) = (wrap_into(pose.rotation, 360.0), bounds());
        let ((sin, cos), pivot) = (libm::sincos(degrees.to_radians()), bounds.min + pose.anchor * bounds.size());
        let own = Self { degrees, rotor: dvec2(cos, sin), shift: pivot - dvec2(cos, sin).rotate(pivot) };
        Some(outer.map_or(own, |outer| Self {
            degrees: outer.degrees + degrees,
            rotor: outer.rotor.rotate(own.rotor),
            shift: outer.apply(own.shift),
        }))
    }

    fn apply(self, point: DVec2) -> DVec2 {
        self.rotor.rotate(point) + self.shift
    }

    /// The same turn for a copy that lies `offset` away.
    pub fn shifted(self, offset: DVec2) -> Self {
        Self { shift: self.shift + offset - self.rotor.rotate(offset), ..self }
    }

    /// The least area that holds `area` once it is turned.
    pub fn around(self, area: Area) -> Area {
        area.mapped(|point| self.apply(point))
    }

    /// Where `area` goes before it is turned about its own centre.
    pub fn carry(self, area: Area) -> Area {
        area.shifted(self.apply(area.center()) - area.center())
    }
}

/// The scale at which to make a picture of `reach`, and the window of it, which has a clear edge to smooth its outline.
pub(super) fn whole_window(reach: Area, wanted_scale: f64) -> (f64, Rect) {
    let scale = wanted_scale.min(f64::from(LONGEST_TURNED_SIDE) / reach.size().max_element());
    let pixel = |point: DVec2| point.clamp(DVec2::splat(-1e9), DVec2::splat(1e9)).as_ivec2();
    let (min, max) = (pixel((reach.min * scale).floor()) - 1, pixel((reach.max * scale).ceil()) + 1);
    (scale, Rect::from_edges(min.x, min.y, max.x, max.y))
}

/// An upright picture of a drawing, made as [`whole_window`] says.
pub(super) struct Upright {
    pub picture: PictureId,
    /// The point of the surface from which `window` is measured.
    pub origin: DVec2,
    pub window: Rect,
    pub scale: f64,
    pub filter: Filter,
}

impl Canvas<'_> {
    pub(super) fn stage_turned(&mut self, placed: &Placed, by: Turn, upright: Upright, tint: Pixel, blend: Blend) {
        let Upright { picture, origin, window: Rect { x, y, w, h }, scale, filter } = upright;
        let covered = Area::new(origin + dvec2(x.into(), y.into()) / scale, dvec2(w.into(), h.into()) / scale);
        // The size is rounded by itself, and not edge by edge, so that it stays the same as the drawing moves.
        let size = (covered.size() * placed.lens.zoom).round().clamp(DVec2::ONE, DVec2::splat(1e9)).as_ivec2();
        let corner = placed.lens.rect(by.carry(covered));
        let rect =
            Rect::from_edges(corner.x, corner.y, (corner.x + size.x).min(1 << 30), (corner.y + size.y).min(1 << 30));
        let (rotation, transform) = (turn(wrap_into(by.degrees, 360.0)), Transform::Identity);
        self.order.stage(placed.rank, Item::Picture(Blit { picture, rect, rotation, tint, transform, blend, filter }));
    }
}

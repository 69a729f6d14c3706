//! How two colliders of any shapes meet. A pair of rectangles goes to `impact`, which is quicker and exact.
//!
//! A path meets a solid only if it would go deeper than `PIXEL_SLACK`, so one that runs along a wall passes its seams.

use super::body::Silhouette;
use super::cells::Cells;
use super::impact::{Impact, LEDGE_SLACK, overlap, shared_edge, swept};
use super::moulds::Cast;
use super::space::{Found, MARGIN, Party};
use crate::base::geometry::{Area, Form, PIXEL_SLACK, Part};
use glam::DVec2;
use std::cell::RefCell;
use std::sync::Arc;

/// A body this near a solid is against it. It covers the rounding of positions, so that one at rest stays put.
const FLUSH: f64 = PIXEL_SLACK / 10.0;
/// The corner of a one-way solid holds only what comes on it from within 50 degrees of straight up.
const LEAST_RISE_ON_A_LEDGE: f64 = 0.64;
/// The parts of one solid that a body is pushed through in one go.
const MOST_PARTS_PASSED: usize = 64;

/// Where a moving body would first begin to overlap one part of a solid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    /// The share of the travel that comes before it.
    pub time: f64,
    /// They point at the body, and differ only at a sharp corner. The more upright is first.
    pub normals: [DVec2; 2],
    /// Whether it is on a face of the solid, and not on its corner.
    pub is_on_face: bool,
}

impl Hit {
    pub fn is_corner(&self) -> bool {
        self.normals[0] != self.normals[1]
    }
}

#[derive(Default)]
struct Scratch {
    own: Form,
    other: Form,
    difference: Form,
}

/// Knows the form of whatever a search finds.
pub(super) struct Shapes<'a> {
    /// Absent where only sprites are sought.
    cells: Option<Cells<'a>>,
    casts: &'a [Option<Arc<Cast>>],
    scratch: RefCell<Scratch>,
}

#[inline]
pub(super) fn are_rects(a: &Found, b: &Found) -> bool {
    a.nature.is_rect() && b.nature.is_rect()
}

impl<'a> Shapes<'a> {
    pub fn new(cells: Option<Cells<'a>>, casts: &'a [Option<Arc<Cast>>]) -> Self {
        Self { cells, casts, scratch: RefCell::default() }
    }

    /// From the corner of its area.
    #[inline]
    fn form<'b>(&'b self, found: &Found, spare: &'b mut Form) -> &'b Form {
        let size = found.area.size();
        let radius = match found.nature.silhouette {
            Silhouette::Rect => 0.0,
            Silhouette::Round => size.min_element() / 2.0,
            Silhouette::Cast => {
                let cast = match found.party {
                    Party::Tile(code) => self.cells.and_then(|cells| cells.cast_of(code)),
                    Party::Body(number) => self.casts.get(number as usize).and_then(Option::as_ref),
                };
                if let Some(cast) = cast {
                    return &cast.form;
                }
                0.0
            }
        };
        // Far from the origin, the two sides of a circle's square can differ by their rounding.
        let core = size - 2.0 * radius;
        let core = DVec2::select(core.cmple(DVec2::splat(PIXEL_SLACK)), DVec2::ZERO, core);
        spare.clear();
        spare.add_box(Area::new(DVec2::splat(radius), core), radius);
        spare
    }

    /// Visits the difference of each two parts that displacements within `reach` could bring together.
    #[inline]
    pub fn for_each_barrier(&self, own: &Found, other: &Found, reach: Area, mut visit: impl FnMut(Part)) {
        let Scratch { own: spare, other: other_spare, difference } = &mut *self.scratch.borrow_mut();
        let (body, solid) = (self.form(own, spare), self.form(other, other_spare));
        let (offset, reach) = (other.area.min - own.area.min, reach.padded(MARGIN));
        let whole = Area { min: DVec2::ZERO, max: own.area.size() };
        for solid in solid.parts().filter(|part| part.bounds.shifted(offset).reached_by(whole).overlaps(reach)) {
            for body in body.parts().filter(|part| solid.bounds.shifted(offset).reached_by(part.bounds).overlaps(reach))
            {
                visit(difference.set_difference(solid, body, offset));
            }
        }
    }

    /// How deep the deepest two parts are in each other, and the way out of that, if they overlap or all but touch.
    #[inline]
    pub fn depth(&self, own: &Found, other: &Found) -> Option<(f64, DVec2)> {
        let mut deepest = None::<(f64, DVec2)>;
        self.for_each_barrier(own, other, Area::default(), |barrier| {
            let gap = barrier.gap(DVec2::ZERO);
            if deepest.is_none_or(|(depth, _)| -gap.distance > depth) {
                deepest = Some((-gap.distance, gap.normal));
            }
        });
        deepest.filter(|&(depth, _)| depth >= -LEDGE_SLACK)
    }

    #[inline]
    pub fn overlap(&self, own: &Found, other: &Found) -> bool {
        match are_rects(own, other) {
            true => overlap(own.area, other.area).is_some(),
            false => self.depth(own, other).is_some_and(|(depth, _)| depth > PIXEL_SLACK),
        }
    }

    /// Whether the two would overlap anywhere along `travel`, if they do not at its start.
    pub fn would_cross(&self, own: &Found, other: &Found, travel: DVec2) -> bool {
        let mut crosses = false;
        self.for_each_barrier(own, other, swept(Area::default(), travel), |barrier| {
            crosses = crosses || barrier.entry(DVec2::ZERO, travel, -PIXEL_SLACK).is_some();
        });
        crosses
    }

    /// Whether either is made of several parts, so that the way out of one may lead into another.
    pub fn has_seams(&self, own: &Found, other: &Found) -> bool {
        let spare = &mut self.scratch.borrow_mut().own;
        [own, other].into_iter().any(|found| self.form(found, spare).parts().len() > 1)
    }

    /// How far a body has to go along a unit vector to be clear of all of a solid.
    pub fn clearance(&self, own: &Found, other: &Found, heading: DVec2) -> Option<f64> {
        let mut distance = 0.0;
        for _ in 0..MOST_PARTS_PASSED {
            let (at, mut further) = (heading * distance, 0.0_f64);
            self.for_each_barrier(own, other, Area { min: at, max: at }, |barrier| {
                if barrier.gap(at).distance < -PIXEL_SLACK {
                    further = further.max(barrier.exit(at, heading));
                }
            });
            if further == 0.0 {
                return Some(distance);
            }
            distance += further;
        }
        None
    }

    /// The normal, pointing at `own`, of a face of `other` that it touches and that is solid to it. Sharp corners that
    /// only touch are no contact.
    #[inline]
    pub fn contact(&self, own: &Found, other: &Found) -> Option<DVec2> {
        if are_rects(own, other) {
            return shared_edge(own.area, other.area).filter(|&normal| own.nature.is_stopped_by(other.nature, normal));
        }
        self.shaped_contact(own, other)
    }

    #[inline(never)]
    fn shaped_contact(&self, own: &Found, other: &Found) -> Option<DVec2> {
        let (mut found, mut is_inside) = (None::<DVec2>, false);
        self.for_each_barrier(own, other, Area::default(), |barrier| {
            let gap = barrier.gap(DVec2::ZERO);
            is_inside |= gap.distance < -LEDGE_SLACK;
            let touches = gap.distance.abs() <= PIXEL_SLACK
                && (barrier.radius > 0.0 || barrier.sides_at(DVec2::ZERO).count() == 1)
                && holds(own, other, gap.normal, gap.is_on_face);
            if touches && found.is_none_or(|normal| gap.normal.y < normal.y) {
                found = Some(gap.normal);
            }
        });
        found.filter(|_| !is_inside)
    }

    /// Visits the hits on the parts of `other` that are solid to `own`. It passes out of those that it starts inside.
    #[inline]
    pub fn for_each_hit(&self, own: &Found, other: &Found, travel: DVec2, mut visit: impl FnMut(Hit)) {
        self.for_each_barrier(own, other, swept(Area::default(), travel), |barrier| {
            let start = barrier.gap(DVec2::ZERO).distance;
            let too_deep = PIXEL_SLACK.max(FLUSH - start);
            let Some(late) = barrier.entry(DVec2::ZERO, travel, -too_deep).filter(|_| start >= -LEDGE_SLACK) else {
                return;
            };
            let time = if start <= FLUSH { 0.0 } else { barrier.entry(DVec2::ZERO, travel, 0.0).unwrap_or(late) };
            let (point, mut hit) = (travel * time, None::<Hit>);
            let mut add = |normal: DVec2, is_on_face: bool| {
                if holds(own, other, normal, is_on_face) {
                    let hit = hit.get_or_insert(Hit { time, normals: [normal; 2], is_on_face });
                    hit.normals[usize::from(normal.y.abs() <= hit.normals[0].y.abs())] = normal;
                    hit.is_on_face |= is_on_face;
                }
            };
            if barrier.radius > 0.0 {
                let gap = barrier.gap(point);
                add(gap.normal, gap.is_on_face);
            } else {
                let facing = barrier.sides_at(point).filter(|side| side.normal.dot(travel) < 0.0);
                facing.for_each(|side| add(side.normal, side.is_own));
            }
            hit.into_iter().for_each(&mut visit);
        });
    }

    /// The time and the normal of the first hit.
    pub fn first_hit(&self, own: &Found, other: &Found, travel: DVec2) -> Option<(f64, DVec2)> {
        if are_rects(own, other) {
            return Impact::on(other, own.nature, own.area, travel).map(|impact| (impact.time, impact.normal(travel)));
        }
        let mut first = None::<Hit>;
        self.for_each_hit(own, other, travel, |hit| {
            if first.is_none_or(|first| hit.time < first.time) {
                first = Some(hit);
            }
        });
        first.map(|hit| (hit.time, hit.normals[0]))
    }
}

/// Whether `other` is solid to `own` where it has this normal.
#[inline]
fn holds(own: &Found, other: &Found, normal: DVec2, is_on_face: bool) -> bool {
    own.nature.is_firm_against(other.nature)
        || (own.nature.is_stopped_by(other.nature, normal) && (is_on_face || normal.y.abs() >= LEAST_RISE_ON_A_LEDGE))
}

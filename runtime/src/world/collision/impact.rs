//! How two rectangles meet, at rest and in motion. Whatever is within `PIXEL_SLACK` of touching only touches.

use super::body::Nature;
use super::space::Found;
use crate::base::geometry::{Area, PIXEL_SLACK};
use glam::DVec2;

/// How far below a one-way top edge a body may start and still land on it. Nothing pushes it back out, so this has to
/// cover the rounding of the longest stride.
pub(super) const LEDGE_SLACK: f64 = 1e-3;

/// How far, on each axis, one would have to move to clear the other. It is negative across a gap.
#[inline]
fn depth(a: Area, b: Area) -> DVec2 {
    (a.max - b.min).min(b.max - a.min)
}

/// The rectangle that both cover.
#[inline]
pub(super) fn overlap(a: Area, b: Area) -> Option<Area> {
    (depth(a, b).min_element() > PIXEL_SLACK).then(|| Area { min: a.min.max(b.min), max: a.max.min(b.max) })
}

#[inline]
pub(super) fn normal_on(axis: usize, sign: f64) -> DVec2 {
    if axis == 0 { DVec2::new(sign, 0.0) } else { DVec2::new(0.0, sign) }
}

/// The normal, pointing at `a`, of a length of edge that the two share.
#[inline]
pub(super) fn shared_edge(a: Area, b: Area) -> Option<DVec2> {
    let depth = depth(a, b);
    let axis = (0..2).find(|&axis| depth[axis].abs() <= PIXEL_SLACK && depth[1 - axis] > PIXEL_SLACK)?;
    Some(normal_on(axis, if a.min[axis] < b.min[axis] { -1.0 } else { 1.0 }))
}

/// Whether `upper` has its bottom edge on the top edge of `lower`.
pub(super) fn stands_on(upper: Area, lower: Area) -> bool {
    (upper.max.y - lower.min.y).abs() <= LEDGE_SLACK && depth(upper, lower).x > PIXEL_SLACK
}

/// The axis and the signed length of the shift that takes `a` out of `b`: the shorter one, and y on a tie.
pub(super) fn way_out(a: Area, b: Area) -> (usize, f64) {
    let is_before = (a.center() + PIXEL_SLACK).cmplt(b.center());
    let shift = DVec2::select(is_before, b.min - a.max, b.max - a.min);
    let axis = usize::from(shift.y.abs() <= shift.x.abs() + PIXEL_SLACK);
    (axis, shift[axis])
}

/// The least area that holds `area` all along `travel`.
#[inline]
pub(super) fn swept(area: Area, travel: DVec2) -> Area {
    area.union(area.shifted(travel))
}

#[inline]
pub(super) fn widened(area: Area, by: f64) -> Area {
    Area { min: area.min - by, max: area.max + by }
}

/// The first and last share of `travel` at which `area` overlaps `other`.
pub(super) fn crossing(area: Area, travel: DVec2, other: Area) -> Option<(f64, f64)> {
    let offsets = other.reached_by(area);
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let (low, high, along) = (offsets.min[axis], offsets.max[axis], travel[axis]);
        if along != 0.0 {
            first = first.max((low / along).min(high / along));
            last = last.min((low / along).max(high / along));
        } else if low >= 0.0 || high <= 0.0 {
            return None;
        }
    }
    (first <= last).then_some((first, last))
}

/// Where a moving body would first begin to overlap a solid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Impact {
    /// The share of the travel that comes before it.
    pub time: f64,
    /// The axis that is blocked.
    pub axis: usize,
    pub is_corner: bool,
}

impl Impact {
    /// With no regard to which faces are solid. `slack` is how far past a face the body may start.
    #[inline]
    pub fn between(area: Area, travel: DVec2, other: Area, slack: f64) -> Option<Self> {
        let is_forward = travel.cmpgt(DVec2::ZERO);
        let gap = DVec2::select(is_forward, other.min - area.max, area.min - other.max);
        let length = travel.abs();
        [1, 0].into_iter().find_map(|axis| {
            if length[axis] == 0.0 || gap[axis] < -slack || length[axis] <= gap[axis] + PIXEL_SLACK {
                return None;
            }
            let (time, across) = (gap[axis].max(0.0) / length[axis], 1 - axis);
            if depth(area.shifted(travel * time), other)[across] > PIXEL_SLACK {
                return Some(Self { time, axis, is_corner: false });
            }
            let arrives_too = (gap[across] - length[across] * time).abs() <= PIXEL_SLACK;
            let goes_on = length[across] > 0.0 && length[across] > gap[across] + PIXEL_SLACK;
            (arrives_too && goes_on).then_some(Self { time, axis: 1, is_corner: true })
        })
    }

    /// The impact of a body of this nature on a face of `other` that is solid to it.
    #[inline]
    pub fn on(other: &Found, nature: Nature, area: Area, travel: DVec2) -> Option<Self> {
        let slack = if nature.is_firm_against(other.nature) { PIXEL_SLACK } else { LEDGE_SLACK };
        Self::between(area, travel, other.area, slack)
            .filter(|impact| nature.is_stopped_by(other.nature, impact.normal(travel)))
    }

    /// Points at the moving body.
    #[inline]
    pub fn normal(self, travel: DVec2) -> DVec2 {
        normal_on(self.axis, -travel[self.axis].signum())
    }
}

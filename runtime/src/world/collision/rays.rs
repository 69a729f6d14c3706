//! Where a ray enters a solid.

use super::impact::{normal_on, swept};
use super::shapes::Shapes;
use super::space::{Found, MARGIN};
use crate::base::geometry::{Area, PIXEL_SLACK};
use glam::DVec2;

#[derive(Clone, Copy)]
pub(super) struct Entrance {
    pub time: f64,
    pub point: DVec2,
    pub normal: DVec2,
    pub is_corner: bool,
}

impl Entrance {
    /// `ray` is the point at which it starts.
    pub fn of(ray: &Found, travel: DVec2, solid: &Found, shapes: &Shapes) -> Option<Self> {
        match solid.nature.is_rect() {
            true => Self::of_rect(ray.area.min, travel, solid),
            false => Self::of_shape(ray, travel, solid, shapes),
        }
    }

    fn of_shape(ray: &Found, travel: DVec2, solid: &Found, shapes: &Shapes) -> Option<Self> {
        let (mut first, mut starts_inside) = (None::<Self>, false);
        let mut seam = [false; 2];
        shapes.for_each_barrier(ray, solid, swept(Area::default(), travel), |part| {
            let start = part.gap(DVec2::ZERO).distance;
            starts_inside |= start < -PIXEL_SLACK;
            let time = if start > PIXEL_SLACK {
                part.entry(DVec2::ZERO, travel, PIXEL_SLACK / 2.0).map(|grazing| {
                    let exact = part.entry(DVec2::ZERO, travel, 0.0);
                    exact.filter(|&exact| (exact - grazing) * travel.length() <= MARGIN).unwrap_or(grazing)
                })
            } else {
                let [ahead, behind] = [travel, -travel].map(|way| part.entry(DVec2::ZERO, way, -2.0 * PIXEL_SLACK));
                seam = [seam[0] || ahead.is_some(), seam[1] || behind.is_some()];
                ahead.map(|_| 0.0)
            };
            let Some(time) = time else { return };
            let point = travel * time;
            let is_corner = part.radius == 0.0 && part.sides.len() > 2 && part.sides_at(point).count() > 1;
            let normal = if part.radius > 0.0 {
                Some(part.gap(point).normal)
            } else {
                let normals = part.sides_at(point).map(|side| side.normal).filter(|normal| normal.dot(travel) < 0.0);
                normals.max_by(|a, b| a.y.abs().total_cmp(&b.y.abs()))
            };
            let is_sooner = |first: Self| match (time - first.time) * travel.length() {
                later if later.abs() > PIXEL_SLACK => later < 0.0,
                _ => first.is_corner && !is_corner,
            };
            if let Some(normal) = normal.filter(|_| first.is_none_or(is_sooner)) {
                first = Some(Self { time, point: ray.area.min + point, normal, is_corner });
            }
        });
        first.filter(|first| !starts_inside && seam != [true; 2] && (!solid.nature.one_way || first.normal.y < 0.0))
    }

    /// No ray slips between two tiles: one along an edge hits if that is a top or left edge, and one that grazes a
    /// corner hits.
    fn of_rect(from: DVec2, travel: DVec2, solid: &Found) -> Option<Self> {
        let Area { min, max } = solid.area;
        let is_forward = travel.cmpgt(DVec2::ZERO);
        let faces = DVec2::select(is_forward, min, max);
        let (gap, length) = (DVec2::select(is_forward, min - from, from - max), travel.abs());
        [1, 0].into_iter().find_map(|axis| {
            if length[axis] == 0.0 || !(-PIXEL_SLACK..=length[axis] + PIXEL_SLACK).contains(&gap[axis]) {
                return None;
            }
            let (time, across) = ((gap[axis] / length[axis]).clamp(0.0, 1.0), 1 - axis);
            let mut point = from + travel * time;
            point[axis] = faces[axis];
            let is_level = length[across] == 0.0;
            let end = max[across] + if is_level { -PIXEL_SLACK } else { PIXEL_SLACK };
            let normal = normal_on(axis, -travel[axis].signum());
            let is_corner = !is_level && (point[across] - faces[across]).abs() <= PIXEL_SLACK;
            ((min[across] - PIXEL_SLACK..end).contains(&point[across]) && (!solid.nature.one_way || normal.y < 0.0))
                .then_some(Self { time, point, normal, is_corner })
        })
    }
}

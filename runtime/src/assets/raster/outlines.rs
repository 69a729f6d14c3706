//! Curves as points, close enough together that they look smooth.

use crate::base::geometry::Area;
use glam::DVec2;
use std::f64::consts::TAU;

/// How far a chord may lie from its arc, in pixels.
const TOLERANCE: f64 = 0.04;
/// The points that all the curves of one outline may have.
const MOST_POINTS: usize = 32_768;

fn heading(radians: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(radians);
    DVec2::new(cos, sin)
}

fn chords(radius: f64, radians: f64, most: usize) -> usize {
    ((radians * (radius / (8.0 * TOLERANCE)).sqrt()).ceil() as usize).clamp(1, most)
}

/// The ellipse that touches all four sides, clockwise from the right, in at most `most` points.
pub(super) fn coarse_ellipse(area: Area, most: usize) -> Vec<DVec2> {
    let radii = area.size() / 2.0;
    let count = chords(radii.max_element(), TAU, most).next_multiple_of(8);
    (0..count).map(|index| area.center() + radii * heading(TAU * index as f64 / count as f64)).collect()
}

pub(crate) fn ellipse(area: Area) -> Vec<DVec2> {
    coarse_ellipse(area, MOST_POINTS)
}

/// Clockwise from the top-left.
pub(crate) fn rectangle(area: Area, radius: f64) -> Vec<DVec2> {
    let Area { min, max } = area;
    rounded(vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)], radius, true)
}

/// The points with an arc in place of each corner, and none repeated. An arc takes at most half of each side.
pub(crate) fn rounded(points: Vec<DVec2>, radius: f64, closed: bool) -> Vec<DVec2> {
    let points = distinct(points, closed);
    let count = points.len();
    if radius <= 0.0 || count < 3 {
        return points;
    }
    let mut outline = Vec::new();
    for (index, &corner) in points.iter().enumerate() {
        let (before, after) = (corner - points[(index + count - 1) % count], points[(index + 1) % count] - corner);
        let turn = libm::atan2(before.perp_dot(after), before.dot(after));
        let slope = libm::tan(turn.abs() / 2.0);
        if (!closed && (index == 0 || index == count - 1)) || slope < 1e-6 {
            outline.push(corner);
            continue;
        }
        let cut = (radius * slope).min(before.length().min(after.length()) / 2.0);
        let start = corner - before.normalize() * cut;
        let spoke = before.normalize().perp() * (cut / slope).copysign(-turn);
        let steps = chords(cut / slope, turn.abs(), (MOST_POINTS / count).max(1));
        let along = |step: usize| start - spoke + heading(turn * step as f64 / steps as f64).rotate(spoke);
        outline.extend((0..=steps).map(along));
    }
    distinct(outline, closed)
}

/// Whether there is no telling the direction from one point to the other.
pub(super) fn coincide(a: DVec2, b: DVec2) -> bool {
    a.distance_squared(b) < 1e-8
}

pub(super) fn distinct(mut points: Vec<DVec2>, closed: bool) -> Vec<DVec2> {
    points.dedup_by(|a, b| coincide(*a, *b));
    while closed && points.len() > 1 && coincide(points[0], points[points.len() - 1]) {
        points.pop();
    }
    points
}

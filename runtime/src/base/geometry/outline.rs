//! An outline as it was drawn, cut once into convex strokes.

use super::{Form, PIXEL_SLACK};
use crate::Result;
use crate::base::digest::Digest;
use glam::{DVec2, dvec2};
use gondwana_formats::internal::{OutlineDef, StrokeKind};
use rustc_hash::FxHashMap;
use std::hash::Hasher;
use std::sync::Arc;

/// Turns by so many degrees, clockwise on the screen. Quarter turns are exact.
pub(crate) fn rotor(degrees: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    if degrees % 90.0 == 0.0 { dvec2(cos, sin).round() + 0.0 } else { dvec2(cos, sin) }
}

#[derive(Debug)]
pub(crate) struct Outline {
    pub def: Arc<OutlineDef>,
    pub digest: u64,
    convex: Vec<(StrokeKind, Vec<DVec2>)>,
}

impl Outline {
    pub fn digest_of(def: &OutlineDef) -> u64 {
        let mut digest = Digest::default();
        def.strokes.iter().for_each(|stroke| digest.add((stroke.kind as u8, stroke.points.len() as u64)));
        def.points().chain(def.drawn_at).for_each(|point| digest.numbers(point));
        digest.finish()
    }

    pub fn new(def: Arc<OutlineDef>) -> Self {
        let mut convex = Vec::new();
        for stroke in &def.strokes {
            let points = Vec::from_iter(stroke.points.iter().copied().map(DVec2::from));
            let parts = match stroke.kind {
                StrokeKind::Polygon => convex_parts(points),
                StrokeKind::Line => points.windows(2).map(<[_]>::to_vec).collect(),
                StrokeKind::Ellipse | StrokeKind::Capsule => vec![points],
            };
            convex.extend(parts.into_iter().map(|part| (stroke.kind, part)));
        }
        Self { digest: Self::digest_of(&def), def, convex }
    }

    /// Refuses points that do not go once round an area.
    pub fn check_polygon(points: &[[f64; 2]]) -> Result<()> {
        let (count, at) = (points.len(), |place: usize| DVec2::from(points[place % points.len()]));
        if count < 3 {
            return Err(format!("a polygon needs at least 3 points, got {count}"));
        }
        let straddles = |a: usize, b: usize| {
            let side = |point: DVec2| (at(a + 1) - at(a)).perp_dot(point - at(a));
            side(at(b)) * side(at(b + 1)) < 0.0
        };
        let mut pairs = (0..count).flat_map(|a| (a + 2..count).map(move |b| (a, b)));
        if let Some((a, b)) = pairs.find(|&(a, b)| straddles(a, b) && straddles(b, a)) {
            return Err(format!("the polygon crosses itself, at the sides after points {} and {}", a + 1, b + 1));
        }
        let area: f64 = (1..count).map(|place| (at(place) - at(0)).perp_dot(at(place + 1) - at(0))).sum();
        if area.abs() <= PIXEL_SLACK { Err("the polygon has no area".into()) } else { Ok(()) }
    }

    /// `place` may move, turn, mirror and stretch it.
    pub fn add_to(&self, form: &mut Form, place: impl Fn(DVec2) -> DVec2) {
        for (kind, points) in &self.convex {
            let points = Vec::from_iter(points.iter().copied().map(&place));
            match (kind, &points[..]) {
                (StrokeKind::Ellipse, &[center, u, v]) => form.add_ellipse(center, [u - center, v - center]),
                (StrokeKind::Capsule, &[center, u, v]) => form.add_capsule(center, [u - center, v - center]),
                (StrokeKind::Ellipse | StrokeKind::Capsule, _) => {}
                _ => form.add_convex(points, 0.0),
            }
        }
    }
}

/// Triangles, joined again wherever two make a convex whole (Hertel and Mehlhorn).
fn convex_parts(points: Vec<DVec2>) -> Vec<Vec<DVec2>> {
    let mut corners = Vec::<u32>::new();
    earcut::Earcut::new().earcut(points.iter().map(DVec2::to_array), &[], &mut corners);
    let bend = |[a, b, c]: [u32; 3]| {
        let [a, b, c] = [a, b, c].map(|corner| points[corner as usize]);
        (b - a).perp_dot(c - b)
    };
    let triangles = corners.as_chunks().0.iter().filter(|&&triangle| bend(triangle) != 0.0);
    let mut parts =
        Vec::from_iter(triangles.map(|&[a, b, c]| if bend([a, b, c]) > 0.0 { vec![a, b, c] } else { vec![c, b, a] }));
    let edges_of = |part: &[u32]| Vec::from_iter((0..part.len()).map(|at| (part[at], part[(at + 1) % part.len()])));
    let edges = Vec::from_iter(
        parts.iter().enumerate().flat_map(|(place, part)| edges_of(part).into_iter().map(move |edge| (edge, place))),
    );
    let mut owners: FxHashMap<_, _> = edges.iter().copied().collect();
    for ((a, b), _) in edges {
        let (Some(&one), Some(&other)) = (owners.get(&(a, b)), owners.get(&(b, a))) else { continue };
        let starting_at = |place: usize, corner: u32| {
            let mut part = parts[place].clone();
            part.rotate_left(parts[place].iter().position(|&own| own == corner).unwrap_or(0));
            part
        };
        // One runs from b round to a, and the other from a round to b.
        let (mut joined, rest) = (starting_at(one, b), starting_at(other, a));
        if one == other || joined.last() != Some(&a) || rest.last() != Some(&b) {
            continue;
        }
        if bend([joined[joined.len() - 2], a, rest[1]]) >= 0.0 && bend([rest[rest.len() - 2], b, joined[1]]) >= 0.0 {
            owners.extend(edges_of(&rest).into_iter().map(|edge| (edge, one)));
            owners.remove(&(a, b));
            owners.remove(&(b, a));
            joined.extend(&rest[1..rest.len() - 1]);
            (parts[one], parts[other]) = (joined, Vec::new());
        }
    }
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    parts.map(|part| part.into_iter().map(|corner| points[corner as usize]).collect()).collect()
}

//! Shapes as convex parts, each a point, a segment or a polygon with a radius around it.
//!
//! Two parts meet where a point lies in their Minkowski difference, which is a part too. So two questions about a point
//! serve every pair of shapes: how far it is, and when it comes in.

use super::{Area, PIXEL_SLACK};
use glam::{DVec2, dvec2};
use std::ops::Range;

/// Less than any length that matters, and more than rounding gives.
const TINY: f64 = 1e-9;
/// How far an ellipse's sides may lie inside its curve, in pixels.
const ELLIPSE_TOLERANCE: f64 = 0.01;
const MOST_ELLIPSE_SIDES: usize = 128;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    pub from: DVec2,
    /// Points outward. The side runs along its `perp`.
    pub normal: DVec2,
    pub length: f64,
    /// Grows from 0 to 4 as the normal turns, so that sides can be merged in order.
    turn: f64,
    /// In a difference, whether the solid has this face, and not only the body.
    pub is_own: bool,
}

impl Side {
    #[inline]
    fn new(from: DVec2, normal: DVec2, length: f64) -> Self {
        let rise = normal.y / (normal.x.abs() + normal.y.abs());
        let turn = match normal {
            _ if normal.x < 0.0 => 2.0 - rise,
            _ if normal.y < 0.0 => 4.0 + rise,
            _ => rise,
        };
        Self { from, normal, length, turn, is_own: true }
    }

    #[inline]
    fn mirrored(self) -> Self {
        let turn = if self.turn >= 2.0 { self.turn - 2.0 } else { self.turn + 2.0 };
        Self { from: -self.from, normal: 0.0 - self.normal, turn, is_own: false, ..self }
    }

    /// How far out a point is from the side's line.
    #[inline]
    pub fn height_of(&self, point: DVec2) -> f64 {
        self.normal.dot(point - self.from)
    }

    /// How far along the side a point is.
    #[inline]
    pub fn place_of(&self, point: DVec2) -> f64 {
        self.normal.perp_dot(point - self.from)
    }
}

/// A direction that is all but along an axis is exactly along it.
#[inline]
fn unit(vector: DVec2, length: f64) -> DVec2 {
    match vector / length {
        DVec2 { x, y } if x.abs() < TINY => dvec2(0.0, y.signum()),
        DVec2 { x, y } if y.abs() < TINY => dvec2(x.signum(), 0.0),
        unit => unit,
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    /// In the order of their turn. A point has one, of no length.
    pub sides: &'a [Side],
    pub radius: f64,
    pub bounds: Area,
}

/// How a point lies to a part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Negative inside.
    pub distance: f64,
    /// The shortest way out.
    pub normal: DVec2,
    /// Whether that is through a side that [`Side::is_own`].
    pub is_on_face: bool,
}

impl Part<'_> {
    #[inline]
    pub fn gap(self, point: DVec2) -> Gap {
        let (mut nearest, mut shallowest) = (None::<(f64, DVec2, &Side)>, (f64::MIN, &self.sides[0]));
        for side in self.sides {
            let height = side.height_of(point);
            if height >= -TINY || side.length == 0.0 {
                let place = side.place_of(point);
                let beyond = place - place.clamp(0.0, side.length);
                let away = side.normal * height + side.normal.perp() * beyond;
                if nearest.is_none_or(|(least, ..)| away.length_squared() < least) {
                    nearest = Some((away.length_squared(), away, side));
                }
            } else if height > shallowest.0 + TINY || (height > shallowest.0 - TINY && side.normal.y != 0.0) {
                // As between rectangles, a tie goes up or down.
                shallowest = (height, side);
            }
        }
        let Some((squared, away, side)) = nearest else {
            let (height, side) = shallowest;
            return Gap { distance: height - self.radius, normal: side.normal, is_on_face: side.is_own };
        };
        let length = squared.sqrt();
        let is_beside = side.length > 0.0 && side.normal.perp_dot(away).abs() <= TINY;
        let normal = if is_beside || length <= TINY { side.normal } else { unit(away, length) };
        Gap { distance: length - self.radius, normal, is_on_face: is_beside && side.is_own }
    }

    /// The share of `travel` after which a point that starts outside is in the part, grown by `growth`.
    #[inline]
    pub fn entry(self, from: DVec2, travel: DVec2, growth: f64) -> Option<f64> {
        let radius = self.radius + growth;
        if radius <= 0.0 {
            return self.sharp_entry(from, travel, radius);
        }
        let (mut first, length) = (f64::INFINITY, travel.length());
        let heading = travel / length;
        for side in self.sides {
            let (height, closing) = (side.height_of(from) - radius, -side.normal.dot(travel));
            if height >= 0.0 && closing > height && side.length > 0.0 {
                let time = height / closing;
                if (0.0..=side.length).contains(&side.place_of(from + travel * time)) {
                    return Some(time);
                }
            }
            // By the distance from the line, since the usual quadratic loses its digits on a long path.
            let (ahead, aside) = (heading.dot(side.from - from), heading.perp_dot(side.from - from));
            if ahead > 0.0 && aside.abs() < radius {
                first = first.min((ahead - (radius * radius - aside * aside).sqrt()).max(0.0) / length);
            }
        }
        (first <= 1.0).then_some(first)
    }

    fn sharp_entry(self, from: DVec2, travel: DVec2, growth: f64) -> Option<f64> {
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        for side in self.sides {
            let (height, closing) = (side.height_of(from) - growth, -side.normal.dot(travel));
            if closing > 0.0 {
                first = first.max(height / closing);
            } else if closing < 0.0 {
                last = last.min(height / closing);
            } else if height > 0.0 {
                return None;
            }
        }
        (first <= last && self.sides.len() > 2).then_some(first)
    }

    /// How far a point inside has to go along a unit vector to be out.
    pub fn exit(self, from: DVec2, heading: DVec2) -> f64 {
        let far = self.bounds.size().element_sum() + 1.0;
        self.entry(from + heading * far, heading * -far, 0.0).map_or(0.0, |time| far * (1.0 - time))
    }

    /// The sides on which a point at the edge of a part with no radius lies. At a corner there are two.
    pub fn sides_at(self, point: DVec2) -> impl Iterator<Item = Side> {
        let highest = self.sides.iter().fold(f64::MIN, |most, side| most.max(side.height_of(point)));
        self.sides.iter().copied().filter(move |side| side.height_of(point) >= highest - PIXEL_SLACK)
    }

    /// Points along its edge, near enough together to draw it by.
    pub fn trace(self) -> Vec<DVec2> {
        const STEPS: u32 = 32;
        let step = super::rotor(360.0 / f64::from(STEPS));
        let mut points = Vec::new();
        for (side, before) in self.sides.iter().zip(self.sides.iter().cycle().skip(self.sides.len() - 1)) {
            let mut spoke = before.normal;
            for count in 0..if self.radius > 0.0 { STEPS } else { 0 } {
                points.push(side.from + spoke * self.radius);
                if spoke.dot(side.normal) > step.x && (count > 1 || self.sides.len() > 1) {
                    break;
                }
                spoke = step.rotate(spoke);
            }
            points.push(side.from + side.normal * self.radius);
        }
        points
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Form {
    sides: Vec<Side>,
    parts: Vec<(Range<usize>, f64, Area)>,
}

impl Form {
    #[inline]
    pub fn clear(&mut self) {
        self.sides.clear();
        self.parts.clear();
    }

    #[inline]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part<'_>> {
        self.parts.iter().map(|(sides, radius, bounds)| Part {
            sides: &self.sides[sides.clone()],
            radius: *radius,
            bounds: *bounds,
        })
    }

    pub fn bounds(&self) -> Option<Area> {
        self.parts().map(|part| part.bounds).reduce(Area::union)
    }

    pub fn shift(&mut self, by: DVec2) {
        self.sides.iter_mut().for_each(|side| side.from += by);
        self.parts.iter_mut().for_each(|(.., bounds)| *bounds = bounds.shifted(by));
    }

    /// A rectangle with a radius around it. It may have no width, or no size at all.
    #[inline]
    pub fn add_box(&mut self, core: Area, radius: f64) {
        let (first, Area { min, max }, size) = (self.sides.len(), core, core.size());
        let side = |from, normal, length, turn| Side { from, normal, length, turn, is_own: true };
        let all = [
            side(max.with_y(min.y), DVec2::X, size.y, 0.0),
            side(max, DVec2::Y, size.x, 1.0),
            side(min.with_y(max.y), DVec2::NEG_X, size.y, 2.0),
            side(min, DVec2::NEG_Y, size.x, 3.0),
        ];
        if size == DVec2::ZERO {
            self.sides.push(all[3]);
        } else {
            self.sides.extend(all.into_iter().filter(|side| side.length > 0.0));
        }
        self.parts.push((first..self.sides.len(), radius, core.padded(radius)));
    }

    /// The points are those of a convex polygon, either way round, or of a segment.
    pub fn add_convex(&mut self, mut points: Vec<DVec2>, radius: f64) {
        let Some(&start) = points.first() else { return };
        if points.windows(2).map(|pair| (pair[0] - start).perp_dot(pair[1] - start)).sum::<f64>() < 0.0 {
            points.reverse();
        }
        let (first, count) = (self.sides.len(), points.len());
        for (from, to) in (0..count).map(|at| (points[at], points[(at + 1) % count])) {
            let length = from.distance(to);
            if length > PIXEL_SLACK {
                self.sides.push(Side::new(from, 0.0 - unit(to - from, length).perp(), length));
            }
        }
        let sides = &mut self.sides[first..];
        let fall = |at: usize| sides[(at + sides.len() - 1) % sides.len()].turn - sides[at].turn;
        let Some(least) = (0..sides.len()).max_by(|&a, &b| fall(a).total_cmp(&fall(b))) else {
            return self.add_box(Area { min: start, max: start }, radius);
        };
        sides.rotate_left(least);
        let bounds = points.iter().map(|&point| Area { min: point, max: point }).reduce(Area::union);
        self.parts.push((first..self.sides.len(), radius, bounds.unwrap_or_default().padded(radius)));
    }

    /// `axes` lead from the centre to the ends of two conjugate diameters.
    pub fn add_ellipse(&mut self, center: DVec2, axes: [DVec2; 2]) {
        let [long, short] = principal(axes);
        let (a, b) = (long.length(), short.length());
        if a - b <= PIXEL_SLACK || b <= PIXEL_SLACK {
            return self.add_capsule(center, axes);
        }
        // A polygon inside with a radius around it has no corners, and the radius can be nearly the sharpest curve's.
        let radius = 0.9 * b * b / a;
        let wanted = std::f64::consts::PI * ((a - radius) / (2.0 * ELLIPSE_TOLERANCE)).sqrt();
        let count = (wanted as usize).clamp(8, MOST_ELLIPSE_SIDES).next_multiple_of(4);
        let points = (0..count).map(|at| {
            let DVec2 { x: cos, y: sin } = super::rotor(360.0 * at as f64 / count as f64);
            let normal = (long * (cos / (a * a)) + short * (sin / (b * b))).normalize();
            center + long * cos + short * sin - normal * radius
        });
        self.add_convex(points.collect(), radius);
    }

    /// As [`Form::add_ellipse`].
    pub fn add_capsule(&mut self, center: DVec2, axes: [DVec2; 2]) {
        let [long, short] = principal(axes);
        let reach = long.normalize_or_zero() * (long.length() - short.length());
        self.add_convex(vec![center - reach, center + reach], short.length());
    }

    /// Replaces all with the displacements of `body` at which it meets `solid`, which lies `offset` further on.
    #[inline]
    pub fn set_difference(&mut self, solid: Part, body: Part, offset: DVec2) -> Part<'_> {
        self.clear();
        let (own, others) = (solid.sides, body.sides);
        let half = others.iter().position(|side| side.turn >= 2.0).unwrap_or(0);
        let within = |at: usize, count: usize| if at >= count { at - count } else { at };
        let (mut i, mut j) = (0, 0);
        while i < own.len() || j < others.len() {
            let (a, b) = (own[within(i, own.len())], others[within(half + j, others.len())].mirrored());
            let is_own = j == others.len() || (i < own.len() && a.turn <= b.turn);
            let side = Side { from: offset + a.from + b.from, ..if is_own { a } else { b } };
            (i, j) = if is_own { (i + 1, j) } else { (i, j + 1) };
            match self.sides.last_mut() {
                _ if side.length == 0.0 => {}
                Some(last) if last.normal == side.normal => last.length += side.length,
                _ => self.sides.push(side),
            }
        }
        if self.sides.is_empty() {
            self.sides.push(Side { from: offset + own[0].from - others[0].from, ..own[0] });
        }
        let bounds = solid.bounds.shifted(offset).reached_by(body.bounds);
        Part { sides: &self.sides, radius: solid.radius + body.radius, bounds }
    }
}

/// The axes at right angles, the longer first, of the ellipse with these conjugate ones.
fn principal([u, v]: [DVec2; 2]) -> [DVec2; 2] {
    if u.dot(v).abs() <= TINY {
        return if u.length_squared() >= v.length_squared() { [u, v] } else { [v, u] };
    }
    let (sin, cos) = libm::sincos(libm::atan2(2.0 * u.dot(v), u.length_squared() - v.length_squared()) / 2.0);
    [u * cos + v * sin, v * cos - u * sin]
}

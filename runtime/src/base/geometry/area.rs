//! Rectangles with real edges.

use glam::{DVec2, dvec2};
use gondwana_formats::Edges;

/// Excludes its right and bottom edges, so areas that only touch do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub min: DVec2,
    pub max: DVec2,
}

impl Area {
    #[inline]
    pub fn new(corner: DVec2, size: DVec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    #[inline]
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    #[inline]
    pub fn center(self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !(self.max.x > self.min.x && self.max.y > self.min.y)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x && other.min.x < self.max.x && self.min.y < other.max.y && other.min.y < self.max.y
    }

    pub fn contains(self, point: DVec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn encloses(self, other: Self) -> bool {
        other.min.cmpge(self.min).all() && other.max.cmple(self.max).all()
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Empty if the two do not overlap.
    pub(crate) fn shared_with(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: min.max(self.max.min(other.max)) }
    }

    /// The largest square about its centre.
    #[inline]
    pub(crate) fn middle_square(self) -> Self {
        let side = DVec2::splat(self.size().min_element());
        Self::new(self.min + (self.size() - side) * 0.5, side)
    }

    /// Grown by as much on every side.
    #[inline]
    pub(crate) fn padded(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline]
    pub fn shifted(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub fn grown(self, by: Edges) -> Self {
        Self {
            min: self.min - dvec2(by.left.into(), by.top.into()),
            max: self.max + dvec2(by.right.into(), by.bottom.into()),
        }
    }

    /// Insets that cross leave an empty area, never one of negative size.
    #[inline]
    pub fn shrunk(self, by: Edges) -> Self {
        let min = self.min + dvec2(by.left.into(), by.top.into());
        Self { min, max: min.max(self.max - dvec2(by.right.into(), by.bottom.into())) }
    }

    /// The places from which `shape`, moved there, overlaps this area.
    #[inline]
    pub(crate) fn reached_by(self, shape: Self) -> Self {
        Self { min: self.min - shape.max, max: self.max - shape.min }
    }

    /// The least area that holds the four corners after `map`.
    pub(crate) fn mapped(self, map: impl Fn(DVec2) -> DVec2) -> Self {
        let [a, b, c, d] = [self.min, dvec2(self.max.x, self.min.y), self.max, dvec2(self.min.x, self.max.y)].map(map);
        Self { min: a.min(b).min(c.min(d)), max: a.max(b).max(c.max(d)) }
    }

    /// The least area that holds this one turned about its centre.
    pub(crate) fn turned(self, degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        let half = self.size() * 0.5;
        let reach = half * cos.abs() + dvec2(half.y, half.x) * sin.abs();
        Self { min: self.center() - reach, max: self.center() + reach }
    }
}

//! Distances in laps of a layer: what a search needs in order to cross the seams of one that wraps, and to end.

use crate::base::geometry::{Area, Grid, PIXEL_SLACK};
use glam::{BVec2, DMat2, DVec2, dvec2};

/// A path that never repeats is followed round a wrapping layer for this many cells, or two laps if that is more.
pub(super) const MOST_WRAPPED_CELLS: f64 = 4096.0;
/// The copies of a layer that one search visits. An area that spans more has met everything many times over.
const MOST_COPIES: f64 = 65_536.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Laps {
    wrap: BVec2,
    cells: DVec2,
    to_pixels: DMat2,
    to_laps: DMat2,
}

/// How much of a path is searched.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub share: f64,
    /// Whether the rest can meet nothing that this share does not.
    pub is_conclusive: bool,
}

impl Reach {
    /// That of a search of two layers.
    pub fn with(self, other: Self) -> Self {
        match (self.is_conclusive, other.is_conclusive) {
            (true, true) => Self { share: self.share.max(other.share), ..self },
            (false, false) => Self { share: self.share.min(other.share), ..self },
            (true, false) => other,
            (false, true) => self,
        }
    }
}

impl Laps {
    pub fn of(grid: &Grid) -> Self {
        if grid.cell_count() == 0 {
            return Self::default();
        }
        let to_pixels = grid.periods();
        Self { wrap: grid.wrap, cells: grid.size.as_dvec2(), to_pixels, to_laps: to_pixels.inverse() }
    }

    #[inline]
    pub fn wraps(&self) -> bool {
        self.wrap.any()
    }

    #[inline]
    pub fn of_vector(&self, pixels: DVec2) -> DVec2 {
        self.to_laps * pixels
    }

    /// The least area, in laps, that holds one in pixels.
    #[inline]
    pub fn of_area(&self, area: Area) -> Area {
        let (center, half) = (self.to_laps * area.center(), self.to_laps.abs() * area.size() * 0.5);
        Area { min: center - half, max: center + half }
    }

    /// The laps that `travel` makes on each axis that wraps.
    #[inline]
    pub fn made_by(&self, travel: DVec2) -> DVec2 {
        DVec2::select(self.wrap, self.of_vector(travel).abs(), DVec2::ZERO)
    }

    /// The copy of `area` that begins in the first lap.
    #[inline]
    pub fn home(&self, area: Area) -> Area {
        if !self.wraps() {
            return area;
        }
        area.shifted(self.to_pixels * -DVec2::select(self.wrap, self.of_vector(area.min).floor(), DVec2::ZERO))
    }

    pub fn reach(&self, travel: DVec2) -> Reach {
        let laps = self.made_by(travel);
        if laps.max_element() <= 2.0 {
            return Reach { share: 1.0, is_conclusive: true };
        }
        let axis = laps.max_position();
        let stray = self.to_pixels.col(axis).normalize().perp_dot(travel).abs();
        if stray <= PIXEL_SLACK + travel.length() * f64::EPSILON {
            return Reach { share: 2.0 / laps[axis], is_conclusive: true };
        }
        let share = ((MOST_WRAPPED_CELLS / self.cells).max(DVec2::splat(2.0)) / laps).min_element().min(1.0);
        Reach { share, is_conclusive: share == 1.0 }
    }

    /// Calls `visit` with the offset of each copy of `object` that may overlap `area`.
    #[inline]
    pub fn for_each_copy(&self, object: Area, area: Area, mut visit: impl FnMut(DVec2)) {
        let reach = self.of_area(area.reached_by(object));
        let first = DVec2::select(self.wrap, reach.min.ceil(), DVec2::ZERO);
        let spanned = DVec2::select(self.wrap, reach.max.floor(), DVec2::ZERO) - first + 1.0;
        let mut count = spanned.min(DVec2::splat(MOST_COPIES));
        if count.element_product() > MOST_COPIES {
            count = count.min(DVec2::splat(MOST_COPIES.sqrt()));
        }
        let first = first + ((spanned - count) * 0.5).as_i64vec2().as_dvec2();
        for j in 0..count.y as i32 {
            for i in 0..count.x as i32 {
                visit(self.to_pixels * (first + dvec2(i.into(), j.into())));
            }
        }
    }
}

//! Layers that repeat: their periods, and the copies of what lies on them.

use super::{Area, Grid};
use crate::Result;
use glam::{DMat2, DVec2, I64Vec2, IVec2, dvec2};
use gondwana_formats::Named;

/// The most copies of one object that a search will try.
const MOST_COPIES: f64 = 1e6;

/// `value` reduced into `[0, count)`. A tiny negative value would otherwise round up to `count` itself.
pub(crate) fn wrap_into(value: f64, count: f64) -> f64 {
    let wrapped = value.rem_euclid(count);
    if wrapped < count { wrapped } else { 0.0 }
}

impl Grid {
    pub(super) fn validate_wrapping(&self) -> Result<()> {
        for (axis, name) in [(0, "columns"), (1, "rows")] {
            let count = self.size[axis];
            if self.wrap.test(axis) && (self.cell_count() == 0 || !self.repeats_after(axis, count)) {
                let advice = match (count..count.saturating_add(5))
                    .find(|&count| count > 0 && self.repeats_after(axis, count))
                {
                    Some(working) if working != count => format!("{working} {name} would work"),
                    _ => "it has no cells".to_owned(),
                };
                let (system, tile) = (self.system.name(), self.tile);
                return Err(format!(
                    "cannot wrap {count} {name} of {} x {} px {system} cells: {advice}",
                    tile.x, tile.y
                ));
            }
        }
        Ok(())
    }

    /// Whether `count` cells along an axis span the same whole number of pixels from every cell.
    fn repeats_after(&self, axis: usize, count: i32) -> bool {
        let staggers = self.staggering().is_some_and(|(along, _)| along == axis);
        let period = self.period(axis, count);
        period == period.floor() && !(staggers && count % 2 != 0)
    }

    fn period(&self, axis: usize, count: i32) -> DVec2 {
        self.offset_of(DVec2::AXES[axis] * f64::from(count)) - self.offset_of(DVec2::ZERO)
    }

    /// The columns are the world offsets from one copy of the layer to the next.
    pub(crate) fn periods(&self) -> DMat2 {
        DMat2::from_cols(self.period(0, self.size.x), self.period(1, self.size.y))
    }

    /// Reduces a position on the axes that wrap.
    pub fn wrapped(&self, position: DVec2) -> DVec2 {
        let (size, first) = (self.size.as_dvec2(), self.first.as_dvec2());
        let within = position - first;
        DVec2::select(self.wrap, first + dvec2(wrap_into(within.x, size.x), wrap_into(within.y, size.y)), position)
    }

    #[inline]
    pub fn wrapped_index_of(&self, mut cell: I64Vec2) -> Option<u32> {
        let first = self.first.as_i64vec2();
        if self.wrap.x {
            cell.x = first.x + cell.x.saturating_sub(first.x).rem_euclid(self.size.x.into());
        }
        if self.wrap.y {
            cell.y = first.y + cell.y.saturating_sub(first.y).rem_euclid(self.size.y.into());
        }
        self.index_of(cell)
    }

    /// Calls `visit` with the offset of each copy of `object` that overlaps `area`, y before x. Gives the number tried.
    #[inline(always)]
    pub(crate) fn for_each_copy(&self, object: Area, area: Area, mut visit: impl FnMut(DVec2)) -> Result<i32> {
        // One loop serves both cases, so that `visit` has one call and is inlined.
        let (periods, first, count) = match self.wrap.any() {
            true => self.copies_near(object, area)?,
            false => (DMat2::ZERO, DVec2::ZERO, IVec2::ONE),
        };
        let mut copy = IVec2::ZERO;
        while copy.y < count.y {
            let offset = if self.wrap.any() { periods * (first + copy.as_dvec2()) } else { DVec2::ZERO };
            if object.shifted(offset).overlaps(area) {
                visit(offset);
            }
            copy = if copy.x + 1 < count.x { copy + IVec2::X } else { IVec2::new(0, copy.y + 1) };
        }
        Ok(count.element_product())
    }

    /// The periods, then the first copy and the number of copies along each that may overlap `area`.
    fn copies_near(&self, object: Area, area: Area) -> Result<(DMat2, DVec2, IVec2)> {
        let periods = self.periods();
        let to_periods = periods.inverse();
        let reach = area.reached_by(object).mapped(|offset| to_periods * offset);
        let first = DVec2::select(self.wrap, reach.min.floor(), DVec2::ZERO);
        let count = DVec2::select(self.wrap, reach.max.ceil(), DVec2::ZERO) - first + 1.0;
        if count.abs().element_product() > MOST_COPIES {
            return Err(format!("the area spans more than the limit of {MOST_COPIES} copies of a wrapping layer"));
        }
        Ok((periods, first, count.as_ivec2()))
    }

    /// The copy of `point` nearest to `goal`. With `axis`, nearest on that axis first.
    pub(crate) fn nearest_copy(&self, point: DVec2, goal: DVec2, axis: Option<usize>) -> DVec2 {
        if !self.wrap.any() {
            return point;
        }
        let periods = self.periods();
        let gap = goal - point;
        // With one period, the nearest copy is found by projecting onto it.
        let along = |period: DVec2| match axis {
            Some(axis) if period[axis] != 0.0 => gap[axis] / period[axis],
            _ => gap.dot(period) / period.length_squared(),
        };
        let guess =
            if self.wrap.all() { periods.inverse() * gap } else { dvec2(along(periods.x_axis), along(periods.y_axis)) };
        let around = (0..9).map(|index| guess.round() + dvec2(f64::from(index % 3 - 1), f64::from(index / 3 - 1)));
        let copies = around.map(|counts| point + periods * DVec2::select(self.wrap, counts, DVec2::ZERO));
        let rank = |copy: &DVec2| (axis.map_or(0.0, |axis| (*copy - goal)[axis].abs()), copy.distance_squared(goal));
        copies.min_by(|a, b| rank(a).0.total_cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1))).unwrap_or(point)
    }
}

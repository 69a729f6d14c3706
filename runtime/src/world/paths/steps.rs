//! The steps that a walker may take on each coordinate system, and the fewest that could join two cells.

use crate::Direction::{self, *};
use crate::Grid;
use glam::I64Vec2;
use gondwana_formats::Named;

/// The square root of 2, cut to 28 binary places so that sums of steps are exact. Equal routes then tie exactly, and
/// a search over open ground follows one of them instead of trying all.
const DIAGONAL: f64 = (std::f64::consts::SQRT_2 * (1 << 28) as f64) as u64 as f64 / (1 << 28) as f64;

/// How a grid is walked.
#[derive(Clone, Copy, Debug)]
pub struct Walk {
    pub grid: Grid,
    /// Eight neighbours instead of four. Hexagons always have six.
    pub diagonal: bool,
    /// No cell costs less than this to enter. With 0 a search spreads evenly instead of heading for its goal.
    pub least_cost: f64,
}

fn turned(direction: Direction, eighths: usize) -> Direction {
    Direction::ALL[(direction as usize + eighths) % 8]
}

impl Walk {
    pub(crate) fn directions(&self) -> &'static [Direction] {
        match self.grid.has_staggered_diamonds() {
            _ if self.diagonal || self.grid.is_hex() => self.grid.directions(),
            true => &[NorthEast, SouthEast, SouthWest, NorthWest],
            false => &[North, East, South, West],
        }
    }

    /// A cell brought onto the grid across its seams, if it can be.
    #[inline]
    pub(crate) fn on_grid(&self, cell: I64Vec2) -> Option<I64Vec2> {
        match self.grid.index_of(cell) {
            Some(_) => Some(cell),
            None => self.grid.wrapped_index_of(cell).map(|index| self.grid.cell_of(index)),
        }
    }

    #[inline]
    pub(crate) fn ahead(&self, cell: I64Vec2, direction: Direction) -> Option<I64Vec2> {
        self.on_grid(self.grid.step(cell, direction))
    }

    pub(super) fn behind(&self, cell: I64Vec2, direction: Direction) -> Option<I64Vec2> {
        self.ahead(cell, turned(direction, 4))
    }

    /// The length of a step, or nothing if it would cut the corner of a wall.
    #[inline]
    pub(crate) fn length<E>(
        &self,
        cell: I64Vec2,
        direction: Direction,
        cost: &mut impl FnMut(I64Vec2) -> Result<Option<f64>, E>,
    ) -> Result<Option<f64>, E> {
        if !self.grid.is_across_corner(direction) {
            return Ok(Some(1.0));
        }
        for side in [turned(direction, 7), turned(direction, 1)] {
            if self.ahead(cell, side).map(&mut *cost).transpose()?.flatten().is_none() {
                return Ok(None);
            }
        }
        Ok(Some(DIAGONAL))
    }

    /// What the way between two cells would cost if every cell were open and as cheap as any.
    #[inline]
    pub(super) fn estimate(&self, from: I64Vec2, to: I64Vec2) -> f64 {
        // Counting half cells along the axis that is staggered makes the gaps on the two axes independent.
        let (along, even) = self.grid.staggering().unzip();
        let gap = |axis: usize| {
            let is_staggered = along == Some(1 - axis);
            let scale = 1 + i64::from(is_staggered);
            let place =
                |cell: I64Vec2| cell[axis] * scale + ((cell[1 - axis] ^ even.unwrap_or(0)) & i64::from(is_staggered));
            let (direct, around) = ((place(from) - place(to)).abs(), i64::from(self.grid.size[axis]) * scale);
            (if self.grid.wrap.test(axis) { direct.min(around - direct) } else { direct }) as f64
        };
        let (x, y) = (gap(0), gap(1));
        let length = match along {
            Some(_) if self.grid.has_staggered_diamonds() => match self.diagonal {
                true => x.min(y) + (x - y).abs() / 2.0 * DIAGONAL,
                false => x.max(y),
            },
            Some(0) => x.max((x + y) / 2.0),
            Some(_) => y.max((x + y) / 2.0),
            _ if self.diagonal => (x - y).abs() + x.min(y) * DIAGONAL,
            _ => x + y,
        };
        length * self.least_cost
    }
}

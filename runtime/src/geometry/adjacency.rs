//! Which cells lie next to each other.

use super::Grid;
use glam::I64Vec2;
use gondwana_formats::CoordinateSystem::{HexFlat, HexPointed};
use gondwana_formats::{Named, named_enum};

named_enum! {
    /// A step in the grid, whichever way it points on the screen.
    pub enum Direction as "direction" {
        North = "n", NorthEast = "ne", East = "e", SouthEast = "se",
        South = "s", SouthWest = "sw", West = "w", NorthWest = "nw",
    }
}

use Direction::*;

impl Grid {
    /// The directions that lead to distinct cells: six on hex systems, else eight.
    pub fn directions(&self) -> &'static [Direction] {
        match self.system {
            HexFlat => &[North, NorthEast, SouthEast, South, SouthWest, NorthWest],
            HexPointed => &[NorthEast, East, SouthEast, SouthWest, West, NorthWest],
            _ => Direction::ALL,
        }
    }

    /// The next cell in a direction, before any wrapping.
    pub(crate) fn step(&self, cell: I64Vec2, direction: Direction) -> I64Vec2 {
        const STEPS: [(i64, i64); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let mut step = I64Vec2::from(STEPS[direction as usize]);
        if step.x != 0 && step.y != 0 {
            // Odd columns sit half a cell lower, or odd rows half a cell further right.
            match self.system {
                HexFlat => step.y = (cell.x & 1) + step.y.min(0),
                HexPointed => step.x = (cell.y & 1) + step.x.min(0),
                _ => {}
            }
        }
        cell + step
    }

    /// The index of the next cell in a direction, across wrapped seams.
    pub fn neighbor(&self, index: u32, direction: Direction) -> Option<u32> {
        self.wrapped_index_of(self.step(self.cell_of(index), direction))
    }
}

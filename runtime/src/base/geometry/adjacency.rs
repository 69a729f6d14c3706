//! Which cells lie next to each other.

use super::Grid;
use glam::I64Vec2;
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
    /// The directions that lead to distinct cells: six for hexagons, else eight.
    pub fn directions(&self) -> &'static [Direction] {
        match self.staggering().filter(|_| self.is_hex()) {
            Some((0, _)) => &[North, NorthEast, SouthEast, South, SouthWest, NorthWest],
            Some(_) => &[NorthEast, East, SouthEast, SouthWest, West, NorthWest],
            None => Direction::ALL,
        }
    }

    /// The next cell in a direction, before any wrapping.
    pub(crate) fn step(&self, cell: I64Vec2, direction: Direction) -> I64Vec2 {
        const STEPS: [(i64, i64); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        cell + self.staggered_step(cell, STEPS[direction as usize].into())
    }

    /// The index of the next cell in a direction, across wrapped seams.
    pub fn neighbor(&self, index: u32, direction: Direction) -> Option<u32> {
        self.wrapped_index_of(self.step(self.cell_of(index), direction))
    }
}

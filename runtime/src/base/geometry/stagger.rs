//! The staggered system: diamonds or hexagons, with every other row or column shifted by half a cell.

use super::{Direction, Grid};
use glam::{DVec2, I64Vec2, IVec2};
use gondwana_formats::CoordinateSystem::{HexFlat, HexPointed, Staggered};
use gondwana_formats::{Stagger, StaggerAxis};

impl Grid {
    /// The axis along which lines of cells alternate, and 1 if the even ones are shifted, on systems that have one.
    #[inline]
    pub(crate) fn staggering(&self) -> Option<(usize, i64)> {
        match self.system {
            HexFlat => Some((0, 0)),
            HexPointed => Some((1, 0)),
            Staggered => Some((self.stagger.axis as usize, self.stagger.index as i64)),
            _ => None,
        }
    }

    /// Whether the cells are staggered diamonds, which meet their four diagonal neighbours along edges.
    #[inline]
    pub(crate) fn has_staggered_diamonds(&self) -> bool {
        self.system == Staggered && self.stagger.side <= 0
    }

    /// The staggered axis, the other, and the pixels between lines along the first.
    fn axes(&self) -> (usize, usize, f64) {
        let along = self.stagger.axis as usize;
        (along, 1 - along, self.stagger.pitch(self.tile.into()).into())
    }

    pub(super) fn staggered_offset(&self, position: DVec2) -> DVec2 {
        let ((along, across, pitch), mut offset) = (self.axes(), position * self.tile.as_dvec2());
        offset[along] = position[along] * pitch;
        offset[across] += self.half()[across] * self.stagger.shift(position[along]);
        offset
    }

    pub(super) fn staggered_position(&self, offset: DVec2) -> DVec2 {
        let ((along, across, pitch), mut position) = (self.axes(), offset);
        position[along] /= pitch;
        position[across] -= self.half()[across] * self.stagger.shift(position[along]);
        position[across] /= f64::from(self.tile[across]);
        position
    }

    pub(super) fn staggered_outline(&self) -> [(i64, i64); 6] {
        let (Stagger { axis, side, .. }, IVec2 { x: w, y: h }) = (self.stagger, self.tile);
        let (length, far) = (self.tile[axis as usize], self.stagger.pitch([w, h]));
        // The slanted edges of one line are those of the next, so no gap is left where the lengths are odd.
        let near = far - side.clamp(0, length).min(far);
        let (end, s, m) = (far + near, w / 2, h / 2);
        let vertices = match axis {
            StaggerAxis::X => [(near, 0), (far, 0), (end, m), (far, h), (near, h), (0, m)],
            StaggerAxis::Y => [(s, 0), (w, near), (w, far), (s, end), (0, far), (0, near)],
        };
        vertices.map(|(x, y)| (x.into(), y.into()))
    }

    /// What a step of -1, 0 or 1 each way on the screen comes to in the grid.
    #[inline]
    pub(super) fn staggered_step(&self, cell: I64Vec2, mut step: I64Vec2) -> I64Vec2 {
        let Some((along, even)) = self.staggering() else { return step };
        if step.x != 0 && step.y != 0 {
            step[1 - along] = ((cell[along] ^ even) & 1) + step[1 - along].min(0);
        } else if self.has_staggered_diamonds() {
            step[along] *= 2;
        }
        step
    }

    /// Whether a step leads to a cell that shares only a corner.
    #[inline]
    pub(crate) fn is_across_corner(&self, direction: Direction) -> bool {
        !self.is_hex() && (direction as usize % 2 == 1) != self.has_staggered_diamonds()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::dvec2;
    use gondwana_formats::{Named, StaggerIndex};

    fn grids() -> impl Iterator<Item = Grid> {
        let layouts =
            StaggerAxis::ALL.iter().flat_map(|&axis| StaggerIndex::ALL.iter().map(move |&index| (axis, index)));
        layouts.flat_map(|(axis, index)| {
            [0, 5, 8, 20].map(|side| Grid {
                system: Staggered,
                stagger: Stagger { axis, index, side },
                tile: IVec2::new(28, 20),
                origin: IVec2::new(3, -7),
                ..Grid::default()
            })
        })
    }

    #[test]
    fn crossing_each_edge_picks_each_neighbour() {
        for grid in grids() {
            for cell in [I64Vec2::new(-3, -2), I64Vec2::new(4, -1), I64Vec2::ZERO, I64Vec2::ONE] {
                let (anchor, outline) = (grid.anchor(cell.as_dvec2()), grid.outline());
                let mut beyond = Vec::new();
                for (from, to) in (0..6).map(|at| (outline[at], outline[(at + 1) % 6])).filter(|(a, b)| a != b) {
                    let (middle, outward) = (anchor + (from + to) / 2.0, -(to - from).perp().normalize() * 0.1);
                    assert_eq!(grid.pick(middle - outward), cell.as_dvec2(), "{grid:?}");
                    beyond.push(grid.pick(middle + outward).as_i64vec2().to_array());
                }
                let sides = grid.directions().iter().filter(|&&direction| !grid.is_across_corner(direction));
                let mut neighbors: Vec<_> = sides.map(|&direction| grid.step(cell, direction).to_array()).collect();
                beyond.sort_unstable();
                neighbors.sort_unstable();
                assert_eq!(beyond, neighbors, "{grid:?}");
            }
        }
    }

    #[test]
    fn unprojecting_undoes_projecting() {
        for grid in grids() {
            let position = dvec2(-2.25, 3.6);
            assert!(grid.unproject(grid.project(position)).abs_diff_eq(position, 1e-9), "{grid:?}");
        }
    }
}

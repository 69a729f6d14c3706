//! Cell outlines, and which cell holds a point.

use super::Grid;
use glam::{DVec2, dvec2};
use gondwana_formats::CoordinateSystem::*;

/// Keeps a point on a cell's own edge from falling into the cell before it through rounding.
const CELL_SLACK: f64 = 1e-9;

impl Grid {
    /// A cell's vertices, clockwise, relative to its anchor. Four-sided cells repeat their last vertex.
    #[doc(hidden)]
    pub fn outline(&self) -> [DVec2; 6] {
        let (w, h) = (i64::from(self.tile.x), i64::from(self.tile.y));
        let (s, m) = (w / 2, h / 2);
        let four = |a, b, c, d| [a, b, c, d, d, d];
        let vertices = match self.system {
            Orthogonal => four((0, 0), (w, 0), (w, h), (0, h)),
            IsometricRhombic | IsometricAxial => four((0, 0), (s, m), (0, h), (-s, m)),
            HexFlat => [(w / 4, 0), (3 * w / 4, 0), (w, m), (3 * w / 4, h), (w / 4, h), (0, m)],
            HexPointed => [(s, 0), (w, h / 4), (w, 3 * h / 4), (s, h), (0, 3 * h / 4), (0, h / 4)],
            Staggered => self.staggered_outline(),
            ObliqueRight if let Some([x, y]) = self.stagger.skew().map(|skew| skew.map(i64::from)) => {
                four((0, 0), (w, y), (w + x, h + y), (x, h))
            }
            ObliqueRight => four((0, 0), (w - s, 0), (w, h), (s, h)),
            ObliqueLeft => four((s, 0), (w, 0), (w - s, h), (0, h)),
        };
        vertices.map(|(x, y)| dvec2(x as f64, y as f64))
    }

    /// The cell whose outline holds a world point. It may lie off the grid.
    pub fn pick(&self, point: DVec2) -> DVec2 {
        let floor = |position: DVec2| (position + CELL_SLACK).floor();
        match self.system {
            Orthogonal | IsometricRhombic | ObliqueRight => floor(self.unproject(point)),
            ObliqueLeft => floor(self.unproject(point - dvec2(self.half().x, 0.0))),
            IsometricAxial => {
                let rhombic = Self { system: IsometricRhombic, ..*self }.pick(point);
                dvec2(-rhombic.y, rhombic.x + rhombic.y)
            }
            HexFlat | HexPointed | Staggered => self.pick_hexagon(point, floor(self.unproject(point))),
        }
    }

    /// A continuous grid position, except on hex and staggered systems, where it is the picked cell.
    pub fn world_to_grid(&self, point: DVec2) -> DVec2 {
        if self.staggering().is_some() { self.pick(point) } else { self.unproject(point) }
    }

    fn pick_hexagon(&self, point: DVec2, near: DVec2) -> DVec2 {
        let outline = self.outline();
        // Rounding can leave a point in no outline or in two. The nearest centre then wins, and the first on a tie.
        let rank = |cell: DVec2| {
            (!holds(&outline, point - self.anchor(cell)), self.cell_box(cell).center().distance_squared(point))
        };
        let candidates = (0..9).map(|index| near + dvec2(f64::from(index % 3 - 1), f64::from(index / 3 - 1)));
        let ranked = candidates.map(|cell| (rank(cell), cell));
        ranked.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map_or(near, |(_, cell)| cell)
    }
}

/// Whether a convex, clockwise outline holds a point. Left and top edges count.
fn holds(outline: &[DVec2; 6], point: DVec2) -> bool {
    (0..6).all(|index| {
        let edge = outline[(index + 1) % 6] - outline[index];
        let side = edge.perp_dot(point - outline[index]);
        side > 0.0 || (side == 0.0 && (edge.y < 0.0 || (edge.y == 0.0 && edge.x >= 0.0)))
    })
}

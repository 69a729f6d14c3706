//! What can be seen from a cell, by symmetric shadowcasting, as Albert Ford describes it.
//!
//! The view is cut into sectors, and each is scanned in rows that lie ever further out. An open cell is seen if its
//! centre is in the light, so that two open cells see each other or neither does. A wall is seen if any of it is.

use super::Walk;
use glam::{I64Vec2, i64vec2};

/// Cells across for each row out, as a fraction.
#[derive(Clone, Copy)]
struct Slope {
    across: i64,
    out: i64,
}

/// The part of a row that the light reaches.
struct Span {
    depth: i64,
    start: Slope,
    end: Slope,
}

/// The steps from one row to the next and along a row, in the grid's lattice.
type Sector = [I64Vec2; 2];

const QUARTERS: [Sector; 4] = [
    [i64vec2(1, 0), i64vec2(0, 1)],
    [i64vec2(-1, 0), i64vec2(0, 1)],
    [i64vec2(0, 1), i64vec2(1, 0)],
    [i64vec2(0, -1), i64vec2(1, 0)],
];

/// A hexagon's neighbours in turn: along its line, and across lines.
const AROUND_A_HEXAGON: [I64Vec2; 6] =
    [i64vec2(1, 0), i64vec2(0, 1), i64vec2(-1, 1), i64vec2(-1, 0), i64vec2(0, -1), i64vec2(1, -1)];

impl Walk {
    /// The cells within `radius` that no wall hides, with the walls that hide the rest, row by row.
    #[doc(hidden)]
    pub fn visible_from(self, eye: I64Vec2, radius: f64, is_wall: impl Fn(u32) -> bool) -> Vec<I64Vec2> {
        let Some(first) = self.grid.wrapped_index_of(eye) else { return Vec::new() };
        // Only the copies of a wrapping layer lie further off.
        let radius = radius.min(self.grid.size.as_dvec2().element_sum());
        let is_hex = self.grid.is_hex();
        let sixths = (0..6).map(|side| [AROUND_A_HEXAGON[side], AROUND_A_HEXAGON[(side + 2) % 6]]);
        let sectors = if is_hex { sixths.collect() } else { QUARTERS.to_vec() };
        let (mut seen, mut is_listed) = (vec![first], super::marks::Marks::new(false));
        *is_listed.at(self.grid.cell_of(first)) = true;
        for [outward, along] in sectors {
            let (start, end) = (Slope { across: if is_hex { 0 } else { -1 }, out: 1 }, Slope { across: 1, out: 1 });
            let mut spans = vec![Span { depth: 1, start, end }];
            while let Some(Span { depth, mut start, end }) = spans.pop() {
                if depth as f64 > radius {
                    continue;
                }
                // A cell that the light only touches at an end is left out.
                let least = (2 * depth * start.across + start.out).div_euclid(2 * start.out);
                let most = -(end.out - 2 * depth * end.across).div_euclid(2 * end.out);
                let mut was_wall = None;
                for place in least..=most {
                    let offset = outward * depth + along * place;
                    let index = self.grid.wrapped_index_of(self.lattice_step(eye, offset));
                    let blocks = index.is_none_or(&is_wall);
                    let is_lit = place * start.out >= depth * start.across && place * end.out <= depth * end.across;
                    let is_near = is_hex || offset.length_squared() as f64 <= radius * radius;
                    let is_new = |&index: &u32| !std::mem::replace(is_listed.at(self.grid.cell_of(index)), true);
                    seen.extend(index.filter(|_| is_near && (blocks || is_lit)).filter(is_new));
                    let edge = Slope { across: 2 * place - 1, out: 2 * depth };
                    match was_wall.replace(blocks) {
                        Some(true) if !blocks => start = edge,
                        Some(false) if blocks => spans.push(Span { depth: depth + 1, start, end: edge }),
                        _ => {}
                    }
                }
                spans.extend((was_wall == Some(false)).then_some(Span { depth: depth + 1, start, end }));
            }
        }
        seen.sort_unstable();
        seen.into_iter().map(|index| self.grid.cell_of(index)).collect()
    }

    /// The cell at an offset in which straight lines are straight, as they are not in staggered rows or columns.
    fn lattice_step(self, cell: I64Vec2, offset: I64Vec2) -> I64Vec2 {
        let Some((axis, even)) = self.grid.staggering() else { return cell + offset };
        let (half_cells, lines) = match self.grid.is_hex() {
            true => (2 * offset.x + offset.y, offset.y),
            false => (offset.x - offset.y, offset.x + offset.y),
        };
        let shift = |line: i64| (line ^ even) & 1;
        let mut to = cell;
        to[axis] += lines;
        to[1 - axis] += (half_cells + shift(cell[axis]) - shift(to[axis])) / 2;
        to
    }
}

//! How far each cell is from one, and the next step toward that one.

use super::Walk;
use crate::{Mover, Piece, SpriteId, World};
use glam::I64Vec2;

/// The block's corner and size, then the grid's first cell and the period of each axis, or 0 if it does not wrap.
const HEADER_BYTES: usize = 4 * PAIR_BYTES;
const PAIR_BYTES: usize = 8;
/// A distance, then the next cell.
const CELL_BYTES: usize = 8 + PAIR_BYTES;

/// The least block of cells that holds all that were reached. It is plain bytes, so that a script's string can own it.
#[derive(Clone, Copy)]
pub struct DistanceField<'a>(pub &'a [u8]);

fn pair_bytes(pair: I64Vec2) -> [u8; PAIR_BYTES] {
    (u64::from(pair.y as u32) << 32 | u64::from(pair.x as u32)).to_le_bytes()
}

impl Walk {
    /// The bytes of a [`DistanceField`] of the cells that can be reached for `budget`.
    #[doc(hidden)]
    pub fn distances<E>(
        self,
        start: I64Vec2,
        budget: f64,
        cost: impl FnMut(I64Vec2) -> Result<Option<f64>, E>,
    ) -> Result<Vec<u8>, E> {
        let mut reached = Vec::new();
        self.spread(start, budget, cost, |it| reached.push((it.cell.as_ivec2(), it.spent, it.from.map(pair_bytes))))?;
        let cells = || reached.iter().map(|(cell, ..)| cell.as_i64vec2());
        let corner = cells().reduce(I64Vec2::min).unwrap_or_default();
        let size = cells().reduce(I64Vec2::max).map_or(I64Vec2::ZERO, |last| last - corner + 1);
        let period = I64Vec2::select(self.grid.wrap, self.grid.size.as_i64vec2(), I64Vec2::ZERO);
        let mut bytes = [corner, size, self.grid.first.as_i64vec2(), period].map(pair_bytes).concat();
        // All ones is NaN, which stands for a cell that was not reached.
        bytes.resize(HEADER_BYTES + CELL_BYTES * size.element_product() as usize, 0xff);
        for (cell, &(_, spent, next)) in cells().zip(&reached) {
            let at = HEADER_BYTES + CELL_BYTES * ((cell.y - corner.y) * size.x + cell.x - corner.x) as usize;
            bytes[at..at + 8].copy_from_slice(&spent.to_le_bytes());
            bytes[at + 8..at + CELL_BYTES].copy_from_slice(&next.unwrap_or(pair_bytes(cell)));
        }
        Ok(bytes)
    }
}

impl DistanceField<'_> {
    #[inline]
    fn word(self, at: usize) -> Option<u64> {
        self.0.get(at..)?.first_chunk().copied().map(u64::from_le_bytes)
    }

    #[inline]
    fn pair(self, at: usize) -> Option<I64Vec2> {
        self.word(at).map(|word| I64Vec2::new((word as i32).into(), ((word >> 32) as i32).into()))
    }

    /// A reached cell as it is on the grid, its distance, and where its next cell is written.
    #[inline]
    fn find(self, mut cell: I64Vec2) -> Option<(I64Vec2, f64, usize)> {
        let [corner, size, first, period] = [self.pair(0)?, self.pair(8)?, self.pair(16)?, self.pair(24)?];
        for axis in (0..2).filter(|&axis| period[axis] > 0) {
            cell[axis] = first[axis] + (cell[axis] - first[axis]).rem_euclid(period[axis]);
        }
        let within = Some(cell - corner).filter(|within| within.min_element() >= 0 && within.cmplt(size).all())?;
        let at = HEADER_BYTES + CELL_BYTES * (within.y * size.x + within.x) as usize;
        let distance = f64::from_bits(self.word(at)?);
        (!distance.is_nan()).then_some((cell, distance, at + 8))
    }

    #[inline]
    pub fn at(self, cell: I64Vec2) -> Option<f64> {
        self.find(cell).map(|(_, distance, _)| distance)
    }

    /// Nothing at the start itself.
    #[inline]
    pub fn toward(self, cell: I64Vec2) -> Option<I64Vec2> {
        let (cell, _, next) = self.find(cell)?;
        self.pair(next).filter(|&next| next != cell)
    }
}

impl World {
    /// Sends the centre of a sprite's body toward that of the next cell, at `speed` cells a second. With no next cell it
    /// stops the sprite, and gives false.
    #[doc(hidden)]
    pub fn steer(&mut self, id: SpriteId, field: DistanceField, speed: f64) -> bool {
        let (sprite, center) = (&self.sprites[id], self.collision_rect(Piece::Sprite(id)).center());
        let grid = &self.layers[sprite.layer].grid;
        let way = field.toward(grid.pick(center).as_i64vec2()).map(|next| {
            let goal = grid.nearest_copy(grid.cell_box(next.as_dvec2()).center(), center, None);
            grid.unproject(goal) - grid.unproject(center)
        });
        self.set_velocity(Mover::Sprite(id), way.unwrap_or_default().normalize_or_zero() * speed);
        way.is_some()
    }
}

//! Cheapest paths, distances and sight over a grid. A search borrows nothing, so whatever prices its cells may change
//! the world meanwhile.

mod field;
mod marks;
mod search;
mod sight;
mod steps;
#[cfg(test)]
mod tests;

pub use field::DistanceField;
pub use steps::Walk;

use crate::{Layer, TileId, World};

impl World {
    /// Whether a cell holds a blocking tile, on its own layer or on one that is solid to that, or its layer has gone.
    #[inline]
    pub fn is_wall(&self, id: TileId) -> bool {
        self.layers.get(id.layer).is_none() || Layer::has_wall(id, &self.layers)
    }
}

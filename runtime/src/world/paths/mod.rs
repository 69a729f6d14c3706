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

use crate::{TileId, World};
use gondwana_formats::CollisionType;

impl World {
    /// Whether a cell holds a blocking tile, or its layer has gone.
    #[inline]
    pub fn is_wall(&self, TileId { layer, index }: TileId) -> bool {
        self.layers
            .get(layer)
            .is_none_or(|layer| layer.tiles.get(index).figure.collider.kind == CollisionType::Blocking)
    }
}

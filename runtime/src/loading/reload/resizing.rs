//! Gives a layer more or fewer cells. Each cell keeps its column and row, and so changes its index.

use crate::base::geometry::Grid;
use crate::{Event, Happening, LayerId, Meeting, Object, Piece, TileId, World};
use gondwana_formats::limits;

#[derive(Clone, Copy, Debug)]
pub struct Resize {
    pub layer: LayerId,
    old: Grid,
    new: Grid,
}

impl Resize {
    /// The index that a cell has now, if it is still on the grid.
    pub fn kept(&self, index: u32) -> Option<u32> {
        let was_on_grid = (index as usize) < self.old.cell_count();
        was_on_grid.then(|| self.new.index_of(self.old.cell_of(index)))?
    }

    /// The same, with an index that no layer has for a cell that is cut off. Such a tile is not valid.
    pub fn moved(&self, index: u32) -> u32 {
        self.kept(index).unwrap_or(index | limits::LAYER_CELLS as u32)
    }

    /// Keeps an event about the same cells, and says whether they are all still there.
    pub fn follow(&self, event: &mut Event) -> bool {
        let follow = |tile: &mut TileId| {
            tile.layer != self.layer || self.kept(tile.index).map(|index| tile.index = index).is_some()
        };
        let has_target = if let Object::Tile(tile) = &mut event.target { follow(tile) } else { true };
        match &mut event.what {
            Happening::Met(Meeting { other: Piece::Tile(tile), .. }) => has_target && follow(tile),
            _ => has_target,
        }
    }
}

impl World {
    /// Replaces a layer's grid with a valid one of any size.
    pub(in crate::loading) fn regrid_layer(&mut self, id: LayerId, new: Grid) -> Option<Resize> {
        let layer = &mut self.layers[id];
        let resize = Resize { layer: id, old: std::mem::replace(&mut layer.grid, new), new };
        if (resize.old.size, resize.old.first) == (new.size, new.first) {
            return None;
        }
        layer.tiles.rearrange(new.cell_count(), |index| resize.kept(index));
        self.events.retain(|event| resize.follow(event));
        self.relocate_colliders(id, |index| resize.kept(index));
        Some(resize)
    }
}

//! Moving a sprite to another layer of its scene.

use super::{LayerId, SpriteId};
use crate::{Mover, Result, World};

impl World {
    /// The sprite stays where it is in the world. If that changes its position in cells, its scripted move ends.
    pub fn set_sprite_layer(&mut self, id: SpriteId, to: LayerId) -> Result<()> {
        let (sprite, new) = (&self.sprites[id], &self.layers[to]);
        let old = &self.layers[sprite.layer];
        if old.scene != new.scene {
            return Err("that layer is in another scene; use sprite:clone { layer = ... } to copy it there".into());
        }
        if sprite.removed {
            return Ok(());
        }
        let corner = |grid: &crate::Grid| grid.project(sprite.position) + sprite.shape(grid).min;
        let shift = corner(&old.grid) - corner(&new.grid);
        let position = new.grid.moved_by_pixels(sprite.position, shift);
        self.transfer_sprite(id, to);
        if shift != glam::DVec2::ZERO {
            self.cancel_move(Mover::Sprite(id));
            self.place_sprite(id, position);
        }
        Ok(())
    }

    /// The sprite keeps its position in cells, and leaves its contacts and composites.
    pub(crate) fn transfer_sprite(&mut self, id: SpriteId, to: LayerId) {
        let (from, serial) = (self.sprites[id].layer, self.sprites[id].serial);
        if from == to {
            return;
        }
        self.transfer_body(id, to);
        self.composites.values_mut().for_each(|composite| composite.detach(id));
        let place = |list: &[SpriteId]| list.partition_point(|&other| self.sprites[other].serial < serial);
        let (old_place, new_place) = (place(&self.layers[from].sprites), place(&self.layers[to].sprites));
        self.layers[from].sprites.remove(old_place);
        self.layers[to].sprites.insert(new_place, id);
        self.sprites[id].layer = to;
        self.share_fate(id.into(), to.into());
    }
}

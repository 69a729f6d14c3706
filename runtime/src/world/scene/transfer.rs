//! Moving a sprite to another layer.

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
        if sprite.parent().is_some() && sprite.layer != to {
            return Err("a child is on its parent's layer; move the parent, or set `parent` to nil first".into());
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
        self.follow_pose(id);
        Ok(())
    }

    /// Takes a sprite and its descendants to a layer of another scene, at the same place in the world.
    pub(crate) fn move_to_scene(&mut self, id: SpriteId, to: LayerId) -> Result<()> {
        self.set_parent(id, None)?;
        let (from, into) = (self.layers[self.sprites[id].layer].scene, self.layers[to].scene);
        let mut family = vec![id];
        for next in 0.. {
            let Some(&member) = family.get(next) else { break };
            family.extend(self.sprites[member].children());
        }
        let corner = self.body_rect(crate::Piece::Sprite(id)).min;
        self.transfer_sprite(id, to);
        self.scenes[from].sprites.retain(|&other| crate::Sprite::root_of(other, &self.sprites) != id);
        for &member in &family {
            // Each scene numbers its own groups.
            let filter = self.sprites[member].figure.collider.filter;
            let rules = [from, into].map(|scene| &self.scenes[scene].rules);
            let filter = filter.map(|it| rules[1].profile(rules[0].profile_name(it)).unwrap_or(rules[1].for_sprites()));
            self.sprites[member].figure.collider.filter = filter;
        }
        let scene = &mut self.scenes[into];
        scene.sprites.extend(family);
        scene.sprites.sort_by_key(|&id| self.sprites[id].serial);
        (scene.has_animated_sprites, scene.has_mortal_sprites, scene.has_families) = (true, true, true);
        [from, into].into_iter().for_each(|scene| self.scenes[scene].sprite_names = Default::default());
        self.cancel_move(Mover::Sprite(id));
        self.shift_sprite(id, corner - self.body_rect(crate::Piece::Sprite(id)).min);
        Ok(())
    }

    /// The sprite keeps its position in cells, and leaves its contacts and composites. Its children go with it.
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
        self.layers[to].has_map_shapes |= self.sprites[id].rig().is_map_shape;
        self.sprites[id].children().to_vec().into_iter().for_each(|child| self.transfer_sprite(child, to));
        self.share_fate(id.into(), to.into());
    }
}

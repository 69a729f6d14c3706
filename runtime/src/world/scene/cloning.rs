//! Copies of sprites.

use super::{Figure, LayerId, SpriteId};
use crate::{Result, World};

impl World {
    /// Adds a sprite that looks and collides like `source`, with no name, motion, animation, effect, lifetime or family.
    /// Call [`World::announce_sprite`] once it is set up.
    pub fn clone_sprite(&mut self, source: SpriteId, layer: LayerId) -> Result<SpriteId> {
        let mut figure = Figure { animation_paused: false, ..self.sprites[source].figure };
        let (from, to) = (self.layers[self.sprites[source].layer].scene, self.layers[layer].scene);
        if let Some(filter) = figure.collider.filter.as_mut().filter(|_| from != to) {
            // Each scene numbers its own groups, so only the profile's name means the same in both.
            let profile = self.scenes[to].rules.profile(self.scenes[from].rules.profile_name(*filter));
            *filter = profile.map_err(|unknown| format!("cannot clone into that layer's scene: {unknown}"))?;
        }
        let (source_id, id) = (source, self.add_sprite(layer)?);
        let [source, clone] = self.sprites.pair_mut(source, id);
        (clone.figure, clone.bounce) = (figure, source.bounce);
        (clone.position, clone.size, clone.nudge) = (source.position, source.size, source.nudge);
        (clone.align_x, clone.align_y, clone.rotation) = (source.align_x, source.align_y, source.rotation);
        clone.rig = source.rig.as_ref().map(|rig| Box::new(rig.alone()));
        self.layers[layer].has_map_shapes |= source.rig().is_map_shape;
        clone.object = source.object.clone();
        (clone.flip_x, clone.flip_y) = (source.flip_x, source.flip_y);
        (clone.opacity, clone.tint, clone.blend) = (source.opacity, source.tint, source.blend);
        self.clone_entity(source_id, id);
        Ok(id)
    }
}

//! A hash of the world that is the same in every process, for finding where two runs part.

use super::movement::Motion;
use crate::{Content, Digest, Layer, World};
use std::hash::Hasher;

impl World {
    /// Covers every scene, the views and their drawings. It costs as much as the sprites and the animated or named
    /// tiles, not the cells.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add((self.tick, self.paused, self.open_scene, self.last_serial, self.size_sprites_to_layer));
        digest.add((self.screen, self.background, self.filter));
        digest.numbers([self.time_scale, self.dt()]);
        for (id, scene) in self.scenes.iter() {
            digest.add((&scene.name, &scene.rules, scene.background));
            if scene.gravity != 0.0 {
                digest.numbers([scene.gravity]);
            }
            scene.rooms.iter().for_each(|rooms| rooms.digest(&mut digest));
            self.layers_of(id).for_each(|(_, layer)| self.digest_layer(layer, &mut digest));
        }
        self.preloads.under_way.iter().for_each(|preload| digest.add((preload.number, preload.due)));
        self.digest_composites(&mut digest);
        self.audio.digest(&mut digest);
        self.effects.digest(&mut digest);
        for view in self.view_order.iter().map(|&id| &self.views[id]) {
            view.digest(&mut digest);
            self.digest_shaders(&view.shaders, &mut digest);
            self.digest_drawings(&view.drawings, &mut digest);
        }
        digest.finish()
    }

    fn digest_layer(&self, layer: &Layer, digest: &mut Digest) {
        digest.add((&layer.name, layer.grid, layer.z, layer.visible, layer.show_grid, layer.show_collision));
        digest.add((layer.tint, layer.tile_filter, layer.tiles.digest(), &layer.tiles.names, layer.sprites.len()));
        digest.numbers([layer.parallax.x, layer.parallax.y, layer.opacity]);
        layer.look.digest(digest);
        self.digest_shaders(&layer.shaders, digest);
        layer.exact.iter().for_each(|exact| digest.add(exact.blend));
        for (index, animator) in &layer.tiles.animators {
            digest.add(index);
            animator.digest(&self.library, digest);
        }
        for sprite in layer.sprites.iter().map(|&id| &self.sprites[id]) {
            digest.add((sprite.figure, sprite.size, sprite.nudge, sprite.align_x, sprite.align_y, &sprite.name));
            digest.add((sprite.flip_x, sprite.flip_y, sprite.tint, sprite.blend, sprite.removed));
            digest.numbers([sprite.position.x, sprite.position.y, sprite.rotation, sprite.opacity]);
            digest.add((sprite.contacts, sprite.drops_through, sprite.bounce.to_bits()));
            digest.add(sprite.lifetime.as_ref().map(|lifetime| lifetime.remaining.to_bits()));
            Motion::digest(sprite.motion.as_deref(), sprite.velocity, digest);
            sprite.effects.iter().for_each(|effects| effects.digest(digest));
            sprite.animator.iter().for_each(|animator| animator.digest(&self.library, digest));
        }
        for (place, rig) in
            layer.sprites.iter().enumerate().filter_map(|(at, &id)| Some((at, self.sprites[id].rig.as_ref()?)))
        {
            digest.add(place as u64);
            rig.digest(digest);
            self.digest_shaders(&rig.shaders, digest);
        }
        layer.solid_layers.iter().for_each(|other| digest.add(other));
        if layer.ambient_light != gondwana_formats::Color::WHITE {
            digest.add(layer.ambient_light);
        }
        for (place, &id) in layer.sprites.iter().enumerate().filter(|&(_, &id)| self.sprites[id].is_entity) {
            digest.add(place);
            self.entity(id).digest(digest);
        }
        self.digest_drawings(&layer.drawings, digest);
    }

    fn digest_drawings(&self, drawings: &[crate::DrawingId], digest: &mut Digest) {
        for drawing in drawings.iter().map(|&id| &self.drawings[id]) {
            digest.add((drawing.z, drawing.visible, drawing.blend));
            digest.add(drawing.lifetime.map(|lifetime| lifetime.remaining.to_bits()));
            digest.points([drawing.position, drawing.size]);
            digest.numbers([drawing.opacity]);
            Motion::digest(drawing.motion.as_deref(), drawing.velocity, digest);
            match &drawing.content {
                Content::Text(text) => self.digest_text(text, digest),
                Content::Atmosphere(atmosphere) => {
                    digest.add(drawing.size_is_given);
                    atmosphere.digest(digest);
                }
                _ => {}
            }
            self.digest_look(drawing, digest);
            self.digest_shaders(&drawing.effects().shaders, digest);
        }
    }
}

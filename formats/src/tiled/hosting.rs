//! The `sprite_layer` property, which puts a tile object's sprite on another layer, among that layer's bodies.

use std::collections::HashMap;

use super::convert::Conversion;
use super::model::Layer;
use super::objects::place_sprite;
use crate::{LayerDef, Property, SpriteDef, unknown_name};

const SPRITE_LAYER: &str = "sprite_layer";

/// A sprite that is bound for another layer, which may not have been read yet.
pub(super) struct Guest {
    /// Its place among the sprites.
    sprite: usize,
    host: String,
    /// Its top-left corner in the world.
    corner: [f64; 2],
    is_hidden: bool,
    /// Of the object or layer that has the property.
    line: u32,
}

impl Conversion<'_> {
    /// For the sprite that is about to be added.
    pub fn note_guest(&mut self, sprite: &SpriteDef, corner: [f64; 2], layer: &Layer) {
        let own = sprite.map().and_then(|map| map.custom.properties.get(SPRITE_LAYER)).zip(sprite.extra.line());
        match own.or_else(|| Some((layer.look.custom.properties.get(SPRITE_LAYER)?, layer.line))) {
            None => {}
            Some((Property::Text(host), _)) if host.is_empty() => {}
            Some((Property::Text(host), line)) => {
                let is_hidden = !layer.look.visible;
                self.guests.push(Guest { sprite: self.sprites.len(), host: host.clone(), corner, is_hidden, line });
            }
            Some((_, line)) => self.ignore_host(line, "expected the name of a layer"),
        }
    }

    pub fn lodge_guests(&mut self, layers: &[LayerDef]) {
        let mut hosts: HashMap<_, _> = layers.iter().map(|layer| (layer.id.clone(), Some(layer))).collect();
        for Guest { sprite, host, corner, is_hidden, line } in std::mem::take(&mut self.guests) {
            let host = hosts.entry(host).or_insert_with_key(|name| {
                self.ignore_host(line, &unknown_name("layer", name, layers.iter().map(|layer| &layer.id)));
                None
            });
            if let Some(host) = host {
                let sprite = &mut self.sprites[sprite];
                (sprite.position, sprite.nudge) = place_sprite(host, self.map.stagger, corner, sprite.size);
                sprite.layer.clone_from(&host.id);
                sprite.visible &= !is_hidden;
            }
        }
    }

    fn ignore_host(&mut self, line: u32, why: &str) {
        self.notes.warn(self.file, line, format!("the {SPRITE_LAYER} property is ignored: {why}"));
    }
}

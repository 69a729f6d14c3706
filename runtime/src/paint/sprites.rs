//! Stages a layer's sprites.

use super::Canvas;
use super::lens::Lens;
use super::order::{Kind, Rank};
use crate::Layer;
use crate::render::{Blit, Item};
use gondwana_formats::Color;

impl Canvas<'_> {
    /// Says whether any visible sprite has fog.
    pub(super) fn stage_sprites(&mut self, layer: &Layer, lens: &Lens) -> bool {
        let grid = &layer.grid;
        let mut any_fog = false;
        let is_plain = layer.ambient_light == Color::WHITE && !self.snaps_to_screen;
        let sprites = self.sprites;
        for (place, &id) in layer.sprites.iter().enumerate() {
            sprites.prefetch_after(&layer.sprites, place);
            let sprite = &sprites[id];
            if !sprite.figure.visible || sprite.removed {
                continue;
            }
            any_fog |= sprite.figure.fog;
            let flash = sprite.flash();
            if sprite.is_entity | !is_plain | sprite.rig.is_some() || flash.is_some() && sprite.tint != Color::WHITE {
                if sprite.parent().is_none() {
                    self.stage_family(id, sprite, layer, lens);
                }
                continue;
            }
            let Some(frame) = sprite.figure.frame else { continue };
            let rect = sprite.rect(grid);
            let shown = sprite.jiggled(rect);
            let bounds =
                if sprite.rotation == 0.0 { shown } else { shown.turned(sprite.rotation).grown(lens.one_pixel()) };
            let is_whole = lens.for_each_copy(grid, bounds, |offset| {
                let flashed = flash.and_then(|color| self.flashed(frame, color));
                let (rect, frame) = (rect.shifted(offset), &self.library[frame]);
                let (depth, across) = sprite.draw_rank(rect, grid, frame.overhang);
                let rank = Rank::new(sprite.figure.z, Kind::Sprite, depth, across);
                let blit = Blit {
                    picture: flashed.unwrap_or(frame.picture),
                    rect: lens.rect(shown.shifted(offset)),
                    rotation: super::lens::turn(sprite.rotation),
                    tint: lens.tint(sprite.tint, sprite.opacity),
                    transform: super::lens::flipped(sprite.flip_x, sprite.flip_y),
                    blend: sprite.blend,
                    filter: self.filter,
                };
                self.order.stage(rank, Item::Picture(blit));
            });
            if !is_whole {
                self.notices.give(super::lens::TOO_MANY_COPIES);
            }
        }
        any_fog
    }
}

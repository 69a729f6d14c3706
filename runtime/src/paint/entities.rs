//! Stages the sprites that have a behaviour's pictures, or that stand in a layer's ambient light.

use super::Canvas;
use super::lens::{Lens, turn};
use super::order::{Kind, Rank};
use crate::base::geometry::{Area, wrap_into};
use crate::render::{Blit, Item, PictureId};
use crate::{Layer, Shape, SpriteId, SpritePicture};
use glam::{DVec2, IVec2, dvec2};
use gondwana_formats::{Color, Edges, PictureDef};

/// Turns counter-clockwise on the screen.
fn turned(point: DVec2, degrees: f64) -> DVec2 {
    if degrees == 0.0 || point == DVec2::ZERO {
        return point;
    }
    let (sin, cos) = libm::sincos(degrees.to_radians());
    dvec2(point.x * cos + point.y * sin, point.y * cos - point.x * sin)
}

/// The picture's colour times the sprite's tint, less what the light lacks.
fn lit(tint: Color, color: [f64; 4], light: Color) -> Color {
    let channel = |tint: u8, share: f64, light: u8| {
        ((f64::from(tint) * share.clamp(0.0, 1.0) + 0.5) as u8).saturating_sub(u8::MAX - light)
    };
    let [r, g, b, _] = color;
    Color::new(channel(tint.r, r, light.r), channel(tint.g, g, light.g), channel(tint.b, b, light.b), tint.a)
}

impl Canvas<'_> {
    /// Every picture takes the sprite's own place in the order, wherever it is drawn.
    #[inline(never)]
    pub(super) fn stage_entity(&mut self, id: SpriteId, layer: &Layer, lens: &Lens) {
        let (sprites, entities, grid) = (self.sprites, self.entities, &layer.grid);
        let (sprite, entity) = (&sprites[id], entities.of(id));
        let rect = sprite.rect(grid);
        let overhang = sprite.figure.frame.map_or(Edges::ZERO, |frame| self.library[frame].overhang);
        for picture in entity.pictures.iter().filter(|picture| picture.def.is_active) {
            let Some(source) = self.source_of(id, picture) else { continue };
            let PictureDef { offset: [x, y, z], color, is_static, .. } = picture.def;
            let (mut shown, mut rotation) = (sprite.jiggled(rect), sprite.rotation);
            let mut shift = turned(dvec2(x, z), entity.yaw) - dvec2(0.0, y + entity.height);
            if is_static {
                let from_feet = shown.center() - dvec2(rect.center().x, rect.max.y);
                shift += turned(from_feet, entity.yaw) - from_feet;
                rotation = wrap_into(rotation - entity.yaw, 360.0);
            }
            shown = shown.shifted(shift);
            let bounds: Area = if rotation == 0.0 { shown } else { shown.turned(rotation).grown(lens.one_pixel()) };
            lens.for_each_copy(grid, bounds, |offset| {
                let (depth, across) = sprite.draw_rank(rect.shifted(offset), grid, overhang);
                let blit = Blit {
                    picture: source,
                    rect: lens.rect(shown.shifted(offset)),
                    rotation: turn(rotation),
                    tint: lens.tint(lit(sprite.tint, color, layer.ambient_light), sprite.opacity),
                    transform: super::lens::flipped(sprite.flip_x, sprite.flip_y),
                    blend: sprite.blend,
                    filter: self.filter,
                };
                self.order.stage(Rank::new(sprite.figure.z, Kind::Sprite, depth, across), Item::Picture(blit));
            });
        }
    }

    fn source_of(&mut self, id: SpriteId, picture: &SpritePicture) -> Option<PictureId> {
        let frame = if picture.def.textures.is_empty() {
            self.sprites[id].figure.frame?
        } else {
            let texture = picture.frames[self.entities.of(id).shown_slot(picture)];
            texture.or_else(|| self.library.solid_frame(Color::BLACK, IVec2::ONE, Shape::Rect).ok())?
        };
        let source = self.library[frame].picture;
        Some(if picture.def.cutout { self.library.cutout(source) } else { source })
    }
}

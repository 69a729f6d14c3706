//! Stages the sprites that have a rig, a tinted flash or a behaviour's pictures, that stand in a layer's ambient light, or
//! that are placed to the screen's pixel.

use super::Canvas;
use super::lens::{Lens, turn};
use super::order::{Kind, Rank};
use super::shading::margin_of;
use crate::base::geometry::{Area, wrap_into};
use crate::render::{Blit, Item, PictureId};
use crate::{Layer, Shape, Sprite, SpriteId, SpritePicture};
use glam::{DVec2, IVec2, UVec2, dvec2};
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
    /// A sprite and its descendants all take the place of `root` in the order, where ties go by the order of staging.
    #[inline(never)]
    pub(super) fn stage_family(&mut self, id: SpriteId, root: &Sprite, layer: &Layer, lens: &Lens) {
        let sprites = self.sprites;
        let is_shown = |&child: &SpriteId| sprites[child].figure.visible && !sprites[child].removed;
        let mut children = Vec::from_iter(sprites[id].children().iter().copied().filter(is_shown));
        children
            .sort_by_key(|&child| (!sprites[child].rig().is_behind, sprites[child].figure.z, sprites[child].serial));
        let (behind, in_front) = children.split_at(children.partition_point(|&child| sprites[child].rig().is_behind));
        behind.iter().for_each(|&child| self.stage_family(child, root, layer, lens));
        self.stage_entity(id, root, layer, lens);
        in_front.iter().for_each(|&child| self.stage_family(child, root, layer, lens));
    }

    fn stage_entity(&mut self, id: SpriteId, root: &Sprite, layer: &Layer, lens: &Lens) {
        let (sprites, entities, grid) = (self.sprites, self.entities, &layer.grid);
        let (sprite, entity) = (&sprites[id], entities.of(id));
        let height: f64 = Sprite::line_of(id, sprites).map(|id| entities.of(id).height).sum();
        let (rect, root_rect, bearing) = (sprite.rect(grid), root.rect(grid), sprite.bearing());
        let overhang = root.figure.frame.map_or(Edges::ZERO, |frame| self.library[frame].overhang);
        let glides = self.snaps_to_screen;
        let rect = if glides { sprite.shape(grid).shifted(grid.project(sprite.position)) } else { rect };
        let mut passes = self.passes_of(&sprite.rig().shaders);
        let flash = Sprite::line_of(id, sprites).find_map(|id| sprites[id].flash());
        passes.extend(flash.and_then(|color| self.flash_pass(color)));
        let mut posed = sprite.jiggled(rect);
        if sprite.rig.is_some() {
            posed = bearing.place(posed, rect.min + sprite.pivot_as_borne(bearing));
        }
        for picture in entity.pictures.iter().filter(|picture| picture.def.is_active) {
            let Some((source, size)) = self.source_of(id, picture) else { continue };
            let PictureDef { offset: [x, y, z], color, is_static, .. } = picture.def;
            let (mut shown, mut rotation) = (posed, bearing.rotation);
            let mut shift = turned(dvec2(x, z), entity.yaw) - dvec2(0.0, y + height);
            if is_static {
                let from_feet = shown.center() - dvec2(rect.center().x, rect.max.y);
                shift += turned(from_feet, entity.yaw) - from_feet;
                rotation = wrap_into(rotation - entity.yaw, 360.0);
            }
            shown = shown.shifted(shift);
            let tint = lit(sprite.tint, color, layer.ambient_light);
            let with_margin = |margin: DVec2| {
                let by = margin * shown.size() / size.as_dvec2();
                Area { min: shown.min - by, max: shown.max + by }
            };
            let reach = with_margin(DVec2::splat(margin_of(&passes).into()));
            let bounds = if rotation == 0.0 { reach } else { reach.turned(rotation).grown(lens.one_pixel()) };
            lens.for_each_copy(grid, bounds, |offset| {
                let (mut source, mut tint, mut area) = (source, tint, shown);
                if !passes.is_empty()
                    && let Some(plain) = self.source_for_shading(source, size, Color { a: u8::MAX, ..tint })
                {
                    let shaded = self.shade(plain, &passes, true);
                    area = with_margin((shaded.size - plain.size).as_dvec2() / 2.0);
                    (source, tint) = (shaded.id, Color { a: tint.a, ..Color::WHITE });
                }
                let (depth, across) = root.draw_rank(root_rect.shifted(offset), grid, overhang);
                let blit = Blit {
                    picture: source,
                    rect: if glides { lens.steady_rect(area.shifted(offset)) } else { lens.rect(area.shifted(offset)) },
                    rotation: turn(rotation),
                    tint: lens.tint(tint, sprite.opacity),
                    transform: bearing.shown_flips(),
                    blend: sprite.blend,
                    filter: self.filter,
                };
                self.order.stage(Rank::new(root.figure.z, Kind::Sprite, depth, across), Item::Picture(blit));
            });
        }
    }

    /// With the size of its frame.
    fn source_of(&mut self, id: SpriteId, picture: &SpritePicture) -> Option<(PictureId, UVec2)> {
        let frame = if picture.def.textures.is_empty() {
            self.sprites[id].figure.frame?
        } else {
            let texture = picture.frames[self.entities.of(id).shown_slot(picture)];
            texture.or_else(|| self.library.solid_frame(Color::BLACK, IVec2::ONE, Shape::Rect).ok())?
        };
        let (source, size) = (self.library[frame].picture, self.library[frame].size.max(IVec2::ONE).as_uvec2());
        Some((if picture.def.cutout { self.library.cutout(source) } else { source }, size))
    }
}

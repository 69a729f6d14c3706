//! Sprites from tile objects, and shapes in world pixels from the others.

use std::sync::Arc;

use super::UNLESS_EXACT;
use super::convert::Conversion;
use super::model::{Layer, Object, TileUse};
use super::properties::{Collision, collision, inherit};
use super::tilesets::bounds_of;
use crate::CoordinateSystem::{IsometricRhombic, ObliqueRight, Staggered};
use crate::definitions::{MapPart, OutlineDef};
use crate::limits::{PIXELS, POSITION, SPRITES};
use crate::{
    ColliderDef, CollisionType, Custom, EntityDef, Extra, Fault, Guid, LayerDef, MapObject, MapSprite, MapText,
    ObjectShape, SpriteDef, Stagger, Transform,
};

/// The grid position and the nudge that put the top-left of a sprite of `size`, aligned as usual, at a world pixel.
pub(super) fn place_sprite(
    layer: &LayerDef,
    stagger: Stagger,
    corner: [f64; 2],
    size: [i32; 2],
) -> ([f64; 2], [i32; 2]) {
    let nudge = [if layer.system == IsometricRhombic { -(layer.tile[0] / 2) } else { 0 }, 0];
    let aligned = [(layer.tile[0] - size[0]) / 2, layer.tile[1] - size[1]];
    let anchor = [0, 1].map(|axis| corner[axis] + f64::from(layer.origin[axis] - aligned[axis] - nudge[axis]));
    let mut position = [0, 1].map(|axis| anchor[axis] / f64::from(layer.tile[axis]));
    match layer.system {
        IsometricRhombic => position = [position[1] + position[0], position[1] - position[0]],
        Staggered => {
            let (along, across) = (stagger.axis as usize, 1 - stagger.axis as usize);
            position[along] = anchor[along] / f64::from(stagger.pitch(layer.tile));
            position[across] -= stagger.shift(position[along]) / 2.0;
        }
        ObliqueRight => position = stagger.unskewed(layer.tile, anchor),
        _ => {}
    }
    (position.map(|at| at.clamp(-POSITION, POSITION)), nudge)
}

impl Conversion<'_> {
    /// `corner` is where the layer's (0, 0) lies in the world. Gives the objects that are not sprites.
    pub fn place_objects(
        &mut self,
        layer: &Layer,
        (def, corner): (&LayerDef, [f64; 2]),
        objects: &[Object],
        in_file_order: bool,
        of_layer: Option<Collision>,
    ) -> Result<Vec<MapObject>, Fault> {
        let mut shapes = Vec::new();
        for (place, object) in (1..).zip(objects) {
            let [x, y] = self.project(object.position);
            let position = [x + corner[0], y + corner[1]];
            let complete = |custom, kinds| self.classes.complete(custom, kinds).map_err(|why| self.fault(layer, why));
            let custom = complete(&object.custom, &["object"])?;
            let tile = object.tile.and_then(|used| self.sources[used.tileset].art(used.id)).map(|art| art.tile);
            let written = tile.map(|tile| inherit(&object.custom, &tile.written));
            let whole = written.as_ref().map(|written| complete(written, &["object", "tile"])).transpose()?;
            let own = collision(&custom).unwrap_or_else(|message| {
                self.notes.warn(self.file, object.line, message);
                None
            });
            let Some(used) = object.tile else {
                let ladder = custom.is_ladder().then(|| CollisionType::Trigger.into());
                let collision = own.or(ladder).or(of_layer).unwrap_or_default();
                let collides = collision.kind != CollisionType::None;
                let scripted = self.scripted_shape((object, &custom), def, position, collision);
                let solid = match collides && self.map.is_exact {
                    true => self.solid_shape((object, &custom), def, position, collision)?,
                    false => None,
                };
                if let Some((sprite, corner)) = solid.or(scripted) {
                    self.note_guest(&sprite, corner, layer);
                    self.sprites.push(sprite);
                } else if collides && !self.map.is_exact {
                    let message = format!(
                        "only tiles and tile objects collide {UNLESS_EXACT}; shapes are listed by layer:objects()"
                    );
                    self.notes.warn(self.file, object.line, message);
                }
                self.add_text(object, position, if in_file_order { place } else { 1 });
                shapes.push(self.shape(object, custom, position));
                continue;
            };
            let Some((mut sprite, corner)) =
                self.sprite((object, whole.unwrap_or(custom)), used, def, position, [own, of_layer])
            else {
                let (id, name) = (used.id, &self.sources[used.tileset].tileset.name);
                self.notes.warn(
                    self.file,
                    object.line,
                    format!("tileset '{name}' has no tile {id}; its objects are left out"),
                );
                continue;
            };
            if self.sprites.len() >= SPRITES {
                return Err(self.fault(layer, format_args!("the tile objects are past the limit of {SPRITES} sprites")));
            }
            sprite.z = if in_file_order { place } else { 1 };
            self.note_guest(&sprite, corner, layer);
            let entity = sprite.map().map(|map| EntityDef::of_object(&map.custom)).unwrap_or_default();
            self.sprites.push(sprite.with_entity(entity));
        }
        Ok(shapes)
    }

    /// A sprite with no frame, to carry a shape's script. It covers the shape's box, or stands on a point.
    fn scripted_shape(
        &self,
        (object, custom): (&Object, &Arc<Custom>),
        layer: &LayerDef,
        [x, y]: [f64; 2],
        collision: Collision,
    ) -> Option<(SpriteDef, [f64; 2])> {
        let entity = Some(EntityDef::of_object(custom)).filter(|entity| !entity.behaviours.is_empty())?;
        let (corner, size) = match object.size.map(|side| (side.round() as i32).min(PIXELS)) {
            [width, height] if width.min(height) > 0 => ([x, y], [width, height]),
            _ => ([x - f64::from(layer.tile[0]) / 2.0, y - f64::from(layer.tile[1])], layer.tile),
        };
        let sprite = self.shape_sprite((object, custom), layer, (corner, size), collision, None);
        Some((sprite.with_entity(entity), corner))
    }

    /// A sprite with no frame whose body is a shape. It covers the whole pixels around that.
    fn solid_shape(
        &self,
        (object, custom): (&Object, &Arc<Custom>),
        layer: &LayerDef,
        position: [f64; 2],
        collision: Collision,
    ) -> Result<Option<(SpriteDef, [f64; 2])>, Fault> {
        let place = |point| [0, 1].map(|axis| object.turn(self.project(point))[axis] + position[axis]);
        let [left, top, right, bottom] = bounds_of(object.corners().into_iter().map(place));
        let corner = [left.floor(), top.floor()];
        let size = [right - corner[0], bottom - corner[1]].map(|side| (side.ceil() as i32).clamp(1, PIXELS));
        let Some(stroke) = object.stroke(|point| [0, 1].map(|axis| place(point)[axis] - corner[axis])) else {
            return Ok(None);
        };
        let outline = OutlineDef { strokes: vec![stroke], drawn_at: Some(size.map(f64::from)) };
        outline
            .validate()
            .map_err(|why| Fault::new(self.file, format!("object {}: {why}", object.id)).at_line(object.line))?;
        let sprite = self.shape_sprite((object, custom), layer, (corner, size), collision, Some(outline.into()));
        Ok(Some((sprite.with_entity(EntityDef::of_object(custom)), corner)))
    }

    fn shape_sprite(
        &self,
        (object, custom): (&Object, &Arc<Custom>),
        layer: &LayerDef,
        (corner, size): ([f64; 2], [i32; 2]),
        collision: Collision,
        outline: Option<Arc<OutlineDef>>,
    ) -> SpriteDef {
        let custom = custom.clone();
        let part = MapSprite {
            object_id: object.id,
            custom,
            flip: [false; 2],
            opacity: 1.0,
            depth_shift: 0,
            one_way: collision.one_way,
        };
        let collider = ColliderDef { collision: collision.kind, ..ColliderDef::default() };
        SpriteDef { collider, ..self.bare_sprite(object, layer, corner, size, MapPart::Sprite(part.into(), outline)) }
    }

    /// What the sprite of any object has. Its top-left is at `corner` in the world.
    fn bare_sprite(
        &self,
        object: &Object,
        layer: &LayerDef,
        corner: [f64; 2],
        size: [i32; 2],
        part: MapPart,
    ) -> SpriteDef {
        let (position, nudge) = place_sprite(layer, self.map.stagger, corner, size);
        SpriteDef {
            id: (object.id != 0).then_some(Guid(object.id.into())),
            name: object.name.clone(),
            scene: super::stem(self.file).into(),
            layer: layer.id.clone(),
            position,
            visible: object.visible,
            nudge,
            size,
            extra: Extra::of_map(object.line, part),
            ..SpriteDef::default()
        }
    }

    /// On an isometric or oblique map, an object's x and y run along the grid: in cell heights on the first.
    fn project(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [width, height] = self.map.tile.map(f64::from);
        match self.map.stagger.skew() {
            Some([across, down]) => [x + y * f64::from(across) / height, y + x * f64::from(down) / width],
            None if self.map.system == IsometricRhombic => [(x - y) * width / height / 2.0, (x + y) / 2.0],
            None => [x, y],
        }
    }

    fn add_text(&mut self, object: &Object, position: [f64; 2], z: i32) {
        let Object { size, rotation, opacity, .. } = *object;
        match object.text.clone().filter(|_| object.visible) {
            Some(text) if self.map.is_exact => {
                self.texts.push(MapText { position, size, rotation, opacity, z, ..text })
            }
            Some(_) => {
                let message = format!("text objects are not drawn {UNLESS_EXACT}; they are listed by layer:objects()");
                self.notes.warn(self.file, object.line, message);
            }
            None => {}
        }
    }

    fn shape(&self, object: &Object, custom: Arc<Custom>, position: [f64; 2]) -> MapObject {
        let Object { id, shape, size, rotation, visible, .. } = *object;
        let has_corners = matches!(shape, ObjectShape::Rectangle | ObjectShape::Polygon | ObjectShape::Polyline);
        let corners =
            object.corners().into_iter().filter(|_| has_corners).map(|corner| object.turn(self.project(corner)));
        let points = corners.map(|[x, y]| [position[0] + x, position[1] + y]).collect();
        let (name, text) = (object.name.clone(), object.text.as_ref().map(|text| text.text.clone()));
        MapObject { id, name, custom, shape, position, size, rotation, visible, points, text }
    }

    /// Also gives its top-left corner in the world.
    fn sprite(
        &self,
        (object, custom): (&Object, Arc<Custom>),
        used: TileUse,
        layer: &LayerDef,
        pivot: [f64; 2],
        [own, of_layer]: [Option<Collision>; 2],
    ) -> Option<(SpriteDef, [f64; 2])> {
        let source = &self.sources[used.tileset];
        let (art, tileset) = (source.art(used.id)?, &source.tileset);
        let alignment = tileset.alignment.unwrap_or([if layer.system == IsometricRhombic { 0.5 } else { 0.0 }, 1.0]);
        let exact = [0, 1].map(|axis| if object.size[axis] > 0.0 { object.size[axis] } else { art.size[axis].into() });
        // Tiled turns an object about its position, and a sprite turns about its centre.
        let to_center = object.turn([0, 1].map(|axis| {
            exact[axis] * (0.5 - alignment[axis] + f64::from(tileset.offset[axis]) / f64::from(art.size[axis]))
        }));
        let edge = |axis: usize, side: f64| (pivot[axis] + to_center[axis] + side * exact[axis] + 0.5).floor();
        let corner = [0, 1].map(|axis| edge(axis, -0.5));
        let size = [0, 1].map(|axis| ((edge(axis, 0.5) - corner[axis]) as i32).clamp(1, PIXELS));

        let [flip_x, flip_y, ..] = used.flags();
        let ladder = custom.is_ladder().then(|| CollisionType::Trigger.into());
        let collision = own.or(ladder).unwrap_or_else(|| art.collision(of_layer));
        let mut collider = ColliderDef { collision: collision.kind, ..art.collider(of_layer, size) };
        for (is_flipped, flip) in [(flip_x, Transform::FlipHorizontal), (flip_y, Transform::FlipVertical)] {
            collider.insets = if is_flipped { flip.carry(collider.insets) } else { collider.insets };
        }
        let part = MapSprite {
            object_id: object.id,
            custom,
            flip: [flip_x, flip_y],
            opacity: object.opacity,
            depth_shift: ((pivot[1] + 0.5).floor() - corner[1] - f64::from(size[1])) as i32,
            one_way: collision.one_way,
        };
        let sprite = SpriteDef {
            start_animation: art.animation.is_some(),
            animation: art.animation,
            frame: Some(art.frame),
            rotation: object.rotation,
            collider,
            ..self.bare_sprite(object, layer, corner, size, MapPart::Sprite(part.into(), None))
        };
        Some((sprite, corner))
    }
}

//! The additions for shapes, families and solid layers, taken from each kind of object and put back on it.

use super::additions::unless;
use crate::assets::library::BodyShape;
use crate::world::collision::ShapeChoice;
use crate::{LayerId, Piece, Result, SpriteId, World};
use glam::DVec2;
use gondwana_formats::internal::InternalAdditions;
use gondwana_formats::limits;
use std::collections::BTreeMap;

fn within(key: &str, pair: [f64; 2], limit: f64) -> Result<DVec2> {
    let is_within = pair.iter().all(|number| number.abs() <= limit);
    is_within.then(|| pair.into()).ok_or_else(|| format!("Additions.{key}: {pair:?} is past the limit of ±{limit}"))
}

impl World {
    pub(super) fn internals_of_layer(&self, id: LayerId) -> InternalAdditions {
        let layer = &self.layers[id];
        let place_of = |&other: &LayerId| self.layers_of(layer.scene).position(|(id, _)| id == other);
        let solid = Vec::from_iter(layer.solid_layers.iter().filter_map(place_of));
        InternalAdditions { solid_layers: unless(Vec::new(), solid), ..InternalAdditions::default() }
    }

    pub(super) fn add_internals_to_layer(&mut self, id: LayerId, internals: &InternalAdditions) -> Result<()> {
        let all = &self.scenes[self.layers[id].scene].layers;
        let find = |&place: &usize| all.get(place).copied().ok_or(format!("the scene has no layer {place}"));
        let solid = internals.solid_layers.iter().flatten().map(find).collect::<Result<_>>();
        solid.and_then(|solid| self.set_solid_layers(id, solid)).map_err(|why| format!("Additions.SolidLayers: {why}"))
    }

    pub(super) fn internals_of_piece(&self, piece: Piece) -> InternalAdditions {
        let (shape, outline) = match self.shape(piece) {
            ShapeChoice::Named(shape) => (unless(BodyShape::RECT, shape).and_then(BodyShape::name), None),
            ShapeChoice::OfFrame => (Some(ShapeChoice::OF_FRAME), None),
            ShapeChoice::Outline(def) => (None, Some((*def).clone())),
        };
        InternalAdditions {
            shape: shape.map(String::from),
            outline,
            ladder: unless(false, self.figure(piece).collider.is_ladder),
            value: if let Piece::Tile(id) = piece { unless(0, self.tile(id).value) } else { None },
            ..InternalAdditions::default()
        }
    }

    pub(super) fn add_internals_to_piece(&mut self, piece: Piece, internals: &InternalAdditions) -> Result<()> {
        if let Some(name) = &internals.shape {
            let choice = ShapeChoice::named(name).map_err(|why| format!("Additions.Shape: {why}"))?;
            self.set_shape(piece, &choice)?;
        }
        if let Some(outline) = &internals.outline {
            outline.validate().map_err(|why| format!("Additions.Outline: {why}"))?;
            self.set_shape(piece, &ShapeChoice::Outline(outline.clone().into()))?;
        }
        self.edit_figure(piece, |figure, _| figure.collider.is_ladder = internals.ladder.unwrap_or_default());
        if let (Piece::Tile(id), Some(value)) = (piece, internals.value) {
            self.edit_tile(id, |tile, _| tile.value = value);
        }
        Ok(())
    }

    pub(super) fn internals_of_sprite(&self, id: SpriteId) -> InternalAdditions {
        let (sprite, rig) = (&self.sprites[id], self.sprites[id].rig());
        InternalAdditions {
            map_shape: unless(false, rig.is_map_shape),
            rotate_body: unless(false, rig.rotates_body),
            max_slope: rig.max_slope,
            pivot: rig.pivot.map(Into::into),
            scale: unless(DVec2::ONE, rig.scale).map(Into::into),
            animation_speed: unless(1.0, self.entity(id).animation_speed),
            family: (!sprite.children().is_empty()).then_some(sprite.serial),
            parent: sprite.parent().map(|parent| self.sprites[parent].serial),
            offset: unless(DVec2::ZERO, rig.offset).map(Into::into),
            behind: unless(false, rig.is_behind),
            ..self.internals_of_piece(Piece::Sprite(id))
        }
    }

    pub(super) fn add_internals_to_sprite(&mut self, id: SpriteId, internals: &InternalAdditions) -> Result<()> {
        self.add_internals_to_piece(Piece::Sprite(id), internals)?;
        let pixels =
            |key, pair: Option<[f64; 2]>| pair.map(|pair| within(key, pair, limits::PIXELS.into())).transpose();
        let mut rig = self.sprites[id].rig().clone();
        rig.is_map_shape = internals.map_shape.unwrap_or_default();
        (rig.rotates_body, rig.is_behind) =
            (internals.rotate_body.unwrap_or_default(), internals.behind.unwrap_or_default());
        rig.max_slope = internals.max_slope.map(|degrees| degrees.clamp(0.0, 90.0));
        (rig.pivot, rig.offset) =
            (pixels("Pivot", internals.pivot)?, pixels("Offset", internals.offset)?.unwrap_or_default());
        rig.scale = within("Scale", internals.scale.unwrap_or([1.0; 2]), crate::internal::Rig::LARGEST_SCALE)?;
        if !rig.is_plain() {
            self.layers[self.sprites[id].layer].has_map_shapes |= rig.is_map_shape;
            *self.sprites[id].rig_mut() = rig;
        }
        if let Some(speed) = internals.animation_speed {
            self.entity_mut(id).animation_speed = speed.clamp(0.0, 1e6);
        }
        Ok(())
    }

    /// Gives the new sprites their parents, of those that were loaded too.
    pub(super) fn join_families(&mut self, made: &[(SpriteId, InternalAdditions)]) -> Result<()> {
        let parents = BTreeMap::from_iter(made.iter().filter_map(|(id, internals)| Some((internals.family?, *id))));
        for (id, internals) in made {
            if let Some(&parent) = internals.parent.and_then(|family| parents.get(&family)) {
                self.set_parent(*id, Some(parent)).map_err(|why| format!("Additions.Parent: {why}"))?;
            }
        }
        Ok(())
    }
}

//! Gives scenes, layers, tiles and sprites what a map from Tiled or LDtk has beyond the fields of their definitions.

use crate::assets::library::BodyShape;
use crate::base::geometry::Outline;
use crate::{CellContents, Layer, LayerId, Result, Scene, Sprite, SpriteId, Tile, TileId, World};
use gondwana_formats::internal::CellExtras;
use gondwana_formats::{CollisionType, LayerDef, MapLayer, SceneDef, SpriteDef, TileDef};

/// Sets each target whose field differs between the `old` version, if there is one, and the `new`.
macro_rules! take_if_edited {
    ($old:ident, $new:ident: $($field:ident => $target:expr),+) => {$(
        if $old.is_none_or(|old| old.$field != $new.$field) {
            $target = $new.$field;
        }
    )+};
}

impl Scene {
    pub(super) fn follow_map(&mut self, old: Option<&SceneDef>, new: &SceneDef) {
        self.terrains = new.terrains().to_vec();
        let (old, Some(new)) = (old.and_then(SceneDef::map), new.map()) else { return };
        take_if_edited!(old, new: background => self.background);
        self.custom = Some(new.custom.clone());
    }
}

impl Layer {
    pub(super) fn follow_map(&mut self, old: Option<&LayerDef>, new: &LayerDef) {
        let (old, Some(new)) = (old.and_then(LayerDef::map), new.map()) else { return };
        take_if_edited!(old, new: parallax_y => self.parallax.y, opacity => self.opacity, tint => self.tint);
        (self.reversed, self.custom, self.objects) =
            (new.reversed.into(), Some(new.custom.clone()), new.objects.clone());
    }
}

impl Sprite {
    pub(super) fn follow_map(&mut self, old: Option<&SpriteDef>, new: &SpriteDef) {
        let (old, Some(new)) = (old.and_then(SpriteDef::map), new.map()) else { return };
        let mut flip = [self.flip_x, self.flip_y];
        take_if_edited!(old, new: flip => flip, opacity => self.opacity, one_way => self.figure.collider.one_way);
        ([self.flip_x, self.flip_y], self.object) = (flip, Some(new.clone()));
    }
}

impl World {
    pub(super) fn follow_map_cell(&mut self, tile: &mut Tile, layer: LayerId, extras: &CellExtras) -> Result<()> {
        (tile.sixths, tile.value) = (extras.sixths, extras.value);
        if !extras.stack.is_empty() {
            tile.figure.frame = Some(self.library.stacked_frame(self.layers[layer].grid.tile, &extras.stack)?);
        }
        let collider = &mut tile.figure.collider;
        (collider.one_way, collider.is_ladder) = (extras.one_way, extras.is_ladder);
        tile.figure.frame.into_iter().for_each(|frame| collider.take_shape_of(&self.library[frame]));
        if extras.fills_cell {
            collider.set_shape(BodyShape::CELL);
        }
        if self.layers[layer].solid_cells.as_ref().is_some_and(|solid| solid.holds(extras.value)) {
            collider.set_kind(CollisionType::Blocking);
        }
        Ok(())
    }

    /// Gives a map's object the shape of its tile, or its own.
    pub(super) fn follow_map_body(&mut self, id: SpriteId, old: Option<&SpriteDef>, new: &SpriteDef) {
        let Some(map) = new.map() else { return };
        let (layer, sprite) = (self.sprites[id].layer, &mut self.sprites[id]);
        if old.and_then(SpriteDef::map).is_none_or(|old| old.custom.is_ladder() != map.custom.is_ladder()) {
            sprite.figure.collider.is_ladder = map.custom.is_ladder();
        }
        if old.is_some_and(|old| (old.outline(), &old.frame) == (new.outline(), &new.frame)) {
            return;
        }
        let collider = &mut sprite.figure.collider;
        match (new.outline(), sprite.figure.frame) {
            (None, None) => collider.shape = BodyShape::RECT,
            (None, Some(frame)) => collider.take_shape_of(&self.library[frame]),
            (Some(outline), _) => {
                collider.set_shape(BodyShape::OWN);
                // One that has a script is an actor, and any other is part of the land.
                let is_land = new.entity().is_none();
                if is_land {
                    (collider.immovable, collider.filter) = (true, Some(self.layers[layer].tile_filter));
                    self.layers[layer].has_map_shapes = true;
                }
                let rig = sprite.rig_mut();
                (rig.outline, rig.is_map_shape) = (Some(Outline::new(outline.clone()).into()), is_land);
            }
        }
    }

    /// Sets the cells of a map's layer that `wanted` picks by index, and skips the empty ones.
    pub(super) fn set_map_cells(&mut self, layer: LayerId, map: &MapLayer, wanted: impl Fn(u32) -> bool) -> Result<()> {
        let mut made: Vec<Option<CellContents>> = vec![None; map.kinds.len()];
        let mut end = 0;
        for run in map.cells.chunk_by(|a, b| a == b) {
            let start = end;
            end += run.len() as u32;
            let cells = (start..end).filter(|&index| wanted(index));
            let Some((kind, index)) =
                (run[0] as usize).checked_sub(1).and_then(|kind| Some((kind, cells.clone().next()?)))
            else {
                continue;
            };
            let contents = match &mut made[kind] {
                Some(contents) => contents,
                unmade => {
                    let [x, y] = self.layers[layer].grid.cell_of(index).as_ivec2().into();
                    self.set_defined_tile(layer, &TileDef { x, y, ..map.kinds[kind].clone() })?;
                    unmade.insert(self.cell_contents(TileId { layer, index }))
                }
            };
            self.replace_cells(layer, cells, contents);
        }
        Ok(())
    }
}

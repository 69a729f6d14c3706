//! What scenes, layers, tiles and sprites take from a Tiled map beyond the fields of their definitions.

use super::{CellContents, Layer, LayerId, Piece, Scene, Sprite, Tile, TileId};
use crate::{Library, Object, Result, World};
use glam::IVec2;
use gondwana_formats::{Custom, LayerDef, MapLayer, MapObject, SceneDef, SpriteDef, Stagger, TileDef};
use std::sync::Arc;

/// Sets each target whose field differs between the `old` version, if there is one, and the `new`.
macro_rules! take_if_edited {
    ($old:ident, $new:ident: $($field:ident => $target:expr),+) => {$(
        if $old.is_none_or(|old| old.$field != $new.$field) {
            $target = $new.$field;
        }
    )+};
}

impl Scene {
    pub(crate) fn follow_map(&mut self, old: Option<&SceneDef>, new: &SceneDef) {
        let (old, Some(new)) = (old.and_then(SceneDef::map), new.map()) else { return };
        take_if_edited!(old, new: background => self.background);
        self.custom = Some(new.custom.clone());
    }
}

impl Layer {
    pub(crate) fn follow_map(&mut self, old: Option<&LayerDef>, new: &LayerDef) {
        let (old, Some(new)) = (old.and_then(LayerDef::map), new.map()) else { return };
        take_if_edited!(old, new: parallax_y => self.parallax.y, opacity => self.opacity, tint => self.tint);
        (self.reversed, self.custom, self.objects) =
            (new.reversed.into(), Some(new.custom.clone()), new.objects.clone());
    }

    /// What of its layout a GSCN layer has no field for, if anything.
    pub(crate) fn beyond_gscn(&self, library: &Library) -> Option<&'static str> {
        let grid = &self.grid;
        let stands_out = |tile: &Tile| {
            let plain = grid.tile_at_anchor(tile.transform, library.overhang(tile.figure.frame));
            tile.sixths != 0 || self.tile_shape(tile, library) != plain
        };
        let checks = [
            (grid.first != IVec2::ZERO, "cells that do not count from 0"),
            (grid.stagger != Stagger::default(), "a staggered layout"),
            (self.tiles.palette().any(stands_out), "tiles from Tiled that do not fit their cells"),
        ];
        checks.into_iter().find_map(|(is_so, what)| is_so.then_some(what))
    }

    /// The objects of a Tiled object layer that show no tile.
    pub fn objects(&self) -> &Arc<[MapObject]> {
        &self.objects
    }
}

impl Sprite {
    pub(crate) fn follow_map(&mut self, old: Option<&SpriteDef>, new: &SpriteDef) {
        let (old, Some(new)) = (old.and_then(SpriteDef::map), new.map()) else { return };
        let mut flip = [self.flip_x, self.flip_y];
        take_if_edited!(old, new: flip => flip, opacity => self.opacity, one_way => self.figure.collider.one_way);
        ([self.flip_x, self.flip_y], self.object) = (flip, Some(new.clone()));
    }

    /// The id of the Tiled object that it was made from.
    pub fn object_id(&self) -> Option<u32> {
        self.object.as_ref().map(|object| object.object_id)
    }
}

impl World {
    /// Sets the cells of a map's layer that `wanted` picks by index, and skips the empty ones.
    pub(crate) fn set_map_cells(&mut self, layer: LayerId, map: &MapLayer, wanted: impl Fn(u32) -> bool) -> Result<()> {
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

    /// The class and custom properties that Tiled gave to something.
    pub fn custom(&self, object: Object) -> Option<Arc<Custom>> {
        match object {
            Object::Scene(id) => self.scenes[id].custom.clone(),
            Object::Layer(id) => self.layers[id].custom.clone(),
            Object::Sprite(id) => self.sprites[id].object.as_ref().map(|object| object.custom.clone()),
            Object::Tile(id) => {
                // An animated tile keeps its own while it shows the frames of others.
                let animation =
                    self.animator(Piece::Tile(id)).and_then(|animator| self.library.custom_of(animator.animation));
                animation.or_else(|| {
                    let frame = &self.library[self.tile(id).figure.frame?];
                    let (sheet, region) = frame.region?;
                    let region = self.library[sheet].def.regions[region].map()?;
                    Some(region.customs.get(&frame.cell.to_array()).unwrap_or(&region.plain).clone())
                })
            }
            _ => None,
        }
    }
}

//! What scenes, layers, tiles and sprites keep of the Tiled map that they came from.

use super::{Layer, Piece, Sprite, Tile};
use crate::{Library, Object, World};
use glam::IVec2;
use gondwana_formats::{Custom, MapObject, Stagger};
use std::sync::Arc;

/// Which cells of a map's layer block, whatever the map says.
#[derive(Clone, Debug)]
pub enum SolidCells {
    All,
    /// Those with these IntGrid numbers.
    Values(Vec<i32>),
}

impl SolidCells {
    pub(crate) fn holds(&self, value: i32) -> bool {
        match self {
            Self::All => true,
            Self::Values(values) => values.contains(&value),
        }
    }
}

impl Layer {
    /// What of its layout a GSCN layer has no field for, if anything.
    pub(crate) fn beyond_gscn(&self, library: &Library) -> Option<&'static str> {
        let grid = &self.grid;
        let stands_out = |tile: &Tile| {
            let plain = grid.tile_at_anchor(tile.transform, library.overhang(tile.figure.frame));
            tile.sixths != 0 || self.tile_shape(tile, library) != plain
        };
        let checks = [
            (grid.first != IVec2::ZERO, "cells that do not count from 0"),
            (
                grid.stagger != Stagger::default(),
                if grid.skew().is_some() { "a skewed layout" } else { "a staggered layout" },
            ),
            (self.tiles.palette().any(stands_out), "tiles from Tiled that do not fit their cells"),
            (
                self.tiles.palette().filter_map(|tile| tile.figure.frame).any(|frame| library.is_stacked(frame)),
                "stacked tiles",
            ),
        ];
        checks.into_iter().find_map(|(is_so, what)| is_so.then_some(what))
    }

    /// The objects of a Tiled object layer that show no tile.
    pub fn objects(&self) -> &Arc<[MapObject]> {
        &self.objects
    }
}

impl Sprite {
    /// The id of the Tiled object that it was made from.
    pub fn object_id(&self) -> Option<u32> {
        self.object.as_ref().map(|object| object.object_id)
    }
}

impl World {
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
                    let frame = &self.library[self.library.top_of_stack(self.tile(id).figure.frame?)];
                    let (sheet, region) = frame.region?;
                    let region = self.library[sheet].def.regions[region].map()?;
                    Some(region.customs.get(&frame.cell.to_array()).unwrap_or(&region.plain).clone())
                })
            }
            _ => None,
        }
    }
}

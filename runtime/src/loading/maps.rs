//! Gives scenes, layers, tiles and sprites what a Tiled map has beyond the fields of their definitions.

use crate::{CellContents, Layer, LayerId, Result, Scene, Sprite, TileId, World};
use gondwana_formats::{LayerDef, MapLayer, SceneDef, SpriteDef, TileDef};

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

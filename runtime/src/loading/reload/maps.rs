//! Finds the cells that differ between two versions of a Tiled map's layer, without listing those that do not.

use super::scenes::is_alike;
use crate::base::geometry::Grid;
use crate::loading::scenes::defined_grid;
use gondwana_formats::{LayerDef, MapLayer};
use rustc_hash::FxHashMap;

/// For each cell of `new`, row by row, whether it differs from the one that had its column and row in `old`.
pub(crate) fn edited_cells(old: Option<&LayerDef>, grid: &Grid, new: &MapLayer) -> Vec<bool> {
    let old = old.and_then(|def| Some((defined_grid(def), def.map()?)));
    let mut verdicts = FxHashMap::default();
    let is_edited = |index: u32| {
        let kind = |map: &MapLayer, index: u32| (*map.cells.get(index as usize)? as usize).checked_sub(1);
        let was = old.and_then(|(old_grid, map)| Some((map, kind(map, old_grid.index_of(grid.cell_of(index))?)?)));
        match (was, kind(new, index)) {
            (Some((map, was)), Some(is)) => {
                *verdicts.entry((was, is)).or_insert_with(|| !is_alike(&map.kinds[was], &new.kinds[is]))
            }
            (was, is) => was.is_some() || is.is_some(),
        }
    };
    let is_bare = new.cells.is_empty() && old.is_none_or(|(_, map)| map.cells.is_empty());
    (0..if is_bare { 0 } else { grid.cell_count() as u32 }).map(is_edited).collect()
}

//! A tileset's terrain sets, as Tiled has written them since 1.5.

use std::sync::Arc;

use super::Notes;
use super::element::Element;
use super::model::WangSet;
use super::properties::collision;
use super::sheets::NamedTileset;
use crate::definitions::{MapPart, TerrainSet, TerrainTile};
use crate::{CollisionType, Custom, Fault, TileDef, Transform};

/// They are not needed to show the map, so one that cannot be read is only a warning.
pub(super) fn read(tileset: &Element, notes: &mut Notes) -> Vec<WangSet> {
    let sets = tileset.all("wangsets").flat_map(|sets| sets.all("wangset"));
    // Older sets name no terrains.
    let sets = sets.filter(|set| set.child("wangcolor").is_some()).map(read_set);
    let mut warn = |fault: Fault| {
        notes.warn(&fault.file, fault.line.unwrap_or(1), format!("{}; the terrain set is left out", fault.message))
    };
    sets.filter_map(|set| set.map_err(&mut warn).ok()).collect()
}

fn read_set(set: &Element) -> Result<WangSet, Fault> {
    let name = |element: &Element| element.get("name").unwrap_or_default().to_owned();
    let color = |color: &Element| Ok((name(color), color.number("probability")?.unwrap_or(1.0)));
    let colors = set.all("wangcolor").map(color).collect::<Result<Vec<_>, Fault>>()?;
    let tile = |tile: &Element| {
        let written = tile.get("wangid").unwrap_or_default();
        let number = |part: &str| part.trim().parse().ok().filter(|&color: &u8| usize::from(color) <= colors.len());
        let numbers = written.split_terminator(',').map(number).collect::<Option<Vec<u8>>>();
        let wrong = || tile.mismatch("wangid", format_args!("8 numbers from 0 to {}", colors.len()), written);
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(wrong)?;
        Ok((tile.required("tileid", 0..=i32::MAX)? as u32, numbers))
    };
    let tiles = set.all("wangtile").map(tile).collect::<Result<_, Fault>>()?;
    Ok(WangSet { name: name(set), colors, tiles })
}

impl NamedTileset {
    pub(super) fn terrain_sets(&self) -> Vec<Arc<TerrainSet>> {
        let define = |set: &WangSet| {
            let tiles = set.tiles.iter().filter_map(|&(id, colors)| {
                let art = self.art(id)?;
                let of_colors = colors.iter().filter_map(|&color| set.colors.get(usize::from(color).checked_sub(1)?));
                let probability = of_colors.map(|color| color.1).product::<f64>() * art.tile.probability.unwrap_or(1.0);
                let (size, line) = (art.size, self.tileset.line);
                let overrules_layer = matches!(collision(&art.tile.custom), Ok(Some(_))) || art.tile.custom.is_ladder();
                let def = art.cell(None, size, (Transform::Identity, 0), line);
                Some(TerrainTile { def, overrules_layer, terrains: colors, weight: probability.max(0.0) })
            });
            let is_used =
                |first: usize| set.tiles.iter().any(|(_, colors)| colors[first..].iter().step_by(2).any(|&it| it != 0));
            let terrains = set.colors.iter().map(|(name, _)| name.clone()).collect();
            Arc::new(TerrainSet { name: set.name.clone(), terrains, uses: [0, 1].map(is_used), tiles: tiles.collect() })
        };
        self.tileset.wang_sets.iter().map(define).collect()
    }
}

impl TerrainTile {
    /// As a cell of a layer with these properties.
    pub fn on_layer(&self, custom: Option<&Custom>) -> TileDef {
        let (mut def, of_layer) = (self.def.clone(), custom.and_then(|custom| collision(custom).ok().flatten()));
        if let Some(of_layer) =
            of_layer.filter(|of_layer| !self.overrules_layer || of_layer.kind == CollisionType::None)
            && let Some(MapPart::Tile(extras)) = def.extra.map.as_deref_mut()
        {
            (def.collider.collision, extras.one_way) = (of_layer.kind, of_layer.one_way);
        }
        def
    }
}

//! A scene in the form that is edited.

use super::cells::Cells;
use super::member::free_name;
use gondwana_formats::{LayerDef, SceneDef};

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// With no layers.
    pub def: SceneDef,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// With no tiles.
    pub def: LayerDef,
    pub cells: Cells,
}

impl Scene {
    pub fn of(mut def: SceneDef) -> Self {
        let layer = |mut def: LayerDef| Layer { cells: Cells::of(std::mem::take(&mut def.tiles), def.size), def };
        Self { layers: std::mem::take(&mut def.layers).into_iter().map(layer).collect(), def }
    }

    pub fn to_def(&self) -> SceneDef {
        let layer = |layer: &Layer| LayerDef { tiles: layer.cells.to_tiles(), ..layer.def.clone() };
        SceneDef { layers: self.layers.iter().map(layer).collect(), ..self.def.clone() }
    }

    /// All but its tiles and sources.
    pub fn outline(&self) -> SceneDef {
        let layers = self.layers.iter().map(|layer| layer.def.clone()).collect();
        SceneDef { layers, sheet_sources: Vec::new(), animation_sources: Vec::new(), ..self.def.clone() }
    }

    /// An empty layer on the same grid as the one at `like`.
    pub fn blank_layer(&self, like: usize) -> Layer {
        let grid = |&LayerDef { system, size, tile, origin, .. }| LayerDef {
            system,
            size,
            tile,
            origin,
            ..LayerDef::default()
        };
        let def =
            self.layers.get(like).map_or(LayerDef { size: [20, 12], ..LayerDef::default() }, |layer| grid(&layer.def));
        Layer { def: LayerDef { id: "layer".into(), ..def }, cells: Cells::default() }
    }

    /// Puts it above the others, under an ID that is free, and gives its place.
    pub fn add_layer(&mut self, mut layer: Layer) -> usize {
        layer.def.id = free_name(self.layers.iter().map(|layer| &*layer.def.id), &layer.def.id);
        layer.def.z = self.layers.iter().map(|layer| layer.def.z.saturating_add(1)).max().unwrap_or(0);
        self.layers.push(layer);
        self.layers.len() - 1
    }

    /// Has each of two layers drawn when the other was.
    pub fn swap_depths(&mut self, one: usize, other: usize) {
        let order = self.front_to_back();
        if order.windows(2).any(|pair| self.layers[pair[0]].def.z == self.layers[pair[1]].def.z) {
            (0..).zip(order.into_iter().rev()).for_each(|(z, place)| self.layers[place].def.z = z);
        }
        (self.layers[one].def.z, self.layers[other].def.z) = (self.layers[other].def.z, self.layers[one].def.z);
    }

    /// The layers' places, from the one that is drawn last.
    pub fn front_to_back(&self) -> Vec<usize> {
        let mut places = Vec::from_iter(0..self.layers.len());
        places.sort_by_key(|&place| std::cmp::Reverse((self.layers[place].def.z, place)));
        places
    }
}

//! Paints a cell with a terrain, and gives its neighbours the tiles that meet it.
//!
//! A tile has eight spots, clockwise from its top edge, and each is shared with the cells beside it.

use crate::base::digest::{fraction, mix};
use crate::world::scene::Brush;
use crate::{Piece, Result, Tile, TileId, World};
use glam::{I64Vec2, i64vec2};
use gondwana_formats::internal::TerrainSet;
use gondwana_formats::unknown_name;
use std::sync::Arc;

/// From a tile's centre, in half cells.
const SPOTS: [I64Vec2; 8] = [
    i64vec2(0, -1),
    i64vec2(1, -1),
    i64vec2(1, 0),
    i64vec2(1, 1),
    i64vec2(0, 1),
    i64vec2(-1, 1),
    i64vec2(-1, 0),
    i64vec2(-1, -1),
];

impl World {
    /// With no name, it takes away whatever terrain is there.
    #[doc(hidden)]
    pub fn set_terrain(&mut self, id: TileId, name: Option<&str>) -> Result<()> {
        let grid = self.layers[id.layer].grid;
        if grid.staggering().is_some() {
            return Err("terrains cannot be painted on a staggered or hexagonal layer".into());
        }
        let Some((brush, terrain)) = self.choose_brush(id, name)? else { return Ok(()) };
        let center = grid.cell_of(id.index);
        let at = |cell: I64Vec2| grid.wrapped_index_of(cell).map(|index| TileId { index, ..id });
        let spots_of = |world: &Self, cell: I64Vec2| at(cell).and_then(|id| world.terrains_of(id, &brush));
        // A set with edges joins the cells that have been painted. One of corners alone spreads half a cell further.
        let joins = brush.set.uses[0];
        let is_painted = |world: &Self, cell| {
            if cell == center { terrain != 0 } else { at(cell).is_none() || spots_of(world, cell).is_some() }
        };
        let mut choices = Vec::new();
        for (cell, id) in
            SPOTS.into_iter().chain([I64Vec2::ZERO]).filter_map(|step| Some((center + step, at(center + step)?)))
        {
            let own = spots_of(self, cell);
            if joins && !is_painted(self, cell) {
                continue;
            }
            let touches = |spot: usize| (2 * (cell - center) + SPOTS[spot]).abs().max_element() <= 1;
            let wanted: [u8; 8] = std::array::from_fn(|spot| {
                let sharers = [SPOTS[spot], SPOTS[spot].with_x(0), SPOTS[spot].with_y(0)];
                match own.unwrap_or_default()[spot] {
                    _ if !brush.set.uses[spot % 2] => 0,
                    _ if joins && !sharers.into_iter().all(|step| is_painted(self, cell + step)) => 0,
                    _ if touches(spot) => terrain,
                    own => own,
                }
            });
            let is_free = own.is_some() || cell == center || *self.tile(id) == Tile::default();
            if own != Some(wanted) && (own.is_some() || wanted != [0; 8] || cell == center) {
                let weights = std::array::from_fn(|spot| if touches(spot) { 16 } else { 1 });
                let (tile, misfit) = best_tile(&brush.set, wanted, weights, fraction(mix(id.index.into())));
                let is_empty = wanted == [0; 8] && !joins;
                if is_empty || misfit == 0 || cell == center || (is_free && (own.is_some() || misfit < 16)) {
                    choices.push((id, tile.filter(|_| !is_empty)));
                }
            }
        }
        choices.extend((terrain == 0).then_some((id, None)));
        let custom = self.layers[id.layer].custom.clone();
        for (id, tile) in choices {
            let def = tile.map(|tile| brush.set.tiles[tile].on_layer(custom.as_deref()));
            let contents = def.map(|def| self.defined_cell(id.layer, &def)).transpose()?.unwrap_or_default();
            self.replace_cells(id.layer, id.index..id.index + 1, &contents);
        }
        Ok(())
    }

    /// The set that has the terrain, with its number there: that of the cell's own tile, or else the map's first.
    fn choose_brush(&mut self, id: TileId, name: Option<&str>) -> Result<Option<(Arc<Brush>, u8)>> {
        let own = self.scenes[self.layers[id.layer].scene].terrains.iter();
        let mut sets = Vec::<Arc<TerrainSet>>::new();
        for set in own.chain(self.library.terrain_sets()).filter(|set| !set.tiles.is_empty()) {
            sets.extend((!sets.iter().any(|other| Arc::ptr_eq(set, other))).then(|| set.clone()));
        }
        let number_in = |set: &TerrainSet| match name {
            None => Some(0),
            Some(name) => {
                let bare = name.strip_prefix(&set.name).and_then(|rest| rest.strip_prefix('/')).unwrap_or(name);
                u8::try_from(set.terrains.iter().position(|terrain| terrain == bare)? + 1).ok()
            }
        };
        let mut first = None;
        for (set, number) in sets.iter().filter_map(|set| Some((set, number_in(set)?))) {
            let brush = self.brush_of(set)?;
            if self.terrains_of(id, &brush).is_some() {
                return Ok(Some((brush, number)));
            }
            first = first.or(Some((brush, number)));
        }
        let Some(name) = name else { return Ok(None) };
        first.map(Some).ok_or_else(|| match sets.is_empty() {
            true => format!("unknown terrain '{name}': no tileset of the map has a terrain set"),
            false => unknown_name("terrain", name, sets.iter().flat_map(|set| &set.terrains)),
        })
    }

    fn brush_of(&mut self, set: &Arc<TerrainSet>) -> Result<Arc<Brush>> {
        if let Some(brush) = self.brushes.iter().find(|brush| Arc::ptr_eq(&brush.set, set)) {
            return Ok(brush.clone());
        }
        let mut brush = Brush { set: set.clone(), by_frame: Default::default(), by_animation: Vec::new() };
        for tile in &set.tiles {
            let def = tile.on_layer(None);
            let frame = def.frame.map(|frame| self.library.referenced_frame(&frame)).transpose()?;
            let animation = def.animation.map(|name| self.library.animation(&name)).transpose()?;
            brush.by_frame.extend(frame.map(|frame| (frame, tile.terrains)));
            brush.by_animation.extend(animation.map(|animation| (animation, tile.terrains)));
        }
        // A set that nothing else holds has been reloaded.
        self.brushes.retain(|brush| Arc::strong_count(&brush.set) > 1);
        self.brushes.push(Arc::new(brush));
        Ok(self.brushes[self.brushes.len() - 1].clone())
    }

    /// As the cell shows them, if its tile is one of the set's.
    fn terrains_of(&self, id: TileId, brush: &Brush) -> Option<[u8; 8]> {
        let (tile, playing) = (self.tile(id), self.animator(Piece::Tile(id)).map(|animator| animator.animation));
        let animated = brush.by_animation.iter().find(|&&(animation, _)| Some(animation) == playing);
        let own = animated.map(|(_, spots)| spots).or_else(|| brush.by_frame.get(&tile.figure.frame?))?;
        let mut shown = [0; 8];
        for (spot, &terrain) in SPOTS.iter().zip(own) {
            let (x, y) = tile.transform.apply(spot.x as i32, spot.y as i32);
            shown[SPOTS.iter().position(|&other| other == i64vec2(x.into(), y.into()))?] = terrain;
        }
        Some(shown)
    }
}

/// The place of the tile that differs least from `wanted`, and by how much. `luck`, from 0 to 1, picks among equals.
fn best_tile(set: &TerrainSet, wanted: [u8; 8], weights: [u32; 8], luck: f64) -> (Option<usize>, u32) {
    let misfit = |terrains: [u8; 8]| {
        (0..8).filter(|&spot| terrains[spot] != wanted[spot]).map(|spot| weights[spot]).sum::<u32>()
    };
    let least = set.tiles.iter().map(|tile| misfit(tile.terrains)).min().unwrap_or(u32::MAX);
    let equals = || set.tiles.iter().enumerate().filter(|(_, tile)| misfit(tile.terrains) == least);
    let mut left = luck * equals().map(|(_, tile)| tile.weight).sum::<f64>();
    let chosen = equals().find(|(_, tile)| {
        left -= tile.weight;
        left < 0.0
    });
    (chosen.or_else(|| equals().next()).map(|(place, _)| place), least)
}

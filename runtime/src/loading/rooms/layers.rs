//! A room's tiles and objects. They go into layers that span the world, wherever their cells line up with those.
//!
//! Any other layer is the room's own, and goes with it: an annex of the spanning layer of its name, which is solid
//! wherever that is, or a backdrop.

use crate::base::geometry::Grid;
use crate::loading::scenes::defined_grid;
use crate::world::scene::rooms::{Furnishing, Placing};
use crate::{CellContents, LayerId, Result, SceneId, Tile, TileId, World};
use glam::{DVec2, I64Vec2, IVec2};
use gondwana_formats::CoordinateSystem::Orthogonal;
use gondwana_formats::{LayerDef, MapLayer, MapObject, Rect, limits};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::sync::Arc;

/// An image, or anything with parallax, belongs to its room alone.
fn is_backdrop(def: &LayerDef, map: &MapLayer) -> bool {
    let is_image = def.size == [1, 1] && map.kinds.len() == 1;
    is_image || def.wrap != [false; 2] || [def.parallax, map.parallax_y] != [1.0; 2]
}

fn shifted(object: &MapObject, by: DVec2) -> MapObject {
    let moved = |point: [f64; 2]| (DVec2::from(point) + by).into();
    MapObject {
        position: moved(object.position),
        points: object.points.iter().copied().map(moved).collect(),
        ..object.clone()
    }
}

pub(super) fn placed_objects(def: &LayerDef, room: Rect) -> Arc<[MapObject]> {
    let by = (defined_grid(def).origin - placed_grid(def, room).origin).as_dvec2();
    def.map().iter().flat_map(|map| map.objects.iter()).map(|object| shifted(object, by)).collect()
}

/// A layer's grid with its room at this place in the world.
pub(super) fn placed_grid(def: &LayerDef, room: Rect) -> Grid {
    let (grid, corner) = (defined_grid(def), IVec2::new(room.x, room.y).as_dvec2());
    let parallax = DVec2::new(def.parallax, def.map().map_or(def.parallax, |map| map.parallax_y));
    // What repeats is the same from room to room.
    let shift =
        DVec2::select(grid.wrap, DVec2::ZERO, corner * parallax).round().clamp(DVec2::splat(-1e9), DVec2::splat(1e9));
    Grid { origin: grid.origin - shift.as_ivec2(), ..grid }
}

/// The grid that covers `bounds` with cells that line up with `own`. Off orthogonal layers it has none.
pub(super) fn spanning_grid(own: Grid, bounds: crate::Area) -> Grid {
    if own.system != Orthogonal {
        return Grid { size: IVec2::ZERO, ..own };
    }
    let grid = Grid { origin: -(-own.origin).rem_euclid(own.tile), ..own };
    let [first, last] = [bounds.min, bounds.max - 0.5].map(|point| grid.pick(point).as_ivec2());
    Grid { first, size: last - first + 1, ..grid }
}

/// What to add to a cell of `own` to get the same cell of `span`, if all of them are among those.
fn shift_between(own: &Grid, span: &Grid) -> Option<I64Vec2> {
    let (apart, tile) = (span.origin.as_i64vec2() - own.origin.as_i64vec2(), own.tile.as_i64vec2());
    let (shift, first) = (apart / tile, own.first.as_i64vec2());
    let lines_up =
        (own.system, own.tile) == (Orthogonal, span.tile) && span.system == Orthogonal && apart % tile == I64Vec2::ZERO;
    let holds = |cell: I64Vec2| span.index_of(cell + shift).is_some();
    (lines_up && holds(first) && holds(first + own.size.as_i64vec2() - 1)).then_some(shift)
}

impl World {
    pub(super) fn lay_room(&mut self, scene: SceneId, place: usize) -> Result<()> {
        let room = &self.rooms_of(scene).all[place];
        let Some(def) = room.contents.as_ref().map(|contents| contents.scene.clone()) else { return Ok(()) };
        let rect = room.def.rect;
        for (layer, map) in def.layers.iter().filter_map(|layer| Some((layer, &**layer.map()?))) {
            let placed = |message| format!("layer '{}': {message}", layer.id);
            let placing = self.place_layer(scene, layer, map, rect).map_err(placed)?;
            let kinds = self.kinds_of(map, placing.layer);
            let placing = Placing { kinds: kinds.clone().unwrap_or_default(), ..placing };
            let room = &mut self.rooms_of_mut(scene).all[place];
            room.contents.iter_mut().for_each(|contents| contents.layers.push(placing.clone()));
            kinds.map_err(placed)?;
            let edited = room.edited.remove(&layer.id).unwrap_or_default();
            self.lay_cells(layer, &placing, |index, _, now| now == Tile::default() && !edited.contains(&index));
            self.gather_objects(scene, &placing);
        }
        Ok(())
    }

    fn place_layer(&mut self, scene: SceneId, def: &LayerDef, map: &MapLayer, room: Rect) -> Result<Placing> {
        let grid = placed_grid(def, room);
        let by = (defined_grid(def).origin - grid.origin).as_dvec2();
        let objects = placed_objects(def, room);
        let span = (!is_backdrop(def, map)).then(|| self.spanning_layer(scene, def)).transpose()?;
        let has_own_look = def.exact().is_some_and(|exact| !exact.texts.is_empty());
        let shift = span.and_then(|span| shift_between(&grid, &self.layers[span].grid));
        if let Some(home) = span.filter(|_| !has_own_look && (shift.is_some() || map.kinds.is_empty())) {
            return Ok(Placing {
                layer: home,
                home,
                is_own: false,
                shift: shift.unwrap_or_default(),
                objects,
                kinds: Arc::default(),
            });
        }
        let layer = self.add_defined_layer(scene, def)?;
        self.layers[layer].grid = grid;
        for text in self.layers[layer].exact.iter().flat_map(|exact| &exact.texts) {
            self.drawings[*text].position += by;
        }
        self.layers[layer].visible &= !grid.wrap.any();
        if let Some(span) = span {
            self.layers[layer].solid_cells = self.layers[span].solid_cells.clone();
            (self.layers[layer].objects, self.layers[layer].is_annex) = (Arc::default(), true);
            self.layers[span].annexes.push(layer);
        }
        Ok(Placing {
            layer,
            home: span.unwrap_or(layer),
            is_own: true,
            shift: I64Vec2::ZERO,
            objects,
            kinds: Arc::default(),
        })
    }

    /// It takes its settings from the first room that has a layer of its name.
    fn spanning_layer(&mut self, scene: SceneId, def: &LayerDef) -> Result<LayerId> {
        let rooms = self.rooms_of(scene);
        if let Some(&id) = rooms.spans.get(&def.id).filter(|&&id| self.is_valid(id.into())) {
            return Ok(id);
        }
        let solid = rooms.solid.iter().find(|(name, _)| *name == def.id).map(|(_, solid)| solid.clone());
        // By the world's first room, so that cells are the same wherever a game starts.
        let grid = spanning_grid(placed_grid(def, rooms.all[0].def.rect), rooms.bounds);
        // A world that is too vast has an annex for each room, and must leave cells for those.
        let used: usize = self.layers.iter().map(|(_, layer)| layer.grid.cell_count()).sum();
        let fits = grid.validate().is_ok() && used + grid.cell_count() <= limits::TOTAL_CELLS / 2;
        let grid = if fits { grid } else { Grid { size: IVec2::ZERO, ..grid } };
        let id = self.add_layer_like(scene, def, grid)?;
        let texts = self.layers[id].exact.as_mut().map(|exact| std::mem::take(&mut exact.texts));
        texts.into_iter().flatten().for_each(|text| self.discard(text.into()));
        self.layers[id].solid_cells = solid;
        self.rooms_of_mut(scene).spans.insert(def.id.clone(), id);
        Ok(id)
    }

    pub(super) fn kinds_of(&mut self, map: &MapLayer, layer: LayerId) -> Result<Arc<[CellContents]>> {
        map.kinds.iter().map(|kind| self.defined_cell(layer, kind)).collect()
    }

    /// Calls `visit` with each of a room's cells that has a tile: its index there, what the map puts in it, and where.
    fn for_each_laid(
        &mut self,
        def: &LayerDef,
        placing: &Placing,
        mut visit: impl FnMut(&mut Self, u32, &CellContents, TileId),
    ) {
        let Some(map) = def.map().filter(|_| self.is_valid(placing.layer.into())) else { return };
        let (own, grid) = (defined_grid(def), self.layers[placing.layer].grid);
        for (index, &kind) in (0..).zip(&map.cells).filter(|&(_, &kind)| kind != 0) {
            let cell = grid.index_of(own.cell_of(index) + placing.shift);
            if let Some((cell, contents)) = cell.zip(placing.kinds.get(kind as usize - 1)) {
                visit(self, index, contents, TileId { layer: placing.layer, index: cell });
            }
        }
    }

    /// Sets the cells that `wanted` picks, by their index in the room, their place and what is there now.
    pub(super) fn lay_cells(&mut self, def: &LayerDef, placing: &Placing, wanted: impl Fn(u32, TileId, Tile) -> bool) {
        self.for_each_laid(def, placing, |world, index, contents, id| {
            if wanted(index, id, *world.tile(id)) {
                world.replace_cells(id.layer, id.index..id.index + 1, contents);
            }
        });
    }

    /// Gives the rooms that overlap one that has gone the cells that it has left empty.
    pub(super) fn relay_neighbors(&mut self, scene: SceneId, place: usize, emptied: &[TileId]) {
        let rooms = self.rooms_of(scene);
        let others = rooms.loaded.iter().map(|&other| &rooms.all[other]);
        let neighbors = others.filter(|other| other.area().overlaps(rooms.all[place].area()));
        let neighbors =
            Vec::from_iter(neighbors.flat_map(|it| &it.contents).map(|it| (it.scene.clone(), it.layers.clone())));
        let emptied = FxHashSet::from_iter(emptied.iter().take_while(|_| !neighbors.is_empty()));
        for (def, placing) in neighbors.iter().flat_map(|(scene, layers)| scene.layers.iter().zip(layers)) {
            self.lay_cells(def, placing, |_, id, now| now == Tile::default() && emptied.contains(&id));
        }
    }

    /// Empties the cells that are as they were laid, and gives them. The rest stay as the game has made them.
    pub(super) fn lift_room(&mut self, scene: SceneId, place: usize, contents: &Furnishing) -> Vec<TileId> {
        let mut emptied = Vec::new();
        for (def, placing) in contents.scene.layers.iter().zip(&contents.layers) {
            let mut edited = BTreeSet::new();
            self.for_each_laid(def, placing, |world, index, laid, id| {
                let now = *world.tile(id);
                let is_playing = laid.animator.is_some() && world.animator(crate::Piece::Tile(id)).is_some();
                let as_laid = Tile { figure: crate::Figure { frame: laid.tile.figure.frame, ..now.figure }, ..now };
                if now == laid.tile || (is_playing && as_laid == laid.tile) {
                    world.replace_cells(id.layer, id.index..id.index + 1, &CellContents::default());
                    emptied.push(id);
                } else if now == Tile::default() {
                    edited.insert(index);
                }
            });
            if !edited.is_empty() {
                self.rooms_of_mut(scene).all[place].edited.insert(def.id.clone(), edited);
            }
            if placing.is_own {
                self.remove(placing.layer.into());
                if let Some(home) = self.layers.get_mut(placing.home) {
                    home.annexes.retain(|&id| id != placing.layer);
                }
            }
            self.gather_objects(scene, placing);
        }
        emptied
    }

    /// Gives the layer on which a placing's objects are those of every loaded room.
    pub(super) fn gather_objects(&mut self, scene: SceneId, placing: &Placing) {
        let rooms = self.rooms_of(scene);
        let all =
            rooms.loaded.iter().flat_map(|&place| &rooms.all[place].contents).flat_map(|contents| &contents.layers);
        let objects =
            all.filter(|other| other.home == placing.home).flat_map(|other| other.objects.iter().cloned()).collect();
        if let Some(home) = self.layers.get_mut(placing.home) {
            home.objects = objects;
        }
    }

    /// A backdrop that repeats fills the whole view, so only the current room's show.
    pub(super) fn show_backdrops(&mut self, scene: SceneId, place: usize, shows: bool) {
        let Some(contents) = self.scenes[scene].rooms.as_ref().and_then(|rooms| rooms.all[place].contents.as_ref())
        else {
            return;
        };
        for (def, placing) in
            contents.scene.layers.iter().zip(&contents.layers).filter(|(def, _)| def.wrap != [false; 2])
        {
            self.layers.get_mut(placing.layer).into_iter().for_each(|layer| layer.visible = shows && def.visible);
        }
    }
}

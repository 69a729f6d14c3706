//! Applies to a loaded scene only what differs between two versions of its definition, so that what the game has
//! changed in the rest stays.

use super::FileReload;
use super::matching::Matching;
use crate::assets::library::fault_in;
use crate::base::geometry::Grid;
use crate::loading::scenes::{define_profile, defined_grid};
use crate::world::collision::{CollisionFilter, CollisionRules};
use crate::world::origins::SceneRecord;
use crate::{CellContents, LayerId, Result, SceneId, TileId, World};
use glam::{DVec2, I64Vec2};
use gondwana_formats::{LayerDef, Located, SceneDef, TileDef, collision_key, limits};
use rustc_hash::FxHashMap;

pub(super) struct SceneEdit {
    /// Its place among the records.
    record: usize,
    pub scene: SceneId,
    pub source: Located<SceneDef>,
    rules: CollisionRules,
    /// What each edited profile gave, and what it gives now.
    refiltered: Vec<[CollisionFilter; 2]>,
    /// For each layer of the new definition; nothing for one that the game has removed.
    layers: Vec<Option<LayerEdit>>,
    removed: Vec<LayerId>,
}

struct LayerEdit {
    /// The layer and its place in the old definition, unless it is new.
    origin: Option<(LayerId, usize)>,
    grid: Grid,
    /// The cells that differ, each with its place among the new definition's tiles, unless it is now empty.
    cells: FxHashMap<[i32; 2], Option<usize>>,
    /// On a Tiled map, whether each cell differs, by index.
    map_cells: Vec<bool>,
}

impl LayerEdit {
    fn edits_map_cell(&self, index: u32) -> bool {
        self.map_cells.get(index as usize) == Some(&true)
    }
}

impl SceneEdit {
    pub fn removes(&self, layer: LayerId) -> bool {
        self.removed.contains(&layer)
    }

    /// Whether what is in a cell now will be gone.
    pub fn replaces(&self, layer: LayerId, cell: I64Vec2) -> bool {
        let mut edits = self.layers.iter().flatten().filter(|edit| edit.origin.is_some_and(|(id, _)| id == layer));
        edits.any(|edit| {
            edit.grid.index_of(cell).is_none_or(|index| edit.edits_map_cell(index))
                || edit.cells.contains_key(&cell.as_ivec2().to_array())
        })
    }
}

impl World {
    /// Notes a scene that has just been made from `source`.
    pub(crate) fn note_scene(&mut self, scene: SceneId, source: &Located<SceneDef>) {
        let Some(mut watch) = self.watch.take() else { return self.library.catalog.release_scenes(&source.file) };
        watch.scenes.retain(|record| self.is_valid(record.scene.into()));
        let layers = self.scenes[scene].layers.iter().copied().map(Some).collect();
        watch.scenes.push(SceneRecord { scene, source: source.clone(), layers });
        self.watch = Some(watch);
    }

    pub(super) fn plan_scenes(
        &mut self,
        records: &[SceneRecord],
        files: &[String],
        notices: &mut Vec<String>,
    ) -> Result<Vec<SceneEdit>> {
        let mut edits = Vec::new();
        for (place, record) in records.iter().enumerate() {
            if let Some(source) = self.library.newer(&record.source, files, notices) {
                edits.push(self.plan_scene(place, record, source)?);
            }
        }
        self.check_room(&edits).map_err(|message| format!("{}: {message}", files[0]))?;
        Ok(edits)
    }

    fn check_room(&self, edits: &[SceneEdit]) -> Result<()> {
        let live = self.layers.iter().filter(|(_, layer)| !layer.removed);
        let mut sizes: Vec<usize> = live.map(|(_, layer)| layer.grid.cell_count()).collect();
        let mut growth = 0;
        for edit in edits.iter().flat_map(|edit| edit.layers.iter().flatten()) {
            match edit.origin {
                Some((id, _)) => growth += edit.grid.cell_count().saturating_sub(self.layers[id].grid.cell_count()),
                None => sizes.push(edit.grid.cell_count()),
            }
        }
        if sizes.len() > limits::LAYERS || sizes.iter().sum::<usize>() + growth > limits::TOTAL_CELLS {
            let (layers, cells) = (limits::LAYERS, limits::TOTAL_CELLS);
            return Err(format!("the loaded scenes would be past the limit of {layers} layers or {cells} cells"));
        }
        Ok(())
    }

    fn plan_scene(&mut self, place: usize, record: &SceneRecord, source: Located<SceneDef>) -> Result<SceneEdit> {
        let (old, new, file) = (&*record.source.def, &*source.def, &source.file);
        let mut rules = self.scenes[record.scene].rules.clone();
        let refiltered = edit_rules(&mut rules, old, new).map_err(|message| fault_in(file, &new.extra, message))?;
        // A layer that has no ID, or a new one, is known by its shape and its place.
        let matching = Matching::new(&old.layers, &new.layers)
            .by(|layer, _| Some(&layer.id).filter(|id| !id.is_empty()))
            .by(|layer, _| layer.tiles.first().map(|tile| (layer.size, layer.z, layer.tiles.len(), &tile.frame)))
            .by(|layer, place| Some((place, layer.size, layer.z)))
            .by(|layer, _| layer.id.is_empty().then_some(()));
        let mut layers = Vec::new();
        for (def, &origin) in new.layers.iter().zip(&matching.origins) {
            let live = origin.and_then(|place| Some((record.layers[place]?, place)));
            let live = live.filter(|&(id, _)| self.is_valid(id.into()));
            let is_removed = origin.is_some() && live.is_none();
            layers.push(if is_removed { None } else { Some(self.plan_layer(file, old, live, def)?) });
        }
        let removed = matching.left_over().into_iter().filter_map(|place| record.layers[place]).collect();
        Ok(SceneEdit { record: place, scene: record.scene, source, rules, refiltered, layers, removed })
    }

    fn plan_layer(
        &mut self,
        file: &str,
        old: &SceneDef,
        origin: Option<(LayerId, usize)>,
        new: &LayerDef,
    ) -> Result<LayerEdit> {
        let mut grid = defined_grid(new);
        if let Some((id, place)) = origin {
            let (was, live) = (defined_grid(&old.layers[place]), self.layers[id].grid);
            macro_rules! keep_unless_edited {
                ($($($field:ident).+),+) => {$(if grid.$($field).+ == was.$($field).+ {
                    grid.$($field).+ = live.$($field).+;
                })+};
            }
            keep_unless_edited!(system, stagger, tile, origin, wrap.x, wrap.y);
        }
        grid.validate().map_err(|message| fault_in(file, &new.extra, format!("layer '{}': {message}", new.id)))?;
        let cells = differing_cells(origin.map_or(&[], |(_, place)| &old.layers[place].tiles), &new.tiles);
        for TileDef { x, y, frame, animation, extra, .. } in edited_tiles(&cells, new) {
            let loaded = self.library.load_references(frame.as_ref(), animation.as_deref());
            loaded.map_err(|why| fault_in(file, extra, format!("layer '{}', tile ({x}, {y}): {why}", new.id)))?;
        }
        let mut map_cells = Vec::new();
        if let Some(map) = new.map() {
            for TileDef { frame, animation, .. } in &map.kinds {
                let loaded = self.library.load_references(frame.as_ref(), animation.as_deref());
                loaded.map_err(|why| fault_in(file, &new.extra, format!("layer '{}': {why}", new.id)))?;
            }
            map_cells = super::maps::edited_cells(origin.map(|(_, place)| &old.layers[place]), &grid, map);
        }
        Ok(LayerEdit { origin, grid, cells, map_cells })
    }

    /// Gives the layers that the scene no longer has.
    pub(super) fn apply_scene_edit(
        &mut self,
        records: &mut [SceneRecord],
        edit: SceneEdit,
        outcome: &mut FileReload,
    ) -> Vec<LayerId> {
        let SceneEdit { record, scene, source, rules, refiltered, layers, removed } = edit;
        let record = &mut records[record];
        self.scenes[scene].rules = rules;
        self.scenes[scene].follow_map(Some(&record.source.def), &source.def);
        self.refilter(scene, &refiltered);
        let mut ids = Vec::new();
        for (def, edit) in source.def.layers.iter().zip(layers) {
            let applied = edit.map(|edit| self.apply_layer_edit(record, def, edit, outcome)).transpose();
            ids.push(applied.unwrap_or_else(|message| {
                outcome.notices.push(fault_in(&source.file, &def.extra, message));
                None
            }));
        }
        // Layers of one z are drawn in the file's order, and then those that scripts added.
        let places: FxHashMap<_, _> = ids.iter().flatten().copied().zip(0..).collect();
        self.scenes[scene].layers.sort_by_key(|id| places.get(id).copied().unwrap_or(usize::MAX));
        (record.source, record.layers) = (source, ids);
        removed
    }

    fn apply_layer_edit(
        &mut self,
        record: &SceneRecord,
        new: &LayerDef,
        edit: LayerEdit,
        outcome: &mut FileReload,
    ) -> Result<LayerId> {
        let id = match edit.origin {
            None => self.add_defined_layer(record.scene, new)?,
            Some((id, place)) => {
                outcome.resized.extend(self.regrid_layer(id, edit.grid));
                self.edit_layer_fields(id, &record.source.def.layers[place], new)?;
                id
            }
        };
        let mut indices: Vec<u32> =
            edit.cells.keys().filter_map(|&[x, y]| edit.grid.index_of(I64Vec2::new(x.into(), y.into()))).collect();
        indices.extend((0..edit.map_cells.len() as u32).filter(|&index| edit.edits_map_cell(index)));
        indices.sort_unstable();
        indices.iter().for_each(|&index| self.clear_animation(crate::Piece::Tile(TileId { layer: id, index })));
        self.replace_cells(id, indices.into_iter(), &CellContents::default());
        edited_tiles(&edit.cells, new).into_iter().try_for_each(|tile| self.set_defined_tile(id, tile))?;
        if let Some(map) = new.map() {
            self.set_map_cells(id, map, |index| edit.edits_map_cell(index))?;
        }
        Ok(id)
    }

    pub(in crate::loading) fn edit_layer_fields(&mut self, id: LayerId, old: &LayerDef, new: &LayerDef) -> Result<()> {
        let layer = &mut self.layers[id];
        macro_rules! take_if_edited {
            ($($field:ident),+) => {$(if new.$field != old.$field {
                layer.$field = new.$field;
            })+};
        }
        take_if_edited!(z, visible, show_grid, show_collision);
        if new.id != old.id {
            layer.name = Some(new.id.clone()).filter(|name| !name.is_empty());
        }
        if new.parallax != old.parallax {
            layer.parallax =
                DVec2::new(new.parallax, if new.map().is_some() { layer.parallax.y } else { new.parallax });
        }
        layer.follow_map(Some(old), new);
        if new.tile_profile != old.tile_profile {
            layer.tile_filter = self.scenes[layer.scene].rules.profile(&new.tile_profile)?;
        }
        self.follow_exact_layer(id, Some(old), new)
    }

    /// Passes edited profiles on to what has them, except where a script has since changed the masks.
    fn refilter(&mut self, scene: SceneId, changes: &[[CollisionFilter; 2]]) {
        if changes.is_empty() {
            return;
        }
        let now =
            |filter: CollisionFilter| changes.iter().find(|[old, _]| *old == filter).map_or(filter, |pair| pair[1]);
        for &id in &self.scenes[scene].layers {
            let layer = &mut self.layers[id];
            layer.tile_filter = now(layer.tile_filter);
            layer.tiles.edit_all(|tile| tile.figure.collider.filter = tile.figure.collider.filter.map(now));
        }
        for &id in &self.scenes[scene].sprites {
            let collider = &mut self.sprites[id].figure.collider;
            collider.filter = collider.filter.map(now);
        }
    }
}

/// Gives what each edited profile was and is. Groups and profiles that are no longer listed stay, as scripts may use them.
fn edit_rules(rules: &mut CollisionRules, old: &SceneDef, new: &SceneDef) -> Result<Vec<[CollisionFilter; 2]>> {
    let before = rules.clone();
    new.groups.iter().try_for_each(|group| rules.define_group(group).map(drop))?;
    let by_key = |def: &'_ SceneDef| -> FxHashMap<String, usize> {
        def.profiles.iter().map(|profile| collision_key(&profile.name)).zip(0..).collect()
    };
    let (old_places, new_places, mut edited) = (by_key(old), by_key(new), Vec::new());
    for profile in &new.profiles {
        if old_places.get(&collision_key(&profile.name)).is_none_or(|&place| old.profiles[place] != *profile) {
            define_profile(rules, profile)?;
            edited.push(&profile.name);
        }
    }
    for profile in old.profiles.iter().filter(|profile| !new_places.contains_key(&collision_key(&profile.name))) {
        if let Ok(built_in) = CollisionRules::default().profile(&profile.name) {
            rules.define_profile(&profile.name, built_in.groups, built_in.collides_with)?;
            edited.push(&profile.name);
        }
    }
    Ok(edited.into_iter().filter_map(|name| Some([before.profile(name).ok()?, rules.profile(name).ok()?])).collect())
}

/// Whether two tiles load alike. Editors renew ids, and some list the empty cells too.
pub(super) fn is_alike(a: &TileDef, b: &TileDef) -> bool {
    (a.visible, a.fog, a.transform, a.start_animation) == (b.visible, b.fog, b.transform, b.start_animation)
        && a.extras() == b.extras()
        && (&a.frame, &a.animation, &a.name, &a.collider) == (&b.frame, &b.animation, &b.name, &b.collider)
}

fn differing_cells(old: &[TileDef], new: &[TileDef]) -> FxHashMap<[i32; 2], Option<usize>> {
    // Most edits leave the start and the end of the list as they were, and those need no table.
    let is_same = |(a, b): &(&TileDef, &TileDef)| (a.x, a.y) == (b.x, b.y) && is_alike(a, b);
    let start = old.iter().zip(new).take_while(is_same).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_same).count();
    let mut gone: FxHashMap<_, _> = old[start..old.len() - end].iter().map(|tile| ([tile.x, tile.y], tile)).collect();
    let (empty, mut cells) = (TileDef::default(), FxHashMap::default());
    for (place, tile) in new.iter().enumerate().take(new.len() - end).skip(start) {
        if !is_alike(gone.remove(&[tile.x, tile.y]).unwrap_or(&empty), tile) {
            cells.insert([tile.x, tile.y], Some(place));
        }
    }
    cells.extend(gone.into_iter().filter(|(_, tile)| !is_alike(tile, &empty)).map(|(cell, _)| (cell, None)));
    cells
}

/// In the file's order.
fn edited_tiles<'a>(cells: &FxHashMap<[i32; 2], Option<usize>>, layer: &'a LayerDef) -> Vec<&'a TileDef> {
    let mut places: Vec<usize> = cells.values().flatten().copied().collect();
    places.sort_unstable();
    places.into_iter().map(|place| &layer.tiles[place]).collect()
}

//! Applies a saved file to the worlds that are made from it. As in a scene, only what differs changes.

use super::layers::{placed_objects, spanning_grid};
use crate::loading::reload::{FileReload, edited_cells};
use crate::loading::scenes::defined_grid;
use crate::world::scene::rooms::{Placing, Room, bounds_of};
use crate::{CellContents, Result, SceneId, World};
use gondwana_formats::internal::{Notes, WorldDef};
use gondwana_formats::{Catalog, LayerDef, SceneDef, SpriteGroupDef, is_tiled_file};
use std::sync::Arc;

impl World {
    pub(in crate::loading) fn reload_rooms(&mut self, file: &str, outcome: &mut FileReload) -> Result<()> {
        let worlds = self.scenes.iter().filter(|(_, scene)| scene.rooms.is_some() && !scene.removed).map(|(id, _)| id);
        for scene in Vec::from_iter(worlds) {
            if self.reload_world(scene, file, outcome)? && !outcome.applied.iter().any(|applied| applied == file) {
                outcome.applied.push(file.into());
            }
        }
        Ok(())
    }

    /// Says whether the file is one of the world's.
    fn reload_world(&mut self, scene: SceneId, file: &str, outcome: &mut FileReload) -> Result<bool> {
        let (rooms, lower) = (self.rooms_of(scene), file.to_lowercase());
        // A new map may match one of a Tiled world's patterns.
        let is_new_map = gondwana_formats::internal::is_tiled_world(&rooms.def.file)
            && is_tiled_file(file)
            && !rooms.all.iter().any(|room| room.def.file == file && !room.is_gone);
        let is_layout = rooms.def.file == file || rooms.def.notes.reads.contains(&lower) || is_new_map;
        let is_shared = is_layout || Catalog::holds::<SpriteGroupDef>(file) || lower.ends_with(".tiled-project");
        let reads = |&place: &usize| rooms.all[place].contents.as_ref().is_some_and(|it| it.reads.contains(&lower));
        let places = Vec::from_iter(rooms.loaded.iter().copied().filter(|place| is_shared || reads(place)));
        // It may be the mended file of a room that could not be loaded.
        let is_of_use = !places.is_empty() || is_layout || is_tiled_file(file) || lower.ends_with(".ldtkl");
        let before =
            (rooms.def.clone(), rooms.all.iter().map(|room| (room.def.clone(), room.is_gone)).collect::<Vec<_>>());
        if is_layout {
            let def = WorldDef::read(self.library.catalog.files(), &rooms.name).map_err(|fault| fault.to_string())?;
            self.list_rooms(scene, def.into());
        }
        let places = Vec::from_iter(places.into_iter().map(|place| (place, before.1[place].0.rect)));
        let mut read = Vec::new();
        for (place, rect) in places {
            let fetched = (!self.rooms_of(scene).all[place].is_gone).then(|| self.fetch_room(scene, place)).transpose();
            read.push((place, rect, fetched.inspect_err(|_| self.restore_list(scene, &before))?));
        }
        let has_new_art = read.iter().any(|(.., fetched)| fetched.as_ref().is_some_and(|fetched| fetched.2));
        let mut anew = Vec::new();
        for (place, rect, fetched) in read {
            let has_moved = self.rooms_of(scene).all[place].def.rect != rect;
            match fetched {
                None => self.drop_room(scene, place),
                Some((contents, notes, _))
                    if has_moved || has_new_art || !self.has_same_layers(scene, place, &contents.scene) =>
                {
                    let keeps_cells = self.has_same_layers(scene, place, &contents.scene);
                    self.clear_room(scene, place);
                    self.rooms_of_mut(scene).all[place].edited.retain(|_, _| keeps_cells);
                    anew.push((place, contents.scene, notes));
                }
                Some((contents, notes, _)) => self.edit_room(scene, place, contents.scene, notes)?,
            }
        }
        self.fit_spans(scene, outcome);
        anew.into_iter().try_for_each(|(place, def, notes)| self.furnish_room(scene, place, def, notes))?;
        Ok(is_of_use)
    }

    /// A room keeps its place in the list by its name.
    fn list_rooms(&mut self, scene: SceneId, def: Arc<WorldDef>) {
        let rooms = self.rooms_of_mut(scene);
        let mut new = std::collections::BTreeMap::from_iter(def.rooms.iter().map(|room| (&room.name, room)));
        for room in &mut rooms.all {
            let found = new.remove(&room.def.name);
            room.is_gone = found.is_none();
            room.def = found.unwrap_or(&room.def).clone();
        }
        rooms.all.extend(def.rooms.iter().filter(|room| new.contains_key(&room.name)).cloned().map(Room::new));
        (rooms.bounds, rooms.def) = (bounds_of(&def), def.clone());
    }

    fn restore_list(
        &mut self,
        scene: SceneId,
        (def, list): &(Arc<WorldDef>, Vec<(gondwana_formats::internal::RoomDef, bool)>),
    ) {
        let rooms = self.rooms_of_mut(scene);
        rooms.all.truncate(list.len());
        rooms.all.iter_mut().zip(list).for_each(|(room, old)| (room.def, room.is_gone) = old.clone());
        (rooms.bounds, rooms.def) = (bounds_of(def), def.clone());
    }

    /// Makes the spanning layers cover the rooms as they now lie.
    fn fit_spans(&mut self, scene: SceneId, outcome: &mut FileReload) {
        let (bounds, spans) = (self.rooms_of(scene).bounds, self.rooms_of(scene).spans.clone());
        for id in spans.into_values() {
            let grid = self.layers.get(id).map(|layer| spanning_grid(layer.grid, bounds));
            outcome
                .resized
                .extend(grid.filter(|grid| grid.validate().is_ok()).and_then(|grid| self.regrid_layer(id, grid)));
        }
        self.clamp_cameras();
    }

    fn has_same_layers(&self, scene: SceneId, place: usize, new: &SceneDef) -> bool {
        let shape = |def: &'_ LayerDef| {
            let look = def.map().map(|map| (map.parallax_y, map.kinds.is_empty()));
            (def.id.clone(), defined_grid(def), def.parallax, look, def.exact().cloned())
        };
        let old = self.rooms_of(scene).all[place].contents.as_ref();
        old.is_some_and(|old| old.scene.layers.iter().map(shape).eq(new.layers.iter().map(shape)))
    }

    /// Its layers are as they were, and it lies where it did.
    fn edit_room(&mut self, scene: SceneId, place: usize, def: Arc<SceneDef>, notes: Notes) -> Result<()> {
        let room = &mut self.rooms_of_mut(scene).all[place];
        let Some(contents) = &mut room.contents else { return Ok(()) };
        let old = std::mem::replace(&mut contents.scene, def.clone());
        contents.reads = notes.reads;
        for (placing, new) in contents.layers.iter_mut().zip(&def.layers) {
            placing.objects = placed_objects(new, room.def.rect);
        }
        for (at, ((old, new), placing)) in old.layers.iter().zip(&def.layers).zip(contents.layers.clone()).enumerate() {
            let Some(map) = new.map().filter(|_| self.is_valid(placing.layer.into())) else { continue };
            let placing = Placing { kinds: self.kinds_of(map, placing.layer)?, ..placing };
            self.rooms_of_mut(scene).all[place].contents.iter_mut().for_each(|it| it.layers[at] = placing.clone());
            let (own, grid) = (defined_grid(new), self.layers[placing.layer].grid);
            let edited = edited_cells(Some(old), &own, map);
            let cells = (0..).zip(&edited).filter(|&(_, &is_edited)| is_edited);
            let cells = cells.filter_map(|(index, _)| grid.index_of(own.cell_of(index) + placing.shift));
            self.replace_cells(placing.layer, Vec::from_iter(cells).into_iter(), &CellContents::default());
            self.lay_cells(new, &placing, |index, _, _| edited[index as usize]);
            self.edit_layer_fields(placing.layer, old, new)?;
            self.gather_objects(scene, &placing);
        }
        if self.rooms_of(scene).current == Some(place) {
            self.show_as_current(scene, place);
        }
        self.people_room(scene, place)
    }
}

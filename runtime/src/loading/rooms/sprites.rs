//! A room's sprites. One that has left for another room outlasts its own, and one that the game has removed stays away.

use super::layers::placed_grid;
use crate::assets::library::fault_in;
use crate::world::scene::rooms::{Focus, SpriteKey};
use crate::{Grid, LayerId, Piece, Result, SceneId, SpriteId, World};
use glam::IVec2;
use gondwana_formats::{SpriteDef, unknown_name};
use std::collections::BTreeSet;

/// From a sprite's anchor to its top-left, but for its nudge.
fn aligned(def: &SpriteDef, size: IVec2, grid: &Grid) -> glam::DVec2 {
    ((grid.tile - size) * IVec2::new(def.align_x as i32, def.align_y as i32) / 2).as_dvec2()
}

/// Placed for the layer that it goes on, and with its file unless that is the room's.
type RoomSprite = (SpriteKey, LayerId, SpriteDef, Option<String>);

impl World {
    /// The room's own sprites, and those of GSPR files that name it.
    fn room_sprites(&mut self, scene: SceneId, place: usize) -> Result<Vec<RoomSprite>> {
        let name = self.rooms_of(scene).all[place].def.name.clone();
        let groups = self.library.catalog.sprite_groups_for_scene(&name).map_err(|faults| faults.to_string())?;
        let room = &self.rooms_of(scene).all[place];
        let Some(contents) = &room.contents else { return Ok(Vec::new()) };
        let own = contents.scene.map().into_iter().flat_map(|map| &map.sprites.sprites);
        let placed = |(at, (def, file)): (usize, (&SpriteDef, Option<&String>))| {
            let layers = || contents.scene.layers.iter();
            let found = layers().zip(&contents.layers).find(|(layer, _)| layer.id == def.layer);
            let (layer, placing) = found.ok_or_else(|| unknown_name("layer", &def.layer, layers().map(|it| &it.id)))?;
            let from = placed_grid(layer, room.def.rect);
            let to = self.layers.get(placing.home).map_or(from, |home| home.grid);
            let size = if def.size == [0, 0] { from.tile } else { def.size.into() };
            let corner = from.project(def.position.into()) + aligned(def, size, &from) - aligned(def, size, &to);
            let key = match (def.id, &def.name) {
                (Some(id), _) => (Some(id.0), None, 0),
                (_, name) => (None, name.clone(), if name.is_some() { 0 } else { at }),
            };
            Ok((key, placing.home, SpriteDef { position: to.unproject(corner).into(), ..def.clone() }, file.cloned()))
        };
        let filed = groups.iter().flat_map(|group| group.def.sprites.iter().map(|def| (def, Some(&group.file))));
        own.map(|def| (def, None)).chain(filed).enumerate().map(placed).collect()
    }

    /// Makes the sprites that the room lacks. After a reload it also edits and removes those whose entries have changed.
    pub(super) fn people_room(&mut self, scene: SceneId, place: usize) -> Result<()> {
        let entries = self.room_sprites(scene, place)?;
        let keys = BTreeSet::from_iter(entries.iter().map(|(key, ..)| key.clone()));
        // Each entry is noted as it is done, so that after a fault the next reload takes up the rest.
        for (key, layer, def, file) in entries {
            let room = &self.rooms_of(scene).all[place];
            let old = room.contents.as_ref().and_then(|contents| contents.sprites.get(&key)).cloned();
            let placed = |why: String| file.as_ref().map_or(why.clone(), |file| fault_in(file, &def.extra, why));
            match (room.sprites.get(&key).copied(), old) {
                (None, _) if self.is_valid(layer.into()) => {
                    let id = self.add_defined_sprite_on(layer, &def).map_err(placed)?;
                    self.announce_sprite(id);
                    self.rooms_of_mut(scene).all[place].sprites.insert(key.clone(), id);
                }
                (Some(id), Some(old)) if old != def && self.is_valid(id.into()) => {
                    self.edit_sprite(id, &old, &def).map_err(placed)?;
                }
                _ => {}
            }
            if let Some(contents) = &mut self.rooms_of_mut(scene).all[place].contents {
                contents.sprites.insert(key, def);
            }
        }
        let room = &mut self.rooms_of_mut(scene).all[place];
        let dropped = room.contents.iter_mut().flat_map(|it| it.sprites.extract_if(.., |key, _| !keys.contains(key)));
        let gone = Vec::from_iter(dropped.filter_map(|(key, _)| room.sprites.remove(&key)));
        gone.into_iter().for_each(|id| self.remove(id.into()));
        Ok(())
    }

    /// Removes the sprites of a room that is no longer loaded, and those that had strayed into it from other such rooms.
    pub(super) fn empty_room(&mut self, scene: SceneId, place: usize) {
        let rooms = self.rooms_of_mut(scene);
        rooms.strayed.insert(place);
        // Removed last, or the children that go with them would seem to be gone by the game's doing.
        let mut leaving = Vec::new();
        for place in std::mem::take(&mut rooms.strayed) {
            let room = &mut self.rooms_of_mut(scene).all[place];
            if room.is_loaded() {
                continue;
            }
            let (mut sprites, mut guests) = (std::mem::take(&mut room.sprites), std::mem::take(&mut room.guests));
            let mut has_strays = false;
            // Whether it is gone by the game's doing, or still there, it is not to be made again.
            let mut stays_listed = |world: &mut Self, id: SpriteId| {
                let is_there = world.is_valid(id.into());
                let leaves = is_there && !world.is_among_loaded_rooms(scene, id);
                has_strays |= is_there && !leaves;
                leaving.extend(leaves.then_some(id));
                !leaves
            };
            sprites.retain(|_, &mut id| stays_listed(self, id));
            guests.retain(|&id| self.is_valid(id.into()) && stays_listed(self, id));
            let rooms = self.rooms_of_mut(scene);
            (rooms.all[place].sprites, rooms.all[place].guests) = (sprites, guests);
            rooms.strayed.extend(has_strays.then_some(place));
        }
        leaving.into_iter().for_each(|id| self.remove(id.into()));
    }

    fn is_among_loaded_rooms(&self, scene: SceneId, id: SpriteId) -> bool {
        let (rooms, root) = (self.rooms_of(scene), crate::Sprite::root_of(id, &self.sprites));
        let center = self.body_rect(Piece::Sprite(root)).center();
        let is_land = self.sprites[id].rig().is_map_shape;
        rooms.focus == Focus::Sprite(root)
            || self.layers[self.sprites[id].layer].scene != scene
            || (!is_land && rooms.loaded.iter().any(|&at| rooms.all[at].area().contains(center)))
    }
}

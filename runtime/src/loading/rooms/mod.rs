//! Worlds of rooms: one scene, into which the rooms near its focus are loaded and from which far ones are dropped.
//!
//! Another thread reads a room before it is wanted. The tick at which it comes in depends only on where the focus is,
//! and waits for the reading if it must, so runs repeat. `layers` and `sprites` put a room in and take it out.

mod layers;
mod reloading;
mod sprites;

use crate::base::geometry::Area;
use crate::world::scene::rooms::{Focus, Furnishing, RoomEvent, Rooms, SolidChoice};
use crate::{Piece, Result, Scene, SceneId, SpriteId, World};
use glam::DVec2;
use gondwana_formats::internal::{Notes, RoomContents, WorldDef};
use gondwana_formats::{Fault, ImageSource};
use std::sync::Arc;

/// How far beyond what is in view rooms are loaded, read ahead and kept, in sizes of the view.
const LOADED: f64 = 0.25;
const READ: f64 = 0.75;
const KEPT: f64 = 1.0;
/// The furthest that the path of a fast sprite is loaded in one tick, in the same measure.
const LONGEST_STRIDE: f64 = 4.0;

fn grown(area: Area, by: DVec2) -> Area {
    Area { min: area.min - by, max: area.max + by }
}

impl World {
    /// Opens a new scene with the first rooms in it. A sprite to follow is brought over from its own scene.
    #[doc(hidden)]
    pub fn open_world(&mut self, name: &str, focus: Focus, solid: SolidChoice, keep: bool) -> Result<SceneId> {
        let def = WorldDef::read(self.library.catalog.files(), name).map_err(|fault| fault.to_string())?;
        def.notes.warnings.iter().for_each(|warning| self.notices.give(&warning.to_string()));
        let file = def.file.rsplit('/').next().and_then(|file| file.rsplit_once('.'));
        let (title, start) = (file.map(|(stem, _)| stem.to_owned()), def.start);
        let rooms = Rooms::new(name, def, focus, solid);
        let scene = Scene { name: title, rooms: Some(rooms.into()), began: self.tick, ..Scene::default() };
        let scene = self.scenes.insert(scene);
        let view = self.main_view();
        let camera = self.views[view].camera.position();
        let opened = self.load_first_rooms(scene, start).and_then(|()| self.bring_focus(scene));
        if let Err(message) = opened {
            self.remove(scene.into());
            self.views[view].camera.position = camera;
            return Err(message);
        }
        self.switch_scene(scene, keep);
        if let Some(start) = start.filter(|_| focus == Focus::Camera) {
            self.enter_room_at(scene, self.rooms_of(scene).all[start].area().center());
            self.rooms_of_mut(scene).arrival = Some(self.focus_of(scene).1);
        }
        self.step_rooms(false).map(|()| scene)
    }

    fn load_first_rooms(&mut self, scene: SceneId, start: Option<usize>) -> Result<()> {
        let (wanted, center) = self.focus_of(scene);
        let rooms = self.rooms_of(scene);
        let under_focus = || rooms.all.iter().position(|room| room.area().contains(center));
        let in_view = rooms.all[0].area().overlaps(wanted).then_some(0);
        let first = match rooms.focus {
            Focus::Camera => start.or(in_view),
            _ => under_focus().or(start),
        };
        let (first, moves_camera) =
            (first.unwrap_or(0), rooms.focus == Focus::Camera && (start.is_some() || first.is_none()));
        if moves_camera {
            let (center, view) = (rooms.all[first].area().center(), self.main_view());
            self.views[view].camera.position = center - self.views[view].visible_size() / 2.0;
        }
        self.load_room(scene, first)?;
        let wanted = self.focus_of(scene).0;
        self.rooms_in(scene, wanted).into_iter().try_for_each(|place| self.load_room(scene, place))?;
        let rooms = self.rooms_of(scene);
        let unknown = rooms.solid.iter().map(|(name, _)| name).find(|name| !rooms.spans.contains_key(*name));
        // A Tiled world's other rooms may have other layers, but a name that is so near one of these is a slip.
        match unknown.filter(|name| {
            rooms.all.len() == rooms.loaded.len() || gondwana_formats::nearest_name(name, rooms.spans.keys()).is_some()
        }) {
            Some(name) => {
                Err(format!("option 'solid': {}", gondwana_formats::unknown_name("layer", name, rooms.spans.keys())))
            }
            None => Ok(()),
        }
    }

    /// Takes a followed sprite to the layer that has its own layer's name, or else to the topmost.
    fn bring_focus(&mut self, scene: SceneId) -> Result<()> {
        let Focus::Sprite(id) = self.rooms_of(scene).focus else { return Ok(()) };
        let (old, spans) = (&self.layers[self.sprites[id].layer], &self.rooms_of(scene).spans);
        let topmost = || spans.values().max_by_key(|&&layer| self.layers[layer].z);
        let layer = old.name.as_ref().and_then(|name| spans.get(name)).or_else(topmost).copied();
        self.move_to_scene(id, layer.ok_or("the world has no layer for the sprite to follow")?)
    }

    fn rooms_of(&self, scene: SceneId) -> &Rooms {
        self.scenes[scene].rooms.as_deref().expect("only a world's scene is passed")
    }

    fn rooms_of_mut(&mut self, scene: SceneId) -> &mut Rooms {
        self.scenes[scene].rooms.as_deref_mut().expect("only a world's scene is passed")
    }

    /// What must be loaded now, and the point whose room is the current one.
    fn focus_of(&self, scene: SceneId) -> (Area, DVec2) {
        let view = &self.views[self.main_view()];
        let seen = Area::new(view.camera.position(), view.visible_size());
        let seen = if view.camera.rotation == 0.0 { seen } else { seen.turned(view.camera.rotation) };
        let (body, stride) = match self.rooms_of(scene).focus {
            Focus::Sprite(id) if self.is_valid(id.into()) => {
                let (sprite, grid) = (&self.sprites[id], &self.layers[self.sprites[id].layer].grid);
                let stride = grid.project(sprite.position + sprite.velocity * self.scene_dt().unwrap_or(0.0));
                (self.body_rect(Piece::Sprite(id)), stride - grid.project(sprite.position))
            }
            Focus::Point(point) => (Area { min: point, max: point }, DVec2::ZERO),
            _ => return (seen, seen.center()),
        };
        let (around, longest) = (grown(body, seen.size() / 2.0), seen.size() * LONGEST_STRIDE);
        let wanted = around.union(around.shifted(stride.clamp(-longest, longest)));
        // A camera that follows can lag, or be held off by the world's edge.
        (if seen.overlaps(around) { wanted.union(seen) } else { wanted }, body.center())
    }

    /// Those that are not loaded.
    fn rooms_in(&self, scene: SceneId, area: Area) -> Vec<usize> {
        let rooms = self.rooms_of(scene).all.iter().enumerate();
        rooms
            .filter(|(_, room)| room.area().overlaps(area) && !room.is_loaded() && !room.is_gone)
            .map(|(at, _)| at)
            .collect()
    }

    /// Loads the rooms of the open scene that are needed now. With `works_ahead`, it also loads or drops one more.
    #[doc(hidden)]
    pub fn step_rooms(&mut self, works_ahead: bool) -> Result<()> {
        let scene = self.open_scene;
        if self.scenes[scene].rooms.is_none() {
            self.errands.rooms.clear();
            return Ok(());
        }
        let ((wanted, center), size) = (self.focus_of(scene), self.views[self.main_view()].visible_size());
        let [loaded, read, kept] = [LOADED, READ, KEPT].map(|share| grown(wanted, size * share));
        let mut near = self.rooms_in(scene, read);
        let overlaps = |world: &Self, place: usize, area| world.rooms_of(scene).all[place].area().overlaps(area);
        let mut due = Vec::from_iter(near.extract_if(.., |&mut place| overlaps(self, place, wanted)));
        if works_ahead && due.is_empty() {
            let is_ready = |&place: &usize| overlaps(self, place, loaded);
            due.extend(near.iter().position(is_ready).map(|at| near.remove(at)));
        }
        near.into_iter().for_each(|place| self.read_room(scene, place));
        let far = self.rooms_of(scene).loaded.iter().copied().find(|&place| !overlaps(self, place, kept));
        due.into_iter().try_for_each(|place| self.load_room(scene, place))?;
        if works_ahead {
            far.into_iter().for_each(|place| self.drop_room(scene, place));
            let rooms = self.scenes[scene].rooms.as_deref();
            let is_near = |place: usize| rooms.is_some_and(|rooms| rooms.all[place].area().overlaps(kept));
            self.errands.rooms.retain(|&(own, place), _| own == scene && is_near(place));
        }
        self.enter_room_at(scene, center);
        Ok(())
    }

    fn enter_room_at(&mut self, scene: SceneId, point: DVec2) {
        let rooms = self.rooms_of_mut(scene);
        rooms.arrival.take_if(|arrival| *arrival != point);
        let holds = |&place: &usize| {
            !rooms.all[place].is_gone && (rooms.arrival.is_some() || rooms.all[place].area().contains(point))
        };
        let first = rooms.loaded.first().copied().filter(|_| rooms.current.is_none());
        let here = rooms.current.filter(holds).or_else(|| rooms.loaded.iter().copied().find(holds));
        let Some(place) = here.or(first).filter(|&place| Some(place) != rooms.current) else { return };
        let left = rooms.current.replace(place);
        rooms.events.extend(left.map(|left| (RoomEvent::Left, left)).into_iter().chain([(RoomEvent::Entered, place)]));
        left.into_iter().for_each(|left| self.show_backdrops(scene, left, false));
        self.show_as_current(scene, place);
    }

    fn show_as_current(&mut self, scene: SceneId, place: usize) {
        let contents = self.rooms_of(scene).all[place].contents.as_ref();
        if let Some(map) = contents.and_then(|contents| contents.scene.map()).cloned() {
            (self.scenes[scene].background, self.scenes[scene].custom) = (map.background, Some(map.custom.clone()));
        }
        self.show_backdrops(scene, place, true);
    }

    /// Starts reading a room and decoding its images, unless that has been started.
    fn read_room(&mut self, scene: SceneId, place: usize) {
        if self.errands.rooms.contains_key(&(scene, place)) {
            return;
        }
        let (def, room) = (self.rooms_of(scene).def.clone(), self.rooms_of(scene).all[place].def.clone());
        let (files, decode) = (self.library.catalog.files().clone(), self.library.image_scout());
        let job = self.errands.worker.start(move || {
            let mut notes = Notes::default();
            let contents = def.read_room(&files, &room, &mut notes);
            for sheet in contents.iter().flat_map(|contents| &contents.sheets) {
                if let ImageSource::File(path) = &sheet.image {
                    decode(&(path.clone(), sheet.mask));
                }
            }
            (contents, notes)
        });
        self.errands.rooms.insert((scene, place), job);
    }

    /// Also gives the files that it was read from, and whether any sheet of it has replaced another.
    fn fetch_room(&mut self, scene: SceneId, place: usize) -> Result<(RoomContents, Notes, bool)> {
        self.read_room(scene, place);
        let file = self.rooms_of(scene).all[place].def.file.clone();
        let read = self.errands.rooms.remove(&(scene, place)).and_then(|job| job.finish());
        let (contents, notes) = read.ok_or_else(|| Fault::new(&file, "it could not be read").to_string())?;
        notes.warnings.iter().for_each(|warning| self.notices.give(&warning.to_string()));
        let (contents, mut has_new_art) = (contents.map_err(|fault| fault.to_string())?, false);
        for sheet in &contents.sheets {
            has_new_art |= self.library.share_sheet(sheet).map_err(|why| format!("{file}: {why}"))?;
        }
        contents.animations.iter().try_for_each(|animation| self.library.share_animation(animation))?;
        Ok((contents, notes, has_new_art))
    }

    fn load_room(&mut self, scene: SceneId, place: usize) -> Result<()> {
        let (contents, notes, _) = self.fetch_room(scene, place)?;
        self.furnish_room(scene, place, contents.scene, notes)?;
        self.rooms_of_mut(scene).events.push_back((RoomEvent::Loaded, place));
        Ok(())
    }

    /// A failure leaves the room out, whole.
    fn furnish_room(
        &mut self,
        scene: SceneId,
        place: usize,
        def: Arc<gondwana_formats::SceneDef>,
        notes: Notes,
    ) -> Result<()> {
        let contents = Furnishing { scene: def, reads: notes.reads, layers: Vec::new(), sprites: Default::default() };
        let rooms = self.rooms_of_mut(scene);
        rooms.all[place].contents = Some(contents.into());
        rooms.loaded.insert(place);
        let built = self.lay_room(scene, place).and_then(|()| self.people_room(scene, place));
        if let Err(message) = built {
            self.clear_room(scene, place);
            return Err(format!("{}: {message}", self.rooms_of(scene).all[place].def.file));
        }
        if self.rooms_of(scene).current == Some(place) {
            self.show_as_current(scene, place);
        }
        Ok(())
    }

    fn drop_room(&mut self, scene: SceneId, place: usize) {
        self.clear_room(scene, place);
        self.rooms_of_mut(scene).events.push_back((RoomEvent::Dropped, place));
    }

    fn clear_room(&mut self, scene: SceneId, place: usize) {
        let rooms = self.rooms_of_mut(scene);
        rooms.loaded.remove(&place);
        if let Some(contents) = rooms.all[place].contents.take() {
            self.empty_room(scene, place);
            let emptied = self.lift_room(scene, place, &contents);
            self.relay_neighbors(scene, place, &emptied);
        }
    }

    /// Has a sprite removed with the room that it is then in, when that is dropped.
    #[doc(hidden)]
    pub fn add_to_room(&mut self, scene: SceneId, place: usize, sprite: SpriteId) -> Result<()> {
        if self.layers[self.sprites[sprite].layer].scene != scene {
            return Err("that sprite is in another scene".into());
        }
        let mut guests = std::mem::take(&mut self.rooms_of_mut(scene).all[place].guests);
        if guests.len().is_power_of_two() {
            guests.retain(|&guest| self.is_valid(guest.into()));
        }
        guests.push(sprite);
        self.rooms_of_mut(scene).all[place].guests = guests;
        Ok(())
    }
}

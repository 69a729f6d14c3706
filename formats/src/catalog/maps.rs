//! Tiled maps and LDtk projects in the catalog. A map is found by its path, and its sheets and animations by names that start with it.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Catalog, Contents, Located};
use crate::files::is_same_name;
use crate::tiled::{self, MapDefs, Notes, holds_maps, is_map, map_of_member};
use crate::{Definition, Fault, Faults, SceneDef, SpriteGroupDef, ldtk, unknown_name};

impl MapDefs {
    /// The LDtk level of this name, or else the first, or a Tiled map's only scene.
    fn scene(&self, file: &str, level: Option<&str>) -> Result<Arc<SceneDef>, Fault> {
        let Some(name) = level.or(self.names.first().map(String::as_str)) else { return Ok(self.scenes[0].clone()) };
        let broken = || self.broken.iter().find(|(level, _)| level == name).map(|(_, fault)| fault.clone());
        let unknown = || Fault::new(file, crate::fault::one_line(unknown_name("level", name, &self.names)));
        self.scenes.iter().find(|scene| scene.id == name).cloned().ok_or_else(|| broken().unwrap_or_else(unknown))
    }

    /// Those of one kind. A map has none of some kinds.
    fn of<T: Definition>(&self) -> &[Arc<T>] {
        let lists: [&dyn Any; 4] = [&self.scenes, &self.sprite_groups, &self.sheets, &self.animations];
        lists.into_iter().find_map(|list| list.downcast_ref::<Vec<Arc<T>>>()).map_or(&[], Vec::as_slice)
    }
}

fn places<T: Definition>(defs: &[Arc<T>]) -> impl Iterator<Item = ((&'static str, String), usize)> {
    defs.iter().enumerate().rev().map(|(place, def)| ((T::EXTENSION, def.identity().into()), place))
}

struct ReadMap {
    defs: Result<MapDefs, Faults>,
    /// The other files that it depends on, in lower case.
    reads: BTreeSet<String>,
    /// Where each sheet and animation is in its list, by its kind's extension and its name.
    places: BTreeMap<(&'static str, String), usize>,
}

#[derive(Clone, Default)]
pub(super) struct Maps(BTreeMap<String, Arc<ReadMap>>);

impl Maps {
    pub(super) fn adopt(&mut self, other: Self) {
        other.0.into_iter().for_each(|(file, map)| _ = self.0.entry(file).or_insert(map));
    }

    pub(super) fn forget(&mut self, is_affected: &impl Fn(&str) -> bool) {
        self.0.retain(|file, map| !is_affected(file) && !map.reads.iter().any(|read| is_affected(read)));
    }
}

impl Located<SceneDef> {
    /// The tile objects of a map.
    pub fn own_sprites(&self) -> Option<Located<SpriteGroupDef>> {
        Some(Located { file: self.file.clone(), def: self.def.map()?.sprites.clone() })
    }
}

impl Catalog {
    /// The paths of the game's `.tmx`, `.tmj` and `.ldtk` files.
    pub fn map_files(&self) -> Vec<String> {
        self.library.files.all_files().into_iter().filter(|file| is_map(file) || ldtk::is_project(file)).collect()
    }

    /// The maps that have been read and that are `file` or depend on it.
    pub fn maps_using(&self, file: &str) -> Vec<String> {
        let lower = file.to_lowercase();
        self.maps
            .0
            .iter()
            .filter(|(map, read)| *map == file || read.reads.contains(&lower) || tiled::is_project(file))
            .map(|(map, _)| map.clone())
            .collect()
    }

    fn read_map(&mut self, file: &str) -> Arc<ReadMap> {
        let library = &mut self.library;
        let read = || {
            let mut notes = Notes::default();
            let listing = library.listing();
            let defs = match ldtk::is_project(file) {
                true => ldtk::load(&library.files, file, &mut notes),
                false => tiled::load(&library.files, file, &listing.tiled_projects, &mut notes),
            };
            let defs = defs.map_err(Faults::from);
            library.warnings.append(&mut notes.warnings);
            let places = defs.iter().flat_map(|defs| places(&defs.sheets).chain(places(&defs.animations))).collect();
            Arc::new(ReadMap { defs, reads: notes.reads, places })
        };
        self.maps.0.entry(file.into()).or_insert_with(read).clone()
    }

    /// Nothing unless `file` is a map.
    pub(super) fn map_contents<T: Definition>(&mut self, file: &str) -> Option<Contents<T>> {
        let is_read = holds_maps(file) && (self.maps.0.contains_key(file) || !self.library.is_export(file));
        let map = is_read.then(|| self.read_map(file))?;
        let members =
            map.defs.iter().flat_map(MapDefs::of::<T>).map(|def| Located { file: file.into(), def: def.clone() });
        let of_levels = |defs: &MapDefs| Faults::check(defs.broken.iter().map(|(_, fault)| fault.clone()).collect());
        Some(Contents {
            members: members.collect(),
            validity: map.defs.as_ref().map_err(Clone::clone).and_then(of_levels),
        })
    }

    /// Nothing unless the name starts with a map's path.
    pub(super) fn map_member<T: Definition>(&mut self, name: &str) -> Option<Result<Located<T>, Faults>> {
        let path = map_of_member(name).filter(|path| self.library.files.exists(path))?;
        let file = self.library.files.resolve(path).ok()?;
        let (map, wanted) = (self.read_map(&file), format!("{file}{}", &name[path.len()..]));
        Some(map.defs.as_ref().map_err(Clone::clone).and_then(|defs| {
            let exact = map.places.get(&(T::EXTENSION, wanted.clone())).map(|&place| &defs.of::<T>()[place]);
            let found = exact.or_else(|| defs.of::<T>().iter().find(|def| T::fold(def.identity()) == T::fold(&wanted)));
            let unknown =
                || Fault::new("", unknown_name(T::WHAT, name, defs.of::<T>().iter().map(|def| def.identity())));
            Ok(Located { file, def: found.ok_or_else(unknown)?.clone() })
        }))
    }

    /// The map at this path. Unless a GSCN scene is so called, the extension or the folders too may be left out.
    pub(super) fn map_scene(&mut self, name: &str) -> Option<Result<Located<SceneDef>, Faults>> {
        let files = self.library.files.clone();
        let project = map_of_member(name).filter(|path| ldtk::is_project(path));
        let level = project.map(|path| &name[path.len() + 1..]);
        let path = if is_map(name)
            || ldtk::is_project(name)
            || project.is_some()
            || (holds_maps(name) && files.exists(name))
        {
            project.unwrap_or(name).to_owned()
        } else if crate::worlds::is_tiled_world(name) && files.exists(name) {
            return Some(Err(Fault::new(name, "a world is not one scene; open it with gw.open_world").into()));
        } else if name.contains('.') && files.exists(name)
            || files.exists(&format!("{name}.{}", SceneDef::EXTENSION))
            || self.scenes.has(&mut self.library, name)
        {
            return None;
        } else {
            let mut maps = self.map_files();
            let is_named = |file: &String, may_skip_folders: bool| {
                let bare = file.rsplit_once('.').unwrap_or_default().0;
                let mut ends = bare.match_indices('/').map(|(at, _)| &bare[at + 1..]).filter(|_| may_skip_folders);
                is_same_name(bare, name) || ends.any(|end| is_same_name(end, name))
            };
            let is_exact = maps.iter().any(|file| is_named(file, false));
            maps.retain(|file| is_named(file, !is_exact));
            if maps.is_empty() {
                return None;
            }
            if let [one, other, ..] = &maps[..] {
                return Some(Err(
                    Fault::new(one, format!("the scene '{name}' could also be {other}; give its path")).into()
                ));
            }
            maps.remove(0)
        };
        Some(files.resolve(&path).map_err(Faults::from).and_then(|file| {
            let def = self.read_map(&file).defs.as_ref().map_err(Clone::clone)?.scene(&file, level)?;
            Ok(Located { file, def })
        }))
    }
}

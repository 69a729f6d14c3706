//! Finding a game's definitions by name, wherever their files lie.

mod art_names;
mod contents;
mod library;
mod maps;
mod scene_sprites;
mod shelf;
mod sounds;

use std::sync::Arc;

use crate::files::normalize;
use crate::{
    AnimationDef, Archive, AssetKind, Definition, Fault, Faults, GameFiles, ImageSource, SceneDef, SheetDef,
    SoundGroupDef, SpriteGroupDef, sibling_path, split_entry,
};
pub use contents::Contents;
pub(crate) use contents::Shelved;
use library::Library;
use shelf::{Shelf, has_extension};

/// A valid definition and the file that holds it. One that has no name in its file is called by the file's stem.
#[derive(Clone, Debug, PartialEq)]
pub struct Located<T> {
    pub file: String,
    pub def: Arc<T>,
}

impl Located<SheetDef> {
    /// The path of the sheet's image, for [`GameFiles::read`].
    pub fn image_path(&self, files: &GameFiles) -> Result<String, Fault> {
        let placed = |why| Fault::new(&self.file, format!("Image: {why}")).at_line(self.def.extra.line());
        self.def.image.path(files, &self.file).map_err(placed)
    }
}

impl ImageSource {
    /// The path that this means when it is written in the file `holder`.
    pub fn path(&self, files: &GameFiles, holder: &str) -> Result<String, Fault> {
        match self {
            Self::File(path) => Ok(sibling_path(holder, path)),
            Self::Packed { archive, entry } => files.entry_path(holder, archive.as_deref(), AssetKind::Image, entry),
        }
    }
}

/// A game's definitions. Nothing is read until it is asked for, and a parsed file is kept until it is released.
///
/// A name is sought in the game's files, then in its archives, then through the source records of definitions already handed out.
/// The fault for a name that is in neither has no file, since only the caller knows who asked.
#[derive(Clone)]
pub struct Catalog {
    library: Library,
    sheets: Shelf<SheetDef>,
    animations: Shelf<AnimationDef>,
    scenes: Shelf<SceneDef>,
    sprite_groups: Shelf<SpriteGroupDef>,
    maps: maps::Maps,
    sound_groups: Shelf<SoundGroupDef>,
    /// Each is `None` until it is needed, and after any file changes.
    sound_index: Option<Arc<sounds::SoundIndex>>,
    sprite_files: Option<Arc<scene_sprites::SpriteFiles>>,
}

impl Catalog {
    pub fn new(files: Arc<GameFiles>) -> Self {
        Self {
            library: Library::new(files),
            sheets: Shelf::default(),
            animations: Shelf::default(),
            scenes: Shelf::default(),
            sprite_groups: Shelf::default(),
            maps: maps::Maps::default(),
            sound_groups: Shelf::default(),
            sound_index: None,
            sprite_files: None,
        }
    }

    pub fn files(&self) -> &Arc<GameFiles> {
        &self.library.files
    }

    /// Takes in the definitions of the archive at `path`, which need not be a `.gaf` among the game's own files.
    pub fn add_archive(&mut self, path: &str, password: Option<&str>) -> Result<Arc<Archive>, Fault> {
        let archive = self.library.files.archive(path, password)?;
        if self.library.added_archives.insert(archive.file().into()) {
            self.forget_where(&|_| false);
        }
        Ok(archive)
    }

    /// By name, or by the path of a file that holds only that sheet. It has yet to be checked against its image.
    pub fn sheet(&mut self, name_or_path: &str) -> Result<Located<SheetDef>, Faults> {
        if let Some(found) = self.map_member(name_or_path) {
            return found;
        }
        self.sheets.by_name_or_path(&mut self.library, name_or_path)
    }

    /// By key, in any letter case, or by the path of a file that holds only that animation.
    pub fn animation(&mut self, key: &str) -> Result<Located<AnimationDef>, Faults> {
        if let Some(found) = self.map_member(key) {
            return found;
        }
        let animation = self.animations.by_name_or_path(&mut self.library, key)?;
        self.sheets.add_hints(&animation.file, &animation.def.sheet_sources);
        Ok(animation)
    }

    /// By ID, by path, by `PATH#ID`, or by path without `.gscn`. A path reads no other scene, and may be a Tiled map's.
    pub fn scene(&mut self, name_or_path: &str) -> Result<Located<SceneDef>, Faults> {
        let scene = self.map_scene(name_or_path).unwrap_or_else(|| self.find_scene(name_or_path))?;
        self.sheets.add_hints(&scene.file, &scene.def.sheet_sources);
        self.animations.add_hints(&scene.file, &scene.def.animation_sources);
        Ok(scene)
    }

    /// By key, or by the path of a file that holds only that group.
    pub fn sprite_group(&mut self, key: &str) -> Result<Located<SpriteGroupDef>, Faults> {
        let group = self.sprite_groups.by_name_or_path(&mut self.library, key)?;
        self.note_sprite_sources(&group);
        Ok(group)
    }

    /// Whether a file or a source record has a sheet of this name, valid or not.
    pub fn has_sheet(&mut self, name: &str) -> bool {
        crate::tiled::map_of_member(name).is_some() || self.sheets.has(&mut self.library, name)
    }

    /// Whether a file or a source record has an animation of this key, valid or not.
    pub fn has_animation(&mut self, key: &str) -> bool {
        let is_of_art = self.library.art_named(key).iter().any(|(_, tag)| !tag.is_empty());
        is_of_art || crate::tiled::map_of_member(key).is_some() || self.animations.has(&mut self.library, key)
    }

    pub fn sheet_names(&mut self) -> Vec<String> {
        self.sheets.names(&mut self.library)
    }

    pub fn animation_names(&mut self) -> Vec<String> {
        self.animations.names(&mut self.library)
    }

    pub fn scene_names(&mut self) -> Vec<String> {
        self.scenes.names(&mut self.library)
    }

    /// A copy to read with on another thread.
    #[doc(hidden)]
    pub fn scout(&self) -> Self {
        let mut scout = self.clone();
        scout.library.warnings.clear();
        scout
    }

    /// Takes in what a scout has read. No file may have been forgotten since it was made.
    #[doc(hidden)]
    pub fn adopt(&mut self, scout: Self) {
        self.library.warnings.extend(scout.library.warnings);
        self.maps.adopt(scout.maps);
        self.sheets.adopt(scout.sheets);
        self.animations.adopt(scout.animations);
        self.scenes.adopt(scout.scenes);
        self.sprite_groups.adopt(scout.sprite_groups);
    }

    /// Whether a file may hold the scene of this name or path. No map is read to find out.
    #[doc(hidden)]
    pub fn may_have_scene(&mut self, name: &str) -> bool {
        let (files, path) = (self.library.files.clone(), name.split_once('#').map_or(name, |(path, _)| path));
        let is_named = |file: &String| crate::files::is_same_name(crate::files::stem(file), crate::files::stem(path));
        files.exists(path)
            || files.exists(&format!("{name}.{}", SceneDef::EXTENSION))
            || (!name.contains('.') && self.map_files().iter().any(is_named))
            || self.scenes.has(&mut self.library, name)
    }

    /// Gives no warning when a broken file is passed over, for a caller that reports each file's faults itself.
    #[must_use]
    pub fn skipping_quietly(mut self) -> Self {
        self.library.warns_of_skips = false;
        self
    }

    /// Why each archive among the game's files that could not be looked into could not.
    #[doc(hidden)]
    pub fn unopened_archives(&mut self) -> Vec<Fault> {
        self.library.listing();
        self.library.unopened.iter().map(library::skip_warning).collect()
    }

    /// The warnings since the last call, with those of [`Self::files`].
    pub fn take_warnings(&mut self) -> Vec<Fault> {
        let mut warnings = self.library.files.take_warnings();
        warnings.append(&mut self.library.warnings);
        warnings
    }

    /// Notes that a file or folder changed, appeared or went, so that it is looked at again when next needed.
    pub fn forget(&mut self, path: &str) {
        let path = normalize(path).to_lowercase();
        // A file of art is called by its folder too, once another has its stem.
        let namesakes = art_names::is_art(&path).then(|| art_names::key_of(&path));
        let is_affected = |file: &str| {
            if art_names::is_art(file) && namesakes == Some(art_names::key_of(file)) {
                return true;
            }
            let file = split_entry(file).map_or(file, |(archive, _)| archive).to_lowercase();
            file.strip_prefix(&path).is_some_and(|rest| path.is_empty() || rest.is_empty() || rest.starts_with('/'))
        };
        self.library.files.close_archives(is_affected);
        if crate::tiled::is_project(&path) {
            self.maps.forget(&|_| true);
        }
        self.forget_where(&is_affected);
    }

    fn forget_where(&mut self, is_affected: &impl Fn(&str) -> bool) {
        (self.library.listing, self.sound_index, self.sprite_files) = (None, None, None);
        self.maps.forget(is_affected);
        self.sound_groups.forget(&self.library, is_affected);
        self.sheets.forget(&self.library, is_affected);
        self.animations.forget(&self.library, is_affected);
        self.scenes.forget(&self.library, is_affected);
        self.sprite_groups.forget(&self.library, is_affected);
    }

    fn find_scene(&mut self, name: &str) -> Result<Located<SceneDef>, Faults> {
        let library = &mut self.library;
        let path = format!("{name}.{}", SceneDef::EXTENSION);
        if has_extension::<SceneDef>(name) || !library.files.exists(&path) {
            return self.scenes.by_name_or_path(library, name);
        }
        let file = library.files.resolve(&path)?;
        match self.scenes.member(library, &file, name)? {
            Some(scene) => Ok(scene),
            // A plain name is an ID before it is a file's name.
            None if !name.contains(['/', '\\']) && self.scenes.has(library, name) => self.scenes.by_name(library, name),
            None => self.scenes.by_path(library, &file),
        }
    }

    /// Takes in the source records of a definition in `file` that has yet to be saved.
    #[doc(hidden)]
    pub fn note_sources(&mut self, file: &str, kind: AssetKind, records: &[crate::SourceRecord]) {
        match kind {
            AssetKind::Sheets => self.sheets.add_hints(file, records),
            AssetKind::Animations => self.animations.add_hints(file, records),
            _ => self.scenes.add_hints(file, records),
        }
    }

    fn note_sprite_sources(&mut self, group: &Located<SpriteGroupDef>) {
        self.sheets.add_hints(&group.file, &group.def.sheet_sources);
        self.animations.add_hints(&group.file, &group.def.animation_sources);
    }
}

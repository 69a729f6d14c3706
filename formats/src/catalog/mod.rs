//! Finding a game's definitions by name, wherever their files lie.

mod scene_sprites;
mod shelf;

use std::sync::Arc;

use crate::files::normalize;
use crate::{
    AnimationDef, Definition, Fault, Faults, GameFiles, ImageSource, SceneDef, SheetDef, SpriteGroupDef, sibling_path,
};
use shelf::{Shelf, has_extension};

/// A valid definition and the file that holds it. One that has no name in its file is called by the file's stem.
#[derive(Clone, Debug, PartialEq)]
pub struct Located<T> {
    pub file: String,
    pub def: Arc<T>,
}

impl Located<SheetDef> {
    /// The path of the sheet's image, from the game's top folder.
    pub fn image_path(&self) -> Result<String, Fault> {
        match &self.def.image {
            ImageSource::File(path) => Ok(sibling_path(&self.file, path)),
            ImageSource::Packed { archive, entry } => {
                let message = format!("Image: the image is {}", needs_bundle(archive.as_deref(), entry));
                Err(Fault::new(&self.file, message).at_line(self.def.extra.line()))
            }
        }
    }
}

fn needs_bundle(archive: Option<&str>, entry: &str) -> String {
    let archive = archive.map_or(String::new(), |archive| format!(" of '{archive}'"));
    format!("the entry '{entry}'{archive}, which needs a bundle; only loose files are supported")
}

/// What every kind of definition shares.
struct Library {
    files: Arc<GameFiles>,
    listing: Option<Vec<String>>,
    warnings: Vec<Fault>,
}

impl Library {
    fn files_of<T: Definition>(&mut self) -> Vec<String> {
        let listing = self.listing.get_or_insert_with(|| self.files.all_files());
        listing.iter().filter(|file| has_extension::<T>(file)).cloned().collect()
    }
}

/// A game's definitions. Nothing is read until it is asked for, and no file is parsed twice.
///
/// A name is sought in the game's files, then through the source records of definitions already handed out.
/// The fault for a name that is in neither has no file, since only the caller knows who asked.
pub struct Catalog {
    library: Library,
    sheets: Shelf<SheetDef>,
    animations: Shelf<AnimationDef>,
    scenes: Shelf<SceneDef>,
    sprite_groups: Shelf<SpriteGroupDef>,
}

impl Catalog {
    pub fn new(files: Arc<GameFiles>) -> Self {
        Self {
            library: Library { files, listing: None, warnings: Vec::new() },
            sheets: Shelf::default(),
            animations: Shelf::default(),
            scenes: Shelf::default(),
            sprite_groups: Shelf::default(),
        }
    }

    pub fn files(&self) -> &Arc<GameFiles> {
        &self.library.files
    }

    /// By name, or by the path of a file that holds only that sheet. It has yet to be checked against its image.
    pub fn sheet(&mut self, name_or_path: &str) -> Result<Located<SheetDef>, Faults> {
        self.sheets.by_name_or_path(&mut self.library, name_or_path)
    }

    /// By key, in any letter case, or by the path of a file that holds only that animation.
    pub fn animation(&mut self, key: &str) -> Result<Located<AnimationDef>, Faults> {
        let animation = self.animations.by_name_or_path(&mut self.library, key)?;
        self.sheets.add_hints(&animation.file, &animation.def.sheet_sources);
        Ok(animation)
    }

    /// By ID, by path, or by path without `.gscn`. A path reads no other scene.
    pub fn scene(&mut self, name_or_path: &str) -> Result<Located<SceneDef>, Faults> {
        let scene = self.find_scene(name_or_path)?;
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
        self.sheets.has(&mut self.library, name)
    }

    /// Whether a file or a source record has an animation of this key, valid or not.
    pub fn has_animation(&mut self, key: &str) -> bool {
        self.animations.has(&mut self.library, key)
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

    /// The warnings since the last call, with those of [`Self::files`].
    pub fn take_warnings(&mut self) -> Vec<Fault> {
        let mut warnings = self.library.files.take_warnings();
        warnings.append(&mut self.library.warnings);
        warnings
    }

    /// Notes that a file or folder changed, appeared or went, so that it is looked at again when next needed.
    pub fn forget(&mut self, path: &str) {
        let path = normalize(path).to_lowercase();
        let is_affected = |file: &str| {
            let file = file.to_lowercase();
            file.strip_prefix(&path).is_some_and(|rest| path.is_empty() || rest.is_empty() || rest.starts_with('/'))
        };
        self.library.listing = None;
        self.sheets.forget(&self.library, &is_affected);
        self.animations.forget(&self.library, &is_affected);
        self.scenes.forget(&self.library, &is_affected);
        self.sprite_groups.forget(&self.library, &is_affected);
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

    fn note_sprite_sources(&mut self, group: &Located<SpriteGroupDef>) {
        self.sheets.add_hints(&group.file, &group.def.sheet_sources);
        self.animations.add_hints(&group.file, &group.def.animation_sources);
    }
}

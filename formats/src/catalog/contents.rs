//! The catalog by file and for any kind of definition, for checking and reloading.

use super::shelf::has_extension;
use super::{Catalog, Located};
use crate::{AnimationDef, Definition, Faults, SceneDef, SheetDef, SoundGroupDef, SpriteGroupDef};

/// All that one file holds.
pub struct Contents<T> {
    /// Empty if the file cannot be parsed. They are fit to use only if it is valid.
    pub members: Vec<Located<T>>,
    pub validity: Result<(), Faults>,
}

pub(crate) trait Shelved: Sized {
    fn contents(catalog: &mut Catalog, file: &str) -> Contents<Self>;
    fn find(catalog: &mut Catalog, name: &str) -> Result<Located<Self>, Faults>;
}

macro_rules! shelved {
    ($type:ty, $shelf:ident, $find:ident $(, $sources:ident => $target:ident)*) => {
        impl Shelved for $type {
            fn contents(catalog: &mut Catalog, file: &str) -> Contents<Self> {
                let parsed = match catalog.$shelf.parse(&mut catalog.library, file) {
                    Ok(parsed) => parsed,
                    Err(faults) => return Contents { members: Vec::new(), validity: Err(faults) },
                };
                $(parsed.defs.iter().for_each(|def| catalog.$target.add_hints(file, &def.$sources));)*
                let members = parsed.defs.iter().map(|def| Located { file: file.into(), def: def.clone() });
                Contents { members: members.collect(), validity: parsed.validity.clone() }
            }

            fn find(catalog: &mut Catalog, name: &str) -> Result<Located<Self>, Faults> {
                catalog.$find(name)
            }
        }
    };
}

shelved!(SheetDef, sheets, sheet);
shelved!(SoundGroupDef, sound_groups, sound_group);
shelved!(AnimationDef, animations, animation, sheet_sources => sheets);
shelved!(SceneDef, scenes, scene, sheet_sources => sheets, animation_sources => animations);
shelved!(SpriteGroupDef, sprite_groups, sprite_group, sheet_sources => sheets, animation_sources => animations);

impl Catalog {
    /// Whether a file of this name holds definitions of the kind `T`.
    pub fn holds<T: Definition>(file: &str) -> bool {
        has_extension::<T>(file)
    }

    /// Drops those definitions of one name that come from Aseprite files, if any comes from a definition file.
    /// What was imported from an Aseprite file takes its place.
    pub fn prefer_imported<C>(candidates: &mut Vec<C>, file_of: impl Fn(&C) -> &str) {
        let is_native = |candidate: &C| !crate::aseprite::has_name(file_of(candidate));
        if candidates.iter().any(is_native) {
            candidates.retain(is_native);
        }
    }

    /// The form in which the names of this kind of definition are compared.
    pub fn fold<T: Definition>(name: &str) -> String {
        T::fold(name)
    }

    /// `file` is spelt as it is stored.
    pub fn contents<T: Definition>(&mut self, file: &str) -> Contents<T> {
        self.map_contents(file).unwrap_or_else(|| T::contents(self, file))
    }

    /// As [`Self::sheet`], [`Self::scene`] and the like.
    pub fn find<T: Definition>(&mut self, name_or_path: &str) -> Result<Located<T>, Faults> {
        T::find(self, name_or_path)
    }

    /// What the definition that was `old` is now, in the same file or the one that it has moved to.
    pub fn latest<T: Definition>(&mut self, old: &Located<T>) -> Option<Located<T>> {
        let name = old.def.identity();
        let is_same = |new: &Located<T>| T::fold(new.def.identity()) == T::fold(name);
        let mut at_home = None;
        if self.files().exists(&old.file) {
            let Contents { members, validity } = self.contents(&old.file);
            validity.ok()?;
            at_home = members.into_iter().find(is_same);
        }
        at_home.or_else(|| self.find(name).ok().filter(is_same))
    }

    /// Frees the scenes of a file, which can be many times the size of the layers that are made from them.
    pub fn release_scenes(&mut self, file: &str) {
        self.scenes.release(file);
    }
}

//! Finding sounds, whose keys are shared by every GSND file.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Catalog, Located};
use crate::files::split_entry;
use crate::{AssetKind, Fault, Faults, GameFiles, SoundDef, SoundGroupDef, SoundSource, sibling_path, unknown_name};

#[derive(Default)]
pub(super) struct SoundIndex {
    by_key: BTreeMap<String, Vec<Located<SoundDef>>>,
    /// By file.
    invalid: BTreeMap<String, Faults>,
    unread: Vec<Fault>,
}

impl SoundIndex {
    /// Loose files come first, and hide the namesakes in archives.
    fn add(&mut self, file: &str, sound: &SoundDef) {
        let found = self.by_key.entry(sound.key.clone()).or_default();
        if split_entry(file).is_none() || found.first().is_none_or(|first| split_entry(&first.file).is_some()) {
            found.push(Located { file: file.into(), def: Arc::new(sound.clone()) });
        }
    }
}

impl Located<SoundDef> {
    /// The path of the sound's file or entry, for [`GameFiles::read`].
    pub fn audio_path(&self, files: &GameFiles) -> Result<String, Fault> {
        let SoundDef { key, path, archive, entry, .. } = &*self.def;
        let found = match self.def.source {
            SoundSource::Loose => files.resolve(&sibling_path(&self.file, path.as_deref().unwrap_or_default())),
            SoundSource::Packed => {
                files.entry_path(&self.file, archive.as_deref(), AssetKind::Audio, entry.as_deref().unwrap_or_default())
            }
            SoundSource::Uri => Err(Fault::new("", "a Uri is never fetched; put the file in the game")),
        };
        found.map_err(|why| Fault::new(&self.file, format!("sound '{key}': {why}")).at_line(self.def.extra.line()))
    }
}

impl Catalog {
    /// By key, or by the path of a file that holds only that group.
    pub fn sound_group(&mut self, key: &str) -> Result<Located<SoundGroupDef>, Faults> {
        self.sound_groups.by_name_or_path(&mut self.library, key)
    }

    /// Whether a GSND file has a sound of this key, valid or not.
    pub fn has_sound(&mut self, key: &str) -> bool {
        self.sound_index().by_key.contains_key(key)
    }

    /// The one sound with this key, in any group. A loose one comes before one in an archive.
    pub fn sound(&mut self, key: &str) -> Result<Located<SoundDef>, Faults> {
        let index = self.sound_index();
        let found = index.by_key.get(key).map_or(&[][..], Vec::as_slice);
        found.iter().try_for_each(|sound| index.invalid.get(&sound.file).cloned().map_or(Ok(()), Err))?;
        match found {
            [only] => Ok(only.clone()),
            [one, other, ..] => {
                let message = format!("the sound '{key}' is also defined in {}; rename or remove one", one.file);
                Err(Fault::new(&other.file, message).at_line(other.def.extra.line()).into())
            }
            [] => {
                let mut faults = Faults::from(Fault::new("", unknown_name("sound", key, index.by_key.keys())));
                index.unread.iter().for_each(|why| faults.push(why.clone()));
                Err(faults)
            }
        }
    }

    fn sound_index(&mut self) -> &SoundIndex {
        let Self { sound_index, sound_groups, library, .. } = self;
        sound_index.get_or_insert_with(|| {
            let mut index = SoundIndex::default();
            for file in library.files_of::<SoundGroupDef>() {
                match sound_groups.parse(library, &file) {
                    Ok(members) => {
                        members.defs.iter().flat_map(|group| &group.sounds).for_each(|sound| index.add(&file, sound));
                        index.invalid.extend(members.validity.clone().err().map(|why| (file, why)));
                    }
                    Err(why) => {
                        sound_groups.skip(library, &file, &why);
                        index.unread.push(why[0].clone());
                    }
                }
            }
            Arc::new(index)
        })
    }
}

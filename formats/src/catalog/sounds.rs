//! Finding sounds, whose keys are shared by every GSND file.

use std::sync::Arc;

use super::{Catalog, Located};
use crate::files::split_entry;
use crate::{AssetKind, Fault, Faults, GameFiles, SoundDef, SoundGroupDef, SoundSource, sibling_path, unknown_name};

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

    /// The one sound with this key, in any group. A loose one comes before one in an archive.
    pub fn sound(&mut self, key: &str) -> Result<Located<SoundDef>, Faults> {
        let (mut found, mut keys, mut unread) = (Vec::<Located<SoundDef>>::new(), Vec::new(), Vec::new());
        for file in self.library.files_of::<SoundGroupDef>() {
            if split_entry(&file).is_some() && found.first().is_some_and(|first| split_entry(&first.file).is_none()) {
                break;
            }
            let members = match self.sound_groups.parse(&mut self.library, &file) {
                Ok(members) => members,
                Err(why) => {
                    self.sound_groups.skip(&mut self.library, &file, &why);
                    unread.push(why[0].clone());
                    continue;
                }
            };
            for sound in members.defs.iter().flat_map(|group| &group.sounds) {
                keys.push(sound.key.clone());
                if sound.key == key {
                    members.validity.clone()?;
                    found.push(Located { file: file.clone(), def: Arc::new(sound.clone()) });
                }
            }
        }
        match &found[..] {
            [only] => Ok(only.clone()),
            [one, other, ..] => {
                let message = format!("the sound '{key}' is also defined in {}; rename or remove one", one.file);
                Err(Fault::new(&other.file, message).at_line(other.def.extra.line()).into())
            }
            [] => {
                let mut faults = Faults::from(Fault::new("", unknown_name("sound", key, keys)));
                unread.into_iter().for_each(|why| faults.push(why));
                Err(faults)
            }
        }
    }
}

//! Finds the faults in a game's sound files and SoundFonts.

use crate::Findings;
use crate::assets::sounds::bank::{NO_SOUNDFONT, has_extension, look_up, soundfonts_in};
use crate::assets::sounds::clip::{Clip, read_soundfont};
use gondwana_formats::{Catalog, Fault, GameFiles};
use std::collections::BTreeSet;

#[derive(Default)]
pub(crate) struct SoundCheck {
    /// Of every GSND file, whose faults are reported there.
    keys: BTreeSet<String>,
    /// The files that something refers to.
    named: BTreeSet<String>,
}

/// Decodes all of a file, and says whether it is MIDI.
fn examine(file: &str, files: &GameFiles) -> Result<bool, Fault> {
    let clip = Clip::read(files.read(file)?).and_then(|clip| clip.verify().map(|()| clip));
    clip.map(|clip| clip.is_midi()).map_err(|why| Fault::new(file, why))
}

impl SoundCheck {
    /// Says whether it is new.
    pub fn add_key(&mut self, key: &str) -> bool {
        self.keys.insert(key.into())
    }

    pub fn add_file(&mut self, file: String) {
        self.named.insert(file);
    }

    /// Fails with the reason why `gw.sound` would not find it.
    pub fn add_name(&mut self, catalog: &mut Catalog, name: &str) -> crate::Result<()> {
        if self.keys.contains(name) {
            return Ok(());
        }
        look_up(catalog, name).map(|(_, file, _)| self.add_file(file))
    }

    /// A broken file that nothing names is only a warning: a script may work out its name, or never use it.
    pub fn finish(self, files: &GameFiles, findings: &mut Findings) {
        let soundfonts = soundfonts_in(files);
        for file in &soundfonts {
            let font = files.read(file).and_then(|bytes| read_soundfont(&bytes).map_err(|why| Fault::new(file, why)));
            font.err().into_iter().for_each(|fault| findings.fault(fault));
        }
        let mut all = self.named.clone();
        let playable = ["wav", "ogg", "oga", "mp3", "flac", "mid", "midi"];
        all.extend(files.all_files().into_iter().filter(|file| has_extension(file, &playable)));
        for file in &all {
            match (examine(file, files), self.named.contains(file)) {
                (Ok(true), true) if soundfonts.is_empty() => findings.fault(Fault::new(file, NO_SOUNDFONT)),
                (Ok(_), _) => {}
                (Err(fault), true) => findings.fault(fault),
                (Err(fault), false) => findings.warn(fault),
            }
        }
    }
}

//! The sounds that a world has loaded, and the files behind them, each of which is read once.

use super::clip::{Clip, Source, read_soundfont};
use super::{Audio, Playback, limits};
use crate::{Result, World};
use gondwana_formats::{AssetKind, Catalog, GameFiles, Located, SoundDef, SoundSource, split_entry};
use rustc_hash::FxHashMap;
use rustysynth::SoundFont;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundId(pub u32);

pub(super) struct Sound {
    /// As a state saves it, with paths from the game's top folder.
    pub def: SoundDef,
    /// Where `def` leads, once that is known.
    pub file: Option<String>,
    /// What its GSND file last said, in the form of `def`, for a reload to compare with.
    pub written: Option<SoundDef>,
    soundfont: Option<String>,
    /// False once a state has cleared it. Its handle still plays.
    is_listed: bool,
}

#[derive(Default)]
pub(crate) struct Bank {
    pub(super) sounds: Vec<Sound>,
    /// By key, and by every other spelling that they have been asked for by.
    names: FxHashMap<String, SoundId>,
    pub(super) clips: FxHashMap<String, Arc<Clip>>,
    /// The sum of their sizes.
    clip_bytes: usize,
    pub(super) soundfonts: FxHashMap<String, Arc<SoundFont>>,
    /// For MIDI that has none of its own.
    soundfont: Option<String>,
}

impl Playback {
    pub(super) fn of(def: &SoundDef) -> Self {
        Self { volume: def.volume, pan: def.pan, speed: def.speed, looping: def.looping }
    }

    pub(super) fn write_to(self, def: &mut SoundDef) {
        (def.volume, def.pan, def.speed, def.looping) = (self.volume, self.pan, self.speed, self.looping);
    }
}

pub(super) fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

pub(super) fn soundfonts_in(files: &GameFiles) -> Vec<String> {
    files.all_files().into_iter().filter(|file| has_extension(file, &["sf2"])).collect()
}

pub(super) const NO_SOUNDFONT: &str = "MIDI needs a SoundFont; put an .sf2 file in the game";

fn leading_to(file: &str, def: &SoundDef) -> SoundDef {
    let (source, path, archive, entry) = match split_entry(file) {
        Some((archive, entry)) => (SoundSource::Packed, None, Some(archive.into()), Some(entry.to_lowercase())),
        None => (SoundSource::Loose, Some(file.into()), None, None),
    };
    SoundDef { source, path, archive, entry, ..def.clone() }
}

/// A GSND file's sound, with paths from the top folder, and its file.
pub(super) fn rooted(sound: &Located<SoundDef>, files: &GameFiles) -> Result<(SoundDef, String)> {
    let file = sound.audio_path(files).map_err(|fault| fault.to_string())?;
    Ok((leading_to(&file, &sound.def), file))
}

/// The definition and file of a GSND key, or else of a path. Also says whether it was a key.
pub(super) fn look_up(catalog: &mut Catalog, name: &str) -> Result<(SoundDef, String, bool)> {
    let is_path = AssetKind::of_file(name) == AssetKind::Audio || name.contains(['/', '\\']);
    // Finding the nearest key to each path would be slow.
    let found = if is_path && !catalog.has_sound(name) { Err(None) } else { catalog.sound(name).map_err(Some) };
    let files = catalog.files();
    match found {
        Ok(sound) => rooted(&sound, files).map(|(def, file)| (def, file, true)),
        Err(Some(faults)) if !(is_path || name.contains('.') && files.exists(name)) => Err(faults.to_string()),
        Err(_) => {
            let file = files.resolve(name).map_err(|fault| fault.to_string())?;
            Ok((leading_to(&file, &SoundDef { key: file.clone(), ..SoundDef::default() }), file, false))
        }
    }
}

impl Bank {
    fn listed(&self, name: &str) -> Option<SoundId> {
        self.names.get(name).copied().filter(|id| self.sounds[id.0 as usize].is_listed)
    }

    /// Adds a sound, or changes the one that has its key.
    fn define(&mut self, def: SoundDef, file: Option<String>, written: Option<SoundDef>) -> SoundId {
        let known = self.names.get(&def.key).copied().filter(|id| self.sounds[id.0 as usize].def.key == def.key);
        let id = known.unwrap_or(SoundId(self.sounds.len() as u32));
        self.names.insert(def.key.clone(), id);
        let sound = Sound { def, file, written, soundfont: None, is_listed: true };
        match self.sounds.get_mut(id.0 as usize) {
            Some(old) => *old = Sound { soundfont: old.soundfont.take(), ..sound },
            None => self.sounds.push(sound),
        }
        id
    }

    /// What a state saves, by key.
    pub(crate) fn definitions(&self) -> BTreeMap<String, SoundDef> {
        let listed = self.sounds.iter().filter(|sound| sound.is_listed);
        listed.map(|sound| (sound.def.key.clone(), sound.def.clone())).collect()
    }

    pub(crate) fn clear_definitions(&mut self) {
        self.sounds.iter_mut().for_each(|sound| sound.is_listed = false);
    }

    /// Takes a state's sound. One that is kept takes only its settings. `watched` is the catalog of a watched game.
    pub(crate) fn restore(&mut self, def: &SoundDef, keep: bool, watched: Option<&mut Catalog>) {
        if let Some(id) = self.listed(&def.key).filter(|_| keep) {
            return Playback::of(def).write_to(&mut self.sounds[id.0 as usize].def);
        }
        let found = watched.and_then(|catalog| look_up(catalog, &def.key).ok());
        self.define(def.clone(), None, found.and_then(|(written, _, is_key)| is_key.then_some(written)));
    }

    /// Reads a file, if there is room for it beside the others.
    pub(super) fn read(&self, file: &str, files: &GameFiles) -> Result<Vec<u8>> {
        let bytes = files.read(file).map_err(|fault| fault.to_string())?;
        let fonts = self.soundfonts.values().map(|font| size_of_val(font.get_wave_data()));
        if self.clip_bytes + fonts.sum::<usize>() + bytes.len() > limits::SOUND_BYTES {
            return Err(format!("{file}: past the limit of {} GiB for all sounds", limits::SOUND_BYTES >> 30));
        }
        Ok(bytes)
    }

    pub(super) fn clip(&mut self, file: &str, files: &GameFiles) -> Result<Arc<Clip>> {
        if let Some(clip) = self.clips.get(file) {
            return Ok(clip.clone());
        }
        let clip = Arc::new(Clip::read(self.read(file, files)?).map_err(|why| format!("{file}: {why}"))?);
        self.keep_clip(file, clip.clone());
        Ok(clip)
    }

    pub(super) fn keep_clip(&mut self, file: &str, clip: Arc<Clip>) {
        self.clip_bytes += clip.size();
        self.clip_bytes -= self.clips.insert(file.into(), clip).map_or(0, |old| old.size());
    }

    /// Gives the path's canonical spelling.
    fn load_soundfont(&mut self, path: &str, files: &GameFiles) -> Result<String> {
        let file = files.resolve(path).map_err(|fault| fault.to_string())?;
        if !self.soundfonts.contains_key(&file) {
            let font = read_soundfont(&self.read(&file, files)?).map_err(|why| format!("{file}: {why}"))?;
            self.soundfonts.insert(file.clone(), font);
        }
        Ok(file)
    }

    /// `own` is a SoundFont that has been loaded.
    pub(super) fn source_in(&mut self, file: &str, own: Option<&String>, files: &GameFiles) -> Result<Source> {
        let clip = self.clip(file, files)?;
        if clip.is_midi() && own.is_none() && self.soundfont.is_none() {
            self.soundfont = Some(match &soundfonts_in(files)[..] {
                [] => return Err(format!("{file}: {NO_SOUNDFONT}")),
                [only] => self.load_soundfont(only, files)?,
                several => return Err(format!("{file}: set gw.audio.soundfont to one of {}", several.join(", "))),
            });
        }
        let chosen = own.or(self.soundfont.as_ref()).filter(|_| clip.is_midi());
        Ok(Source { soundfont: chosen.and_then(|file| self.soundfonts.get(file).cloned()), clip })
    }

    pub(super) fn soundfont_of(&self, id: SoundId) -> Option<String> {
        self.sounds[id.0 as usize].soundfont.clone()
    }

    fn file_of(&mut self, id: SoundId, files: &GameFiles) -> Result<String> {
        let sound = &mut self.sounds[id.0 as usize];
        if let Some(file) = &sound.file {
            return Ok(file.clone());
        }
        let (_, file) = rooted(&Located { file: String::new(), def: Arc::new(sound.def.clone()) }, files)?;
        Ok(sound.file.insert(file).clone())
    }

    pub(super) fn source(&mut self, id: SoundId, files: &GameFiles) -> Result<Source> {
        let (file, own) = (self.file_of(id, files)?, self.soundfont_of(id));
        self.source_in(&file, own.as_ref(), files)
    }
}

impl Audio {
    /// Whether the game has loaded a sound, and so may want a device.
    pub fn has_sounds(&self) -> bool {
        !self.bank.clips.is_empty()
    }

    /// Its GSND key, or its path.
    pub fn key(&self, id: SoundId) -> &str {
        &self.bank.sounds[id.0 as usize].def.key
    }

    /// What a play starts from.
    pub fn defaults(&self, id: SoundId) -> Playback {
        Playback::of(&self.bank.sounds[id.0 as usize].def)
    }

    pub fn set_defaults(&mut self, id: SoundId, playback: Playback) {
        playback.write_to(&mut self.bank.sounds[id.0 as usize].def);
    }

    pub fn soundfont(&self) -> Option<&str> {
        self.bank.soundfont.as_deref()
    }
}

impl World {
    /// A sound that a state has brought, or one by GSND key or by path. `soundfont` becomes its own.
    pub fn sound(&mut self, name: &str, soundfont: Option<&str>) -> Result<SoundId> {
        let (bank, files) = (&mut self.audio.bank, self.library.catalog.files().clone());
        let own = soundfont.map(|path| bank.load_soundfont(path, &files)).transpose()?;
        let id = match bank.listed(name) {
            Some(id) => {
                let (file, known) = (bank.file_of(id, &files)?, bank.soundfont_of(id));
                bank.source_in(&file, own.as_ref().or(known.as_ref()), &files).map(|_| id)?
            }
            None => {
                let (def, file, is_key) = look_up(&mut self.library.catalog, name)?;
                let known = bank.names.get(&def.key).and_then(|&id| bank.soundfont_of(id));
                bank.source_in(&file, own.as_ref().or(known.as_ref()), &files)?;
                let written = is_key.then(|| def.clone());
                let id = bank.listed(&def.key).unwrap_or_else(|| bank.define(def, Some(file), written));
                bank.names.insert(name.into(), id);
                id
            }
        };
        if own.is_some() {
            bank.sounds[id.0 as usize].soundfont = own;
        }
        Ok(id)
    }

    /// In seconds, at speed 1.
    pub fn sound_duration(&mut self, id: SoundId) -> Result<f64> {
        let (bank, files) = (&mut self.audio.bank, self.library.catalog.files());
        let file = bank.file_of(id, files)?;
        Ok(bank.clip(&file, files)?.duration())
    }

    /// Chooses the SoundFont of later plays. With none, it is the game's only one.
    pub fn set_soundfont(&mut self, path: Option<&str>) -> Result<()> {
        let (bank, files) = (&mut self.audio.bank, self.library.catalog.files());
        bank.soundfont = path.map(|path| bank.load_soundfont(path, files)).transpose()?;
        Ok(())
    }
}

//! Putting a state in the save folder.
//!
//! Loose files get names that no state on disk points at, and are written first. Replacing the state itself is then
//! the one step at which the new takes over from the old, whose loose files go last. Two copies of a game take
//! turns at this, or each would remove what the other had just written.

use std::io::Write;
use std::sync::Arc;

use super::layout::{ArchiveRecord, InState, Map, Reference, StateFile};
use super::reading::check_sprites;
use super::{EXTENSION, Part, Persistence, State, StateOptions, Stored};
use crate::json::{Codec, Plain, Writer};
use crate::saves::file_names;
use crate::validation::{Check, Validate};
use crate::{Document, GameFiles, ImageSource, SaveFolder, limits, split_entry};

const LOOSE_EXTENSIONS: [&str; 5] = ["gts", "gani", "gscn", "gspr", "gsnd"];

/// A file beside a state, called `STATE-GENERATION-NUMBER`.
struct LooseFile {
    name: String,
    extension: &'static str,
    generation: u64,
}

/// What the names of a state's loose files start with. A long name is cut, to leave room for their numbers.
fn loose_prefix(state: &str) -> String {
    const LONGEST_KEPT: usize = 60;
    if state.len() <= LONGEST_KEPT {
        return state.into();
    }
    format!("{}_{:08x}", &state[..state.floor_char_boundary(LONGEST_KEPT - 9)], crc32fast::hash(state.as_bytes()))
}

fn loose_files_of(state: &str, saves: &mut SaveFolder) -> Result<Vec<LooseFile>, String> {
    let prefix = loose_prefix(state);
    let generation_of = |name: &str| {
        let numbers = name.strip_prefix(&prefix).or_else(|| name.strip_prefix(state))?;
        let (generation, number) = numbers.strip_prefix('-')?.split_once('-')?;
        number.parse::<u32>().and(generation.parse::<u32>()).ok().map(u64::from)
    };
    let mut found = Vec::new();
    for extension in LOOSE_EXTENSIONS {
        for name in saves.list(extension)? {
            found.extend(generation_of(&name).map(|generation| LooseFile { name, extension, generation }));
        }
    }
    Ok(found)
}

/// One that cannot be removed does no harm, and the next save tries again.
fn remove(files: &[LooseFile], saves: &mut SaveFolder) {
    files.iter().for_each(|file| drop(saves.delete(&file.name, file.extension)));
}

/// A state that is being turned into files.
struct Writing<'a> {
    name: &'a str,
    options: &'a StateOptions,
    generation: u64,
    loose: Vec<(LooseFile, Vec<u8>)>,
}

impl State {
    /// Replaces the state called `name` whole, or not at all.
    pub fn write(
        self,
        name: &str,
        options: &StateOptions,
        saves: &mut SaveFolder,
        files: &GameFiles,
    ) -> Result<(), String> {
        file_names::of(name, EXTENSION)?;
        let _turn = saves.take_turn(true)?;
        let old = loose_files_of(name, saves)?;
        let generation = (1..).find(|&free| old.iter().all(|file| file.generation != free)).unwrap_or_default();
        let mut writing = Writing { name, options, generation, loose: Vec::new() };
        let mut writer = Writer::terse();
        Plain::write(&mut writer, &writing.layout(self, files)?);
        let mut bytes = within_limit(writer.finish())?;
        if options.compress {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
            bytes = encoder.write_all(&bytes).and_then(|()| encoder.finish()).map_err(|error| error.to_string())?;
        }
        let (new, contents): (Vec<LooseFile>, Vec<Vec<u8>>) = writing.loose.into_iter().unzip();
        let written =
            new.iter().zip(contents).try_for_each(|(file, bytes)| saves.write(&file.name, file.extension, bytes));
        let written = written.and_then(|()| saves.write(name, EXTENSION, bytes));
        remove(if written.is_ok() { &old } else { &new }, saves);
        written
    }

    /// The states in the save folder, sorted.
    pub fn list(saves: &mut SaveFolder) -> Result<Vec<String>, String> {
        saves.list(EXTENSION)
    }

    /// Removes a saved state, if there is one, and its loose files.
    pub fn delete(name: &str, saves: &mut SaveFolder) -> Result<(), String> {
        let _turn = saves.take_turn(false)?;
        saves.delete(name, EXTENSION)?;
        loose_files_of(name, saves).map(|files| remove(&files, saves))
    }

    /// The archives that were taken in, and those that the definitions lead into.
    fn archive_records(&self, files: &GameFiles, with_passwords: bool) -> Vec<ArchiveRecord> {
        fn sources<T>(list: &[Stored<T>]) -> impl Iterator<Item = &str> {
            list.iter().filter_map(|stored| Some(split_entry(&stored.file)?.0))
        }
        let images = self.sheets.iter().filter_map(|sheet| match &sheet.def.image {
            ImageSource::Packed { archive, .. } => archive.as_deref(),
            ImageSource::File(_) => None,
        });
        let sounds = self.sound_groups.iter().flat_map(|group| &group.def.sounds);
        let used = images.chain(sounds.filter_map(|sound| sound.archive.as_deref()));
        let used = used.chain(sources(&self.sheets)).chain(sources(&self.animations)).chain(sources(&self.scenes));
        let mut archives = self.archives.clone();
        for path in used.chain(sources(&self.sprite_groups)).chain(sources(&self.sound_groups)) {
            if let Ok(archive) = files.archive(path, None) {
                archives.insert(path.into(), archive.password().map(Into::into));
            }
        }
        let record = |(path, password): (String, Option<String>)| ArchiveRecord {
            path,
            is_encrypted: password.is_some(),
            password: password.filter(|_| with_passwords),
        };
        archives.into_iter().map(record).collect()
    }
}

fn within_limit(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    match bytes.len() > limits::FILE_BYTES {
        true => Err(format!("it would be over the limit of {} GiB for a file", limits::FILE_BYTES >> 30)),
        false => Ok(bytes),
    }
}

impl Writing<'_> {
    fn layout(&mut self, state: State, files: &GameFiles) -> Result<StateFile, String> {
        let archives = state.archive_records(files, self.options.passwords);
        let sheets = self.entries(state.sheets, Validate::validate)?;
        let animations = self.entries(state.animations, Validate::validate)?;
        let scenes = self.entries(state.scenes, Validate::validate)?;
        let sprites = self.entries(state.sprite_groups, check_sprites)?;
        let sounds = self.entries(state.sound_groups, Validate::validate)?;
        let has = |part: Part| state.parts.contains(&part);
        let (sprites, sprite_groups) = if has(Part::Sprites) { self.lone_or_list(sprites) } else { (None, None) };
        let (sounds, sound_groups) = if has(Part::Audio) { self.lone_or_list(sounds) } else { (None, None) };
        Ok(StateFile {
            archives: has(Part::Archives).then_some(archives),
            sheets: has(Part::Tilesheets).then_some(Map(sheets)),
            animations: has(Part::Cycles).then_some(Map(animations)),
            scenes: has(Part::Scenes).then_some(scenes),
            sprites,
            sprite_groups,
            sounds,
            sound_groups,
        })
    }

    fn lone_or_list<T: InState>(
        &self,
        mut entries: Vec<Reference<T>>,
    ) -> (Option<Reference<T>>, Option<Vec<Reference<T>>>) {
        let is_lone = entries.len() == 1 && self.options.persistence(T::PART) != Persistence::Preserve;
        if is_lone { (entries.pop(), None) } else { (None, Some(entries)) }
    }

    fn entries<T: InState>(
        &mut self,
        list: Vec<Stored<T>>,
        rules: fn(&T, &mut Check),
    ) -> Result<Vec<Reference<T>>, String> {
        let mut entries = Vec::new();
        for Stored { def, file, is_source } in list {
            // A state that could not be loaded must not take the place of one that can.
            let mut check = Check::default();
            rules(&def, &mut check);
            let subject = format!("{} '{}'", T::WHAT, def.identity());
            check.finish(&subject, "", &mut Vec::new()).map_err(|faults| faults.to_string())?;

            let mut entry = Reference { key: def.identity().into(), ..Reference::default() };
            match self.options.persistence(T::PART) {
                Persistence::Preserve if is_source => {
                    entry.identity = Some(def.identity().into());
                    match split_entry(&file) {
                        Some((archive, name)) => {
                            (entry.archive, entry.entry) = (Some(archive.into()), Some(name.to_lowercase()));
                        }
                        None => entry.path = Some(file),
                    }
                }
                Persistence::Loose => entry.path = Some(self.add_loose(Arc::unwrap_or_clone(def))?),
                _ => entry.definition = Some(Arc::unwrap_or_clone(def)),
            }
            entries.push(entry);
        }
        Ok(entries)
    }

    fn add_loose<T: InState>(&mut self, def: T) -> Result<String, String> {
        let name = format!("{}-{}-{}", loose_prefix(self.name), self.generation, self.loose.len() + 1);
        let file = file_names::of(&name, T::EXTENSION).map_err(|why| format!("the loose file '{name}': {why}"))?;
        let bytes = within_limit(Document::new(&file, vec![def]).to_terse_bytes())?;
        self.loose.push((LooseFile { name, extension: T::EXTENSION, generation: self.generation }, bytes));
        Ok(file)
    }
}

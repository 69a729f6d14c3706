//! The player's save folder, as named bytes.
//!
//! All that it learns from the disk is kept as [`SaveSighting`]s, from which another `SaveFolder` gives the same
//! answers to the same calls while its writes stay in memory. That is what makes a replay hold.

pub(crate) mod file_names;

use crate::write_atomically;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A draft this old was left by a crash, and is not another process's write in progress.
const STALE_DRAFT: Duration = Duration::from_secs(600);

/// Something that a run could not have known from its own earlier calls. Files go by their names on disk.
///
/// `call` counts the calls on the folder, from 1. It is 0 for what was there before the run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveSighting {
    File { call: u64, file: String, contents: Option<Vec<u8>> },
    Listing { call: u64, files: BTreeSet<String> },
    Failure { call: u64, reason: String },
}

type Witness = Box<dyn FnMut(&SaveSighting)>;

/// The default is an empty scratch folder, in memory. Each kind of file has its own `extension`.
#[derive(Default)]
pub struct SaveFolder {
    root: Option<PathBuf>,
    /// Whether calls act on `root`. If not, it is only read, and only for what the sightings leave open.
    is_live: bool,
    calls: u64,
    /// As last seen or written.
    files: BTreeMap<String, Option<Vec<u8>>>,
    listing: Option<BTreeSet<String>>,
    sightings: Vec<SaveSighting>,
    witness: Option<Witness>,
    has_written: bool,
}

impl SaveFolder {
    /// The folder is made by the first write.
    pub fn at(root: PathBuf) -> Self {
        Self { root: Some(root), is_live: true, ..Self::default() }
    }

    /// A scratch folder that answers as the one which made these sightings did.
    pub fn replaying(sightings: Vec<SaveSighting>) -> Self {
        Self { sightings, ..Self::default() }
    }

    /// A scratch folder for playing this run again from its start, until [`SaveFolder::go_live`].
    pub fn rewound(&self) -> Self {
        Self { root: self.root.clone(), ..Self::replaying(self.sightings.clone()) }
    }

    /// Returns a rewound folder to the disk, if it came from there.
    pub fn go_live(&mut self) {
        self.is_live = self.root.is_some();
    }

    /// Passes on the sightings so far, and each new one at once.
    pub fn set_witness(&mut self, mut witness: impl FnMut(&SaveSighting) + 'static) {
        self.sightings.iter().for_each(&mut witness);
        self.witness = Some(Box::new(witness));
    }

    pub fn read(&mut self, name: &str, extension: &str) -> Result<Option<&[u8]>, String> {
        let file = file_names::of(name, extension)?;
        self.begin_call()?;
        let call = if self.files.contains_key(&file) { self.calls } else { 0 };
        let recalled = self.recall(|sighting| match sighting {
            SaveSighting::File { call: at, file: seen, contents } if *at == call && *seen == file => {
                Some(contents.clone())
            }
            _ => None,
        });
        if let Some(contents) = recalled {
            self.files.insert(file.clone(), contents);
        } else if self.is_live || call == 0 {
            let contents = self.on_disk(|root| read_file(&inside(root, &file)?))?;
            if self.files.get(&file) != Some(&contents) {
                self.note(SaveSighting::File { call, file: file.clone(), contents: contents.clone() });
                self.files.insert(file.clone(), contents);
            }
        }
        Ok(self.files[&file].as_deref())
    }

    /// Replaces the file whole, or not at all.
    pub fn write(&mut self, name: &str, extension: &str, bytes: Vec<u8>) -> Result<(), String> {
        let file = file_names::of(name, extension)?;
        self.begin_call()?;
        if self.is_live {
            let is_first = !std::mem::replace(&mut self.has_written, true);
            self.on_disk(|root| {
                fs::create_dir_all(root)?;
                if is_first {
                    remove_stale_drafts(root);
                }
                write_atomically(&inside(root, &file)?, &bytes)
            })?;
        }
        if let Some(listing) = &mut self.listing {
            listing.insert(file.clone());
        }
        self.files.insert(file, Some(bytes));
        Ok(())
    }

    /// An absent file is no error.
    pub fn delete(&mut self, name: &str, extension: &str) -> Result<(), String> {
        let file = file_names::of(name, extension)?;
        self.begin_call()?;
        if self.is_live {
            self.on_disk(|root| unless_absent(fs::remove_file(root.join(&file))))?;
        }
        if let Some(listing) = &mut self.listing {
            listing.remove(&file);
        }
        self.files.insert(file, None);
        Ok(())
    }

    /// Sorted.
    pub fn list(&mut self, extension: &str) -> Result<Vec<String>, String> {
        self.begin_call()?;
        if self.listing.is_none() {
            let mut files = match self.recall_listing(0) {
                Some(files) => files,
                None => self.list_disk(0)?,
            };
            // The run's own writes may never have reached the disk.
            files.retain(|file| !self.files.contains_key(file));
            files.extend(self.files.iter().filter(|(_, bytes)| bytes.is_some()).map(|(file, _)| file.clone()));
            self.listing = Some(files);
        }
        let changed = if self.is_live { Some(self.list_disk(self.calls)?) } else { self.recall_listing(self.calls) };
        self.listing = changed.or(self.listing.take());
        let names = self.listing.iter().flatten().filter_map(|file| file_names::name_in(file, extension));
        Ok(names.collect::<BTreeSet<_>>().into_iter().collect())
    }

    fn recall_listing(&self, call: u64) -> Option<BTreeSet<String>> {
        self.recall(|sighting| match sighting {
            SaveSighting::Listing { call: at, files } if *at == call => Some(files.clone()),
            _ => None,
        })
    }

    fn list_disk(&mut self, call: u64) -> Result<BTreeSet<String>, String> {
        let files = self.on_disk(list_files)?;
        if self.listing.as_ref() != Some(&files) {
            self.note(SaveSighting::Listing { call, files: files.clone() });
        }
        Ok(files)
    }

    /// Fails where the run that is being replayed did.
    fn begin_call(&mut self) -> Result<(), String> {
        self.calls += 1;
        let failure = self.recall(|sighting| match sighting {
            SaveSighting::Failure { call, reason } if *call == self.calls => Some(reason.clone()),
            _ => None,
        });
        failure.map_or(Ok(()), Err)
    }

    fn recall<T>(&self, pick: impl FnMut(&SaveSighting) -> Option<T>) -> Option<T> {
        if self.is_live { None } else { self.sightings.iter().find_map(pick) }
    }

    fn on_disk<T: Default>(&mut self, act: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, String> {
        let Some(root) = &self.root else { return Ok(T::default()) };
        let outcome = act(root).map_err(|error| format!("{error}, in {}", root.display()));
        outcome.inspect_err(|reason| self.note(SaveSighting::Failure { call: self.calls, reason: reason.clone() }))
    }

    fn note(&mut self, sighting: SaveSighting) {
        if let Some(witness) = &mut self.witness {
            witness(&sighting);
        }
        self.sightings.push(sighting);
    }
}

fn unless_absent<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// The path of `file`, unless it is a link to anywhere but the save folder.
fn inside(root: &Path, file: &str) -> io::Result<PathBuf> {
    let path = root.join(file);
    let stays = || Some(path.canonicalize().ok()?.starts_with(root.canonicalize().ok()?));
    if path.is_symlink() && stays() != Some(true) {
        return Err(io::Error::other(format!("{file} is a link that leaves the save folder")));
    }
    Ok(path)
}

fn read_file(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match unless_absent(path.metadata())? {
        None => Ok(None),
        // Reading a pipe would never end.
        Some(entry) if !entry.is_file() => Err(io::Error::other("it is not a file")),
        Some(entry) if entry.len() > crate::limits::FILE_BYTES as u64 => {
            Err(io::Error::other("it is past the limit of 1 GiB"))
        }
        Some(_) => unless_absent(fs::read(path)),
    }
}

fn list_files(root: &Path) -> io::Result<BTreeSet<String>> {
    let mut files = BTreeSet::new();
    for entry in unless_absent(root.read_dir())?.into_iter().flatten() {
        let entry = entry?;
        let is_ours =
            |file: &String| file.rsplit_once('.').and_then(|(_, end)| file_names::name_in(file, end)).is_some();
        let is_file = |file: &String| inside(root, file).is_ok_and(|path| path.is_file());
        files.extend(entry.file_name().into_string().ok().filter(|file| is_ours(file) && is_file(file)));
    }
    Ok(files)
}

fn remove_stale_drafts(root: &Path) {
    for entry in root.read_dir().into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_draft = entry.file_name().to_string_lossy().starts_with(crate::files::DRAFT_PREFIX);
        if is_draft && age().is_some_and(|age| age > STALE_DRAFT) {
            // One that cannot be removed does no harm.
            drop(fs::remove_file(entry.path()));
        }
    }
}

//! Reading and replacing files and the entries of bundles. A path is absolute, has `/`, and may be `BUNDLE::ENTRY`.

use super::{Bytes, Progress};
use gondwana_formats::internal::{Amendment, extension, normalize};
use gondwana_formats::{
    Archive, ArchiveEntry, AssetKind, Fault, Faults, GameFiles, limits, split_entry, write_atomically,
};
use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs, io};

#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    /// The bundle at this path needs a password, or another one.
    Locked(String),
    /// What is at this path is not what was last read from it.
    Changed(String),
    Faults(Vec<Fault>),
}

impl Trouble {
    pub fn at(path: &str, message: impl fmt::Display) -> Self {
        Fault::new(path, message.to_string()).into()
    }
}

impl From<Fault> for Trouble {
    fn from(fault: Fault) -> Self {
        Self::Faults(vec![fault])
    }
}

impl From<Faults> for Trouble {
    fn from(faults: Faults) -> Self {
        Self::Faults(faults.into_iter().collect())
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Locked(path) => write!(f, "{path}: the bundle is locked"),
            Self::Changed(path) => write!(f, "{path}: it has changed on disk, so nothing was written"),
            Self::Faults(faults) => f.write_str(&Vec::from_iter(faults.iter().map(Fault::to_string)).join("\n")),
        }
    }
}

/// One file or entry, and what it is to become. `None` is its absence.
#[derive(Clone)]
pub struct Change {
    pub path: String,
    /// For an entry that is new.
    pub kind: AssetKind,
    pub was: Option<Bytes>,
    pub is: Option<Bytes>,
}

#[derive(Clone)]
pub struct Disk {
    pub root: String,
    /// By bundle. The one under `""` is tried on any other.
    pub passwords: BTreeMap<String, String>,
}

/// The file that `path` is, or is in.
pub fn file_of(path: &str) -> &str {
    split_entry(path).map_or(path, |(bundle, _)| bundle)
}

pub fn folder_of(path: &str) -> &str {
    let file = file_of(path);
    file.rfind('/').map_or(file, |slash| &file[..slash + usize::from(!file[..slash].contains('/'))])
}

pub fn is_bundle(path: &str) -> bool {
    split_entry(path).is_none() && ["gaf", "zip"].contains(&&*extension(path))
}

/// `path` as it is, or if it is relative, from `folder`.
pub fn joined(folder: &str, path: &str) -> String {
    gondwana_formats::sibling_path(&format!("{folder}/"), path)
}

/// With its folder's links followed, so that a file has one spelling.
pub fn spelt(path: &Path) -> String {
    let real = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    let found =
        path.ancestors().skip(usize::from(!path.is_dir())).find_map(real).or_else(|| std::path::absolute(path).ok());
    // Windows marks a canonical path with this prefix, which a path in a file does not have.
    normalize(found.as_deref().unwrap_or(path).to_string_lossy().trim_start_matches(r"\\?\"))
}

pub fn entry_at<'a>(archive: &'a Archive, path: &str) -> Option<&'a ArchiveEntry> {
    let (entries, lower) = (archive.entries(), path.to_lowercase());
    let exact = entries.binary_search_by(|entry| entry.path().cmp(path)).ok().map(|place| &entries[place]);
    exact.or_else(|| entries.iter().find(|entry| archive.is_typed() && entry.path().to_lowercase() == lower))
}

fn read_entry(archive: &Archive, path: &str) -> Result<Option<Bytes>, Trouble> {
    let entry = split_entry(path).and_then(|(_, entry)| entry_at(archive, entry));
    entry.map(|entry| archive.read_entry(entry).map(Bytes::from).map_err(|why| Trouble::at(path, why))).transpose()
}

fn read_file(path: &str) -> Result<Option<Bytes>, Trouble> {
    let unreadable = |error| Trouble::at(path, format_args!("cannot read it: {error}"));
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(unreadable(error)),
        Ok(found) if !found.is_file() => Err(Trouble::at(path, "expected a file, found a folder or device")),
        Ok(found) if found.len() > limits::FILE_BYTES as u64 => {
            Err(Trouble::at(path, format_args!("the file is over the limit of {} GiB", limits::FILE_BYTES >> 30)))
        }
        Ok(_) => fs::read(path).map(|bytes| Some(bytes.into())).map_err(unreadable),
    }
}

fn write_file(path: &str, bytes: Option<&[u8]>) -> Result<(), Trouble> {
    let written = match bytes {
        Some(bytes) => fs::create_dir_all(folder_of(path)).and_then(|()| write_atomically(Path::new(path), bytes)),
        None => fs::remove_file(path),
    };
    written.map_err(|error| Trouble::at(path, format_args!("cannot write: {error}")))
}

impl Disk {
    /// From the root, if it is under it.
    pub fn shown<'a>(&self, path: &'a str) -> &'a str {
        path.strip_prefix(self.root.trim_end_matches('/')).and_then(|rest| rest.strip_prefix('/')).unwrap_or(path)
    }

    pub fn holds(&self, path: &str) -> bool {
        self.shown(path) != path
    }

    /// The files as they are now, as the engine reads them.
    pub fn files(&self) -> Result<GameFiles, Fault> {
        let files = GameFiles::for_editing(Path::new(&self.root))?.with_password(self.password(""));
        self.passwords.iter().for_each(|(bundle, password)| drop(files.archive(bundle, Some(password))));
        Ok(files)
    }

    fn password(&self, bundle: &str) -> Option<&str> {
        self.passwords.get(bundle).or(self.passwords.get("")).map(String::as_str)
    }

    /// The password that `archive`, from `bundle`, is to keep.
    pub fn lock_of(&self, bundle: &str, archive: &Archive) -> Option<&str> {
        // One with no entries cannot show that it was given a password.
        let is_new = archive.entries().is_empty() && self.passwords.contains_key(bundle);
        self.password(bundle).filter(|password| !password.is_empty() && (archive.is_locked() || is_new))
    }

    /// `bytes` are those of the bundle at `path`.
    pub fn unlock(&self, path: &str, bytes: &[u8]) -> Result<Archive, Trouble> {
        Archive::from_bytes(path, bytes.into(), self.password(path)).map_err(|fault| self.locked_or(path, fault))
    }

    pub fn archive(&self, path: &str) -> Result<Archive, Trouble> {
        Archive::open(Path::new(path), self.password(path)).map_err(|fault| self.locked_or(path, fault))
    }

    fn locked_or(&self, path: &str, fault: Fault) -> Trouble {
        let is_locked = Archive::open_locked(Path::new(path)).is_ok_and(|archive| archive.is_locked());
        if is_locked { Trouble::Locked(path.into()) } else { fault.into() }
    }

    /// Nothing if it is not there.
    pub fn read(&self, path: &str) -> Result<Option<Bytes>, Trouble> {
        match split_entry(path) {
            Some((bundle, _)) if Path::new(bundle).exists() => read_entry(&self.archive(bundle)?, path),
            Some(_) => Ok(None),
            None => read_file(path),
        }
    }

    pub fn require(&self, path: &str) -> Result<Bytes, Trouble> {
        self.read(path)?.ok_or_else(|| Trouble::at(path, "no such file"))
    }

    /// Makes all the changes or none, and none if anything is not as it `was`.
    pub fn apply(&self, changes: &[Change], progress: Progress) -> Result<(), Trouble> {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        changes.iter().for_each(|change| by_file.entry(file_of(&change.path)).or_default().push(change));
        // What is moved is in its new place before anything is pointed there, and leaves the old one last.
        let rank =
            |changes: &[&Change]| (changes.iter().any(|it| it.is.is_none()), changes.iter().all(|it| it.was.is_some()));
        let mut by_file = Vec::from_iter(by_file);
        by_file.sort_by_key(|(_, changes)| rank(changes));
        let whole = by_file.iter().map(|(file, changes)| self.as_whole_file(file, changes, progress));
        let whole = whole.collect::<Result<Vec<_>, _>>()?;
        for (done, change) in whole.iter().enumerate() {
            let written = match read_file(&change.path) {
                Ok(found) if found != change.was => Err(Trouble::Changed(change.path.clone())),
                Ok(found) if found == change.is => Ok(()),
                found => found.and_then(|_| write_file(&change.path, change.is.as_deref())),
            };
            if let Err(trouble) = written {
                let undone = whole[..done].iter().rev().map(|change| write_file(&change.path, change.was.as_deref()));
                return Err(Vec::from_iter(undone).into_iter().find_map(Result::err).map_or(
                    trouble.clone(),
                    |worse| {
                        Trouble::at(
                            "",
                            format_args!("{trouble}\nNot all that had been written could be put back: {worse}"),
                        )
                    },
                ));
            }
        }
        Ok(())
    }

    fn as_whole_file(&self, file: &str, changes: &[&Change], progress: Progress) -> Result<Change, Trouble> {
        if changes[0].path == file {
            return Ok(changes[0].clone());
        }
        let was = read_file(file)?;
        let archive = was.as_ref().map_or_else(|| Ok(Archive::empty(file)?), |bytes| self.unlock(file, bytes))?;
        let mut amendments = Vec::new();
        for change in changes {
            if read_entry(&archive, &change.path)? != change.was {
                return Err(Trouble::Changed(change.path.clone()));
            }
            let (_, path) = split_entry(&change.path).unwrap_or_default();
            let (kind, name) = entry_at(&archive, path).map_or((change.kind, path), |entry| (entry.kind, &entry.name));
            amendments.extend((change.is != change.was).then_some(Amendment {
                kind,
                name,
                bytes: change.is.as_deref(),
            }));
        }
        let is = match amendments.is_empty() {
            true => was.clone(),
            false => Some(archive.amended(&amendments, self.lock_of(file, &archive), progress)?.into()),
        };
        Ok(Change { path: file.into(), kind: AssetKind::Misc, was, is })
    }
}

//! GAF archives: ZIP files whose entries are named `Type_name`. Entries are read when they are asked for.
//!
//! A folder that was zipped by hand is read too, with each entry's type taken from its extension.

mod amending;
mod appended;
mod directory;
mod kinds;
mod lookup;
mod names;
mod stored;

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use zip::result::ZipError;
use zip::{ZipArchive, ZipReadOptions};

pub use amending::{Amendment, fault_in_entry_name};
pub use appended::has_appended_bundle;
pub use kinds::AssetKind;
pub(crate) use lookup::Lookup;

use crate::Fault;
use crate::fault::one_line;
use directory::Directory;

/// Leads the ZIP comment of what `pack` writes, before the game's name.
pub(crate) const GAME_MARK: &str = "Gondwana game: ";
/// The ZIP comment of a page or an app that `pack` wrote.
pub(crate) const PACKAGE_MARK: &str = "Packed by Gondwana";
/// Leads the names of the entries that keep definitions as their author wrote them.
pub(crate) const ORIGINALS: &str = "Misc_.originals/";
/// Of a locked entry, this much is read to try a password. ZipCrypto's own check passes one wrong password in 256.
const PASSWORD_TRIAL_BYTES: u64 = 1 << 16;

pub(crate) trait ReadSeek: Read + Seek + Send {}
impl<T: Read + Seek + Send> ReadSeek for T {}

type Zip = ZipArchive<Box<dyn ReadSeek>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArchiveEntry {
    pub kind: AssetKind,
    /// Without the type, and in its file's letter case if that was kept.
    pub name: String,
    /// In bytes, unpacked.
    pub size: u64,
    /// Like the name, but unique in the archive, and for a definition always with its extension.
    pub(crate) path: String,
    index: usize,
    original: Option<usize>,
    is_locked: bool,
}

impl ArchiveEntry {
    /// What follows the archive's own path and `::` in the entry's.
    #[doc(hidden)]
    pub fn path(&self) -> &str {
        &self.path
    }
}

pub struct Archive {
    /// Names the archive in faults.
    file: String,
    zip: Mutex<Zip>,
    password: Option<String>,
    directory: Directory,
    lookup: Lookup<usize>,
}

impl Archive {
    /// A bundle on disk, or a program with one appended. A locked one needs its password.
    pub fn open(path: &Path, password: Option<&str>) -> Result<Self, Fault> {
        Self::open_locked(path)?.unlock(password)
    }

    /// `file` names the archive in faults.
    pub fn from_bytes(file: &str, bytes: Vec<u8>, password: Option<&str>) -> Result<Self, Fault> {
        Self::index(file, Box::new(Cursor::new(bytes)))?.unlock(password)
    }

    /// With no password, which is enough to list the entries.
    pub fn open_locked(path: &Path) -> Result<Self, Fault> {
        let file = path.display().to_string();
        let source = open_file(path).map_err(|error| Fault::new(&file, format!("cannot read it: {error}")))?;
        Self::index(&file, source)
    }

    pub(crate) fn index(file: &str, mut source: Box<dyn ReadSeek>) -> Result<Self, Fault> {
        let fault = |why| Fault::new(file, one_line(why));
        let is_bare = appended::read_at(&mut source, 0, 4).is_ok_and(|start| start == appended::ENTRY_HEADER);
        let not_whole = || fault("not a whole bundle: it is cut short, damaged, or not a ZIP file".into());
        let zip = ZipArchive::new(source).map_err(|error| match error {
            ZipError::UnsupportedArchive(_) => fault(damaged(error)),
            _ => not_whole(),
        })?;
        // The directory that was found belongs to an archive inside one that has lost its own.
        if is_bare && zip.offset() != 0 {
            return Err(not_whole());
        }
        let directory = Directory::read(&zip).map_err(fault)?;
        let lookup = Lookup::new(directory.entries.iter().zip(0..).map(|(entry, at)| (entry.kind, &*entry.name, at)));
        Ok(Self { file: file.into(), zip: Mutex::new(zip), password: None, directory, lookup })
    }

    pub(crate) fn unlock(mut self, password: Option<&str>) -> Result<Self, Fault> {
        self.password = password.filter(|password| !password.is_empty()).map(Into::into);
        let locked = self.entries().iter().filter(|entry| entry.is_locked);
        if let Some(smallest) = locked.min_by_key(|entry| (entry.size == 0, entry.size)) {
            let why = match self.copy(smallest.index, PASSWORD_TRIAL_BYTES, &mut io::sink()) {
                Ok(_) => return Ok(self),
                _ if self.password.is_none() => {
                    "the bundle is locked; give --password, or set GONDWANA_PASSWORD".into()
                }
                Err(ZipError::InvalidPassword) => "wrong password".into(),
                Err(error) => format!("wrong password, or {}", damaged(error)),
            };
            return Err(Fault::new(self.file, why));
        }
        Ok(self)
    }

    /// Sorted by name.
    pub fn entries(&self) -> &[ArchiveEntry] {
        &self.directory.entries
    }

    /// Ignores letter case. Failing the whole name, takes the only entry that matches without folder and extension.
    pub fn find(&self, kind: AssetKind, name: &str) -> Result<&ArchiveEntry, Fault> {
        let found = self.lookup.find(kind, name).map_err(|why| Fault::new(&self.file, one_line(why)))?;
        Ok(&self.entries()[*found])
    }

    /// The contents of the entry that [`Self::find`] gives.
    pub fn read(&self, kind: AssetKind, name: &str) -> Result<Vec<u8>, Fault> {
        let entry = self.find(kind, name)?;
        self.read_entry(entry).map_err(|why| Fault::new(&self.file, one_line(format!("'{}': {why}", entry.name))))
    }

    /// One for each entry that was skipped.
    pub fn warnings(&self) -> impl Iterator<Item = Fault> {
        self.directory.warnings.iter().map(|why| Fault::new(&self.file, one_line(why.clone())))
    }

    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    /// The password that unlocked it, if it needed one.
    pub(crate) fn password(&self) -> Option<&str> {
        self.password.as_deref().filter(|_| self.is_locked())
    }

    /// The name of the game that was packed, if `pack` wrote this.
    pub(crate) fn game_name(&self) -> Option<&str> {
        self.directory.game_name.as_deref()
    }

    pub(crate) fn is_package(&self) -> bool {
        self.zip().comment() == PACKAGE_MARK.as_bytes()
    }

    /// Whether its names lead with types, as those of a folder that was zipped by hand do not.
    #[doc(hidden)]
    pub fn is_typed(&self) -> bool {
        self.directory.is_typed
    }

    pub(crate) fn folders(&self) -> &[String] {
        &self.directory.folders
    }

    /// The length of the program that it is appended to, if any.
    pub fn start(&self) -> u64 {
        self.directory.start
    }

    pub(crate) fn at_path(&self, path: &str) -> Option<&ArchiveEntry> {
        let found = self.entries().binary_search_by(|entry| entry.path.as_str().cmp(path));
        found.ok().map(|found| &self.entries()[found])
    }

    #[doc(hidden)]
    pub fn read_entry(&self, entry: &ArchiveEntry) -> Result<Vec<u8>, String> {
        self.read_at(entry.index)
    }

    /// The file as it was before packing rewrote its references.
    pub(crate) fn read_original(&self, entry: &ArchiveEntry) -> Result<Vec<u8>, String> {
        self.read_at(entry.original.unwrap_or(entry.index))
    }

    fn read_at(&self, index: usize) -> Result<Vec<u8>, String> {
        let size = self.zip().by_index_data(index).map_err(damaged)?.size();
        // The size is only a claim, so it bounds the reading and does not decide what is reserved.
        let mut bytes = Vec::with_capacity(size.min(1 << 24) as usize);
        if self.copy(index, size + 1, &mut bytes).map_err(damaged)? != size {
            return Err(format!("the bundle is damaged: the entry is not the {size} bytes that it claims to be"));
        }
        Ok(bytes)
    }

    fn copy(&self, index: usize, most: u64, into: &mut impl io::Write) -> Result<u64, ZipError> {
        let mut zip = self.zip();
        let is_locked = zip.by_index_data(index)?.encrypted();
        let password = self.password.as_deref().filter(|_| is_locked).map(str::as_bytes);
        let entry = zip.by_index_with_options(index, ZipReadOptions::new().password(password))?;
        Ok(io::copy(&mut entry.take(most), into)?)
    }

    fn zip(&self) -> MutexGuard<'_, Zip> {
        self.zip.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Archive {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Archive").field("file", &self.file).finish_non_exhaustive()
    }
}

pub(crate) fn open_file(path: &Path) -> io::Result<Box<dyn ReadSeek>> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    Ok(Box::new(BufReader::new(File::open(path)?)))
}

fn damaged(error: ZipError) -> String {
    match error {
        ZipError::InvalidPassword => "wrong password".into(),
        ZipError::CompressionMethodNotSupported(method) => {
            format!("compression method {method} is not supported; zip it again with deflate")
        }
        ZipError::UnsupportedArchive(why) => format!("this kind of ZIP file is not supported: {why}"),
        ZipError::Io(error) => format!("the bundle is damaged: {error}"),
        error => format!("the bundle is damaged: {error}"),
    }
}

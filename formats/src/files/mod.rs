//! A game's files, which behave alike on every system and wherever they are stored.
//!
//! [`GameFiles`] holds the rules for paths. A [`Store`] only answers for paths that are already spelt exactly.

mod archives;
mod atomic;
mod bundle;
mod folder;
mod memory;
mod paths;
mod selection;
mod spellings;
mod tree;

use std::collections::{BTreeMap, HashSet};
use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

pub use atomic::write_atomically;
pub(crate) use atomic::{DRAFT_PREFIX, replace_file};
pub use memory::MemoryFiles;
pub(crate) use paths::{composed, file_name, folded, is_same_name};
pub use paths::{
    entry_path, extension, is_refused_by_windows, normalize, own_name, path_from, sibling_path, split_entry,
    split_root, stem,
};

use crate::archive::ReadSeek;
use crate::{Archive, AssetKind, Fault, nearest_name};
use bundle::Bundle;
use folder::{Folder, Reach};

const LEAVES: &str = "leaves the game's folder";
const ABSOLUTE: &str = "an absolute path is not allowed; give one inside the game's folder";

#[derive(Clone, Copy, PartialEq)]
enum NodeKind {
    File,
    Folder,
}

/// What a store holds. Paths use `/`, the top folder is `""`, and errors are messages.
trait Listing {
    /// Whether `folder` has something of exactly this name. It may say no where only a listing would tell.
    fn has(&self, folder: &str, name: &str) -> bool;
    /// Fails for whatever the game may not use.
    fn entry(&self, path: &str) -> Result<NodeKind, String>;
    fn names(&self, folder: &str) -> Result<Vec<String>, String>;
    /// In any order, without dot files.
    fn all_files(&self) -> Vec<String>;

    /// Whether `path` is a link out of the game.
    fn leads_out(&self, _path: &str) -> bool {
        false
    }

    /// Differs whenever the names in `folder` do. Nothing if that cannot be promised.
    fn version(&self, _folder: &str) -> Option<SystemTime> {
        Some(SystemTime::UNIX_EPOCH)
    }
}

/// Where the bytes are.
trait Store: Send + Sync {
    fn listing(&self) -> &dyn Listing;
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;

    fn root(&self) -> Option<&Path> {
        None
    }

    /// In bytes, if that is quick to tell.
    fn length(&self, _path: &str) -> Option<u64> {
        None
    }

    /// A file of which only parts may be needed.
    fn open(&self, path: &str) -> Result<Box<dyn ReadSeek>, String> {
        Ok(Box::new(Cursor::new(self.read(path)?)))
    }

    /// If the store is itself a bundle, the path of one of its entries.
    fn own_entry(&self, _kind: AssetKind, _name: &str) -> Option<Result<String, String>> {
        None
    }
}

/// The files of one game. Paths start from its top folder and take `/` or `\`.
pub struct GameFiles {
    name: String,
    store: Box<dyn Store>,
    is_confined: bool,
    warnings: Mutex<Warnings>,
    spellings: spellings::Spellings,
    password: Option<String>,
    /// Those that are open, by path.
    archives: Mutex<BTreeMap<String, Arc<Archive>>>,
}

#[derive(Default)]
struct Warnings {
    pending: Vec<Fault>,
    given: HashSet<Fault>,
}

enum Miss {
    Outside(String),
    /// The name at this depth of the path is not in `folder`.
    Absent {
        folder: String,
        name: String,
    },
    Refused(String),
}

impl GameFiles {
    /// The game in a folder. No path or link leads out of it.
    pub fn folder(folder: &Path) -> Result<Self, Fault> {
        Self::on_disk(folder, Reach::Confined)
    }

    /// The surroundings of a lone scene: any file may be read, but only the folder's own are in [`Self::all_files`].
    pub fn unconfined(folder: &Path) -> Result<Self, Fault> {
        Self::on_disk(folder, Reach::Lone)
    }

    /// A game's folder as an editor has it: all its files are listed, and any other may be read.
    #[doc(hidden)]
    pub fn for_editing(folder: &Path) -> Result<Self, Fault> {
        Self::on_disk(folder, Reach::Editing)
    }

    /// A game that is built into the program, from paths and their contents.
    pub fn embedded<'a>(name: impl Into<String>, files: impl IntoIterator<Item = (&'a str, &'static [u8])>) -> Self {
        let memory = MemoryFiles::default();
        files.into_iter().for_each(|(path, bytes)| memory.insert(path, bytes));
        Self::in_memory(name, memory)
    }

    #[doc(hidden)]
    pub fn in_memory(name: impl Into<String>, files: MemoryFiles) -> Self {
        Self::in_store(name.into(), files, true)
    }

    /// The game in a `.gaf` file, in a zipped folder, or appended to a program.
    pub fn bundle(path: &Path, password: Option<&str>) -> Result<Self, Fault> {
        Self::in_archive(Archive::open(path, password)?, password)
    }

    /// The game in a bundle that has been read or downloaded. `file` names it in faults.
    pub fn bundle_from_bytes(file: &str, bytes: Arc<[u8]>, password: Option<&str>) -> Result<Self, Fault> {
        Self::in_archive(Archive::index(file, Box::new(Cursor::new(bytes)))?.unlock(password)?, password)
    }

    fn in_archive(archive: Archive, password: Option<&str>) -> Result<Self, Fault> {
        let archive = Arc::new(archive);
        let store =
            Bundle::new(archive.clone()).map_err(|why| Fault::new(archive.file(), crate::fault::one_line(why)))?;
        let stem = Path::new(archive.file()).file_stem().unwrap_or_default().to_string_lossy();
        let name = store.game_name().unwrap_or(&stem).replace(char::is_control, " ");
        let files = Self::in_store(name, store, true).with_password(password);
        archive.warnings().for_each(|warning| files.warn(warning));
        Ok(files)
    }

    /// Sets the password of the archives among the files.
    #[must_use]
    pub fn with_password(self, password: Option<&str>) -> Self {
        Self { password: password.map(Into::into), ..self }
    }

    fn in_store(name: String, store: impl Store + 'static, is_confined: bool) -> Self {
        let (warnings, spellings, archives) = Default::default();
        Self { name, store: Box::new(store), is_confined, warnings, spellings, password: None, archives }
    }

    fn on_disk(folder: &Path, reach: Reach) -> Result<Self, Fault> {
        let store = Folder::open(folder, reach).map_err(|why| Fault::new(folder.display().to_string(), why))?;
        let name = store.root().and_then(Path::file_name).map_or("game".into(), |name| name.to_string_lossy().into());
        Ok(Self::in_store(name, store, reach == Reach::Confined))
    }

    /// The name of the game's folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The game's folder on disk, absolute and free of links, if it has one.
    pub fn root(&self) -> Option<&Path> {
        self.store.root()
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, Fault> {
        if let Some((archive, entry)) = self.packed(path).transpose()? {
            return archive.read_entry(&entry).map_err(|why| Fault::new(shown(path), why));
        }
        match self.find_or_explain(path)? {
            (found, NodeKind::File) => self.store.read(&found).map_err(|why| Fault::new(found, why)),
            (_, NodeKind::Folder) => Err(Fault::new(shown(path), "expected a file, found a folder")),
        }
    }

    /// The length of a file that is spelt as it is stored, if that is quick to tell.
    #[doc(hidden)]
    pub fn length(&self, file: &str) -> Option<u64> {
        self.store.length(file)
    }

    /// False for the surroundings of a lone scene, which are no game, so that none of their scripts may run.
    pub fn is_confined(&self) -> bool {
        self.is_confined
    }

    /// Whether `path` is a file or folder that the game may use.
    pub fn exists(&self, path: &str) -> bool {
        self.packed(path).map_or_else(|| self.find(path).is_ok(), |entry| entry.is_ok())
    }

    /// Whether something is at `path`, even if the game may not use it.
    pub(crate) fn is_taken(&self, path: &str) -> bool {
        !matches!(self.find(path), Err(Miss::Absent { .. }))
    }

    /// The one spelling of an existing path: from the top folder, with `/`, and in the letter case that is stored.
    pub fn resolve(&self, path: &str) -> Result<String, Fault> {
        match self.packed(path).transpose()? {
            Some((archive, entry)) => Ok(entry_path(archive.file(), &entry.path)),
            None => Ok(self.find_or_explain(path)?.0),
        }
    }

    /// The sorted names of the files and folders in `folder`, without dot files.
    pub fn list(&self, folder: &str) -> Result<Vec<String>, Fault> {
        let (found, NodeKind::Folder) = self.find_or_explain(folder)? else {
            return Err(Fault::new(shown(folder), "expected a folder, found a file"));
        };
        let mut names = self.store.listing().names(&found).map_err(|why| Fault::new(shown(folder), why))?;
        names.retain(|name| !name.starts_with('.') && self.store.listing().entry(&paths::join(&found, name)).is_ok());
        names.sort_unstable();
        Ok(names)
    }

    /// The sorted paths of the game's files, without dot files or what is in dot folders.
    pub fn all_files(&self) -> Vec<String> {
        let mut files = self.store.listing().all_files();
        files.sort_unstable();
        files
    }

    /// Whether `path` is refused for leading out of the game.
    pub fn leaves_game(&self, path: &str) -> bool {
        matches!(self.find(path), Err(Miss::Outside(_)))
    }

    /// Whether `fault` tells of a path that was refused for leading out of the game.
    #[deprecated = "it goes by the fault's wording; ask `GameFiles::leaves_game` about the path"]
    pub fn is_about_leaving(fault: &Fault) -> bool {
        [LEAVES, ABSOLUTE].iter().any(|why| fault.message.contains(why))
    }

    /// The warnings since the last call. None is ever given twice.
    pub fn take_warnings(&self) -> Vec<Fault> {
        std::mem::take(&mut self.warnings().pending)
    }

    pub(crate) fn warn(&self, warning: Fault) {
        let mut warnings = self.warnings();
        if warnings.given.insert(warning.clone()) {
            warnings.pending.push(warning);
        }
    }

    fn warnings(&self) -> MutexGuard<'_, Warnings> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn find_or_explain(&self, path: &str) -> Result<(String, NodeKind), Fault> {
        self.find(path).map_err(|miss| {
            let message = match miss {
                Miss::Refused(why) | Miss::Outside(why) => why,
                Miss::Absent { .. } if path.contains(char::is_control) => {
                    r"no such file or folder; in a quoted path, write / or \\ in place of \".into()
                }
                Miss::Absent { folder, name } => {
                    match nearest_name(&name, self.store.listing().names(&folder).unwrap_or_default()) {
                        Some(near) => {
                            format!("no such file or folder; did you mean '{}'?", paths::join(&folder, &near))
                        }
                        None => "no such file or folder".into(),
                    }
                }
            };
            Fault::new(shown(path), message)
        })
    }

    fn find(&self, path: &str) -> Result<(String, NodeKind), Miss> {
        let wanted = paths::normalize(path);
        let (start, rest) = paths::split_root(&wanted);
        if self.is_confined && !start.is_empty() {
            return Err(Miss::Outside(ABSOLUTE.into()));
        }
        let (mut found, mut entry) = (start.to_owned(), NodeKind::Folder);
        for name in rest.split('/').filter(|name| !name.is_empty()) {
            if name == ".." && self.is_confined {
                return Err(Miss::Outside(format!("the path {LEAVES}")));
            }
            let name = if name == ".." || self.store.listing().has(&found, name) {
                name
            } else {
                &self.respell(&found, name)?
            };
            found = paths::join(&found, name);
            // At every step, so that nothing is learnt about what lies behind a link out of the game.
            let listing = self.store.listing();
            let refusal = |why| if listing.leads_out(&found) { Miss::Outside(why) } else { Miss::Refused(why) };
            entry = listing.entry(&found).map_err(refusal)?;
        }
        if !is_same_name(&found, &wanted) {
            self.warn(Fault::new(wanted, format!("the letter case differs; the right spelling is '{found}'")));
        }
        Ok((self.relative_to_root(found), entry))
    }

    /// `name` if `folder` has it, or else the only name there that differs from it in letter case or in how its
    /// accents are stored.
    fn respell(&self, folder: &str, name: &str) -> Result<String, Miss> {
        match self.spellings.of(self.store.listing(), folder, name).as_slice() {
            alike if alike.iter().any(|other| other == name) => Ok(name.into()),
            alike if let Some(same) = alike.iter().find(|other| is_same_name(other, name)) => Ok(same.clone()),
            [] => Err(Miss::Absent { folder: folder.into(), name: name.into() }),
            [only] => Ok(only.clone()),
            [one, other, ..] => Err(Miss::Refused(format!("'{name}' could be '{one}' or '{other}'; match the case"))),
        }
    }

    /// A lone scene may reach its own neighbour by an absolute path or through `..`. It is still the same file.
    fn relative_to_root(&self, path: String) -> String {
        let Some(root) = self.root().filter(|_| !self.is_confined) else { return path };
        // Windows marks a canonical path with this prefix, which a path in a file does not have.
        let root = paths::normalize(root.to_string_lossy().trim_start_matches(r"\\?\"));
        let whole = if paths::split_root(&path).0.is_empty() { paths::join(&root, &path) } else { path.clone() };
        let whole = paths::normalize(&whole);
        whole.strip_prefix(&root).and_then(|rest| rest.strip_prefix('/')).map_or(path, str::to_owned)
    }
}

impl std::fmt::Debug for GameFiles {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("GameFiles").field("name", &self.name).field("root", &self.root()).finish_non_exhaustive()
    }
}

/// A path as it appears in a fault: on one line, and never empty.
fn shown(path: &str) -> String {
    match path {
        "" => ".".into(),
        _ if path.contains(char::is_control) => crate::fault::one_line(path.into()),
        _ => path.replace('\\', "/"),
    }
}

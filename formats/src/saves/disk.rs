//! Saves as files in a folder.

use super::{SaveStore, file_names, turns};
use crate::write_atomically;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::time::Duration;

/// Where processes cannot take turns, a draft this old is taken to have been left by a crash.
const STALE_DRAFT: Duration = Duration::from_secs(600);

pub(super) struct Disk {
    root: PathBuf,
    has_written: Cell<bool>,
    turn: RefCell<Weak<fs::File>>,
}

impl Disk {
    pub fn new(root: PathBuf) -> Self {
        Self { root, has_written: Cell::new(false), turn: RefCell::default() }
    }

    /// The turn that this process has, or else a new one.
    fn turn(&self) -> io::Result<Option<Rc<fs::File>>> {
        let held = self.turn.borrow().upgrade();
        let turn = if held.is_some() { held } else { turns::take(&self.root)?.map(Rc::new) };
        self.turn.replace(turn.as_ref().map(Rc::downgrade).unwrap_or_default());
        Ok(turn)
    }

    fn act<T>(&self, act: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, String> {
        act(&self.root).map_err(|error| format!("{error}, in {}", self.root.display()))
    }
}

impl SaveStore for Disk {
    fn read(&self, file: &str) -> Result<Option<Vec<u8>>, String> {
        self.act(|root| read_file(&inside(root, file)?))
    }

    fn write(&self, file: &str, bytes: &[u8]) -> Result<(), String> {
        self.act(|root| {
            fs::create_dir_all(root)?;
            // One file is safe to write out of turn, so a process that is stuck costs no save.
            let turn = self.turn().ok().flatten();
            if !self.has_written.replace(true) {
                remove_dead_drafts(root, turn.is_some());
            }
            write_atomically(&inside(root, file)?, bytes)
        })
    }

    fn delete(&self, file: &str) -> Result<(), String> {
        self.act(|root| unless_absent(fs::remove_file(root.join(file))).map(drop))
    }

    fn list(&self) -> Result<BTreeSet<String>, String> {
        self.act(list_files)
    }

    fn take_turn(&self, will_write: bool) -> Result<Option<Box<dyn Any>>, String> {
        self.act(|root| {
            if will_write {
                // The write itself says why this fails.
                drop(fs::create_dir_all(root));
            }
            Ok(self.turn()?.map(|turn| Box::new(turn) as Box<dyn Any>))
        })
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

/// During our turn, no other process is writing one.
fn remove_dead_drafts(root: &Path, is_our_turn: bool) {
    for entry in root.read_dir().into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_draft = entry.file_name().to_string_lossy().starts_with(crate::files::DRAFT_PREFIX);
        if is_draft && (is_our_turn || age().is_some_and(|age| age > STALE_DRAFT)) {
            // One that cannot be removed does no harm.
            drop(fs::remove_file(entry.path()));
        }
    }
}

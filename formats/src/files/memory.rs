//! Files that are built into the program, or that a page has been sent.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use super::tree::Tree;
use super::{Listing, NodeKind, Store, paths};

/// Clones share the files, so a game that reads one clone sees what is put in another.
#[doc(hidden)]
#[derive(Clone, Default)]
pub struct MemoryFiles(Arc<Mutex<Held>>);

#[derive(Default)]
struct Held {
    files: BTreeMap<String, Cow<'static, [u8]>>,
    tree: Tree,
    changes: u64,
}

impl MemoryFiles {
    pub fn insert(&self, path: &str, bytes: impl Into<Cow<'static, [u8]>>) {
        let (path, held) = (paths::normalize(path), &mut *self.held());
        held.tree.add(&path, NodeKind::File);
        held.files.insert(path, bytes.into());
        held.changes += 1;
    }

    /// Removes a file, or a folder and all that is in it.
    pub fn remove(&self, path: &str) {
        let (folder, held) = (format!("{path}/"), &mut *self.held());
        held.files.retain(|file, _| file != path && !file.starts_with(&folder));
        held.tree = Tree::default();
        held.files.keys().for_each(|file| held.tree.add(file, NodeKind::File));
        held.changes += 1;
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Listing for MemoryFiles {
    fn has(&self, folder: &str, name: &str) -> bool {
        self.held().tree.has(folder, name)
    }

    fn entry(&self, path: &str) -> Result<NodeKind, String> {
        self.held().tree.entry(path)
    }

    fn names(&self, folder: &str) -> Result<Vec<String>, String> {
        self.held().tree.names(folder)
    }

    fn all_files(&self) -> Vec<String> {
        self.held().tree.all_files()
    }

    fn version(&self, _folder: &str) -> Option<SystemTime> {
        Some(SystemTime::UNIX_EPOCH + Duration::from_secs(self.held().changes))
    }
}

impl Store for MemoryFiles {
    fn listing(&self) -> &dyn Listing {
        self
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.held().files.get(path).map(|bytes| bytes.to_vec()).ok_or_else(|| "no such file".into())
    }
}

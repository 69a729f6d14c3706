//! Part of a game's files, which behaves as the bundle that is about to be made from it.

use std::collections::BTreeMap;

use super::tree::Tree;
use super::{GameFiles, Listing, NodeKind, Store, paths};
use crate::AssetKind;
use crate::archive::{Lookup, ReadSeek};

struct Selection {
    whole: GameFiles,
    tree: Tree,
    /// Each path that is left out, with why.
    left_out: BTreeMap<String, String>,
    entries: Lookup<String>,
}

/// A path, with whether it is a folder or else why the game may not use it.
type Surveyed = (String, Result<bool, String>);

impl GameFiles {
    /// Only `files` and `folders`. Whoever asks for a path in `left_out` is told why it is not there.
    pub(crate) fn select(self, files: &[String], folders: &[String], left_out: BTreeMap<String, String>) -> Self {
        let mut tree = Tree::default();
        files.iter().for_each(|path| tree.add(path, NodeKind::File));
        folders.iter().for_each(|path| tree.add(path, NodeKind::Folder));
        let entries = Lookup::new(files.iter().map(|path| (AssetKind::of_file(path), &**path, path.clone())));
        let (name, password) = (self.name.clone(), self.password.clone());
        Self::in_store(name, Selection { whole: self, tree, left_out, entries }, true)
            .with_password(password.as_deref())
    }

    /// Every name in `folder`, sorted.
    pub(crate) fn survey(&self, folder: &str) -> Result<Vec<Surveyed>, String> {
        let mut names = self.store.listing().names(folder)?;
        names.sort_unstable();
        let is_folder = |path: &str| self.store.listing().entry(path).map(|entry| entry == NodeKind::Folder);
        let paths = names.iter().map(|name| paths::join(folder, name));
        Ok(paths.map(|path| (path.clone(), is_folder(&path))).collect())
    }

    /// The first `length` bytes of a file that is spelt as it is stored, or as many as can be read.
    pub(crate) fn start_of(&self, file: &str, length: u64) -> Vec<u8> {
        let mut start = Vec::new();
        if let Ok(source) = self.store.open(file) {
            drop(std::io::copy(&mut std::io::Read::take(source, length), &mut start));
        }
        start
    }
}

impl Listing for Selection {
    fn has(&self, folder: &str, name: &str) -> bool {
        self.tree.has(folder, name) || self.left_out.contains_key(&paths::join(folder, name))
    }

    fn entry(&self, path: &str) -> Result<NodeKind, String> {
        self.left_out.get(path).map_or_else(|| self.tree.entry(path), |why| Err(why.clone()))
    }

    fn names(&self, folder: &str) -> Result<Vec<String>, String> {
        self.tree.names(folder)
    }

    fn all_files(&self) -> Vec<String> {
        self.tree.all_files()
    }
}

impl Store for Selection {
    fn listing(&self) -> &dyn Listing {
        self
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.whole.store.read(path)
    }

    fn open(&self, path: &str) -> Result<Box<dyn ReadSeek>, String> {
        self.whole.store.open(path)
    }

    fn own_entry(&self, kind: AssetKind, name: &str) -> Option<Result<String, String>> {
        Some(self.entries.find(kind, name).cloned())
    }
}

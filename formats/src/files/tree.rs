//! The folders that a list of paths implies, for the stores that are not on disk.

use std::collections::{BTreeMap, BTreeSet};

use super::{Listing, NodeKind, paths};

#[derive(Default)]
pub(super) struct Tree {
    files: BTreeSet<String>,
    /// The names in each folder.
    folders: BTreeMap<String, BTreeSet<String>>,
}

impl Tree {
    /// `path` is normalised.
    pub(super) fn add(&mut self, path: &str, entry: NodeKind) {
        match entry {
            NodeKind::File => drop(self.files.insert(path.into())),
            NodeKind::Folder => drop(self.folders.entry(path.into()).or_default()),
        }
        let mut rest = path;
        while !rest.is_empty() {
            let (folder, name) = rest.rsplit_once('/').unwrap_or(("", rest));
            if !self.folders.entry(folder.into()).or_default().insert(name.into()) {
                break;
            }
            rest = folder;
        }
    }

    /// A path that was added both as a file and as a folder.
    pub(super) fn clash(&self) -> Option<&String> {
        self.files.iter().find(|file| self.folders.contains_key(*file))
    }
}

impl Listing for Tree {
    fn has(&self, folder: &str, name: &str) -> bool {
        self.folders.get(folder).is_some_and(|names| names.contains(name))
    }

    fn entry(&self, path: &str) -> Result<NodeKind, String> {
        Ok(if self.files.contains(path) { NodeKind::File } else { NodeKind::Folder })
    }

    fn names(&self, folder: &str) -> Result<Vec<String>, String> {
        Ok(self.folders.get(folder).into_iter().flatten().cloned().collect())
    }

    fn all_files(&self) -> Vec<String> {
        self.files.iter().filter(|path| !paths::is_hidden(path)).cloned().collect()
    }
}

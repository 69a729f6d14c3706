//! Files that are built into the program.

use std::collections::BTreeMap;

use super::tree::Tree;
use super::{Listing, NodeKind, Store, paths};

pub(super) struct Embedded {
    files: BTreeMap<String, &'static [u8]>,
    tree: Tree,
}

impl Embedded {
    pub(super) fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'static [u8])>) -> Self {
        let files: BTreeMap<_, _> = files.into_iter().map(|(path, bytes)| (paths::normalize(path), bytes)).collect();
        let mut tree = Tree::default();
        files.keys().for_each(|path| tree.add(path, NodeKind::File));
        Self { files, tree }
    }
}

impl Store for Embedded {
    fn listing(&self) -> &dyn Listing {
        &self.tree
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.files.get(path).map(|bytes| bytes.to_vec()).ok_or_else(|| "no such file".into())
    }
}

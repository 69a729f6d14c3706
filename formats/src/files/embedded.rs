//! Files that are built into the program.

use std::collections::{BTreeMap, BTreeSet};

use super::{Entry, Store, paths};

pub(super) struct Embedded {
    files: BTreeMap<String, &'static [u8]>,
    /// The names in each folder.
    folders: BTreeMap<String, BTreeSet<String>>,
}

impl Embedded {
    pub(super) fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'static [u8])>) -> Self {
        let files: BTreeMap<_, _> = files.into_iter().map(|(path, bytes)| (paths::normalize(path), bytes)).collect();
        let mut folders = BTreeMap::<_, BTreeSet<_>>::new();
        for path in files.keys() {
            let mut folder = String::new();
            for name in path.split('/') {
                let next = paths::join(&folder, name);
                folders.entry(std::mem::replace(&mut folder, next)).or_default().insert(name.to_owned());
            }
        }
        Self { files, folders }
    }
}

impl Store for Embedded {
    fn has(&self, folder: &str, name: &str) -> bool {
        self.folders.get(folder).is_some_and(|names| names.contains(name))
    }

    fn entry(&self, path: &str) -> Result<Entry, String> {
        Ok(if self.files.contains_key(path) { Entry::File } else { Entry::Folder })
    }

    fn names(&self, folder: &str) -> Result<Vec<String>, String> {
        Ok(self.folders.get(folder).into_iter().flatten().cloned().collect())
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.files.get(path).map(|bytes| bytes.to_vec()).ok_or_else(|| "no such file".into())
    }

    fn all_files(&self) -> Vec<String> {
        self.files.keys().filter(|path| !path.split('/').any(|name| name.starts_with('.'))).cloned().collect()
    }
}

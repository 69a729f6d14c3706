//! The archives among a game's files. Their entries have paths such as `art/pack.gaf::tiles.png`.

use std::collections::BTreeMap;
use std::sync::{Arc, MutexGuard, PoisonError};

use super::paths::{entry_path, split_entry};
use super::{GameFiles, NodeKind, sibling_path};
use crate::{Archive, ArchiveEntry, AssetKind, Fault};

impl GameFiles {
    /// The archive at `path`, which stays open. With no `password` of its own, it is tried with the game's.
    pub fn archive(&self, path: &str, password: Option<&str>) -> Result<Arc<Archive>, Fault> {
        let (file, NodeKind::File) = self.find_or_explain(path)? else {
            return Err(Fault::new(path, "expected a bundle, found a folder"));
        };
        if let Some(archive) = self.archives().get(&file) {
            return Ok(archive.clone());
        }
        let archive = Arc::new(self.locked_archive(&file)?.unlock(password.or(self.password.as_deref()))?);
        archive.warnings().for_each(|warning| self.warn(warning));
        self.archives().insert(file, archive.clone());
        Ok(archive)
    }

    /// `file` is spelt as it is stored.
    pub(crate) fn locked_archive(&self, file: &str) -> Result<Archive, Fault> {
        Archive::index(file, self.store.open(file).map_err(|why| Fault::new(file, why))?)
    }

    /// The path of the entry that a definition in the file `holder` refers to, for [`Self::read`].
    ///
    /// If no `archive` is named, or it is missing, as after a renaming, the entry is sought in the one around `holder`.
    pub fn entry_path(
        &self,
        holder: &str,
        archive: Option<&str>,
        kind: AssetKind,
        name: &str,
    ) -> Result<String, Fault> {
        let in_archive = |path: &str| {
            let archive = self.archive(path, None)?;
            Ok(entry_path(archive.file(), &archive.find(kind, name)?.path))
        };
        let missing = match archive.map(|archive| self.resolve(&sibling_path(holder, archive))) {
            Some(Ok(file)) => return in_archive(&file),
            Some(Err(missing)) => Some(missing),
            None => None,
        };
        let around = match split_entry(holder) {
            Some((archive, _)) => Some(in_archive(archive)),
            None => self.store.own_entry(kind, name).map(|found| found.map_err(|why| Fault::new("", why))),
        };
        match (around, missing) {
            (Some(Ok(path)), _) => Ok(path),
            (_, Some(fault)) | (Some(Err(fault)), None) => Err(fault),
            (None, None) => Err(Fault::new("", format!("the entry '{name}' needs a bundle, and none is named"))),
        }
    }

    /// Closes the archives whose files have changed.
    pub(crate) fn close_archives(&self, is_affected: impl Fn(&str) -> bool) {
        self.archives().retain(|file, _| !is_affected(file));
    }

    /// Nothing unless `path` leads into an archive. A file that has such a name comes first.
    pub(super) fn packed(&self, path: &str) -> Option<Result<(Arc<Archive>, ArchiveEntry), Fault>> {
        let (file, name) = split_entry(path).filter(|(file, _)| !self.is_taken(path) && self.is_taken(file))?;
        Some(self.archive(file, None).and_then(|archive| {
            let entry = archive.at_path(name).map_or_else(|| archive.find(AssetKind::of_file(name), name), Ok)?.clone();
            Ok((archive, entry))
        }))
    }

    fn archives(&self) -> MutexGuard<'_, BTreeMap<String, Arc<Archive>>> {
        self.archives.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! The files in which definitions are sought: the game's own, then the entries of its archives.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::shelf::has_extension;
use crate::files::{entry_path, extension};
use crate::{Archive, Definition, Fault, GameConfig, GameFiles, aseprite};

/// What every kind of definition shares.
#[derive(Clone)]
pub(super) struct Library {
    pub(super) files: Arc<GameFiles>,
    pub(super) listing: Option<Vec<String>>,
    /// Those that were taken in by path, wherever they lie.
    pub(super) added_archives: BTreeSet<String>,
    /// Why some archives could not be looked into.
    pub(super) unopened: Vec<Fault>,
    pub(super) warnings: Vec<Fault>,
    pub(super) warns_of_skips: bool,
}

impl Library {
    pub(super) fn new(files: Arc<GameFiles>) -> Self {
        Self {
            files,
            listing: None,
            added_archives: BTreeSet::new(),
            unopened: Vec::new(),
            warnings: Vec::new(),
            warns_of_skips: true,
        }
    }

    /// Loose files come first.
    pub(super) fn files_of<T: Definition>(&mut self) -> Vec<String> {
        let listing = self.listing.take().unwrap_or_else(|| self.list());
        self.listing.insert(listing).iter().filter(|file| has_extension::<T>(file)).cloned().collect()
    }

    /// The text of a file's definitions of the kind `T`.
    pub(super) fn read<T: Definition>(&self, file: &str) -> Result<Vec<u8>, Fault> {
        let bytes = self.files.read(file)?;
        if aseprite::has_name(file) { aseprite::as_document::<T>(file, &bytes) } else { Ok(bytes) }
    }

    fn list(&mut self) -> Vec<String> {
        let files = &self.files;
        let mut listing = files.all_files();
        let is_neighbor = |file: &&String| {
            extension(file) == "gaf" && !files.locked_archive(file).is_ok_and(|archive| archive.is_packed_from(files))
        };
        let archives: BTreeSet<String> =
            listing.iter().filter(is_neighbor).chain(&self.added_archives).cloned().collect();
        self.unopened.clear();
        for file in &archives {
            match files.archive(file, None) {
                Ok(archive) => listing.extend(archive.entries().iter().map(|entry| entry_path(file, &entry.path))),
                Err(why) => {
                    if self.warns_of_skips {
                        files.warn(skip_warning(&why));
                    }
                    self.unopened.push(why);
                }
            }
        }
        listing
    }
}

impl Archive {
    /// Whether `pack` made this from the very game among whose files it lies. It would bring back what was deleted.
    pub(crate) fn is_packed_from(&self, files: &GameFiles) -> bool {
        let is_shared_start =
            |path: &str| (path.eq_ignore_ascii_case("main.lua") || extension(path) == "gscn") && files.is_taken(path);
        self.game_name().is_some_and(|name| name == files.name() || name == GameConfig::bundle_name(files))
            && self.entries().iter().any(|entry| is_shared_start(&entry.path))
    }
}

pub(super) fn skip_warning(why: &Fault) -> Fault {
    Fault { message: format!("{} (the file is skipped)", why.message), ..why.clone() }
}
